package conjecture

import (
	"context"
	"math/big"
)

// slopeTerms is the vocabulary of pairs that lose along a line, or inside a cone.
// The slopes are quadratic irrationals, and are applied in exact integers.
func slopeTerms(_ context.Context, s *sample) (v vocabulary) {
	a, b := variable(0), variable(1)
	low, high, gap := Min.of(a, b), Max.of(a, b), Abs.of(Sub.of(a, b))
	v.terms = []*Expr{low, high, gap, a, b}
	v.compared = []*Expr{a, b}
	// Wythoff pairs whose gaps are the multiples of t lie on the line
	// low = gap·(2 - t + √(t²+4))/2t (Fraenkel, 1982).
	for _, t := range s.moduli(1, 5) {
		line := surd(gap, 2-t, t*t+4, 2*t)
		for offset := int64(-2); offset <= 2; offset++ {
			v.pairs = append(v.pairs, [2]*Expr{low, line.plus(offset)})
		}
	}
	// Games like Euclid's turn at a root of x² = p·x + q.
	for p := range int64(5) {
		for _, q := range []int64{1, 2, 3, -1} {
			radicand := p*p + 4*q
			if root := isqrt(big.NewInt(max(radicand, 0))).Int64(); radicand > root*root {
				v.pairs = append(v.pairs, [2]*Expr{high, surd(low, p, radicand, 2)},
					[2]*Expr{a, surd(b, p, radicand, 2)}, [2]*Expr{b, surd(a, p, radicand, 2)})
			}
		}
	}
	v.values = []*Expr{Div.of(high, low), Div.of(Mul.of(gap, Add.of(a, b)), Mul.of(a, b))}
	return v
}

// surd returns ⌊x·(plus + √radicand)/over⌋.
func surd(x *Expr, plus, radicand, over int64) *Expr {
	if plus%2 == 0 && radicand%4 == 0 && over%2 == 0 {
		plus, radicand, over = plus/2, radicand/4, over/2
	}
	return Surd.of(x, constant(plus), constant(radicand), constant(over))
}
