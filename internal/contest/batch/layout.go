// Package batch answers many positions that are read in a judge's input layout.
//
// Every case can go through the engine. Once an answer has come from a proved
// pattern, later cases are answered from that pattern in machine words.
package batch

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/game"
)

// A Layout says how cases are read and answered. The input is the header, the
// number of cases, and then for each case its size, its named numbers and its
// parts; each of these is optional. With no names and no size, a case is a line.
//
// A name fills {name} in the game's notation or sets a rule file's param. The
// name "_" is skipped, and the other numbers are the position.
type Layout struct {
	Header  []string
	Counted bool
	Case    []string
	Sized   bool
	Words   []string // for A and B, and perhaps for a draw; nil for those themselves
	Print   Print
}

// Skipped is the name of a number that is read and not used.
const Skipped = "_"

// Names splits the value of --header or --case.
func Names(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Named returns the names of the header and then those of a case.
func (l Layout) Named() []string { return slices.Concat(l.Header, l.Case) }

// Check reports a layout that makes no sense, by itself or for the notation of a game.
func (l Layout) Check(notation string) error {
	if !slices.Contains([]Print{"", PrintWinner, PrintValue, PrintMove, PrintMoveCount}, l.Print) {
		return game.BadInput("--print %s: expected winner, value, move or move-count", game.Quote(string(l.Print)))
	}
	if l.Words != nil && len(l.Words) != 2 && len(l.Words) != 3 {
		return game.BadInput("--words %s: expected two words, as in First,Second, or a third for a draw", game.Quote(strings.Join(l.Words, ",")))
	}
	names := l.Named()
	for i, name := range names {
		if strings.IndexFunc(name, isNotNameLetter) >= 0 || unicode.IsDigit(rune(name[0])) {
			return game.BadInput("%s in --header or --case is not a name; expected names such as 'n k'", game.Quote(name))
		}
		if name != Skipped && slices.Contains(names[:i], name) {
			return game.BadInput("%s stands twice in --header and --case; give each number its own name", game.Quote(name))
		}
	}
	for _, name := range Holes(notation) {
		if !slices.Contains(names, name) {
			return game.BadInput("the game has {%s}, which neither --header nor --case names", name)
		}
	}
	return nil
}

func isNotNameLetter(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Holes returns the names that stand in braces in the notation of a game.
func Holes(notation string) []string {
	var names []string
	Fill(notation, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// Fill replaces each {name} in the notation of a game.
func Fill(notation string, value func(name string) string) string {
	before, rest, opened := strings.Cut(notation, "{")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return notation
	}
	return before + value(strings.ToLower(strings.TrimSpace(name))) + Fill(after, value)
}
