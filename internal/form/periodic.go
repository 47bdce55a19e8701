package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
	"github.com/grundy/grundy/internal/phrase"
)

// MaxCells is the most cells that a Periodic carries.
const MaxCells = 1 << 20

// Periodic is the form G(n+Period) = G(n)+Saltus for every n ≥ Preperiod, with
// the least period and the least preperiod. For an Opener, n is the opening.
type Periodic struct {
	Preperiod, Period, Saltus int64

	// Cells holds heaps 0..Preperiod+Period-1. It is nil when they are more than
	// MaxCells; they then come from the game's table.
	Cells []game.Cell
}

// Kind implements game.Form.
func (Periodic) Kind() string { return "periodic" }

// Repeating returns the form of a fit. The cells may be nil, or more than it needs.
func Repeating(fit period.Fit, cells []game.Cell) Periodic {
	return Periodic{int64(fit.Preperiod), int64(fit.Period), fit.Saltus, slices.Clone(cells[:min(len(cells), fit.Len())])}
}

// Fit returns the form without its cells.
func (f Periodic) Fit() period.Fit {
	return period.Fit{Preperiod: int(f.Preperiod), Period: int(f.Period), Saltus: f.Saltus}
}

// Fold is Reduce for a heap that fits a word.
func (f Periodic) Fold(n int64) (heap, laps int64) {
	laps = max(n-f.Preperiod, 0) / f.Period
	return n - laps*f.Period, laps
}

// Reduce returns the heap below Preperiod+Period that stands for n, and how
// many periods lie between the two.
func (f Periodic) Reduce(n *big.Int) (heap int64, laps *big.Int) {
	laps = new(big.Int).Sub(n, big.NewInt(f.Preperiod))
	if laps.Sign() < 0 {
		return n.Int64(), new(big.Int)
	}
	_, rest := laps.QuoRem(laps, big.NewInt(f.Period), new(big.Int))
	return f.Preperiod + rest.Int64(), laps
}

// At returns G(n). The form must have its cells.
func (f Periodic) At(n *big.Int) *big.Int {
	heap, laps := f.Reduce(n)
	laps.Mul(laps, big.NewInt(f.Saltus))
	return laps.Add(laps, big.NewInt(int64(f.Cells[heap])))
}

// LosingResidues returns the residues modulo Period of the losing heaps from
// Preperiod on. It reports false if the form has no cells, a saltus, or more than most.
func (f Periodic) LosingResidues(most int) ([]int64, bool) {
	if f.Cells == nil || f.Saltus != 0 {
		return nil, false
	}
	residues := []int64{}
	for r := range f.Period {
		if f.Cells[f.Preperiod+(r+f.Period-f.Preperiod%f.Period)%f.Period] == 0 {
			residues = append(residues, r)
		}
	}
	return residues, len(residues) <= most
}

// Statement says the form in one sentence.
func (f Periodic) Statement(of game.Of) string {
	const shortList = 12
	text := fmt.Sprintf("The %s repeat with period %d", of, f.Period)
	if f.Saltus != 0 {
		text = fmt.Sprintf("G(n+%d) = G(n)+%d", f.Period, f.Saltus)
	}
	heap := "a heap"
	if f.Preperiod > 0 {
		text += fmt.Sprintf(" from heap %d on", f.Preperiod)
		heap = "such a heap"
	}
	residues, known := f.LosingResidues(shortList)
	switch {
	case f.Saltus != 0 && f.Preperiod == 0:
		return text + " for every heap n."
	case !known:
		return text + "."
	case len(residues) == 0:
		return text + ", and " + heap + " never loses."
	case f.Period == 1:
		return text + ", and " + heap + " always loses."
	}
	texts := phrase.Cut(residues, shortList, func(r int64) string { return fmt.Sprint(r) }, "")
	return fmt.Sprintf("%s, and %s n loses exactly when n mod %d is %s.", text, heap, f.Period, phrase.List(texts, "or"))
}

// Interval is the form G(n) = (n mod (Low+High)) div Low, the values of taking
// Low..High. It is periodic, with a period of any size.
type Interval struct{ Low, High *big.Int }

// Kind implements game.Form.
func (Interval) Kind() string { return "periodic" }

// LosingResidues is that of Periodic.
func (f Interval) LosingResidues(most int) (residues []int64, ok bool) {
	for ok = nat.AtMost(f.Low, int64(most)); ok && len(residues) < int(f.Low.Int64()); {
		residues = append(residues, int64(len(residues)))
	}
	return residues, ok
}

// Period returns Low+High.
func (f Interval) Period() *big.Int { return new(big.Int).Add(f.Low, f.High) }

// At returns G(n).
func (f Interval) At(n *big.Int) *big.Int {
	return nat.Quo(nat.Rem(n, f.Period()), f.Low)
}

// Explain implements game.Form.
func (f Periodic) Explain(_ context.Context, of game.Of, p game.Part) ([]string, error) {
	if len(p) > 1 {
		return nil, nil // a later state, of which a pattern of openings says nothing
	}
	n := game.Brief(p[0])
	heap, laps := f.Reduce(p[0])
	if laps.Sign() == 0 {
		return []string{fmt.Sprintf("Heap %s comes before the first repeat, so it is read from the table.", n)}, nil
	}
	text := fmt.Sprintf("Here %s = %d + %s×%d, so it plays like heap %d", n, heap, game.Brief(laps), f.Period, heap)
	switch {
	case f.Saltus != 0 && f.Cells != nil:
		text = fmt.Sprintf("Here %s = %d + %s×%d, so its value is G(%[2]d) + %[3]s×%[5]d = %s", n, heap, game.Brief(laps), f.Period, f.Saltus, game.Brief(f.At(p[0])))
	case f.Saltus != 0:
		text += fmt.Sprintf(", with a value that is greater by %s×%d", game.Brief(laps), f.Saltus)
	case f.Cells != nil && of == game.Values:
		text += fmt.Sprintf(", which has value %d", f.Cells[heap])
	case f.Cells != nil:
		text += fmt.Sprintf(", which %ss", game.LoseIf(f.Cells[heap] == 0))
	}
	return []string{text + "."}, nil
}

// Value implements Function. The form must have its cells.
func (f Periodic) Value(_ context.Context, p game.Part) (*big.Int, error) {
	return cellValue(f.At(p[0]), f.Saltus == 0 || nat.AtMost(p[0], f.Preperiod-1), p)
}

// Explain implements game.Form.
func (f Interval) Explain(_ context.Context, _ game.Of, p game.Part) ([]string, error) {
	rest := game.Brief(nat.Rem(p[0], f.Period()))
	text := fmt.Sprintf("Here %s mod %s = %s", game.Brief(p[0]), game.Brief(f.Period()), rest)
	if f.Low.BitLen() > 1 {
		text += fmt.Sprintf(", and %s div %s = %s", rest, game.Brief(f.Low), game.Brief(f.At(p[0])))
	}
	return []string{text + "."}, nil
}

// RepeatOf returns the preperiod, the period and the saltus of a form, or three nils
// unless its kind is "periodic".
func RepeatOf(f game.Form) (preperiod, period, saltus *big.Int) {
	switch f := f.(type) {
	case Periodic:
		return big.NewInt(f.Preperiod), big.NewInt(f.Period), big.NewInt(f.Saltus)
	case Interval:
		return new(big.Int), f.Period(), new(big.Int)
	}
	return nil, nil, nil
}
