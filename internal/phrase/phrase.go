// Package phrase has the pieces of sentences that many packages write.
package phrase

import (
	"cmp"
	"strconv"
	"strings"
)

// List joins items as a sentence does: "1, 2 or 3".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Cut writes at most so many items, and then a mark for the rest, in which # is their number.
func Cut[T any](items []T, most int, format func(T) string, mark string) (texts []string) {
	for _, item := range items[:min(len(items), most)] {
		texts = append(texts, format(item))
	}
	if len(items) > most {
		texts = append(texts, strings.Replace(mark, "#", strconv.Itoa(len(items)-most), 1))
	}
	return texts
}

// An Addend is a multiple of something or, with no text, a constant.
type Addend struct {
	Times int64
	Text  string
}

// Times returns an addend.
func Times(times int64, text string) Addend { return Addend{times, text} }

// A Style is the signs with which a sum is written.
type Style struct{ Minus, Times string }

// Sum writes addends in order, leaving out those that are 0: "2q - G(q) + 1".
func (s Style) Sum(addends ...Addend) (text string) {
	for _, a := range addends {
		term := strconv.FormatInt(max(a.Times, -a.Times), 10)
		if a.Text != "" && term == "1" {
			term = a.Text
		} else if a.Text != "" {
			term += s.Times + a.Text
		}
		switch {
		case a.Times > 0 && text != "":
			text += " + " + term
		case a.Times > 0:
			text = term
		case a.Times < 0 && text != "":
			text += " " + s.Minus + " " + term
		case a.Times < 0:
			text = s.Minus + term
		}
	}
	return cmp.Or(text, "0")
}
