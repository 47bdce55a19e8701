package conjecture

import "context"

// factorTerms is the vocabulary of functions of the prime factors.
func factorTerms(_ context.Context, s *sample) (v vocabulary) {
	subjects := []*Expr{variable(0)}
	if s.width == 2 {
		subjects = append(subjects, variable(1), Gcd.of(variable(0), variable(1)))
	}
	for _, n := range subjects {
		exponents, least := Exponents.of(n), MinOf.over(Primes.of(n))
		count, twos := SumOf.over(exponents), Valuation.with(2, n)
		v.terms = append(v.terms, n, count, twos, Strip.with(2, n), SumOf.over(Exponents.of(Strip.with(2, n))),
			Len.of(exponents), XorOf.over(exponents), MaxOf.over(exponents), least)
		v.compared = append(v.compared, count, twos)
		if s.width != 1 {
			continue
		}
		v.values = append(v.values, PrimeRank.of(least), PrimeRank.of(MaxOf.over(Primes.of(n))))
		for _, m := range s.moduli(2, 4) {
			v.values = append(v.values, XorOf.of(exponents, Item.of().by(Mod, m)), ColumnsOf.with(m, exponents, Item.of()))
		}
		for _, base := range s.moduli(3, 5) {
			v.terms = append(v.terms, Valuation.with(base, n), Strip.with(base, n))
			v.values = append(v.values, Xor.of(twos, Valuation.with(base, n)))
		}
	}
	if s.width == 2 {
		a, b := SumOf.over(Exponents.of(subjects[0])), SumOf.over(Exponents.of(subjects[1]))
		twosA, twosB := Valuation.with(2, subjects[0]), Valuation.with(2, subjects[1])
		v.terms = append(v.terms, Add.of(a, b), Xor.of(a, b), Xor.of(twosA, twosB))
	}
	return v
}
