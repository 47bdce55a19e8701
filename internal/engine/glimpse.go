package engine

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// glimpses are for a rule file whose params keep changing. To show that one setting is a
// built-in game takes milliseconds, and a small question is searched in far less.
type glimpses struct {
	settings int
	seen     map[*rule.Game]bool // one that comes again is worth a solver
	file     *rule.Game          // the latest
	search   *search.Solver      // of that file, or nil
}

func (g *glimpses) close() (err error) {
	if g.search != nil {
		err = g.search.Close()
	}
	*g = glimpses{settings: g.settings}
	return err
}

// searchOf returns nil for a file that is better given a solver.
func (g *glimpses) searchOf(file *rule.Game, env *game.Env) *search.Solver {
	const fewSettings, mostSteps = 16, game.Instant / 8
	if file == g.file {
		return g.search
	} else if g.seen[file] {
		return nil
	}
	seen := g.seen
	if _ = g.close(); seen == nil { // a search only gives back memory
		seen = map[*rule.Game]bool{}
	}
	seen[file], g.seen, g.file = true, seen, file
	if g.settings++; g.settings > fewSettings {
		g.search = search.New(file, env, game.Normal)
		g.search.Limit(mostSteps)
	}
	return g.search
}

// glimpse returns nil unless a very short search has found the value of a position of such a file.
func (e *Engine) glimpse(ctx context.Context, position []game.Component, q Question) *Answer {
	if len(position) == 0 || q.Moves > 0 || q.Count {
		return nil
	}
	file, ok := position[0].Game.(*rule.Game)
	if !ok || e.solvers[played{file, game.Normal}] != nil || file.Takes() != nil || e.Play(file) != game.Normal || len(file.Params()) == 0 {
		return nil
	}
	solver := e.glimpses.searchOf(file, e.env)
	a := &Answer{Position: position, Value: new(big.Int), Basis: game.Computed}
	for _, c := range position {
		if solver == nil || c.Game != file {
			return nil
		}
		v, err := solver.Evaluate(ctx, c.Part, game.WantValue)
		if err != nil {
			return nil
		}
		a.Parts = append(a.Parts, &v)
		a.Value.Xor(a.Value, v.Value)
	}
	a.Outcome = game.LoseIf(a.Value.Sign() == 0)
	return a
}
