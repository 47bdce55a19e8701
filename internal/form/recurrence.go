package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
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

// Kind implements game.Form.
func (Recurrence) Kind() string { return "recurrence" }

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
		heap = nat.Affine(q, d.Scale, d.Shift)
	}
	last, err = cellValue(big.NewInt(int64(f.First[heap.Int64()])), true, game.Part{n})
	return path, last, err
}

// Value implements Function.
func (f Recurrence) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	path, value, err := f.descend(ctx, p[0])
	for _, step := range slices.Backward(path) {
		switch d := f.Digits[step.digit]; {
		case err != nil:
		case d.Map == nil:
			value = nat.Affine(value, d.Times, d.Plus)
			value.Add(value, nat.Affine(step.quotient, d.Slope, 0))
		case value.Sign() < 0 || value.Cmp(big.NewInt(int64(len(d.Map)))) >= 0:
			err = uncovered(p)
		default:
			value, err = cellValue(big.NewInt(int64(d.Map[value.Int64()])), true, p)
		}
	}
	return value, err
}

// Explain implements game.Form.
func (f Recurrence) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	const shown = 4
	var lines []string
	path, _, _ := f.descend(ctx, p[0]) // the conclusion reports an error
	for _, step := range path[:min(len(path), shown)] {
		lines = append(lines, fmt.Sprintf("%s has q = %s in %s.",
			game.Brief(nat.Affine(step.quotient, f.Base, step.digit)), game.Brief(step.quotient), f.line(step.digit)))
	}
	if len(path) > shown {
		lines = append(lines, fmt.Sprintf("… and %d more such steps.", len(path)-shown))
	}
	return conclude(ctx, f, of, p, lines...)
}

// line writes the rule for one digit.
func (f Recurrence) line(digit int64) string {
	d := f.Digits[digit]
	heap, smaller := sum(phrase.Times(f.Base, "q"), phrase.Times(digit, "")), sum(phrase.Times(d.Scale, "q"), phrase.Times(d.Shift, ""))
	switch {
	case f.Of == game.Outcomes && d.Scale == 0:
		return fmt.Sprintf("%s %ss", heap, game.LoseIf(d.Plus == 0))
	case f.Of == game.Outcomes:
		return fmt.Sprintf("%s loses exactly when %s %ss", heap, smaller, game.LoseIf(d.Plus == 0))
	case d.Map == nil:
		return fmt.Sprintf("G(%s) = %s", heap, sum(phrase.Times(d.Slope, "q"), phrase.Times(d.Times, "G("+smaller+")"), phrase.Times(d.Plus, "")))
	}
	var from, to []string
	for h, value := range d.Map {
		if value != game.Illegal {
			from, to = append(from, fmt.Sprint(h)), append(to, fmt.Sprint(value))
		}
	}
	return fmt.Sprintf("G(%s) is %s as G(%s) is %s", heap, phrase.List(to, "or"), smaller, phrase.List(from, "or"))
}

// Statement says the form in one sentence.
func (f Recurrence) Statement() string {
	const shortList = 6
	var lines []string
	for digit := range f.Base {
		lines = append(lines, f.line(digit))
	}
	if len(lines) > shortList {
		return fmt.Sprintf("From heap %d on, a recurrence on the last digit in base %d holds: %s.", len(f.First), f.Base, listed(lines, shortList))
	}
	return fmt.Sprintf("From heap %d on, %s.", len(f.First), phrase.List(lines, "and"))
}

// A Digit is one line of a recurrence. With H = G(Scale·q + Shift), the value is
// Map[H] if there is a Map, and Slope·q + Plus + Times·H otherwise. Scale is 0
// where H is not needed. An H past the Map, or at game.Illegal in it, is not covered.
type Digit struct {
	Scale, Shift       int64
	Slope, Plus, Times int64
	Map                []game.Cell
}

// A descent is one heap on the way down to the first values.
type descent struct {
	quotient *big.Int
	digit    int64
}
