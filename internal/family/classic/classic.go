// Package classic holds the games that a theorem solves, one to a file.
//
// Each file states the rules from the definition, then the theorem as a solver,
// then the story that explains it at one position.
package classic

import (
	"context"
	"iter"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// everyPart is embedded by the games in which any numbers are a position.
type everyPart struct{}

func (everyPart) Check(context.Context, game.Part) error { return nil }

// theorem returns a claim that rests on a theorem alone.
func theorem(of game.Of, f game.Form, story func(game.Part) []string, statement, reason string) *game.Claim {
	claim := &game.Claim{Of: of, Basis: game.Proved, Statement: statement, Reason: reason, Form: f}
	if story != nil {
		claim.Story = func(_ context.Context, p game.Part) ([]string, error) { return story(p), nil }
	}
	return claim
}

// provedValue returns the verdict of a theorem that gives the value.
func provedValue(value *big.Int, claim *game.Claim) game.Verdict {
	verdict := game.Valued(value, game.Proved)
	verdict.Claim = claim
	return verdict
}

// provedOutcome returns the verdict of a theorem that gives only the winner,
// with the value that the caller wants. A loss has value 0. Any other value
// comes from compute, which is called unasked only if it is cheap.
//
// The basis is that of what was asked for: a sum that needs a computed value is
// computed, and a winner stays proved when a value comes with it.
func provedOutcome(loses bool, claim *game.Claim, want game.Want, cheap bool, compute func() (*big.Int, error)) (game.Verdict, error) {
	if loses {
		return provedValue(new(big.Int), claim), nil
	}
	verdict := game.Verdict{Outcome: game.Win, Basis: game.Proved, Claim: claim}
	switch {
	case want == game.WantValue:
		value, err := compute()
		if err != nil {
			return game.Verdict{}, err
		}
		return game.Valued(value, game.Computed), nil
	case want == game.WantBest && cheap:
		verdict.Value, verdict.Unvalued = compute() // the winner stands without it
	}
	return verdict, nil
}

// tabulate streams a span of a table whose cells are found one by one, in order.
func tabulate(ctx context.Context, of game.Of, span game.Span, cell func(n int64) game.Cell, yield func([]game.Cell) error) error {
	return game.Blocks(ctx, span, func(_ context.Context, from int64, block []game.Cell) error {
		for i := range block {
			block[i] = of.Cell(cell(from + int64(i)))
		}
		return nil
	}, yield)
}

// checkCell refuses a table of values whose largest does not fit a cell.
func checkCell(of game.Of, largest uint64) error {
	if of == game.Values && largest > uint64(game.MaxValue) {
		return game.Limited(game.SmallerRange, "a table holds values up to %d, and only solve has no such limit", game.MaxValue)
	}
	return nil
}

// single returns the one part that an option leaves, if it has the given length.
func single(o game.Option, length int) (game.Part, bool) {
	if o.Copies != nil || len(o.Parts) != 1 || len(o.Parts[0]) != length {
		return nil, false
	}
	return o.Parts[0], true
}

// leave returns the option that leaves one part of the given numbers.
func leave(numbers ...*big.Int) game.Option { return game.To(numbers) }

// cut formats a list for a sentence, ending a long one with a note of the cut.
func cut[T any](items []T, format func(T) string) []string {
	return phrase.Cut(items, 16, format, "… (# more, cut)")
}

// upTo yields 1..last, and stops early when ctx is finished.
func upTo(ctx context.Context, last *big.Int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for n := big.NewInt(1); !nat.Less(last, n) && ctx.Err() == nil && yield(n); {
			n = nat.Plus(n, 1)
		}
	}
}
