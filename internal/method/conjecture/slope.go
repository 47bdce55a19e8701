package conjecture

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// slopeTerms is the vocabulary of pairs that lose along a line, or inside a cone.
// The slopes are quadratic irrationals, and are applied in exact integers.
func slopeTerms(_ context.Context, s *sample) (v vocabulary) {
	a, b := expr.Variable(0), expr.Variable(1)
	low, high, gap := expr.Min.Of(a, b), expr.Max.Of(a, b), expr.Abs.Of(expr.Sub.Of(a, b))
	v.terms = []*expr.Expr{low, high, gap, a, b}
	v.compared = []*expr.Expr{a, b}
	// Wythoff pairs whose gaps are the multiples of t lie on the line
	// low = gap·(2 - t + √(t²+4))/2t (Fraenkel, 1982).
	for _, t := range s.moduli(1, 5) {
		line := surd(gap, 2-t, t*t+4, 2*t)
		for offset := int64(-2); offset <= 2; offset++ {
			v.pairs = append(v.pairs, [2]*expr.Expr{low, line.Plus(offset)})
		}
	}
	// Games like Euclid's turn at a root of x² = p·x + q.
	for p := range int64(5) {
		for _, q := range []int64{1, 2, 3, -1} {
			radicand := p*p + 4*q
			if root := nat.Sqrt(big.NewInt(max(radicand, 0))).Int64(); radicand > root*root {
				v.pairs = append(v.pairs, [2]*expr.Expr{high, surd(low, p, radicand, 2)},
					[2]*expr.Expr{a, surd(b, p, radicand, 2)}, [2]*expr.Expr{b, surd(a, p, radicand, 2)})
			}
		}
	}
	v.values = []*expr.Expr{expr.Quotient.Of(high, low), expr.Quotient.Of(expr.Mul.Of(gap, expr.Add.Of(a, b)), expr.Mul.Of(a, b))}
	return v
}

// surd returns ⌊x·(plus + √radicand)/over⌋.
func surd(x *expr.Expr, plus, radicand, over int64) *expr.Expr {
	if plus%2 == 0 && radicand%4 == 0 && over%2 == 0 {
		plus, radicand, over = plus/2, radicand/4, over/2
	}
	return expr.Surd.Of(x, expr.Int(plus), expr.Int(radicand), expr.Int(over))
}
