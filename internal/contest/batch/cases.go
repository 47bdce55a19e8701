package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
)

// A scanner cuts the input into cases.
//
// A line may hold several whole cases, and a case may take several whole lines.
// Anything else means that a number is missing or surplus, after which every
// answer would be to a question that nobody asked.
type scanner struct {
	*reader
	layout  layout.Layout
	most    int       // numbers that a case may have, within the memory limit
	sample  game.Game // one of the games, for the shape of a part; nil if that is one number
	worded  []string  // the line, if it is not bare numbers
	numbers []number  // those of the header, and then of the case
	starts  []int     // where each field starts among them, and where the last ends
	cases   uint64    // that have been read
	total   uint64    // cases that the input announced
	marker  int       // how much of the end marker the case has matched; -1 once it differs
}

// bytesPerNumber bounds what the engine keeps for each number of a position.
const bytesPerNumber = 400

// start reads what precedes the cases.
func (s *scanner) start() (err error) {
	s.starts, s.total, s.marker = []int{0}, math.MaxUint64, -1
	for _, f := range s.layout.Fields[:s.layout.Header] {
		if err := s.field(f, "the header's "); err != nil {
			return err
		}
	}
	if err := s.checkRecord(s.numbers, true); err != nil || !s.layout.Counted {
		return err
	}
	n, err := s.count("the number of cases")
	s.total = n.word
	return err
}

func (s *scanner) expect(what string) (number, error) {
	line := s.line
	if !s.more() {
		if err := s.failure(); err != nil {
			return number{}, err
		}
		s.line = line
		return number{}, game.BadInput("the input ends; expected %s", what)
	}
	if s.marker < 0 {
		return s.number()
	}
	return s.numberOrEnd()
}

// errEnd is what reading the last number of the end marker returns.
var errEnd = errors.New("the end marker")

// numberOrEnd reads a number of a case that has so far been the end marker.
func (s *scanner) numberOrEnd() (number, error) {
	mark := s.layout.Until[s.marker]
	if mark.Sign() < 0 && s.nextIs(mark.String()) {
		return number{}, errEnd
	}
	folder := s.folder
	s.folder = nil // it would make one long number of another
	n, err := s.number()
	s.folder = folder
	switch s.marker++; {
	case err != nil || mark.Cmp(n.toBig()) != 0:
		s.marker = -1
	case s.marker == len(s.layout.Until):
		return n, cmp.Or(s.checkRecord([]number{n}, true), errEnd)
	}
	return n, err
}

func (s *scanner) add(what string) error {
	n, err := s.expect(what)
	if err != nil {
		return err
	}
	if len(s.numbers) >= s.most {
		return game.Limited(game.MoreMemory, "a case of more than %d numbers does not fit the memory limit", s.most)
	}
	if s.numbers = append(s.numbers, n); n.spaced && len(s.numbers) > 1 {
		return checkSpace(s.numbers[len(s.numbers)-2], n)
	}
	return nil
}

func (s *scanner) count(what string) (number, error) {
	folder := s.folder
	s.folder = nil // a count is no heap
	n, err := s.expect(what)
	if s.folder = folder; err != nil {
		return n, err
	}
	if n.big != nil {
		return n, game.BadInput("%s is too large for %s", game.Brief(n.big), what)
	}
	return n, s.checkRecord([]number{n}, true)
}

// next reads a case, or returns io.EOF after the last.
func (s *scanner) next() error {
	s.starts = s.starts[:s.layout.Header+1]
	s.numbers = s.numbers[:s.starts[s.layout.Header]]
	line := s.line
	switch more := s.more(); {
	case more && s.cases == s.total:
		return game.BadInput("there are more cases than the %d announced", s.total)
	case !more && s.failure() != nil:
		return s.failure()
	case !more && s.layout.Counted && s.cases < s.total:
		s.line = line
		return game.BadInput("the input ends after %d of the %d cases announced", s.cases, s.total)
	case !more:
		return io.EOF
	}
	s.cases, s.worded = s.cases+1, nil
	if s.layout.Until != nil {
		s.marker = 0
	}
	if err := s.readCase(); !errors.Is(err, errEnd) {
		return err
	}
	return io.EOF
}

func (s *scanner) readCase() error {
	line, startsLine, fields := s.line, !s.midLine, s.layout.Case()
	listStartsLine := startsLine
	for i, f := range fields {
		if f.Span != layout.One && i > 0 {
			listStartsLine = startsLine || s.atLineEnd()
		}
		if err := s.field(f, ""); err != nil {
			return err
		}
	}
	if s.layout.ByLines() {
		return nil // what its commas mean depends on the game
	}
	if !hasLists(fields) && s.line != line && (!startsLine || !s.atLineEnd()) {
		var names []string
		for _, f := range fields {
			names = append(names, s.layout.Spelt(f))
		}
		s.line = line
		return game.BadInput("a number is missing or surplus; expected %d to a case: %s", len(s.own()), strings.Join(names, " "))
	}
	return s.checkRecord(s.own(), listStartsLine)
}

// hasLists reports whether the input says how many numbers some fields have.
func hasLists(fields []layout.Field) bool {
	return slices.ContainsFunc(fields, func(f layout.Field) bool {
		_, known := f.Size()
		return !known
	})
}

// field reads the numbers of a field, which errors call by its owner and its name.
func (s *scanner) field(f layout.Field, owner string) (err error) {
	switch {
	case f.Role == layout.Length:
		var n number
		n, err = s.count(owner + cmp.Or(f.Name, "the number of parts"))
		s.numbers = append(s.numbers, n)
	case f.Span == layout.One && s.inWords(f):
		err = s.addWord(owner + f.Name)
	case f.Span == layout.One:
		err = s.add(owner + f.Name)
	case f.Span == layout.Line:
		for err = s.readWords(); err == nil && !s.atLineEnd(); {
			err = s.add("a number")
		}
		err = cmp.Or(err, s.failure())
	default:
		err = s.list(f)
	}
	s.starts = append(s.starts, len(s.numbers))
	return err
}

func (s *scanner) list(f layout.Field) error {
	line, size, each := s.line, uint64(1), uint64(f.Times)
	if f.Count != layout.Constant {
		size = math.MaxUint64
		if n := s.numbers[s.starts[f.Count]]; n.big == nil {
			size = n.word - min(n.word, uint64(f.Less))
		}
	}
	add, what := s.add, "a number"
	if size > 0 && s.inWords(f) {
		add, what = s.addWord, "a part"
	} else if f.Span == layout.Parts && s.sample != nil {
		each = uint64(max(1, s.sample.Info().Width()))
	}
	for i := range min(size, uint64(s.most)+1) * each {
		if err := add(what); err != nil && f.Span == layout.Parts {
			return fmt.Errorf("%w (part %d of the %d that line %d announces)", err, i/each+1, size, line)
		} else if err != nil {
			return fmt.Errorf("%w (number %d of %s, from line %d)", err, i+1, s.layout.Spelt(f), line)
		}
	}
	return nil
}

// own returns the numbers of the case, without the header's.
func (s *scanner) own() []number { return s.numbers[s.starts[s.layout.Header]:] }

// record returns the fields that have been read.
func (s *scanner) record() Record {
	numbers, record := make(game.Part, len(s.numbers)), make(Record, len(s.starts)-1)
	for i, n := range s.numbers {
		numbers[i] = n.toBig()
	}
	for i := range record {
		record[i] = numbers[s.starts[i]:s.starts[i+1]]
	}
	return record
}
