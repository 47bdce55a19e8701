package form

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// NoImage stands for a heap that is no position.
const NoImage algebra.Index = math.MaxUint16

// A MisereQuotient is the form of misère play in sums of heaps: a sum loses exactly
// when the product of its heaps' images does.
type MisereQuotient struct {
	*algebra.Monoid
	Images []algebra.Index // from heap 0

	// Values is nil in the quotient itself. If it is set, the monoid is one that
	// gives every sum a misère value: that of its product.
	Values []algebra.Index

	// Heap n+Period has the image of heap n for every n ≥ Preperiod, and Images ends
	// with the first period. Both are 0 in a partial quotient, which ends with Images.
	Preperiod, Period int64

	Checked int64 // the last heap that the proof of the period needs

	// Strays says that some move leaves what is not a smaller heap. The monoid is then
	// also for all that play can reach from the heaps.
	Strays bool
}

// Kind implements game.Form.
func (*MisereQuotient) Kind() string { return "quotient" }

// Of returns what the monoid tells of a sum.
func (q *MisereQuotient) Of() game.Of {
	if q.Values != nil {
		return game.Values
	}
	return game.Outcomes
}

// Cell returns what it tells of a sum with the image x.
func (q *MisereQuotient) Cell(x algebra.Index) game.Cell {
	if q.Values != nil {
		return game.Cell(q.Values[x])
	}
	return game.Cell(game.LoseIf(q.Losing()[x]))
}

// Complete reports whether the quotient covers all heaps.
func (q *MisereQuotient) Complete() bool { return q.Period > 0 }

// Basis returns that of the answers that the quotient gives.
func (q *MisereQuotient) Basis() game.Basis {
	if q.Complete() {
		return game.Proved
	}
	return game.Computed
}

// Last returns the last heap in Images.
func (q *MisereQuotient) Last() int64 { return int64(len(q.Images)) - 1 }

// Covers reports whether a heap has an image, if it is a position.
func (q *MisereQuotient) Covers(heap *big.Int) bool {
	return q.Complete() || nat.AtMost(heap, q.Last())
}

// At returns the image of a covered heap.
func (q *MisereQuotient) At(heap int64) algebra.Index {
	if heap > q.Last() {
		heap = q.Preperiod + (heap-q.Preperiod)%q.Period
	}
	return q.Images[heap]
}

// Image is At for a heap of any size.
func (q *MisereQuotient) Image(heap *big.Int) algebra.Index {
	if heap.IsInt64() {
		return q.At(heap.Int64())
	}
	return q.At(q.Preperiod + nat.Mod(nat.Plus(heap, -q.Preperiod), q.Period))
}

// Statement says the form in one sentence.
func (q *MisereQuotient) Statement() string {
	name, size := "The misère quotient", fmt.Sprintf("has order %d, with %d losing", q.Order(), len(q.LosingNames()))
	if q.Values != nil {
		name = "The quotient for misère values"
	}
	if !q.Complete() {
		return fmt.Sprintf("%s of heaps 0..%d %s.", name, q.Last(), size)
	}
	return fmt.Sprintf("%s %s, and the images of the heaps repeat with period %d from heap %d on.", name, size, q.Period, q.Preperiod)
}

// Reason says why the statement holds.
func (q *MisereQuotient) Reason() string {
	if !q.Complete() {
		return "It was checked for all sums of those heaps."
	}
	return fmt.Sprintf("It was checked for all sums of the heaps 0..%d, and by the periodicity theorem of Plambeck and Siegel it holds for ever.", q.Checked)
}

// Explain implements game.Form. It takes all the heaps of a position as one part.
func (q *MisereQuotient) Explain(_ context.Context, _ game.Of, heaps game.Part) ([]string, error) {
	var images []algebra.Index
	for _, heap := range heaps {
		images = append(images, q.Image(heap))
	}
	return ExplainProduct(q.Monoid, images), nil
}

// ExplainProduct says how the images of a position's parts decide it.
func ExplainProduct(m *algebra.Monoid, images []algebra.Index) []string {
	const mostNames = 12
	var product algebra.Index
	names := make([]string, len(images))
	for i, image := range images {
		if product = m.Times(image, product); i < mostNames {
			names[i] = m.Name(image)
		}
	}
	text := fmt.Sprintf("The parts have the images %s, whose product is %s.", listed(names, mostNames), m.Name(product))
	if len(images) == 1 {
		text = fmt.Sprintf("The part has the image %s.", names[0])
	}
	verdict := "That is not one of them, so the player to move wins."
	if m.Losing()[product] {
		verdict = "That is one of them, so the player to move loses."
	}
	return []string{fmt.Sprintf("The elements that lose are %s.", listed(m.LosingNames(), mostNames)), text + " " + verdict}
}
