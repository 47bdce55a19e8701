package engine

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/learn"
)

// confirm hands a conjecture about a rule file to the prover, where both are linear. It
// returns the proof, or no pattern if the conjecture is false, or else the conjecture.
func (s *solver) confirm(ctx context.Context, guess game.Pattern, width int) (game.Pattern, error) {
	claim := guess.Claim()
	if s.rules != s.game || s.info.Opening != 0 || width < 1 {
		return guess, nil
	}
	value := learn.Linear(claim.Form, width)
	if value == nil {
		return guess, nil
	}
	proved, err := learn.Find(ctx, s.env, learn.Query{Rule: s.rules, Play: s.play, Of: claim.Of, Width: width, Steps: game.Moment, Guess: value})
	if err == nil {
		if stated := proved.Claim(); stated.Form.Kind() == stated.Proof.Kind() {
			stated.Reason += " The automaton states this conjecture: " + claim.Statement
		}
		proved.Claim().CheckedTo = claim.CheckedTo
		return proved, nil
	}
	// A conjecture that stops short of one of the rule's constants may well fail past it.
	if refutation, ok := errors.AsType[*induction.Refutation](err); ok && refutation.At != nil {
		if _, uncovered := guess.Evaluate(ctx, refutation.At, game.WantOutcome); uncovered == nil {
			return nil, &game.NoPattern{CheckedTo: claim.CheckedTo, Limit: game.OutOfReach("the pattern of the small positions breaks at %s", refutation.At.Brief())}
		}
	}
	return guess, nil
}
