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
	const smallBits = 14
	m := &mover{p.newJudge(moveSteps), part, target, map[string]bool{}, yield}
	m.each = moveSteps
	large := !part.Packed() && part.Bits() > smallBits // so its list is likely to be long
	if large && !m.tryLikely(ctx) {
		return nil
	} else if over, err := m.tryAll(ctx); over || err != nil {
		return err
	} else if !large && !m.tryLikely(ctx) {
		return nil
	}
	return game.OutOfReach("%s has too many options to look through", part.Brief())
}

// A mover looks for the options of a part that have a value.
type mover struct {
	*judge
	from   game.Part
	target *big.Int
	given  map[string]bool
	yield  func(game.Option) bool
}

// give reports whether more moves are wanted.
func (m *mover) give(o game.Option) bool {
	known := m.given[o.Key()]
	m.given[o.Key()] = true
	return known || m.yield(o)
}

// tryAll reports whether it has judged every option, or no more moves are wanted.
func (m *mover) tryAll(ctx context.Context) (over bool, err error) {
	options, err := m.lister.List(ctx, m.from, moveSteps)
	if err != nil && !errors.Is(err, game.ErrOutOfReach) {
		return true, err
	}
	whole := err == nil
	m.end = m.used() + moveSteps
	for i := 0; i < len(options) && m.used() < m.end; i++ {
		value, err := m.option(ctx, options[i])
		if whole = whole && err == nil; err == nil && nat.Is(m.target, value) && !m.give(options[i]) {
			return true, nil
		}
	}
	return whole && m.used() < m.end, context.Cause(ctx)
}

// tryLikely reports whether more moves are wanted.
func (m *mover) tryLikely(ctx context.Context) bool {
	m.end = m.used() + moveSteps
	for to := range m.likely(ctx, m.valueOf(m.from), m.target) {
		if m.used() >= m.end || ctx.Err() != nil {
			break
		} else if m.shape.Read(to) == nil {
			continue
		}
		o := game.To(m.partOf(to))
		if value, err := m.option(ctx, o); err == nil && nat.Is(m.target, value) && m.allows(ctx, m.from, o) && !m.give(o) {
			return false
		}
	}
	return true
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
