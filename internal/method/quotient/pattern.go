package quotient

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// Pattern returns the period of outcomes or values that the quotient of a game proves, if
// that is complete by a last heap, which may be nil. The claim's proof is the quotient.
func (s Sum) Pattern(ctx context.Context, g game.Game, last *big.Int) (game.Pattern, error) {
	q, err := s.Reach(ctx, g, last, s.Steps)
	if !q.Complete() {
		return nil, &game.NoPattern{CheckedTo: max(q.Last(), 0), Limit: err}
	}
	return game.PatternOf(s.Of(g), s.row(g).claim()), nil
}

// claim states what a complete quotient says of single heaps.
func (r *row) claim() *game.Claim {
	q := r.complete
	if r.stated != nil && r.stated.Proof == q {
		return r.stated
	}
	cells := make([]game.Cell, len(q.Images))
	for heap, image := range q.Images {
		cells[heap] = q.Cell(image)
	}
	shape := form.Repeating(period.Reduce(cells, period.Fit{Preperiod: int(q.Preperiod), Period: int(q.Period)}), cells)
	r.stated = &game.Claim{
		Of: q.Of(), Basis: game.Proved, Form: shape, Proof: q, CheckedTo: q.Checked,
		Statement: shape.Statement(q.Of()), Reason: q.Statement() + " " + q.Reason(),
	}
	return r.stated
}

// Explain says how the quotient decides a covered position.
func (f *Finder) Explain(position []game.Component) []string {
	const idea = "Values do not add up under misère play. Instead each part has an image in a monoid, the misère quotient, and a sum loses exactly when the product of its parts' images does."
	lines := []string{idea, fmt.Sprintf("The quotient has order %d, and was checked for all sums of these parts and of what play can make of them.", f.Monoid().Order())}
	if r := f.row(position[0].Game); len(f.rows) == 1 && r.repeats(f.proof) {
		lines = []string{idea, r.complete.Statement(), r.complete.Reason()}
	}
	return append(lines, form.ExplainProduct(f.Monoid(), f.Images(position))...)
}
