package cert

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

// mostCells is the longest list of cells that a certificate carries.
const mostCells = 1024

// mostHeaps is beyond any table, and far from overflow.
const mostHeaps = min(1<<46, math.MaxInt>>4)

func number(key, text string) (*big.Int, error) {
	if text == "" {
		return nil, game.BadInput("%q is missing", key)
	}
	n, err := game.ParseNumber(text)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", key, err)
	}
	return n, nil
}

// smallNumber reads a number that a finite table has to reach.
func smallNumber(key, text string) (int, error) {
	n, err := number(key, text)
	if err != nil {
		return 0, err
	} else if n.Cmp(big.NewInt(mostHeaps)) > 0 {
		return 0, doesNotFollow("%q is %s, which no table reaches", key, game.Brief(n))
	}
	return int(n.Int64()), nil
}

func (r Repeat) fit() (period.Fit, error) {
	preperiod, err1 := smallNumber("preperiod", r.Preperiod)
	length, err2 := smallNumber("period", r.Period)
	saltus, err3 := smallNumber("saltus", r.Saltus)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return period.Fit{}, err
	} else if length == 0 {
		return period.Fit{}, isFalse("a period is at least 1")
	}
	return period.Fit{Preperiod: preperiod, Period: length, Saltus: int64(saltus)}, nil
}

func repeatOf(f period.Fit) Repeat {
	return Repeat{strconv.Itoa(f.Preperiod), strconv.Itoa(f.Period), strconv.FormatInt(f.Saltus, 10)}
}

// setPeriodic writes a periodic claim.
func (c *Certificate) setPeriodic(shape form.Periodic) {
	if len(shape.Cells) > mostCells {
		shape.Cells = nil // the statement says no more than the file shows
	}
	c.Kind, c.Statement, c.Repeat = shape.Kind(), shape.Statement(c.of()), repeatOf(shape.Fit())
	for _, cell := range shape.Cells {
		c.Cells = append(c.Cells, fmt.Sprint(cell))
	}
}

// A proof is a theorem by which a repeat holds for ever once it holds on a table.
type proof struct {
	theorem string
	heaps   int
}

func (c *Certificate) setProof(p proof) { c.Theorem, c.Heaps = p.theorem, strconv.Itoa(p.heaps) }

// allow refuses a table far longer than the certificate says that it needs, so
// that an altered number does not start a computation of days. A somewhat longer
// one is worth computing, for the counterexample.
func (c *Certificate) allow(heaps int) error {
	stated, err := smallNumber("heaps", c.Heaps)
	if err == nil && heaps > 4*stated+4*mostCells {
		return doesNotFollow(`it needs a table of at least %d heaps, and "heaps" is %d`, heaps, stated)
	}
	return err
}

// A sequence is the true values or outcomes of a game, where they are needed.
type sequence struct {
	of game.Of
	at func(n int) int64
}

func (s sequence) describe(n int) string {
	if s.of == game.Outcomes {
		return fmt.Sprintf("heap %d %s", n, [...]string{"loses", "wins"}[s.at(n)])
	}
	return fmt.Sprintf("G(%d) = %d", n, s.at(n))
}

// breaks returns the first heap of the window that does not repeat, or -1.
func (s sequence) breaks(f period.Fit, window int) int {
	for n := f.Preperiod; n < f.Preperiod+window; n++ {
		if s.at(n+f.Period) != s.at(n)+f.Saltus {
			return n
		}
	}
	return -1
}

// repeats checks f on a window of heaps from its preperiod, and that f is
// least. The least period divides every other, so if it is not f's, it divides
// f's over some prime. A shorter repeat that fits the window is taken as true,
// so the window must be long enough to tell.
func (s sequence) repeats(f period.Fit, window int) error {
	if n := s.breaks(f, window); n >= 0 {
		rise := ""
		if f.Saltus != 0 {
			rise = fmt.Sprintf(" and the saltus is %d", f.Saltus)
		}
		return isFalse("%s but %s, though the period is %d%s", s.describe(n), s.describe(n+f.Period), f.Period, rise)
	}
	for _, factor := range slices.Compact(nat.AppendFactors(nil, uint64(f.Period))) {
		prime := int(factor)
		shorter := period.Fit{Preperiod: f.Preperiod, Period: f.Period / prime, Saltus: f.Saltus / int64(prime)}
		if f.Saltus%int64(prime) == 0 && s.breaks(shorter, window) < 0 {
			return isFalse("the period %d is not the least: %d is one too", f.Period, shorter.Period)
		}
	}
	if n := f.Preperiod - 1; n >= 0 && s.at(n+f.Period) == s.at(n)+f.Saltus {
		return isFalse("the preperiod %d is not the least: %s and %s", f.Preperiod, s.describe(n), s.describe(n+f.Period))
	}
	return nil
}

// state writes the claim that s repeats as f says into want, and names the first
// heap at which the cells of c differ from it.
func (s sequence) state(f period.Fit, c, want *Certificate) error {
	shape := form.Repeating(f, nil)
	for n := 0; n < f.Len() && f.Len() <= mostCells; n++ {
		shape.Cells = append(shape.Cells, game.Cell(s.at(n)))
		if n < len(c.Cells) && c.Cells[n] != fmt.Sprint(s.at(n)) {
			return isFalse(`%s, and "cells" has %s there`, s.describe(n), game.Quote(c.Cells[n]))
		}
	}
	want.setPeriodic(shape)
	return nil
}
