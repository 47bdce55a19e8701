package notation

import (
	"context"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// Words splits arguments at spaces and round a +, and joins what a comma joins.
// The path of a rule file stays whole.
func Words(args []string) []string {
	var words []string
	for _, arg := range args {
		if hasRuleSuffix(arg) {
			words = append(words, arg)
			continue
		}
		for field := range strings.FieldsSeq(arg) {
			for _, word := range splitAtPlus(field) {
				switch last := len(words) - 1; {
				case last >= 0 && word != "+" && (strings.HasSuffix(words[last], ",") || word[0] == ','):
					words[last] += " " + word // the space shows that the comma separates no thousands
				default:
					words = append(words, word)
				}
			}
		}
	}
	return words
}

// splitAtPlus separates "5+kayles". A + between digits is left to the reader of numbers.
func splitAtPlus(field string) []string {
	for i := range len(field) {
		if field[i] == '+' && !hasRuleSuffix(field) && (i == 0 || i+1 == len(field) || !startsWithNumber(field[i+1:])) {
			words := append([]string{field[:i], "+"}, splitAtPlus(field[i+1:])...)
			return slices.DeleteFunc(words, func(word string) bool { return word == "" })
		}
	}
	return []string{field}
}

// startsWithNumber is false for a code such as 0.77, and true for a range such as 7..9.
func startsWithNumber(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	return rest != text && (!strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ".."))
}

// unbracket returns the numbers of each innermost list in words such as "[3, 4, 5]" or
// "[(1, 2), (3, 5)]", as they are pasted from a problem's statement.
func unbracket(text string) (lists [][]string, ok bool) {
	var open []int // where each unclosed bracket is
	last := 0      // the end of the last bracket
	for i, r := range text {
		opens, closes := strings.IndexRune(opening, r), strings.IndexRune(closing, r)
		if opens < 0 && closes < 0 {
			continue
		}
		between := strings.TrimSpace(text[last:i])
		switch top := len(open) - 1; {
		case closes >= 0 && (top < 0 || text[open[top]] != opening[closes]):
			return nil, false
		case closes >= 0 && open[top] == last-1:
			numbers := strings.TrimSuffix(between, ",")
			if slices.ContainsFunc(strings.Split(numbers, ","), func(field string) bool { return strings.TrimSpace(field) == "" }) {
				return nil, false
			}
			lists = append(lists, strings.Fields(strings.ReplaceAll(numbers, ",", " ")))
		case between != "" && between != ",":
			return nil, false
		}
		if last = i + 1; opens >= 0 {
			open = append(open, i)
		} else {
			open = open[:len(open)-1]
		}
	}
	return lists, len(open) == 0 && last == len(text)
}

// The brackets, in pairs.
const opening, closing = "[({", "])}"

// pasted reads parts that are written as lists. Each list holds bare numbers.
func pasted(ctx context.Context, g game.Game, text string) (parts []game.Component, err error) {
	lists, ok := unbracket(text)
	if !ok {
		return nil, game.BadInput("%s is not a list of numbers; expected one such as [3, 4, 5]", game.Quote(text))
	}
	for _, list := range lists {
		numbers, err := Numbers(ctx, strings.Join(list, ","))
		if err != nil {
			return nil, err
		}
		if info := g.Info(); info.Opening == 1 && info.Arity > 1 && len(numbers) == info.Arity && strings.Contains(text, "(") {
			return nil, game.BadInput("%s could be the openings %s, or the state %s%s; write the one that you mean",
				game.Quote(text), strings.ReplaceAll(numbers.Brief(), ",", " "), stateMark, numbers.Brief())
		}
		grouped, err := Group(ctx, g, numbers)
		if err != nil {
			return nil, err
		}
		parts = append(parts, grouped...)
	}
	return parts, nil
}
