package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// maxWords bounds the machine words that one evaluation of a form may hold.
const maxWords = 1 << 23

// A function is a form of this package.
type function interface {
	game.Form
	game.Explainer
	at(ctx context.Context, known memo, p game.Part) (*big.Int, error)
}

// A memo keeps the terms of sequences from one evaluation to the next.
type memo map[*Sequence][]*big.Int

// At returns what a conjectured form says of a part, or of an opening: its value
// or, in a form of outcomes, 0 for a loss and 1 for a win.
func At(ctx context.Context, form game.Form, p game.Part) (*big.Int, error) {
	return memo{}.at(ctx, form, p)
}

func (m memo) at(ctx context.Context, form game.Form, p game.Part) (*big.Int, error) {
	if f, ok := form.(game.Periodic); ok {
		return cellValue(f.At(p[0]), f.Saltus == 0 || p[0].Cmp(big.NewInt(f.Preperiod)) < 0, p)
	}
	return form.(function).at(ctx, m, p)
}

// cellValue refuses a value that was copied from a hole in the table.
func cellValue(value *big.Int, copied bool, p game.Part) (*big.Int, error) {
	if copied && value.Int64() == int64(game.Illegal) {
		return nil, uncovered(p)
	}
	return value, nil
}

func uncovered(p game.Part) error {
	return game.OutOfReach("the table has no position like %s, so the pattern does not cover it", p.Brief())
}

func tooLong(n *big.Int) error {
	return game.OutOfReach("%s has too many digits for this pattern", game.Brief(n))
}

// conclusion is the last sentence of an explanation.
func conclusion(f function, of game.Of, p game.Part) string {
	value, err := f.at(context.Background(), memo{}, p)
	switch {
	case err != nil:
		return capital(err.Error()) + "."
	case of == game.Values:
		return fmt.Sprintf("So G(%s) = %s.", p.Brief(), game.Brief(value))
	}
	return fmt.Sprintf("So %s %ss.", p.Brief(), game.LoseIf(value.Sign() == 0))
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// name returns the letter for the i-th number of a part.
func name(i, width int) string {
	if width == 1 {
		return "n"
	}
	return string(rune('a' + i))
}

// names returns the letters of a whole part: "n", "a, b" or "heaps".
func names(width int) string {
	if width == game.AnyArity {
		return "heaps"
	}
	letters := make([]string, width)
	for i := range letters {
		letters[i] = name(i, width)
	}
	return strings.Join(letters, ", ")
}

// An addend is a multiple of something, or with no text a constant.
type addend struct {
	times int64
	text  string
}

// sum writes addends as a person does: "2q - G(q) + 1".
func sum(addends ...addend) string {
	text := ""
	if last := len(addends) - 1; addends[last].times > 0 && !slices.ContainsFunc(addends[:last], func(a addend) bool { return a.times > 0 }) {
		addends = slices.Concat(addends[last:], addends[:last]) // "1 - G(q)"
	}
	for _, a := range addends {
		size := fmt.Sprint(max(a.times, -a.times))
		if size == "1" && a.text != "" {
			size = ""
		}
		switch {
		case a.times == 0:
		case text == "" && a.times > 0:
			text = size + a.text
		case text == "":
			text = "-" + size + a.text
		case a.times > 0:
			text += " + " + size + a.text
		default:
			text += " - " + size + a.text
		}
	}
	if text == "" {
		return "0"
	}
	return text
}

// listed joins the first few items with commas, and marks a cut.
func listed[T any](items []T, most int) string {
	var texts []string
	for _, item := range items[:min(len(items), most)] {
		texts = append(texts, fmt.Sprint(item))
	}
	if len(items) > most {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}
