package conjecture

import (
	"context"

	"github.com/grundy/grundy/internal/math/expr"
)

// factorTerms is the vocabulary of functions of the prime factors.
func factorTerms(_ context.Context, s *sample) (v vocabulary) {
	subjects := []*expr.Expr{expr.Variable(0)}
	if s.width == 2 {
		subjects = append(subjects, expr.Variable(1), expr.GCD.Of(expr.Variable(0), expr.Variable(1)))
	}
	for _, n := range subjects {
		exponents, least := expr.Exponents.Of(n), expr.MinOf.Over(expr.Primes.Of(n))
		count, twos := expr.SumOf.Over(exponents), expr.Valuation.With(2, n)
		v.terms = append(v.terms, n, count, twos, expr.Strip.With(2, n), expr.SumOf.Over(expr.Exponents.Of(expr.Strip.With(2, n))),
			expr.Len.Of(exponents), expr.XorOf.Over(exponents), expr.MaxOf.Over(exponents), least)
		v.compared = append(v.compared, count, twos)
		if s.width != 1 {
			continue
		}
		v.values = append(v.values, expr.PrimeRank.Of(least), expr.PrimeRank.Of(expr.MaxOf.Over(expr.Primes.Of(n))))
		for _, m := range s.moduli(2, 4) {
			v.values = append(v.values, expr.XorOf.Of(exponents, expr.Item.Of().By(expr.Residue, m)), expr.ColumnsOf.With(m, exponents, expr.Item.Of()))
		}
		for _, base := range s.moduli(3, 5) {
			v.terms = append(v.terms, expr.Valuation.With(base, n), expr.Strip.With(base, n))
			v.values = append(v.values, expr.BitXor.Of(twos, expr.Valuation.With(base, n)))
		}
	}
	if s.width == 2 {
		a, b := expr.SumOf.Over(expr.Exponents.Of(subjects[0])), expr.SumOf.Over(expr.Exponents.Of(subjects[1]))
		twosA, twosB := expr.Valuation.With(2, subjects[0]), expr.Valuation.With(2, subjects[1])
		v.terms = append(v.terms, expr.Add.Of(a, b), expr.BitXor.Of(a, b), expr.BitXor.Of(twosA, twosB))
	}
	return v
}
