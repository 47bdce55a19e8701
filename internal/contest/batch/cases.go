package batch

import (
	"fmt"
	"io"
	"iter"
	"math"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// A scanner cuts the input into cases.
//
// A line may hold several whole cases, and a case may take several whole lines.
// Anything else means that a number is missing or surplus, after which every
// answer would be to a question that nobody asked.
type scanner struct {
	*reader
	layout  Layout
	most    int      // numbers that a case may have, within the memory limit
	numbers []number // the header, then the case's named numbers, then its parts
	total   uint64   // cases that the input announced
	left    uint64
}

// bytesPerNumber bounds what the engine keeps for each number of a position.
const bytesPerNumber = 400

// start reads what precedes the cases.
func (s *scanner) start() error {
	for _, name := range s.layout.Header {
		if err := s.add("the header's " + name); err != nil {
			return err
		}
	}
	if err := s.checkRecord(s.numbers, true); err != nil || !s.layout.Counted {
		s.left = math.MaxUint64
		return err
	}
	var err error
	s.total, err = s.count("the number of cases")
	s.left = s.total
	return err
}

// checkRecord refuses commas that could be thousands separators, among numbers
// that have just been read or after them. They are plainly not if the line has
// just the numbers expected.
func (s *scanner) checkRecord(numbers []number, startsLine bool) error {
	if len(numbers) == 0 {
		return nil
	}
	if last := numbers[len(numbers)-1]; last.digits <= 3 {
		if group := s.groupAhead(); group != "" {
			return thousands(runText([]number{last}) + "," + group)
		}
	}
	return checkCommas(numbers, func(int) bool { return !startsLine || !s.atLineEnd() })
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
	return s.number()
}

func (s *scanner) add(what string) error {
	n, err := s.expect(what)
	if err != nil {
		return err
	}
	if len(s.numbers) >= s.most {
		return game.Limited(game.MoreMemory, "a case of more than %d numbers does not fit the memory limit", s.most)
	}
	s.numbers = append(s.numbers, n)
	return nil
}

func (s *scanner) count(what string) (uint64, error) {
	folder := s.folder
	s.folder = nil // a count is no heap
	n, err := s.expect(what)
	if s.folder = folder; err != nil {
		return 0, err
	}
	if n.big != nil {
		return 0, game.BadInput("%s is too large for %s", game.Brief(n.big), what)
	}
	return n.word, s.checkRecord([]number{n}, true)
}

// next reads a case into s.numbers, or returns io.EOF after the last.
func (s *scanner) next() error {
	s.numbers = s.numbers[:len(s.layout.Header)]
	line := s.line
	switch more := s.more(); {
	case more && s.left == 0:
		return game.BadInput("there are more cases than the %d announced", s.total)
	case !more && s.failure() != nil:
		return s.failure()
	case !more && s.layout.Counted && s.left > 0:
		s.line = line
		return game.BadInput("the input ends after %d of the %d cases announced", s.total-s.left, s.total)
	case !more:
		return io.EOF
	}
	s.left--
	if !s.layout.Sized && len(s.layout.Case) == 0 {
		return s.readLine()
	}
	return nil
}

func (s *scanner) readLine() error {
	for !s.atLineEnd() {
		if err := s.add("a number"); err != nil {
			return err
		}
	}
	return s.failure()
}

// readFixed reads the case that next has found, where the layout says how many
// numbers it has. A part has perPart numbers.
func (s *scanner) readFixed(perPart uint64) error {
	line, startsLine := s.line, !s.midLine
	var size uint64
	var err error
	if s.layout.Sized {
		if size, err = s.count("the number of parts"); err != nil {
			return err
		}
	}
	for _, name := range s.layout.Case {
		if err := s.add(name); err != nil {
			return err
		}
	}
	partsStartLine := startsLine || s.atLineEnd()
	for i := range min(size, uint64(s.most)+1) * perPart {
		if err := s.add("a number"); err != nil {
			return fmt.Errorf("%w (part %d of the %d that line %d announces)", err, i/perPart+1, size, line)
		}
	}
	if !s.layout.Sized && s.line != line && (!startsLine || !s.atLineEnd()) {
		s.line = line
		return game.BadInput("a number is missing or surplus; expected %d to a case: %s", len(s.layout.Case), strings.Join(s.layout.Case, " "))
	}
	return s.checkRecord(s.numbers[len(s.layout.Header):], partsStartLine)
}

// checkCommas refuses commas that could be thousands separators. Ambiguous says
// whether the numbers would make sense with that many commas fewer.
func checkCommas(numbers []number, ambiguous func(commas int) bool) error {
	var example []number
	commas := 0
	for run := range runs(numbers) {
		grouped := run[0].digits <= 3 && run[0].word != 0
		for _, n := range run[1:] {
			if n.tight && n.digits == 3 && n.word < 100 {
				return thousands(runText(run))
			}
			grouped = grouped && n.tight && n.digits == 3
		}
		if grouped && len(run) > 1 {
			example, commas = run, commas+len(run)-1
		}
	}
	if commas > 0 && ambiguous(commas) {
		return thousands(runText(example))
	}
	return nil
}

// runs yields the longest runs of numbers that commas join.
func runs(numbers []number) iter.Seq[[]number] {
	return func(yield func([]number) bool) {
		for start, end := 0, 1; start < len(numbers); end++ {
			if end == len(numbers) || !numbers[end].joined {
				if !yield(numbers[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

func runText(run []number) string {
	texts := make([]string, len(run))
	for i, n := range run {
		texts[i] = n.toBig().String()
		texts[i] = strings.Repeat("0", max(0, int(n.digits)-len(texts[i]))) + texts[i]
	}
	return strings.Join(texts, ",")
}

func thousands(text string) error {
	return game.BadInput("the comma in %s could be a thousands separator; write numbers without one, and put spaces between them", game.Quote(text))
}
