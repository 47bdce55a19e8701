// Package layout compiles the flags that describe a judge's input to one small
// tree, which batch, emit and stress all walk: the fields of a header, then a loop
// over the fields of a case and what is printed for it.
package layout

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// A Layout says how cases are read and answered.
type Layout struct {
	Fields  []Field    // those of the header, and then those of a case
	Header  int        // how many the header has
	Counted bool       // the number of cases follows the header
	Until   []*big.Int // these end the input at the start of a case; only the last may be negative
	Words   []string   // for A and B, and perhaps for a draw; nil for those themselves
	Print   Print
}

// A Field is one number of the input, or a run of them.
type Field struct {
	Name  string // "" where the flags gave none
	Span  Span
	Role  Role
	Param string // the rule file's param that it sets, if any

	// A List has Times numbers for each one that the field Count holds, or just
	// Times numbers if Count is Constant.
	Count, Times int
	Less         int // is first taken from what Count holds: 1 for the edges of a tree, and else 0
}

// Constant is the Count of a list that always has the same length.
const Constant = -1

// A Span says how many numbers a field has.
type Span uint8

const (
	One   Span = iota
	List       // s[m]
	Parts      // as many whole parts as the field Count holds, for --sized
	Line       // the rest of the line
)

// A Role is what the numbers of a field are for.
type Role uint8

const (
	Position Role = iota
	Rule          // they make the game; only Bind gives this role
	Length        // of a later list, and nothing else
	Skipped
)

// Print is what is printed for a case.
type Print string

// What can be printed.
const (
	Winner    Print = "winner"
	Value     Print = "value"
	Move      Print = "move" // the position after a winning move, or "none"
	MoveCount Print = "move-count"
	BestPlay  Print = "length" // the moves under best play, or the word for a draw
)

// Prints lists what can be printed.
func Prints() []string {
	return []string{string(Winner), string(Value), string(Move), string(MoveCount), string(BestPlay)}
}

// Case returns the fields of a case.
func (l Layout) Case() []Field { return l.Fields[l.Header:] }

// Last returns the field with which a case ends.
func (l Layout) Last() Field { return l.Fields[len(l.Fields)-1] }

// ByLines reports whether a case is a line of any number of parts.
func (l Layout) ByLines() bool { return l.Last().Span == Line }

// With returns the indices of the fields that have a role.
func (l Layout) With(role Role) (indices []int) {
	for i, f := range l.Fields {
		if f.Role == role {
			indices = append(indices, i)
		}
	}
	return indices
}

// FixedGame reports whether every case has the same game.
func (l Layout) FixedGame() bool {
	return !slices.ContainsFunc(l.Case(), func(f Field) bool { return f.Role == Rule })
}

// Marker returns the words of the end marker.
func (l Layout) Marker() (words []string) {
	for _, n := range l.Until {
		words = append(words, n.String())
	}
	return words
}

// Size returns how many numbers of a position the layout fixes, and whether the
// input may add to those.
func (l Layout) Size() (fixed int, open bool) {
	for _, i := range l.With(Position) {
		n, known := l.Fields[i].Size()
		fixed, open = fixed+n, open || !known
	}
	return fixed, open
}

// Size returns how many numbers a field has, if the input has no say in that.
func (f Field) Size() (n int, known bool) {
	switch {
	case f.Span == One:
		return 1, true
	case f.Span == List && f.Count == Constant:
		return f.Times, true
	}
	return 0, false
}

// Spelt returns a field as the flags have it.
func (l Layout) Spelt(f Field) string {
	if f.Span != List {
		return f.Name
	} else if f.Count == Constant {
		return f.Name + "[" + strconv.Itoa(f.Times) + "]"
	}
	length := l.Fields[f.Count].Name
	if f.Times > 1 {
		length = strconv.Itoa(f.Times) + "*" + length
	}
	if f.Less > 0 {
		length += "-" + strconv.Itoa(f.Times*f.Less)
	}
	return f.Name + "[" + length + "]"
}

// CaseMark stands for the number of the case in a word.
const CaseMark = "{case}"

// Word returns what is printed for an outcome, with any CaseMark still in it.
func (l Layout) Word(o game.Outcome) string {
	if i := [...]int{game.Win: 0, game.Lose: 1, game.Draw: 2}[o]; i < len(l.Words) {
		return l.Words[i]
	}
	return o.Winner()
}

// Numbered puts the number of a case, from 1, into its answer.
func Numbered(answer string, number uint64) string {
	return strings.ReplaceAll(answer, CaseMark, strconv.FormatUint(number, 10))
}
