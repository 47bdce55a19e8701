package stress

import (
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A row is the numbers of one case, the header's first. Each field has slots of its
// own, as many as it could need, so that a number keeps its place while others change.
// The exception is a run of heaps that ends the case: that is the row's tail, and its
// length is not kept apart.
type row = game.Part

// A slot is a place in a row, before its tail.
type slot struct {
	Range
	field int
}

// rows knows which rows are cases of a layout.
type rows struct {
	layout.Layout
	named  []slot
	starts []int // the first slot of each field, and the end of the last
	places []int // the slots that can be in the position
	rules  []int // the slots that make the game

	open    bool  // there is a tail
	tail    Range // of each of its numbers
	lengthy Range // of its length, if --range gives that
}

// newRows takes the range of a number that makes the game, unless the limits have another.
func newRows(l layout.Layout, limits Limits, params Range) (rows, error) {
	given := map[int]Range{}
	for name, r := range limits.Named {
		if given[l.Index(name)] = r; l.Index(name) < 0 {
			return rows{}, game.BadInput("--range %s: neither --header nor --case has that name", game.Quote(name))
		}
	}
	s := rows{Layout: l, starts: []int{0}, open: hasTail(l), tail: limits.Heaps}
	for i, f := range l.Fields {
		r, ok := given[i]
		isLength := slices.ContainsFunc(l.Fields, func(list layout.Field) bool { return list.Span == layout.List && list.Count == i })
		least := big.NewInt(1) // an empty list would leave nothing to vary
		if slices.ContainsFunc(l.Fields, func(list layout.Field) bool { return list.Less > 0 && list.Count == i }) {
			least = big.NewInt(2)
		}
		switch {
		case ok && isLength:
			r = Range{nat.Max(r.Min, least), nat.Max(r.Max, least)}
		case ok:
		case isLength:
			r = Range{least, nat.Max(least, big.NewInt(int64(limits.Parts)))}
		case f.Role == layout.Rule:
			r = params
		default:
			r = limits.Heaps
		}
		size, known := f.Size()
		switch {
		case s.open && i == len(l.Fields)-1:
			s.tail = r
		case s.open && !l.ByLines() && i == l.Last().Count:
			s.lengthy, size = given[i], 0
		case !known:
			size = mostParts + 1
			if longest := s.named[s.starts[f.Count]].Max; nat.AtMost(longest, mostParts) {
				size = f.Times * (int(longest.Int64()) - f.Less)
			}
		}
		if size > mostParts || s.lengthy.Max != nil && !nat.AtMost(s.lengthy.Max, mostParts) {
			return s, game.BadInput("a list can have at most %d numbers; give its length a lower --range", mostParts)
		}
		for range size {
			switch f.Role {
			case layout.Position:
				s.places = append(s.places, len(s.named))
			case layout.Rule:
				s.rules = append(s.rules, len(s.named))
			}
			s.named = append(s.named, slot{r, i})
		}
		s.starts = append(s.starts, len(s.named))
	}
	return s, nil
}

// hasTail reports whether a case ends in heaps whose number matters to nothing else.
func hasTail(l layout.Layout) bool {
	last := l.Last()
	if last.Span != layout.List {
		return last.Span != layout.One
	}
	return last.Role == layout.Position && last.Count >= l.Header && l.Fields[last.Count].Role == layout.Length &&
		!slices.ContainsFunc(l.Fields[:len(l.Fields)-1], func(f layout.Field) bool { return f.Span == layout.List && f.Count == last.Count })
}

func (s *rows) rangeOf(i int) Range {
	if i < len(s.named) {
		return s.named[i].Range
	}
	return s.tail
}

func (s *rows) header(r row) row { return r[:s.starts[s.Header]] }

// uses reports whether a slot is in the input, given the numbers before it.
func (s *rows) uses(r row, i int) bool {
	if i >= len(s.named) {
		return true
	}
	field := s.named[i].field
	f := s.Fields[field]
	_, known := f.Size()
	return known || int64(i-s.starts[field]) < (r[s.starts[f.Count]].Int64()-int64(f.Less))*int64(f.Times)
}

// heaps returns the slots of a row that are in its position.
func (s *rows) heaps(r row) []int {
	return slices.DeleteFunc(slices.Clone(s.places), func(i int) bool { return !s.uses(r, i) })
}

// record returns the fields of a row. A part has so many numbers.
func (s *rows) record(r row, width int) batch.Record {
	record := make(batch.Record, len(s.Fields))
	for i, at := range s.named {
		if s.uses(r, i) {
			record[at.field] = append(record[at.field], r[i])
		}
	}
	if last, tail := s.Last(), r[len(s.named):]; s.open {
		record[len(record)-1] = tail
		if last.Span == layout.List {
			width = last.Times
		}
		if last.Span != layout.Line {
			record[last.Count] = game.PartOf(int64(len(tail)/width + last.Less))
		}
	}
	return record
}

// write adds the fields from..to of a record to an input. A list of heaps has a line of its own.
func (s *rows) write(text *strings.Builder, record batch.Record, from, to int) {
	var line row
	end := func() {
		if len(line) > 0 {
			text.WriteString(strings.ReplaceAll(line.String(), ",", " ") + "\n")
		}
		line = nil
	}
	for i, f := range s.Fields[from:to] {
		if _, known := f.Size(); !known && f.Role == layout.Position {
			end()
		}
		line = append(line, record[from+i]...)
	}
	end()
}
