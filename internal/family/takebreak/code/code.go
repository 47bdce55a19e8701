// Package code reads take-and-break codes, and states when a finite table
// proves a period of one. It computes no table, so that both the solver and the
// certificate checker can rest on it.
package code

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// A Digit says what may be left after a take: bit i allows i non-empty heaps.
type Digit uint8

// The bits of a digit.
const (
	None Digit = 1 << iota // the take empties the heap
	One
	Two
	Three
)

// Leaves reports whether d allows a move that leaves so many heaps.
func (d Digit) Leaves(heaps int) bool { return d>>heaps&1 != 0 }

// A Code is the rules of a take-and-break game, in their shortest form.
type Code struct {
	Digits  []Digit // Digits[k] is for a take of k; there is always one for 0
	Cycle   []Digit // the digits that follow, repeated for ever; often none
	Unequal bool    // the two heaps of a split must differ, as in Grundy's game
}

const hexDigits = "0123456789abcdef"

// Parse reads a code such as "0.77", ".77", "4.3", "0.3f" or "0.1[37]".
func Parse(text string) (Code, error) {
	bad := func(format string, args ...any) (Code, error) {
		return Code{}, game.BadInput("code %s: "+format, append([]any{game.Quote(text)}, args...)...)
	}
	before, after, found := strings.Cut(text, ".")
	if !found || after == "" {
		return bad("expected a point and then digits, as in 0.77")
	}
	if before == "" {
		before = "0"
	}
	if len(before) != 1 || !strings.ContainsAny(before, "048cC") {
		return bad("the digit before the point is %s; expected 0, 4, 8 or c, because a move that takes nothing must split", game.Quote(before))
	}
	fixed, cycle, repeats := strings.Cut(after, "[")
	cycle, closed := strings.CutSuffix(cycle, "]")
	if repeats && (!closed || cycle == "") {
		return bad("expected repeating digits in brackets at the end, as in 0.1[37]")
	}
	var digits []Digit
	for place, r := range []rune(before + fixed + cycle) {
		d := strings.IndexRune(hexDigits, unicode.ToLower(r))
		if d < 0 {
			return bad("digit %d after the point is %q; expected 0 to 9 or a to f", place, string(r))
		}
		digits = append(digits, Digit(d))
	}
	return shortest(slices.Clip(digits[:1+len(fixed)]), digits[1+len(fixed):]), nil
}

// shortest gives equal rules equal codes. A finite code ends in a cycle of 0.
func shortest(digits, cycle []Digit) Code {
	if len(cycle) == 0 {
		cycle = []Digit{0}
	}
	all := slices.Concat(digits[1:], cycle)
	f := period.Reduce(all, period.Fit{Preperiod: len(digits) - 1, Period: len(cycle)})
	c := Code{Digits: slices.Concat(digits[:1], all[:f.Preperiod])}
	if f.Period > 1 || all[f.Preperiod] != 0 {
		c.Cycle = all[f.Preperiod:f.Len()]
	}
	return c
}

// String returns the code as Parse reads it. Grundy's game has only its name.
func (c Code) String() string {
	if c.Unequal {
		return "grundys-game"
	}
	spell := func(digits []Digit) string {
		text := make([]byte, len(digits))
		for i, d := range digits {
			text[i] = hexDigits[d]
		}
		return string(text)
	}
	text := spell(c.Digits[:1]) + "." + spell(c.Digits[1:])
	switch {
	case !c.Finite():
		return text + "[" + spell(c.Cycle) + "]"
	case len(c.Digits) == 1:
		return text + "0"
	}
	return text
}

// Finite reports whether there is a largest take.
func (c Code) Finite() bool { return len(c.Cycle) == 0 }

// Last returns the place of the last digit that is written: for a finite code,
// the largest take.
func (c Code) Last() int { return len(c.Digits) + len(c.Cycle) - 1 }

// Digit returns the digit for a take.
func (c Code) Digit(take int) Digit {
	switch {
	case take < len(c.Digits):
		return c.Digits[take]
	case c.Finite():
		return 0
	}
	return c.Cycle[(take-len(c.Digits))%len(c.Cycle)]
}

// MaxHeaps returns the most heaps that a move leaves, counted as at least 1.
func (c Code) MaxHeaps() int {
	var all Digit
	for take := range c.Last() + 1 {
		all |= c.Digit(take)
	}
	switch {
	case all&Three != 0:
		return 3
	case all&Two != 0:
		return 2
	}
	return 1
}

// Takes lists the written places whose digit has one of the given bits.
func (c Code) Takes(bits Digit) []int {
	var takes []int
	for take := range c.Last() + 1 {
		if c.Digit(take)&bits != 0 {
			takes = append(takes, take)
		}
	}
	return takes
}
