package conjecture

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A countable form can count the parts in from..to that have a value.
type countable interface {
	Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error)
}

// A counter is a pattern whose table has no holes after its first heap.
type counter struct {
	*pattern
	counts countable
	first  *big.Int
}

// withCounter makes a pattern a game.Counter where it can be one.
func withCounter(p *pattern, s *sample) game.Solver {
	first := 0
	if s.width == 1 {
		first = s.first()
	}
	if slices.Contains(s.cells[first:], game.Illegal) {
		return p
	}
	counts, ok := p.form.(countable)
	if !ok {
		counts = &census{form: p.form}
	}
	return counter{p, counts, big.NewInt(int64(first))}
}

// Count implements game.Counter.
func (c counter) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	from = append(game.Part{nat.Max(from[0], c.first)}, from[1:]...)
	if all := form.Volume(from, to); value == nil || all.Sign() == 0 {
		return all, nil
	}
	return c.counts.Count(ctx, from, to, value)
}
