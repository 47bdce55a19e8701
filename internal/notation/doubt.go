package notation

import (
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file refuses what can be read in two ways, and names both.

// checkPlus refuses a + that could be arithmetic, given the words on each side of it.
func checkPlus(before, after string) error {
	first, _, joined := strings.Cut(after, ",")
	last := before[strings.LastIndexAny(before, ",:.=")+1:]
	if !game.IsNumber(strings.TrimSpace(first)) || joined && !strings.ContainsAny(last, "^*eE") {
		return nil
	}
	one := before + "+" + after
	if a, b := wordOf(before), wordOf(after); a >= 0 && b >= 0 {
		one = strconv.FormatInt(a+b, 10)
	}
	return game.BadInput("%s could be one number or separate parts; write %s for the one, or %s for the other",
		game.Quote(before+" + "+after), game.Quote(one), game.Quote(before+" "+after))
}

// checkSpaces refuses parts that could be the rows of one board, or the edges of one graph.
func checkSpaces(g game.Game, words []string) error {
	board, joins := g.(game.Joiner)
	for i := 1; joins && i < len(words); i++ {
		a, b := words[i-1], words[i]
		if ways := board.Joined(a, b); ways != nil {
			for i, way := range ways {
				ways[i] = game.Quote(way)
			}
			return game.BadInput("%s could be one part or two; write %s for the one, or %s for the other",
				game.Quote(a+" "+b), strings.Join(ways, " or "), game.Quote(a+" + "+b))
		}
	}
	return nil
}

// wordOf returns the value of plain digits, or -1.
func wordOf(text string) int64 {
	if n, err := strconv.ParseUint(text, 10, 60); err == nil {
		return int64(n)
	}
	return -1
}

// ungroup returns fields without those commas between them that could separate
// thousands, as far as that leaves at least so many fields.
func ungroup(fields []string, least int) (merged []string) {
	grouping := false // the field before can be followed by a group
	for i, field := range fields {
		if grouping && len(field) == 3 && wordOf(field) >= 0 && len(merged)+len(fields)-i > least {
			merged[len(merged)-1] += field
			continue
		}
		merged = append(merged, field)
		field = strings.TrimSpace(field)
		grouping = len(field) <= 3 && wordOf(field) > 0 && field[0] != '0'
	}
	return merged
}

// AsOpening returns the opening that numbers joined by commas would be if the commas
// separated thousands, as in 10,946. It returns "" if there is no such second reading.
func AsOpening(info game.Info, text string) string {
	fields := strings.Split(text, ",")
	if merged := ungroup(fields, info.Opening); len(fields) > info.Opening && len(merged) == info.Opening {
		return strings.Join(merged, ",")
	}
	return ""
}

// checkThousands refuses a word with commas that may not mean what Joined makes of it.
func checkThousands(info game.Info, word string) error {
	fields := strings.Split(word, ",")
	if opening := AsOpening(info, word); opening != "" && fits(info.Arity, make(game.Part, len(fields))) {
		return game.BadInput("%s could be the opening %s, or a later state, which is written %s%s", game.Quote(word), opening, stateMark, word)
	} else if len(fields) > 1 && info.Width() == 1 && len(ungroup(fields, 1)) == 1 {
		return game.BadInput("%s is not a part of %s; write %s for one heap, or %s for several",
			game.Quote(word), info.Name, game.Quote(strings.Join(fields, "")), game.Quote(strings.Join(fields, " ")))
	}
	return nil
}

// checkGroups refuses numbers such as 1,000 and 1 000, in which nobody means the heap 000.
func checkGroups(fields []string, joint string) error {
	for i := 1; i < len(fields); i++ {
		if len(fields[i]) == 3 && fields[i][0] == '0' && len(ungroup(fields[i-1:i+1], 1)) == 1 {
			return game.BadInput("%s seems to have a thousands separator; write %s for one number, or leave out the leading zeros for several",
				game.Quote(strings.Join(fields, joint)), game.Quote(strings.Join(ungroup(fields, 1), joint)))
		}
	}
	return nil
}

// CheckCommas refuses the notation of a set that has a comma which could separate
// thousands, as in take:1..1,500. A list such as take:1,500 is taken as it stands.
func CheckCommas(text string) error {
	name, set, _ := strings.Cut(text, ":")
	items := strings.Split(set, ",")
	for i := 1; i < len(items); i++ {
		_, high, followsRange := strings.Cut(items[i-1], "..")
		low, end, startsRange := strings.Cut(items[i], "..")
		if !followsRange {
			high = items[i-1]
		}
		merged := ungroup([]string{high, low}, 1)
		if len(merged) > 1 {
			continue
		}
		// As the start of a range, the number must leave the range some members.
		last, err := game.ParseNumber(end)
		if followsRange || low[0] == '0' || startsRange && (err != nil || !nat.AtMost(last, wordOf(strings.TrimSpace(merged[0])))) {
			before, after := name+":"+strings.Join(items[:i], ","), strings.Join(items[i:], ",")
			return game.BadInput("%s could have a thousands separator; write %s for one number, or %s, with a space, for two",
				game.Quote(text), game.Quote(before+after), game.Quote(before+", "+after))
		}
	}
	return nil
}
