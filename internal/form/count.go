package form

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Between counts the numbers from..to.
func Between(from, to *big.Int) *big.Int {
	return nat.Max(nat.Affine(nat.Sub(to, from), 1, 1), new(big.Int))
}

// Volume counts the parts that have each number in its own from..to.
func Volume(from, to game.Part) *big.Int {
	volume := big.NewInt(1)
	for i := range from {
		volume.Mul(volume, Between(from[i], to[i]))
	}
	return volume
}

// Count returns how many heaps in from..to lose.
func (f Numeration) Count(ctx context.Context, from, to game.Part, _ *big.Int) (*big.Int, error) {
	terms, err := f.Terms.UpTo(ctx, to[0])
	below, _ := slices.BinarySearchFunc(terms, from[0], (*big.Int).Cmp)
	return big.NewInt(int64(len(terms) - below)), err
}

// Count returns how many heaps in from..to have a value.
func (f Intervals) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	starts, err := f.Starts.UpTo(ctx, to[0])
	total, end := new(big.Int), to[0]
	for k, start := range slices.Backward(starts) {
		if f.Labels.At(big.NewInt(int64(k))).Cmp(value) == 0 {
			total.Add(total, Between(nat.Max(start, from[0]), end))
		}
		end = nat.Affine(start, 1, -1)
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
	least = nat.Affine(nat.Max(from, big.NewInt(a.Preperiod)), 1, a.Period-1-r)
	return nat.Quo(least, period), nat.Quo(nat.Affine(to, 1, -r), period)
}

// Count needs each class to slope along one axis at most.
func (f Linear) Count(_ context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	total := new(big.Int)
	for class, c := range f.Classes {
		ways, rest, wanted, solved := big.NewInt(1), int64(class), nat.Affine(value, 1, -c.Base), false
		for i, a := range slices.Backward(f.Axes) {
			least, most := a.quotients(rest%a.Len(), from[i], to[i])
			if rest /= a.Len(); c.Slopes[i] != 0 {
				if solved {
					return nil, game.OutOfReach("this pattern rises along several axes at once, and cannot be counted")
				}
				var q *big.Int
				q, wanted = new(big.Int).QuoRem(wanted, big.NewInt(c.Slopes[i]), new(big.Int))
				least, most, solved = nat.Max(least, q), nat.Min(most, q), true
			}
			ways.Mul(ways, Between(least, most))
		}
		if wanted.Sign() == 0 {
			total.Add(total, ways)
		}
	}
	return total, nil
}
