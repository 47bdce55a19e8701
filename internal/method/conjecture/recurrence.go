package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// Recurrence is the form that works on a heap's last digit. A heap n below
// len(First) has the value First[n]. Any other is Base·q + r, and Digits[r] gives
// its value from q and the value of a smaller heap.
type Recurrence struct {
	Of     game.Of
	Base   int64
	First  []game.Cell
	Digits []Digit
}

// A Digit is one line of a recurrence. With H = G(Scale·q + Shift), the value is
// Map[H] if there is a Map, and Slope·q + Plus + Times·H otherwise. Scale is 0
// where H is not needed. An H past the Map, or at game.Illegal in it, is not covered.
type Digit struct {
	Scale, Shift       int64
	Slope, Plus, Times int64
	Map                []game.Cell
}

// Kind implements game.Form.
func (Recurrence) Kind() string { return "recurrence" }

// A descent is one heap on the way down to the first values.
type descent struct {
	quotient *big.Int
	digit    int64
}

// descend follows the recurrence from n. It returns the last heap's value too,
// if that is among the first.
func (f Recurrence) descend(ctx context.Context, n *big.Int) (path []descent, last *big.Int, err error) {
	base, first, heap := big.NewInt(f.Base), big.NewInt(int64(len(f.First))), n
	for words := 0; heap.Cmp(first) >= 0; {
		if words += len(heap.Bits()) + 8; words > maxWords {
			return nil, nil, tooLong(n)
		} else if ctx.Err() != nil {
			return nil, nil, context.Cause(ctx)
		}
		q, r := new(big.Int).QuoRem(heap, base, new(big.Int))
		path = append(path, descent{q, r.Int64()})
		d := f.Digits[r.Int64()]
		if d.Scale == 0 {
			return path, new(big.Int), nil
		}
		heap = affine(q, d.Scale, d.Shift)
	}
	last, err = cellValue(big.NewInt(int64(f.First[heap.Int64()])), true, game.Part{n})
	return path, last, err
}

func affine(x *big.Int, times, plus int64) *big.Int {
	y := big.NewInt(times)
	return y.Add(y.Mul(y, x), big.NewInt(plus))
}

func (f Recurrence) at(ctx context.Context, _ memo, p game.Part) (*big.Int, error) {
	path, value, err := f.descend(ctx, p[0])
	for _, step := range slices.Backward(path) {
		switch d := f.Digits[step.digit]; {
		case err != nil:
		case d.Map == nil:
			value = affine(value, d.Times, d.Plus)
			value.Add(value, affine(step.quotient, d.Slope, 0))
		case value.Sign() < 0 || value.Cmp(big.NewInt(int64(len(d.Map)))) >= 0:
			err = uncovered(p)
		default:
			value, err = cellValue(big.NewInt(int64(d.Map[value.Int64()])), true, p)
		}
	}
	return value, err
}

// Explain implements game.Explainer.
func (f Recurrence) Explain(p game.Part) []string {
	const shown = 4
	var lines []string
	path, _, _ := f.descend(context.Background(), p[0]) // the conclusion reports an error
	for _, step := range path[:min(len(path), shown)] {
		lines = append(lines, fmt.Sprintf("%s has q = %s in %s.",
			game.Brief(affine(step.quotient, f.Base, step.digit)), game.Brief(step.quotient), f.line(step.digit)))
	}
	if len(path) > shown {
		lines = append(lines, fmt.Sprintf("… and %d more such steps.", len(path)-shown))
	}
	return append(lines, conclusion(f, f.Of, p))
}

// line writes the rule for one digit.
func (f Recurrence) line(digit int64) string {
	d := f.Digits[digit]
	heap, smaller := sum(addend{f.Base, "q"}, addend{digit, ""}), sum(addend{d.Scale, "q"}, addend{d.Shift, ""})
	switch {
	case f.Of == game.Outcomes && d.Scale == 0:
		return fmt.Sprintf("%s %ss", heap, game.LoseIf(d.Plus == 0))
	case f.Of == game.Outcomes:
		return fmt.Sprintf("%s loses exactly when %s %ss", heap, smaller, game.LoseIf(d.Plus == 0))
	case d.Map == nil:
		return fmt.Sprintf("G(%s) = %s", heap, sum(addend{d.Slope, "q"}, addend{d.Times, "G(" + smaller + ")"}, addend{d.Plus, ""}))
	}
	var from, to []string
	for h, value := range d.Map {
		if value != game.Illegal {
			from, to = append(from, fmt.Sprint(h)), append(to, fmt.Sprint(value))
		}
	}
	return fmt.Sprintf("G(%s) is %s as G(%s) is %s", heap, game.List(to, "or"), smaller, game.List(from, "or"))
}

