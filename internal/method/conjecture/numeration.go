package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// Numeration is the form of outcomes in which the losing heaps are exactly the
// terms of a sequence. Any other heap is a greedy sum of several of them.
type Numeration struct{ Terms *Sequence }

// Kind implements game.Form.
func (Numeration) Kind() string { return "numeration" }

func (f Numeration) at(ctx context.Context, known memo, p game.Part) (*big.Int, error) {
	terms, err := known.upTo(ctx, f.Terms, p[0])
	if len(terms) > 0 && terms[len(terms)-1].Cmp(p[0]) == 0 {
		return new(big.Int), nil
	}
	return big.NewInt(1), err
}

// greedy returns the terms that make up n when the largest that fits is taken
// each time. They fall short of n if 1 is not a term.
func (m memo) greedy(ctx context.Context, s *Sequence, n *big.Int) (chosen []*big.Int, err error) {
	terms, err := m.upTo(ctx, s, n)
	rest := new(big.Int).Set(n)
	for _, term := range slices.Backward(terms) {
		if term.Sign() > 0 && term.Cmp(rest) <= 0 {
			chosen = append(chosen, term)
			rest.Rem(rest, term)
		}
	}
	return chosen, err
}

// Explain implements game.Explainer.
func (f Numeration) Explain(p game.Part) []string {
	terms, err := memo{}.upTo(context.Background(), f.Terms, p[0])
	last := conclusion(f, game.Outcomes, p)
	switch {
	case err != nil || len(terms) == 0:
		return []string{last}
	case terms[len(terms)-1].Cmp(p[0]) == 0:
		return []string{fmt.Sprintf("%s is a term of the sequence.", p.Brief()), last}
	}
	neighbours := game.Brief(terms[len(terms)-1]) + " and " + game.Brief(f.Terms.next(terms))
	return []string{fmt.Sprintf("%s lies between the terms %s.", p.Brief(), neighbours), last}
}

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
	return &candidate{Numeration{terms}, statement, fitted, terms.size()}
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
			least := &Expr{Op: LeastTerm, Args: []*Expr{variable(heap)}, Form: Numeration{terms}}
			v.terms = append(v.terms, variable(heap), variable(1-heap), least)
			v.compared = v.terms
		}
	}
	return v
}
