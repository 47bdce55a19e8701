package board

import (
	"context"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/family/board/removal"
	"github.com/grundy/grundy/internal/game"
)

// A remover is what the three games share, once a part is read as a graph.
type remover struct{ removal.Game }

func (r *remover) Options(_ context.Context, part game.Part, yield func(game.Option) bool) error {
	r.At(part).Options(yield)
	return nil
}

func (r *remover) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	_, legal := r.At(from).MoveTo(to)
	return legal, nil
}

func (r *remover) Solver(env *game.Env, play game.Play) game.Solver {
	return removal.New(r.Game, env, play)
}

// size is how many vertices a player picks.
func (r *remover) size() int {
	if r.Arcs {
		return 2
	}
	return 1
}

func (r *remover) picks(from game.Part, to game.Option, name func(int32) string) []string {
	m, _ := r.At(from).MoveTo(to)
	return []string{name(m[0]), name(m[1])}[:r.size()]
}

func (r *remover) pick(from game.Part, names []string, noun, gone string, vertex func(string) (int32, error)) (game.Option, error) {
	p, err := r.At(from), chart.Picked(names, r.size(), noun)
	if err != nil {
		return game.Option{}, err
	}
	var m removal.Move
	for i := range m {
		name := names[i%len(names)]
		if m[i], err = vertex(name); err != nil {
			return game.Option{}, err
		} else if p.Gone(m[i]) {
			return game.Option{}, game.BadInput("%s %s is already %s", noun, name, gone)
		}
	}
	if r.Arcs && !p.Adjacent(m[0], m[1]) {
		return game.Option{}, game.BadInput("%s and %s are not adjacent", names[0], names[1])
	}
	return game.To(p.After(m).Part), nil
}
