package conjecture

import (
	"context"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// findNumeration fits a sequence to the losing heaps.
func findNumeration(_ context.Context, s *sample) *candidate {
	if s.of != game.Outcomes || slices.Contains(s.cells[s.first():], game.Illegal) {
		return nil
	}
	terms, fitted := fitSequence(s.losing(), s)
	if terms == nil {
		return nil
	}
	statement := fmt.Sprintf("The losing heaps are %s.", terms)
	return &candidate{form.Numeration{Terms: terms}, statement, fitted, cost(terms)}
}

// losing lists the losing heaps, or as many as show that there are too many.
func (s *sample) losing() (heaps []int64) {
	for n, c := range s.cells {
		if c == 0 && len(heaps) <= maxTerms {
			heaps = append(heaps, int64(n))
		}
	}
	return heaps
}

// numerationTerms is the vocabulary of a heap with a limit on the next take. Such
// a state loses when the limit is below the least term of the heap's greedy sum,
// and the terms are the heaps that lose when all but the whole heap may be taken.
func numerationTerms(_ context.Context, s *sample) (v vocabulary) {
	for heap := range 2 {
		opening := make([]game.Cell, s.reach+1)
		opening[0] = game.Illegal
		for i, x := range s.points {
			if x[heap] == x[1-heap]+1 {
				opening[x[heap]] = s.cells[i]
			}
		}
		if terms, _ := fitSequence(heapSample(s.of, opening).losing(), s); terms != nil {
			least := &expr.Expr{Op: expr.LeastTerm, Args: []*expr.Expr{expr.Variable(heap)}, Fn: form.LeastTerm{Terms: terms}}
			v.terms = append(v.terms, expr.Variable(heap), expr.Variable(1-heap), least)
			v.compared = v.terms
		}
	}
	return v
}
