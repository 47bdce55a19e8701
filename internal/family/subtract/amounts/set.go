// Package amounts holds the sets that subtraction games take from: their
// notation, their members, and the conditions under which a table of their game
// proves a period. It computes no table, so a checker can trust it alone.
package amounts

import (
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// A Range is the amounts Low..High, both included. One amount has Low = High.
type Range struct{ Low, High *big.Int }

// A Set is a set of positive amounts, finite or not.
type Set struct {
	ranges   []Range  // ascending, with a gap between any two
	families []Family // in the order of their names
}

// Of returns the finite set that is the union of ranges that are known to be
// well formed. It may be empty.
func Of(ranges ...Range) Set { return Union(ranges, nil) }

func (r Range) check() error {
	switch {
	case r.Low.Sign() <= 0:
		return game.BadInput("%s is not an amount that can be taken; expected amounts from 1 up", game.Brief(r.Low))
	case r.Low.Cmp(r.High) > 0:
		return game.BadInput("the range %s..%s is empty; expected the smaller end first", game.Brief(r.Low), game.Brief(r.High))
	}
	return nil
}

// Parse reads what follows the colon in a game's notation: amounts, ranges
// and names of infinite sets, joined by commas.
func Parse(text string) (Set, error) {
	var ranges []Range
	var families []Family
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		switch {
		case item == "":
			return Set{}, game.BadInput("an amount is missing in %s; expected a list such as 1,3,4 or 2,5..9 or squares", game.Quote(text))
		case strings.ContainsRune("0123456789+-.", rune(item[0])):
			r, err := parseRange(item)
			if err != nil {
				return Set{}, err
			}
			ranges = append(ranges, r)
		default:
			f, err := parseFamily(item)
			if err != nil {
				return Set{}, err
			}
			families = append(families, f)
		}
	}
	return Union(ranges, families), nil
}

func parseRange(item string) (Range, error) {
	first, last, isRange := strings.Cut(item, "..")
	if isRange && (first == "" || last == "") || !isRange && strings.LastIndexByte(item, '-') > 0 && !startsWithPower(item) {
		return Range{}, game.BadInput("%s is not a range; expected two ends, as in 1..100", game.Quote(item))
	}
	low, err := game.ParseNumber(strings.TrimSpace(first))
	high := low
	if err == nil && isRange {
		high, err = game.ParseNumber(strings.TrimSpace(last))
	}
	if err != nil {
		return Range{}, err
	}
	r := Range{low, high}
	return r, r.check()
}

// startsWithPower tells the number 2^31-1 from 1-100, which is meant as a range.
func startsWithPower(item string) bool {
	first, _, _ := strings.Cut(item, "-")
	return strings.ContainsAny(first, "^*eE")
}

// Union returns the set of some well-formed ranges and some families.
func Union(ranges []Range, families []Family) Set {
	slices.SortFunc(families, func(a, b Family) int { return strings.Compare(a.name, b.name) })
	s := Set{families: slices.CompactFunc(families, func(a, b Family) bool { return a.name == b.name })}
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return a.Low.Cmp(b.Low) }) {
		switch last := s.Largest(); {
		case len(s.ranges) == 0 || r.Low.Cmp(nat.Plus(last, 1)) > 0:
			s.ranges = append(s.ranges, r)
		case r.High.Cmp(last) > 0:
			s.ranges[len(s.ranges)-1].High = r.High
		}
	}
	return s
}

// String returns the set's notation in canonical form.
func (s Set) String() string {
	items := s.items((*big.Int).String)
	for _, f := range s.families {
		items = append(items, f.name)
	}
	return strings.Join(items, ",")
}

// items writes the finite part, with a range for three or more amounts in a row.
func (s Set) items(format func(*big.Int) string) []string {
	var items []string
	for _, r := range s.ranges {
		switch {
		case r.Low.Cmp(r.High) == 0:
			items = append(items, format(r.Low))
		case nat.Plus(r.Low, 1).Cmp(r.High) == 0:
			items = append(items, format(r.Low), format(r.High))
		default:
			items = append(items, format(r.Low)+".."+format(r.High))
		}
	}
	return items
}

// Phrase lists the members for a sentence: "1, 3..9 or a prime".
func (s Set) Phrase() string {
	items := phrase.Cut(s.items(game.Brief), 12, strings.Clone, "one of # more")
	for _, f := range s.families {
		items = append(items, f.noun)
	}
	return phrase.List(items, "or")
}

// Constants lists the ends of the ranges, and the members of the families that
// leave long gaps, as far as the first that no table reaches.
func (s Set) Constants() []*big.Int {
	var constants []*big.Int
	for _, r := range s.ranges {
		if constants = append(constants, r.Low); r.Low.Cmp(r.High) != 0 {
			constants = append(constants, r.High)
		}
	}
	for _, f := range s.families {
		next := f.members()
		for more := f.sparse; more; {
			n := next()
			constants, more = append(constants, n), n.IsInt64()
		}
	}
	return constants
}

// Ranges returns the members that are outside the families, in ascending order.
func (s Set) Ranges() []Range { return s.ranges }

// Bases returns the base of each family of powers, and whether the set has no
// other family.
func (s Set) Bases() (bases []*big.Int, only bool) {
	for _, f := range s.families {
		if f.base != nil {
			bases = append(bases, f.base)
		}
	}
	return bases, len(bases) == len(s.families)
}

// Finite reports whether the set is ranges alone.
func (s Set) Finite() bool { return len(s.families) == 0 }

// Largest returns the largest amount outside the families, or 0.
func (s Set) Largest() *big.Int {
	if len(s.ranges) == 0 {
		return new(big.Int)
	}
	return s.ranges[len(s.ranges)-1].High
}

// Has reports whether a positive number is a member.
func (s Set) Has(n *big.Int) bool {
	return slices.ContainsFunc(s.ranges, func(r Range) bool { return r.Low.Cmp(n) <= 0 && n.Cmp(r.High) <= 0 }) ||
		slices.ContainsFunc(s.families, func(f Family) bool { return f.has(n) })
}

// CanJudge reports as out of reach a number that would take Has too long.
func (s Set) CanJudge(n *big.Int) error {
	for _, f := range s.families {
		if f.mostBits > 0 && n.BitLen() > f.mostBits {
			return game.OutOfReach("only a number below 2^%d can be tested for being %s; take less", f.mostBits, f.noun)
		}
	}
	return nil
}

// UpTo yields the members that are at most limit, as ascending ranges that do
// not overlap.
func (s Set) UpTo(limit *big.Int) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		next, heads := make([]func() *big.Int, len(s.families)), make([]*big.Int, len(s.families))
		for i, f := range s.families {
			next[i] = f.members()
			heads[i] = next[i]()
		}
		for ranges, done := s.ranges, new(big.Int); ; {
			var least Range
			if len(ranges) > 0 {
				least = ranges[0]
			}
			source := -1
			for i, head := range heads {
				if least.Low == nil || head.Cmp(least.Low) < 0 {
					least, source = Range{head, head}, i
				}
			}
			if least.Low == nil || least.Low.Cmp(limit) > 0 {
				return
			}
			least.High = nat.Min(least.High, limit)
			// A range goes before a member that equals its low end, so a member
			// of a family is all that can have been yielded already.
			if least.Low.Cmp(done) > 0 {
				if done = least.High; !yield(least) {
					return
				}
			}
			if source < 0 {
				ranges = ranges[1:]
			} else {
				heads[source] = next[source]()
			}
		}
	}
}
