package conjecture

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A countable form can count the parts in from..to that have a value.
type countable interface {
	count(ctx context.Context, known memo, from, to, value *big.Int) (*big.Int, error)
}

// A counter is a pattern whose form is countable, and whose table has no holes
// after its first heap.
type counter struct {
	*pattern
	first *big.Int
}

// withCounter makes a pattern a game.Counter where it can be one.
func withCounter(p *pattern, s *sample) game.Pattern {
	first := 0
	if s.width == 1 {
		first = s.first()
	}
	if _, ok := p.claim.Form.(countable); !ok || slices.Contains(s.cells[first:], game.Illegal) {
		return p
	}
	return counter{p, big.NewInt(int64(first))}
}

// Count implements game.Counter.
func (c counter) Count(ctx context.Context, from, to, value *big.Int) (*big.Int, error) {
	from = binary(Max, from, c.first)
	switch {
	case from.Cmp(to) > 0:
		return new(big.Int), nil
	case value == nil:
		side := between(from, to)
		return side.Exp(side, big.NewInt(int64(c.query.Width)), nil), nil
	case c.query.Of == game.Outcomes && value.Sign() != 0:
		return nil, errOutcomesAlone()
	}
	return c.claim.Form.(countable).count(ctx, c.known, from, to, value)
}

// between counts the numbers from..to.
func between(from, to *big.Int) *big.Int {
	return binary(Max, affine(binary(Sub, to, from), 1, 1), new(big.Int))
}

func (f Numeration) count(ctx context.Context, known memo, from, to, _ *big.Int) (*big.Int, error) {
	terms, err := known.upTo(ctx, f.Terms, to)
	below, _ := slices.BinarySearchFunc(terms, from, (*big.Int).Cmp)
	return big.NewInt(int64(len(terms) - below)), err
}

func (f Intervals) count(ctx context.Context, known memo, from, to, value *big.Int) (*big.Int, error) {
	starts, err := known.upTo(ctx, f.Starts, to)
	total, end := new(big.Int), to
	for k, start := range slices.Backward(starts) {
		if f.Labels.At(big.NewInt(int64(k))).Cmp(value) == 0 {
			total.Add(total, between(binary(Max, start, from), end))
		}
		end = affine(start, 1, -1)
	}
	return total, err
}

// quotients returns the range of the quotients of the numbers in from..to that
// have an index. It is empty if there are none.
func (a Axis) quotients(index int64, from, to *big.Int) (least, most *big.Int) {
	if x := big.NewInt(index); index < a.Preperiod {
		if x.Cmp(from) < 0 || x.Cmp(to) > 0 {
			return big.NewInt(1), new(big.Int)
		}
		return new(big.Int), new(big.Int)
	}
	r, period := index-a.Preperiod, big.NewInt(a.Period)
	least = affine(binary(Max, from, big.NewInt(a.Preperiod)), 1, a.Period-1-r)
	return binary(Div, least, period), binary(Div, affine(to, 1, -r), period)
}

// count needs each class to slope along one axis at most.
func (f Linear) count(_ context.Context, _ memo, from, to, value *big.Int) (*big.Int, error) {
	total := new(big.Int)
	for class, c := range f.Classes {
		ways, rest, wanted, solved := big.NewInt(1), int64(class), affine(value, 1, -c.Base), false
		for i, a := range slices.Backward(f.Axes) {
			least, most := a.quotients(rest%a.size(), from, to)
			if rest /= a.size(); c.Slopes[i] != 0 {
				if solved {
					return nil, game.OutOfReach("this pattern rises along several axes at once, and cannot be counted")
				}
				var q *big.Int
				q, wanted = new(big.Int).QuoRem(wanted, big.NewInt(c.Slopes[i]), new(big.Int))
				least, most, solved = binary(Max, least, q), binary(Min, most, q), true
			}
			ways.Mul(ways, between(least, most))
		}
		if wanted.Sign() == 0 {
			total.Add(total, ways)
		}
	}
	return total, nil
}
