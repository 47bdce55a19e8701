package conjecture

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A census counts under a form that has no count of its own: by classes of heaps if it
// reads their digits, and otherwise by evaluating it everywhere in a small range.
type census struct {
	form     form.Function
	from, to game.Part
	counts   map[string]*big.Int // by value, in that range
	open     bool                // only the count of 0 is known
}

// Count implements countable.
func (c *census) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	if c.counts == nil || from.Compare(c.from) != 0 || to.Compare(c.to) != 0 {
		c.from, c.to, c.counts = from, to, map[string]*big.Int{}
		if err := c.take(ctx); err != nil {
			c.counts = nil
			return nil, err
		}
	}
	if c.open && value.Sign() != 0 {
		return nil, game.OutOfReach("the pattern has too many values to count the heaps of each")
	}
	return cmp.Or(c.counts[value.String()], new(big.Int)), nil
}

func (c *census) take(ctx context.Context) error {
	const mostListed = 1 << 22
	r, reads := readingOf(c.form)
	if c.open = reads && r.open; reads {
		// The heaps below the range are taken away again.
		for sign, end := range map[int64]*big.Int{1: nat.Plus(c.to[0], 1), -1: c.from[0]} {
			classes, err := r.classes(ctx, end)
			for i := 0; i < len(classes) && err == nil; i++ {
				err = c.add(ctx, game.Part{classes[i].heap}, nat.Affine(classes[i].count, sign, 0))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	if !nat.AtMost(form.Volume(c.from, c.to), mostListed) {
		return game.Limited(game.SmallerRange, "a pattern of the kind %q is counted only up to %d positions", c.form.Kind(), mostListed)
	}
	for at, one := slices.Clone(c.from), big.NewInt(1); ; {
		if err := c.add(ctx, at, one); err != nil {
			return err
		}
		i := len(at) - 1
		for ; i >= 0 && nat.Equal(at[i], c.to[i]); i-- {
			at[i] = c.from[i]
		}
		if i < 0 {
			return nil
		}
		at[i] = nat.Plus(at[i], 1)
	}
}

func (c *census) add(ctx context.Context, p game.Part, count *big.Int) error {
	const mostValues = 1 << 12
	value, err := c.form.Value(ctx, p)
	if err != nil {
		return err
	}
	if key := value.String(); c.counts[key] != nil || len(c.counts) < mostValues || value.Sign() == 0 {
		c.counts[key] = nat.Add(cmp.Or(c.counts[key], new(big.Int)), count)
	} else {
		c.open = true
	}
	return context.Cause(ctx)
}