func (f Recurrence) statement() string {
	const shortList = 6
	var lines []string
	for digit := range f.Base {
		lines = append(lines, f.line(digit))
	}
	if len(lines) > shortList {
		return fmt.Sprintf("From heap %d on, a recurrence on the last digit in base %d holds: %s.", len(f.First), f.Base, listed(lines, shortList))
	}
	return fmt.Sprintf("From heap %d on, %s.", len(f.First), game.List(lines, "and"))
}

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
		f, size := Recurrence{Of: s.of, Base: base}, 0
		for r := int64(0); r < base && 8*base <= train && len(f.Digits) == int(r) && ctx.Err() == nil; r++ {
			if d, ok := fitter.fit(base, r); ok {
				f.Digits, size = append(f.Digits, d), size+4+len(d.Map)
			}
		}
		if len(f.Digits) < int(base) || !fitter.testsRecursion(base) {
			continue
		}
		first := fitter.from + 2*base
		for first > 1 && f.Digits[(first-1)%base].gives(s.cells, base, first-1) {
			first--
		}
		f.First = slices.Clone(s.cells[:first])
		return &candidate{f, f.statement(), train, size + int(first)}
	}
	return nil
}

// testsRecursion reports whether some digit needs a smaller heap past the heaps
// that were fitted. If none does, a few early exceptions have matched by chance.
func (t *digitFitter) testsRecursion(base int64) bool {
	rest := digitFitter{sample: t.sample, from: t.train}
	for r := range base {
		if _, plain := rest.fitAffine(base, r, Digit{}); !plain {
			return true
		}
	}
	return false
}

// fit returns the simplest line for the heaps base·q + r.
func (t *digitFitter) fit(base, r int64) (Digit, bool) {
	if d, ok := t.fitAffine(base, r, Digit{}); ok {
		return d, true
	}
	for scale := int64(1); scale < base; scale++ {
		for i := int64(0); i < scale+4 && t.work < scanBudget; i++ {
			shift := (i+2)%(scale+4) - 2 // 0, 1, …, scale+1, -2, -1
			for _, times := range []int64{1, -1, 2, base} {
				if d, ok := t.fitAffine(base, r, Digit{Scale: scale, Shift: shift, Times: times}); ok {
					return d, true
				}
			}
			if d, ok := t.fitMap(base, r, Digit{Scale: scale, Shift: shift}); ok {
				return d, true
			}
		}
	}
	return Digit{}, false
}

// fitAffine solves for the slope and the constant at two heaps, and tests the rest.
func (t *digitFitter) fitAffine(base, r int64, d Digit) (Digit, bool) {
	q := t.from/base + 1
	rest := func(q int64) int64 {
		return int64(t.cells[base*q+r]) - d.Times*int64(t.cells[max(d.Scale*q+d.Shift, 0)])
	}
	d.Slope = rest(q+1) - rest(q)
	d.Plus = rest(q) - d.Slope*q
	return d, t.holds(base, r, d)
}

// fitMap learns a map of small values, and tests the rest.
func (t *digitFitter) fitMap(base, r int64, d Digit) (Digit, bool) {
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
func (t *digitFitter) holds(base, r int64, d Digit) bool {
	const leastChanges = 6
	changes := 0
	for n := (t.from/base+1)*base + r; n <= t.reach; n += base {
		if t.work++; !d.gives(t.cells, base, n) {
			return false
		} else if t.cells[n] != t.cells[n-base] {
			changes++
		}
	}
	return d.Scale <= 1 || changes >= leastChanges
}

// gives reports whether the line yields the cell of heap n from a smaller heap.
func (d Digit) gives(cells []game.Cell, base, n int64) bool {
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
