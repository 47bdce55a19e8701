package recognise

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// divisorGames returns the usual loops over divisors that have the options of one heap
// which has many.
func divisorGames(l *listing) (all []candidate) {
	const heap = 60
	if file, ok := l.game.(*rule.Game); ok && listsDivisors(file) {
		return nil // its own search is as fast
	}
	for _, kind := range []struct{ move, option, test string }{
		{"leave a proper divisor", "d", "d < n"},
		{"leave a proper divisor above 1", "d", "1 < d < n"},
		{"take any divisor", "n - d", "True"},
		{"take a proper divisor", "n - d", "d < n"},
		{"take a divisor above 1", "n - d", "d > 1"},
		{"take a proper divisor above 1", "n - d", "1 < d < n"},
	} {
		text := fmt.Sprintf("def moves(n):\n    return [%s for d in divisors(n) if %s]\n", kind.option, kind.test)
		g, err := rule.Load(l.ctx, rule.Source{Name: "divisors", Text: text}, rule.Config{})
		if err == nil && l.agrees(g, []int64{heap}) {
			all = append(all, candidate{"the game in which moves " + kind.move, g, &Twin{Game: searched{g}}})
		}
	}
	return all
}

// searched is a game that has nothing faster than search, but lists its options quickly.
type searched struct{ game.Game }

func (g searched) Solver(env *game.Env, play game.Play) game.Solver {
	return briefly{search.New(g.Game, env, play)}
}

// briefly gives each question a second, since a search does not count the steps of its context.
type briefly struct{ *search.Solver }

func (b briefly) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	b.Limit(game.Second)
	return b.Solver.Evaluate(ctx, p, want)
}

func (b briefly) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	b.Limit(game.Second)
	return b.Solver.Moves(ctx, p, value, yield)
}

func listsDivisors(file *rule.Game) bool {
	r, _ := file.HeapRule()
	return r != nil && slices.ContainsFunc(r.Plans(), func(p *clause.Plan) bool { return p.Loop != nil && p.Loop.Over.Kind == clause.Divisors })
}
