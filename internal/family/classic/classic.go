// Package classic holds the games that a theorem solves, one to a file.
//
// Each file states the rules from the definition, then the theorem as a solver,
// then the theorem as a [game.Form] that can explain itself.
package classic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// everyPart is embedded by the games in which any numbers are a position.
type everyPart struct{}

func (everyPart) Check(context.Context, game.Part) error { return nil }

// theorem returns a claim that rests on a theorem alone.
func theorem(of game.Of, form game.Form, statement, reason string) *game.Claim {
	return &game.Claim{Of: of, Basis: game.Proved, Statement: statement, Reason: reason, Form: form}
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
		verdict.Value, _ = compute() // the winner stands without it
	}
	return verdict, nil
}

// patternOf presents a solver as the pattern that makes the given claim.
func patternOf(s game.Solver, claim *game.Claim) game.Pattern {
	p := pattern{s, claim}
	if counter, ok := s.(game.Counter); ok {
		return countingPattern{p, counter}
	}
	return p
}

type pattern struct {
	solver game.Solver
	claim  *game.Claim
}

type countingPattern struct {
	pattern
	game.Counter
}

func (p pattern) Claim() *game.Claim { return p.claim }

func (p pattern) Evaluate(ctx context.Context, part game.Part, want game.Want) (game.Verdict, error) {
	if p.claim.Of == game.Values {
		return p.solver.Evaluate(ctx, part, want)
	}
	if want == game.WantValue {
		return game.Verdict{}, errOutcomesOnly()
	}
	verdict, err := p.solver.Evaluate(ctx, part, game.WantOutcome)
	verdict.Value, verdict.Claim = nil, p.claim
	return verdict, err
}

func (p pattern) Moves(ctx context.Context, part game.Part, value *big.Int, yield func(game.Option) bool) error {
	if p.claim.Of == game.Outcomes && value.Sign() != 0 {
		return errOutcomesOnly()
	}
	return p.solver.Moves(ctx, part, value, yield)
}

func errOutcomesOnly() error {
	return game.OutOfReach("the theorem tells who wins, and gives no values")
}

// tabulate streams a span of a table whose cells are found one by one, in order.
func tabulate(ctx context.Context, of game.Of, span game.Span, cell func(n int64) game.Cell, yield func([]game.Cell) error) error {
	const blockSize = 1 << 14
	if span.From > span.To {
		return nil
	}
	block := make([]game.Cell, min(span.To-span.From, blockSize-1)+1)
	for from := span.From; ctx.Err() == nil; from += blockSize {
		block = block[:min(span.To-from, blockSize-1)+1]
		for i := range block {
			block[i] = cell(from + int64(i))
			if of == game.Outcomes && block[i] != game.Illegal {
				block[i] = min(block[i], 1)
			}
		}
		if err := yield(block); err != nil || span.To-from < blockSize {
			return err
		}
	}
	return context.Cause(ctx)
}

// checkCell refuses a table of values whose largest does not fit a cell.
func checkCell(of game.Of, largest uint64) error {
	if of == game.Values && largest > uint64(game.MaxValue) {
		return game.OutOfReach("a table holds values up to %d; lower --to, or use solve, which has no such limit", game.MaxValue)
	}
	return nil
}

// reservation is the share of a budget that one growing table holds.
type reservation struct {
	budget *game.Budget
	bytes  int64
}

// resize makes the share hold the given number of bytes, or leaves it as it is.
func (r *reservation) resize(bytes float64, what string) error {
	const tooMany = 1 << 62
	if bytes >= tooMany {
		return game.OutOfReach("%s needs more memory than any machine has", what)
	}
	if more := int64(bytes) - r.bytes; more <= 0 {
		r.budget.Release(-more)
	} else if err := r.budget.Reserve(more, 1, what); err != nil {
		return err
	}
	r.bytes = int64(bytes)
	return nil
}

func (r *reservation) release() {
	r.budget.Release(r.bytes)
	r.bytes = 0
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
	const longest = 16
	var texts []string
	for _, item := range items[:min(len(items), longest)] {
		texts = append(texts, format(item))
	}
	if len(items) > longest {
		texts = append(texts, fmt.Sprintf("… (%d more, cut)", len(items)-longest))
	}
	return texts
}
