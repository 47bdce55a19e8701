package table

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/family/takebreak/code"
)

var errTooWide = errors.New("a value needs more than 16 bits")

// stint is about how many cycles of work one call of extend does.
const stint = 1 << 25

// octal computes the table of a finite octal code, or of Grundy's game. While
// rare heaps keep coming it goes heap by heap, in scan.go. Once they thin out
// it goes in rounds of many heaps, in round.go.
type octal struct {
	code    code.Code
	plain   []int // the takes that may leave one heap
	splits  []int // the takes that may leave two heaps
	isa     isa
	reserve reserver
	threads []thread

	done int    // heaps that the fields below have taken in
	all  uint16 // the OR of their values, which bounds any XOR

	census  Census
	counted int // heaps in the census
	review  int // the space is chosen again at so many rare heaps, or heaps if it is not sparse
	space   Space
	sparse  bool
	rares   []side // if it is sparse, the rare heaps from 1 up; back is the heap itself

	rounds rounds
}

func newOctal(c code.Code, k isa, threads int, reserve reserver) *octal {
	return &octal{
		code: c, plain: c.Takes(code.One), splits: c.Takes(code.Two), isa: k, reserve: reserve,
		threads: make([]thread, min(threads, mostThreads)), review: blockSize,
	}
}

// work estimates the cycles that a heap takes in a table of the given size.
func (o *octal) work(size int) int {
	splits := size / o.isa.costs().sparse
	if o.sparse {
		splits = len(o.rares)
	}
	return len(o.code.Digits) + len(o.splits)*(2*splits+64)
}

// extend does a stint of the work towards size heaps. The values have room for them.
func (o *octal) extend(ctx context.Context, values []uint16, size int) ([]uint16, error) {
	err := o.takeIn(values)
	for work := 0; len(values) < size && work < stint && err == nil && ctx.Err() == nil; {
		if r := o.plan(values, size); r != nil {
			values = r.run(ctx)
			if o.done, work = len(values), work+r.work; !r.refuted {
				continue
			}
		}
		before := len(values)
		values, err = o.scan(values, size)
		work += (len(values) - before) * o.work(before)
	}
	return values, err
}

// takeIn keeps the sparse space up to date with the values.
func (o *octal) takeIn(values []uint16) error {
	for ; o.done < len(values); o.done++ {
		o.all |= values[o.done]
		if err := o.note(values, o.done); err != nil {
			return err
		}
	}
	// While no rare heap comes, no other mask can overtake this one.
	if o.sparse && len(o.rares) < o.review || !o.sparse && len(values) < o.review || len(o.splits) == 0 {
		return nil
	}
	Count(&o.census, values[o.counted:], int64(o.counted), 1)
	o.counted = len(values)
	space, rare := o.census.Space(o.code)
	if int(rare) > len(values)/o.isa.costs().sparse {
		o.sparse, o.review = false, len(values)+len(values)/8
		return nil
	}
	if !o.sparse || space != o.space {
		o.space, o.sparse, o.rares = space, true, o.rares[:0]
		o.rounds.forget()
		for n := range values {
			if err := o.note(values, n); err != nil {
				o.sparse, o.review = false, 0
				return err
			}
		}
	}
	o.review = len(o.rares) + len(o.rares)/8 + 4
	return nil
}

// note lists heap n if it is rare.
func (o *octal) note(values []uint16, n int) error {
	if !o.sparse || n == 0 || !o.space.Rare(n, uint32(values[n])) {
		return nil
	}
	if len(o.rares) == cap(o.rares) {
		const sideSize = 16
		more := len(o.rares)/2 + 64
		if err := o.reserve(int64(more*sideSize*(1+len(o.splits))), nameOf(n)); err != nil {
			return err
		}
		o.rares = append(make([]side, 0, len(o.rares)+more), o.rares...)
	}
	o.rares = append(o.rares, sideOf(n, values[n]))
	return nil
}
