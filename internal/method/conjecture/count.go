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

// A counter is a pattern whose form is countable, and whose table has no holes
// after its first heap.
type counter struct {
	*pattern
	first *big.Int
}

// withCounter makes a pattern a game.Counter where it can be one.
func withCounter(p *pattern, s *sample) game.Solver {
	first := 0
	if s.width == 1 {
		first = s.first()
	}
	if _, ok := p.form.(countable); !ok || slices.Contains(s.cells[first:], game.Illegal) {
		return p
	}
	return counter{p, big.NewInt(int64(first))}
}

// Count implements game.Counter.
func (c counter) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	from = append(game.Part{nat.Max(from[0], c.first)}, from[1:]...)
	if all := form.Volume(from, to); value == nil || all.Sign() == 0 {
		return all, nil
	}
	return c.form.(countable).Count(ctx, from, to, value)
}
