package grundy

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// A Quotient is the misère quotient of a game of single heaps: a finite commutative
// monoid, in which a sum loses exactly when the product of its heaps' images does.
// Elements are numbered from 0, which is the identity.
type Quotient struct {
	Basis        Basis  // Proved if it covers all heaps, and otherwise Computed
	Statement    string // one sentence for a person
	Presentation string // the generators and relations, such as "⟨a, b | a² = 1, b³ = b⟩"

	Names  []string // of each element, as a product of generators
	Losing []bool   // of each element

	// Images has the element of each heap from 0, or NoValue for a heap that is no
	// position. It ends with the first period, or with the last heap that is covered.
	Images []int

	// Heap n+Period has the image of heap n for every n ≥ Preperiod. Both are 0 in a
	// partial quotient.
	Period, Preperiod int

	form *form.MisereQuotient
}

// Quotient finds the misère quotient of a game, whatever Solver.Misere says. It stops
// once the images have a proved period, or at heap to if that is not nil. Many quotients
// are infinite: when a limit or the context ends the work, the error comes with the
// last partial quotient that was verified.
//
// [Solver.Solve] uses quotients by itself.
func (s *Solver) Quotient(ctx context.Context, g *Game, to *big.Int) (*Quotient, error) {
	if to != nil && to.Sign() < 0 {
		return nil, game.BadInput("a quotient up to heap %s: expected a heap from 0 up", game.Brief(to))
	}
	var found *form.MisereQuotient
	err := s.work(ctx, func(w *worker) error {
		loaded, err := w.load(ctx, g)
		if err == nil {
			found, err = w.engine.Quotient(ctx, loaded[0], to, game.Unlimited)
		}
		return err
	})
	if found == nil {
		return nil, err
	}
	q := &Quotient{
		Basis: Basis(found.Basis().String()), Statement: found.Statement(), Presentation: found.Presentation(),
		Losing: found.Losing(), Period: int(found.Period), Preperiod: int(found.Preperiod), form: found,
	}
	for x := range found.Order() {
		q.Names = append(q.Names, found.Name(algebra.Index(x)))
	}
	for _, image := range found.Images {
		q.Images = append(q.Images, element(image))
	}
	return q, err
}

func element(image algebra.Index) int {
	if image == form.NoImage {
		return NoValue
	}
	return int(image)
}

// Product returns the image of a sum of heaps, or [NoValue] if one of them is no
// position or is not covered. The sum loses exactly when Losing says that of it.
func (q *Quotient) Product(heaps ...*big.Int) int {
	var product algebra.Index
	for _, heap := range heaps {
		if heap == nil || heap.Sign() < 0 || !q.form.Covers(heap) || q.form.Image(heap) == form.NoImage {
			return NoValue
		}
		product = q.form.Times(q.form.Image(heap), product)
	}
	return int(product)
}
