package batch

import (
	"iter"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// checkRecord refuses commas that could be thousands separators, among numbers
// that have just been read or after them. They are plainly not if the line has
// just the numbers expected.
func (s *scanner) checkRecord(numbers []number, startsLine bool) error {
	if len(numbers) == 0 {
		return nil
	}
	if last := numbers[len(numbers)-1]; last.digits <= 3 {
		if group := s.groupAhead(); group != "" && (group[0] == ',' || last.leads()) {
			return thousands(runText([]number{last}) + group)
		}
	}
	return checkCommas(numbers, func(int) bool { return !startsLine || !s.atLineEnd() })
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

// checkSpace refuses a space that plainly separates thousands, as in 1 000.
func checkSpace(before, n number) error {
	if n.spaced && n.digits == 3 && n.word < 100 && before.leads() {
		return thousands(runText([]number{before}) + " " + runText([]number{n}))
	}
	return nil
}

// leads reports whether groups of thousands could follow a number. A row such as 001 002 has none.
func (n number) leads() bool {
	return n.digits <= 3 && n.word >= powersOfTen[n.digits-1]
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
	if !strings.Contains(text, ",") {
		return game.BadInput("%s seems to have a thousands separator; write one number without it, or several without leading zeros", game.Quote(text))
	}
	return game.BadInput("the comma in %s could be a thousands separator; write numbers without one, and put spaces between them", game.Quote(text))
}
