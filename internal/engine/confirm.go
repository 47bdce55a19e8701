package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/learn"
)

// confirm hands a conjecture about a rule file to the prover, where both are linear. It
// returns the proof, or no pattern if the conjecture is false, or else the conjecture.
func (s *solver) confirm(ctx context.Context, guess game.Pattern, width int, steps game.Steps) (game.Pattern, error) {
	claim := guess.Claim()
	if s.rules != s.game || s.info.Opening != 0 || width < 1 {
		return guess, nil
	}
	value := learn.Linear(claim.Form, width)
	if value == nil {
		return guess, nil
	}
	proved, err := learn.Find(ctx, s.env, learn.Query{Rule: s.rules, Play: s.play, Of: claim.Of, Width: width, Steps: steps, Guess: value})
	if err == nil {
		if stated := proved.Claim(); stated.Form.Kind() == stated.Proof.Kind() {
			stated.Reason += " The automaton states this conjecture: " + claim.Statement
		}
		proved.Claim().CheckedTo = claim.CheckedTo
		return proved, nil
	}
	// A conjecture that stops short of one of the rule's constants may well fail past it.
	if refutation, ok := errors.AsType[*induction.Refutation](err); ok && refutation.At != nil && !isNarrow(claim.Form) {
		if _, uncovered := guess.Evaluate(ctx, refutation.At, game.WantOutcome); uncovered == nil {
			return nil, &game.NoPattern{CheckedTo: claim.CheckedTo, Limit: game.OutOfReach("the pattern of the small positions breaks at %s", refutation.At.Brief())}
		}
	}
	return guess, nil
}

// isNarrow reports whether a form leaves out some small positions. The mex rule may then fail
// only because the formula is wrong at an option of which it says nothing.
func isNarrow(f game.Form) bool {
	shaped, ok := f.(form.Shaped)
	if !ok {
		return false
	}
	s := shaped.Reads()
	return s.Least > 0 || s.Most > 0 || s.Distinct || s.Order != 0 || slices.ContainsFunc(s.Numbers, func(slot form.Slot) bool { return slot.Least > 0 })
}

// confirmAtWidth is confirm for a pattern of any size, in a question about a few numbers.
func (c *climb) confirmAtWidth(guess game.Pattern) (game.Pattern, error) {
	const widest = 4
	if c.shaped || c.width > widest || !c.ofPart() && c.unbounded() {
		return guess, nil
	}
	key := attempt{method: byExtrapolation, of: guess.Claim().Of, width: c.width}
	r := c.attempts[key]
	if r.guess == nil || r.guess.Claim() != guess.Claim() {
		r.guess = guess
		if r.pattern, r.err = c.confirm(c.ctx, guess, c.width, 2*game.Instant); c.ctx.Err() == nil {
			c.attempts[key] = r
		}
	}
	return r.pattern, r.err
}
