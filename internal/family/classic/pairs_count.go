package classic

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file counts the losing pairs in a rectangle, for the games of the golden ratio.

// Count implements game.Counter. Losing pair number k is ⌊kφ⌋, ⌊kφ²⌋.
func (*wythoffSolver) Count(_ context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	if all := form.Volume(from, to); value == nil || all.Sign() == 0 {
		return all, nil
	}
	// Of the numbers 1..n, ⌊(n+1)/φ⌋ are the smaller of their pair, and the others the larger.
	smaller := func(n *big.Int) *big.Int { return overGolden(nat.Plus(n, 1)) }
	larger := func(n *big.Int) *big.Int { return nat.Sub(n, smaller(n)) }
	total := new(big.Int)
	if from.Bits() == 0 {
		total.SetInt64(1) // the pair 0,0
	}
	for i := range 2 {
		before := nat.Max(smaller(nat.Plus(from[i], -1)), larger(nat.Plus(from[1-i], -1)))
		total.Add(total, form.Between(nat.Plus(before, 1), nat.Min(smaller(to[i]), larger(to[1-i]))))
	}
	return total, nil
}

// countEuclid counts the losing pairs of Euclid's game in a rectangle, from the four
// rectangles that reach from the origin to its corners.
func countEuclid(ctx context.Context, from, to game.Part) (*big.Int, error) {
	total := new(big.Int)
	for i, a := range []*big.Int{to[0], nat.Plus(from[0], -1)} {
		for j, b := range []*big.Int{to[1], nat.Plus(from[1], -1)} {
			if a.Sign() < 0 || b.Sign() < 0 {
				continue
			}
			onAxes := nat.Plus(nat.Add(a, b), 1)
			count := nat.Sum([]*big.Int{onAxes, euclidRows(ctx, a, b), euclidRows(ctx, b, a)})
			total.Add(total, nat.Affine(count, 1-2*int64(i^j), 0))
		}
	}
	return total, context.Cause(ctx)
}

// euclidRows counts the losing pairs a < b in rows 1..rows, with b at most last. Row a
// loses from a+1 to ⌊aφ⌋.
func euclidRows(ctx context.Context, rows, last *big.Int) *big.Int {
	rows = nat.Min(rows, last)
	whole := nat.Min(rows, overGolden(nat.Plus(last, 1))) // the rows that end by last
	ends := nat.Add(goldenSum(ctx, whole), nat.Mul(nat.Sub(rows, whole), last))
	return ends.Sub(ends, sumTo(rows))
}

// goldenSum adds up ⌊kφ⌋ for k in 1..n. By Beatty's theorem, the other numbers up to ⌊nφ⌋
// are ⌊kφ⌋ + k for k in 1..⌊n/φ⌋. The result means nothing if the context has ended.
func goldenSum(ctx context.Context, n *big.Int) *big.Int {
	total := new(big.Int)
	for sign := int64(1); n.Sign() > 0 && ctx.Err() == nil; sign = -sign {
		fewer := overGolden(n)
		total.Add(total, nat.Affine(nat.Sub(sumTo(nat.Add(n, fewer)), sumTo(fewer)), sign, 0))
		n = fewer
	}
	return total
}

// sumTo returns 1 + 2 + … + n.
func sumTo(n *big.Int) *big.Int { return new(big.Int).Rsh(nat.Mul(n, nat.Plus(n, 1)), 1) }

// Count implements game.Counter, for the losing pairs.
func (euclidSolver) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	if all := form.Volume(from, to); value == nil || all.Sign() == 0 {
		return all, nil
	} else if value.Sign() != 0 {
		return nil, game.OutOfReach("the theorem counts only the pairs that lose")
	}
	return countEuclid(ctx, from, to)
}
