package rule

import (
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// ReadPart implements game.Notation. A word is numbers, or a literal, or else a bare string.
func (g *Game) ReadPart(word string) (p game.Part, own bool, err error) {
	var v shape.Value
	fields := strings.Split(strings.ReplaceAll(word, ", ", ","), ",")
	switch quoted := strings.HasPrefix(word, "'") || strings.HasPrefix(word, `"`); {
	case g.given().hint() == "str" && !quoted && strings.ContainsFunc(word, unicode.IsSpace):
		return nil, false, game.BadInput("%s has a bracket that is not closed; put a string like that in quotes", game.Quote(word))
	case g.given().hint() == "str" && !quoted:
		v = shape.Text(word)
	case shape.IsLiteral(word):
		v, err = shape.Read(word, game.ParseNumber)
	case word == "+" || word == "":
		return nil, false, nil
	case !slices.ContainsFunc(fields, func(field string) bool { return field != "" && !game.IsNumber(strings.TrimPrefix(field, "-")) }):
		return g.readNumbers(word, fields)
	case g.numeric || g.given().least > 1 && g.moves.least > 1:
		return nil, false, nil // no string is a part, so this is a mistyped number
	default:
		v, err = shape.Read(word, nil)
	}
	if err != nil {
		return nil, false, game.BadInput("%s is not a part: %w", game.Quote(word), err)
	} else if v.Negative() {
		return nil, false, game.BadInput("%s is no position, because it has a negative number", game.Quote(word))
	}
	if g.moves.whole {
		return g.Part(v), true, nil
	}
	return g.GivenPart(v), true, nil
}

// readNumbers reads as its own only a tuple that has no other reading.
func (g *Game) readNumbers(word string, fields []string) (p game.Part, own bool, err error) {
	if i := slices.IndexFunc(fields, hasLeadingZero); i > 0 && len(fields[i]) == 3 {
		return nil, false, nil // the reader of numbers refuses a group of thousands
	} else if i >= 0 {
		return nil, false, game.BadInput(`%s has a leading zero; for a string of digits put quotes round it, as in "'%s'", or write def moves(s: str)`, game.Quote(word), fields[i])
	}
	fits := func(arity int) bool { return arity == game.AnyArity || arity == len(fields) }
	takes := g.moves.takes(len(fields)) || g.given().takes(len(fields))
	takesOnlyNumbers := func() bool { return g.numeric && g.info.Opening == 0 && g.compile(len(fields)).err != nil }
	if len(fields) == 1 || fits(g.info.Arity) || fits(g.info.Width()) && !g.moves.takes(len(fields)) || !takes ||
		takesOnlyNumbers() || slices.Contains(fields, "") {
		return nil, false, nil
	}
	return g.ReadPart("(" + word + ")")
}

func hasLeadingZero(field string) bool {
	return len(field) > 1 && field[0] == '0' && strings.Trim(field, "0123456789") == ""
}

// WritePart implements game.Notation.
func (g *Game) WritePart(p game.Part) (word string, own bool) {
	if !p.Packed() {
		return "", false
	}
	v := shape.Of(p)
	if word = v.String(); v.Kind == shape.String && g.given().least > 1 && g.moves.least > 1 {
		word = v.Literal()
	}
	return word, true
}
