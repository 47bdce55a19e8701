package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// digitTerms is the vocabulary of one heap's digits and its square root.
func digitTerms(_ context.Context, s *sample) (v vocabulary) {
	n := expr.Variable(0)
	v.terms = []*expr.Expr{n, expr.Root.Of(n)}
	for _, base := range []int64{2, 3, 10} {
		v.terms = append(v.terms, expr.Digits.With(base, n), expr.DigitSum.With(base, n), expr.Valuation.With(base, n), expr.Strip.With(base, n))
	}
	for _, near := range []*expr.Expr{n.Plus(1), n.Plus(-1), n.Plus(2)} {
		v.terms = append(v.terms, expr.Digits.With(2, near), expr.Valuation.With(2, near), expr.Strip.With(2, near))
	}
	// Runs, or losing heaps, may be spaced like the squares or the triangular numbers.
	starts, _ := s.runs()
	for _, marks := range [][]int64{starts, s.losing()} {
		if index, ok := quadraticIndex(marks); ok {
			v.terms = append(v.terms, index(n))
			v.pairs = append(v.pairs, [2]*expr.Expr{index(n), index(n.Plus(-1))})
		}
	}
	return v
}

// quadraticIndex inverts a sequence with a constant second difference. The result
// gives the index of the last term that is at most a number.
func quadraticIndex(terms []int64) (index func(*expr.Expr) *expr.Expr, ok bool) {
	const fewest, k = 8, 3 // the first k terms may be irregular
	if len(terms) < fewest {
		return nil, false
	}
	second := func(i int) int64 { return terms[i+2] - 2*terms[i+1] + terms[i] }
	a := second(k)
	if a <= 0 || !slices.Equal([]int64{a, a}, []int64{second(k + 1), second(k + 2)}) {
		return nil, false
	}
	// 2·t(i) = a·i² + b·i + c, so t(i) ≤ n while i ≤ (√(8a·n + b² - 4ac) - b) / 2a.
	b := 2*(terms[k+1]-terms[k]) - a*(2*k+1)
	c := 2*terms[k] - a*k*k - b*k
	return func(n *expr.Expr) *expr.Expr {
		return expr.Root.Of(n.By(expr.Mul, 8*a).Plus(b*b-4*a*c)).Plus(-b).By(expr.Quotient, 2*a)
	}, true
}
