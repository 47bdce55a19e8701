// Package form has the shapes that a claim can take, as plain data. A theorem and a
// conjecture of the same shape share one form, so explaining, counting, emitting and
// verifying are written once for both. Forms cache what they compute, and are not
// safe for concurrent use.
package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/phrase"
)

// maxWords bounds the machine words that one evaluation of a form may hold.
const maxWords = 1 << 23

// A Function is a form that can be evaluated at a part, or at an opening. The result
// is its value or, in a form of outcomes, 0 for a loss and 1 for a win.
type Function interface {
	game.Form
	expr.Function
}

// A theorem is a form that has no data. Its claim has a story to explain it.
type theorem struct{}

func (theorem) Kind() string { return "formula" }

func (theorem) Explain(context.Context, game.Of, game.Part) ([]string, error) { return nil, nil }

// GoldenPairs is the form of the outcomes of Wythoff's game: a ≤ b loses exactly
// when a = ⌊kφ⌋ for k = b-a, and ⌊kφ⌋ is (k + ⌊√(5k²)⌋) div 2.
type GoldenPairs struct{ theorem }

// Quotients is the form of Euclid's game. G is 0 when a number is 0. Otherwise,
// for a ≤ b and q = b div a, G(a, b) is q if q > G(b mod a, a), and else q-1.
// So a pair of positive numbers loses exactly when a < b and b(b-a) < a².
type Quotients struct{ theorem }

// Derived is the form of a claim that follows from one about another game.
type Derived struct{ theorem }

// Kind implements game.Form.
func (Derived) Kind() string { return "derived" }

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

// conclude ends an explanation with what the form says.
func conclude(ctx context.Context, f Function, of game.Of, p game.Part, lines ...string) ([]string, error) {
	value, err := f.Value(ctx, p)
	switch {
	case err != nil:
		return nil, err
	case of == game.Values:
		return append(lines, fmt.Sprintf("So G(%s) = %s.", p.Brief(), game.Brief(value))), nil
	}
	return append(lines, fmt.Sprintf("So %s %ss.", p.Brief(), game.LoseIf(value.Sign() == 0))), nil
}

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

// sum writes addends as a person does: "2q - G(q) + 1".
func sum(addends ...phrase.Addend) string {
	if last := len(addends) - 1; addends[last].Times > 0 && !slices.ContainsFunc(addends[:last], func(a phrase.Addend) bool { return a.Times > 0 }) {
		addends = slices.Concat(addends[last:], addends[:last]) // "1 - G(q)"
	}
	return phrase.Style{Minus: "-"}.Sum(addends...)
}

// listed joins the first few items with commas, and marks a cut.
func listed[T any](items []T, most int) string {
	return strings.Join(phrase.Cut(items, most, func(item T) string { return fmt.Sprint(item) }, "…"), ", ")
}
