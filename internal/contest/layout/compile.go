package layout

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// Flags are a layout as the user gives it, on the command line or to a route. The
// input is the header, the number of cases, and then for each case its size, its
// named numbers and its parts. With no names and no size, a case is a line.
type Flags struct {
	Header  string `json:"header"`
	Counted bool   `json:"counted"`
	Sized   bool   `json:"sized"`
	Case    string `json:"case"`
	Until   string `json:"until"`
	Words   string `json:"words"`
	Print   string `json:"print"`
}

// skip is the name of a number that is read and not used.
const skip = "_"

// longestList bounds a length that is written in the flags.
const longestList = 1_000_000

// Reads reports whether any flag speaks of the input.
func (f Flags) Reads() bool { return f != Flags{Words: f.Words, Print: f.Print} }

// Compile returns the layout, or says why the flags make no sense.
func (f Flags) Compile() (Layout, error) {
	l := Layout{Counted: f.Counted, Print: Print(strings.ToLower(cmp.Or(f.Print, string(Winner))))}
	if !slices.Contains(Prints(), string(l.Print)) {
		return l, game.BadInput("--print %s: expected %s", game.Quote(f.Print), phrase.List(Prints(), "or"))
	}
	if err := l.setWords(f.Words); err != nil {
		return l, err
	}
	if err := l.addFields(f.Header); err != nil {
		return l, err
	}
	l.Header = len(l.Fields)
	if f.Sized {
		l.Fields = append(l.Fields, Field{Role: Length})
	}
	if err := l.addFields(f.Case); err != nil {
		return l, err
	}
	if f.Sized {
		l.Fields = append(l.Fields, Field{Span: Parts, Count: l.Header, Times: 1})
	} else if len(l.Case()) == 0 {
		l.Fields = append(l.Fields, Field{Span: Line})
	}
	return l, l.setUntil(f.Until)
}

func (l *Layout) setWords(text string) error {
	if text == "" {
		return nil
	}
	l.Words = strings.Split(text, ",")
	if len(l.Words) != 2 && len(l.Words) != 3 {
		return game.BadInput("--words %s: expected two words, as in First,Second, or a third for a draw", game.Quote(text))
	}
	return nil
}

func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (l *Layout) addFields(text string) error {
	for _, word := range split(text) {
		name, length, isList := strings.Cut(word, "[")
		length, closed := strings.CutSuffix(length, "]")
		if !isName(name) || isList != closed {
			return game.BadInput("%s in --header or --case is not a name; expected names such as 'n k', or a list such as 'm s[m]'", game.Quote(word))
		}
		f := Field{Name: name}
		if name == skip {
			f.Role = Skipped
		} else if slices.Contains(l.names(), name) {
			return game.BadInput("%s stands twice in --header and --case; give each number its own name", game.Quote(name))
		}
		if isList && !l.setLength(&f, length) {
			return game.BadInput("%s: expected the length of the list as an earlier name or a number, as in 'm s[m]', 's[2*m]', 's[m-1]' or 's[3]'", game.Quote(word))
		}
		l.Fields = append(l.Fields, f)
	}
	return nil
}

// setLength reads "3", "m", "2*m", "n-1", "2*n-2" or "2*(n-1)".
func (l *Layout) setLength(f *Field, length string) bool {
	f.Span, f.Count, f.Times = List, Constant, 1
	if times, rest, found := strings.Cut(length, "*("); found && strings.HasSuffix(rest, "-1)") {
		length = times + "*" + strings.TrimSuffix(rest, "1)") + times
	}
	length, less, isShort := strings.Cut(length, "-")
	for i, factor := range strings.Split(length, "*") {
		if n, err := strconv.Atoi(factor); err == nil && f.Times == 1 && n > 0 && n <= longestList && i < 2 {
			f.Times = n
			continue
		}
		count := Find(factor, l.names())
		if count < 0 || f.Count != Constant || !isName(factor) || l.Fields[count].Span != One || l.Fields[count].Role == Skipped {
			return false
		}
		f.Count, l.Fields[count].Role = count, Length
	}
	if isShort {
		f.Less = 1
	}
	return !isShort || f.Count != Constant && less == strconv.Itoa(f.Times)
}

func isName(text string) bool {
	return text != "" && !unicode.IsDigit(rune(text[0])) &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func (l *Layout) setUntil(text string) error {
	for _, word := range split(text) {
		digits, negative := strings.CutPrefix(word, "-")
		n, err := game.ParseNumber(digits)
		if err != nil {
			return game.BadInput("--until: %w", err)
		}
		if negative {
			n = new(big.Int).Neg(n)
		}
		if l.Until = append(l.Until, n); n.Sign() < 0 {
			break // no case has such a number, so the rest need not be seen
		}
	}
	if l.Until != nil && l.Counted {
		return game.BadInput("--counted and --until both say where the input ends; give one of them")
	}
	fewest := 0
	for _, f := range l.Case() {
		n, _ := f.Size()
		fewest += n
	}
	if len(l.Until) > fewest && !l.ByLines() {
		return game.BadInput("--until %s: a case may have as few as %d numbers, so give no more; the rest of the marker is ignored", game.Quote(text), fewest)
	}
	return nil
}
