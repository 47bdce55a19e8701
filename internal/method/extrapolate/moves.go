package extrapolate

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
)

const moveSteps = game.Second // to list the options of a position, and again to judge them

// Moves implements game.Solver. It judges the options of the rule in turn. If they are too
// many, it tries likely ones; that may miss some, so the listing then ends as out of reach.
func (p *pattern) Moves(ctx context.Context, part game.Part, target *big.Int, yield func(game.Option) bool) error {
	if p.opens {
		return game.OutOfReach("the pattern covers openings alone, so it gives no move")
	}
	options, missed := p.lister.List(ctx, part, moveSteps)
	if missed != nil && !errors.Is(missed, game.ErrOutOfReach) {
		return missed
	}
	j, given := p.newJudge(moveSteps), map[string]bool{}
	j.each = moveSteps
	hits := func(o game.Option) bool {
		value, err := j.option(ctx, o)
		if err != nil {
			missed = err
		}
		return err == nil && nat.Is(target, value) && !given[o.Key()]
	}
	for i := 0; i < len(options) && j.used() < j.end; i++ {
		if hits(options[i]) {
			if given[options[i].Key()] = true; !yield(options[i]) {
				return nil
			}
		}
	}
	if missed == nil && j.used() < j.end || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	j.end = j.used() + moveSteps
	for to := range p.likely(ctx, p.valueOf(part), target) {
		o := game.To(p.partOf(to))
		if j.used() >= j.end || ctx.Err() != nil {
			break
		} else if p.shape.Read(to) != nil && hits(o) && p.allows(ctx, part, o) {
			if given[o.Key()] = true; !yield(o) {
				return nil
			}
		}
	}
	return game.OutOfReach("%s has too many options to look through", part.Brief())
}

// allows asks the rule about one move, which a rule that has a translation judges without listing the rest.
func (p *pattern) allows(ctx context.Context, from game.Part, to game.Option) bool {
	limited, end := game.WithSteps(ctx, game.Instant)
	defer end()
	allowed, err := game.Allows(limited, p.game, from, to)
	if err != nil {
		p.spent += game.Instant
	}
	return allowed && err == nil
}

// likely yields a row with one heap changed to where patterns turn: to nearly nothing, by one, to its
// neighbour, or to cancel a XOR. What is taken may also go to a neighbour, as on a staircase.
func (p *pattern) likely(ctx context.Context, position shape.Value, target *big.Int) func(func(shape.Value) bool) {
	return func(yield func(shape.Value) bool) {
		r := p.shape.Read(position)
		if r == nil || p.shape.Holds != form.Row {
			return
		}
		heaps := r.Lists[0]
		value, err := p.at(ctx, position, r, moveSteps)
		with := func(i int, by ...*big.Int) bool {
			var row []shape.Value
			for _, n := range slices.Concat(heaps[:i], by, heaps[min(i+len(by), len(heaps)):]) {
				row = append(row, shape.Big(n))
			}
			kept := slices.DeleteFunc(slices.Clone(row), func(v shape.Value) bool { return v.Number().Sign() == 0 })
			p.spent += readSteps(len(row))
			return yield(p.shape.WithCollection(position, shape.TupleOf(row...))) && yield(p.shape.WithCollection(position, shape.TupleOf(kept...)))
		}
		for i := 0; i < len(heaps) && err == nil; i++ {
			x, before := heaps[i], heaps[max(i-1, 0)]
			for _, y := range []*big.Int{nat.Xor(x, nat.Xor(value, target)), new(big.Int), big.NewInt(1), target, nat.Plus(target, 1), nat.Plus(x, -1), before} {
				if !nat.Equal(x, y) && (!with(i, y) || i > 0 && !with(i-1, nat.Add(before, nat.Sub(x, y)), y)) {
					return
				}
			}
		}
	}
}
