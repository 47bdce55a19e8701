package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A digitFitter fits the lines of a recurrence to the heaps from..train.
type digitFitter struct {
	*sample
	from, train int64
	work        int
}

// findRecurrence fits a recurrence in the least base that has one.
func findRecurrence(ctx context.Context, s *sample) *candidate {
	const largestBase, mostTrained = 32, 1 << 12
	train := min(s.reach/8, mostTrained)
	fitter := digitFitter{sample: s, from: train / 4, train: train}
	for _, base := range s.moduli(2, largestBase) {
		f, size := form.Recurrence{Of: s.of, Base: base}, 0
		for r := int64(0); r < base && 8*base <= train && len(f.Digits) == int(r) && ctx.Err() == nil; r++ {
			if d, ok := fitter.fit(base, r); ok {
				f.Digits, size = append(f.Digits, d), size+4+len(d.Map)
			}
		}
		if len(f.Digits) < int(base) || !fitter.testsRecursion(base) {
			continue
		}
		first := fitter.from + 2*base
		for first > 1 && yields(f.Digits[(first-1)%base], s.cells, base, first-1) {
			first--
		}
		f.First = slices.Clone(s.cells[:first])
		return &candidate{f, f.Statement(), train, size + int(first)}
	}
	return nil
}

// testsRecursion reports whether some digit needs a smaller heap past the heaps
// that were fitted. If none does, a few early exceptions have matched by chance.
func (t *digitFitter) testsRecursion(base int64) bool {
	rest := digitFitter{sample: t.sample, from: t.train}
	for r := range base {
		if _, plain := rest.fitAffine(base, r, form.Digit{}); !plain {
			return true
		}
	}
	return false
}

// fit returns the simplest line for the heaps base·q + r.
func (t *digitFitter) fit(base, r int64) (form.Digit, bool) {
	if d, ok := t.fitAffine(base, r, form.Digit{}); ok {
		return d, true
	}
	for scale := int64(1); scale < base; scale++ {
		for i := int64(0); i < scale+4 && t.work < scanBudget; i++ {
			shift := (i+2)%(scale+4) - 2 // 0, 1, …, scale+1, -2, -1
			for _, times := range []int64{1, -1, 2, base} {
				if d, ok := t.fitAffine(base, r, form.Digit{Scale: scale, Shift: shift, Times: times}); ok {
					return d, true
				}
			}
			if d, ok := t.fitMap(base, r, form.Digit{Scale: scale, Shift: shift}); ok {
				return d, true
			}
		}
	}
	return form.Digit{}, false
}

// fitAffine solves for the slope and the constant at two heaps, and tests the rest.
func (t *digitFitter) fitAffine(base, r int64, d form.Digit) (form.Digit, bool) {
	q := t.from/base + 1
	rest := func(q int64) int64 {
		return int64(t.cells[base*q+r]) - d.Times*int64(t.cells[max(d.Scale*q+d.Shift, 0)])
	}
	d.Slope = rest(q+1) - rest(q)
	d.Plus = rest(q) - d.Slope*q
	return d, t.holds(base, r, d)
}

// fitMap learns a map of small values, and tests the rest.
func (t *digitFitter) fitMap(base, r int64, d form.Digit) (form.Digit, bool) {
	const longest = 8
	for q := t.from/base + 1; base*q+r <= t.train; q++ {
		t.work++
		h, value := t.cells[max(d.Scale*q+d.Shift, 0)], t.cells[base*q+r]
		if h >= longest {
			return d, false
		}
		for len(d.Map) <= int(h) {
			d.Map = append(d.Map, game.Illegal)
		}
		if d.Map[h] != game.Illegal && d.Map[h] != value {
			return d, false
		}
		d.Map[h] = value
	}
	return d, t.of == game.Values && t.holds(base, r, d)
}

// holds tests a line. Hundreds of scales and shifts are tried, and one of them
// matches any one or two stray cells; so such a line must explain more than that.
func (t *digitFitter) holds(base, r int64, d form.Digit) bool {
	const leastChanges = 6
	changes := 0
	for n := (t.from/base+1)*base + r; n <= t.reach; n += base {
		if t.work++; !yields(d, t.cells, base, n) {
			return false
		} else if t.cells[n] != t.cells[n-base] {
			changes++
		}
	}
	return d.Scale <= 1 || changes >= leastChanges
}

// yields reports whether a line gives the cell of heap n from a smaller heap.
func yields(d form.Digit, cells []game.Cell, base, n int64) bool {
	q, h := n/base, game.Cell(0)
	if cells[n] == game.Illegal {
		return false
	}
	if smaller := d.Scale*q + d.Shift; d.Scale != 0 {
		if smaller < 0 || smaller >= n || cells[smaller] == game.Illegal {
			return false
		}
		h = cells[smaller]
	}
	if d.Map != nil {
		return int(h) < len(d.Map) && d.Map[h] == cells[n]
	}
	return int64(cells[n]) == d.Slope*q+d.Plus+d.Times*int64(h)
}
