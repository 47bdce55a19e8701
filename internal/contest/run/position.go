package run

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule"
)

// Open returns the position of a question, after start.
func Open(ctx context.Context, q *rule.Question) ([]game.Component, error) {
	opened, err := open(ctx, q, game.Unlimited)
	if err != nil {
		return nil, err
	}
	return components(q.Game, opened)
}

// A pile is some copies of a state.
type pile struct {
	state, opening game.Part
	copies         *big.Int // nil means one
}

// open allows start so many steps for each part.
func open(ctx context.Context, q *rule.Question, steps game.Steps) ([]pile, error) {
	piles, opens := make([]pile, 0, len(q.Parts)), q.Game.Info().Opening != 0
	for _, given := range q.Parts {
		if given.IsState || !opens {
			piles = append(piles, pile{state: given.Part, copies: given.Copies})
			continue
		}
		limited, end := game.WithSteps(ctx, steps)
		o, err := q.Game.Open(limited, given.Part)
		if end(); err != nil {
			return nil, err
		}
		p := pile{copies: cmp.Or(o.Copies, given.Copies)}
		if o.Copies != nil && given.Copies != nil {
			p.copies = new(big.Int).Mul(o.Copies, given.Copies)
		} else if o.Copies == nil && len(o.Parts) == 1 {
			p.opening = given.Part
		}
		if q.Kind == rule.WinningMoves && p.copies != nil && len(o.Parts) > 1 && nat.AtMost(p.copies, int64((game.MostParts-len(piles))/len(o.Parts))) {
			o.Parts, p.copies = slices.Repeat(o.Parts, int(p.copies.Int64())), nil // the order gives the indexes
		}
		for _, p.state = range o.Parts {
			piles = append(piles, p)
		}
	}
	for _, p := range piles {
		if err := q.Game.Check(ctx, p.state); err != nil {
			return nil, err
		}
	}
	return piles, nil
}

func components(g game.Game, piles []pile) ([]game.Component, error) {
	position := make([]game.Component, 0, len(piles))
	for _, p := range piles {
		c := game.Component{Game: g, Part: p.state, Opening: p.opening}
		if p.copies == nil {
			position = append(position, c)
			continue
		}
		if p.copies.Cmp(big.NewInt(int64(game.MostParts-len(position)))) > 0 {
			return nil, game.OutOfReach("%s copies of %s are too many parts to list", game.Brief(p.copies), p.state.Brief())
		}
		position = append(position, slices.Repeat([]game.Component{c}, int(p.copies.Int64()))...)
	}
	return position, nil
}

// pairOff drops copies in pairs, which cancel under normal play if play from them ends.
func (r *Runner) pairOff(ctx context.Context, g game.Game, piles []pile) error {
	for i, p := range piles {
		if p.copies == nil || nat.AtMost(p.copies, 2) {
			continue
		}
		// The answer on two copies shows whether play ends: only then has it a value.
		c := game.Component{Game: g, Part: p.state}
		a, err := r.Engine.Solve(ctx, []game.Component{c, c}, engine.Question{Want: game.WantOutcome})
		if err != nil {
			return err
		} else if a.Value != nil {
			piles[i].copies, r.basis = big.NewInt(int64(p.copies.Bit(0))), min(r.basis, a.Basis)
		}
	}
	return nil
}
