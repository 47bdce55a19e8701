// Package learn guesses the pattern of a game with linear rules from its small
// positions, and has package induction check the guess for all sizes.
//
// Nothing here needs to be trusted: a wrong guess is refuted, and the next comes
// from a larger table. All budgets count steps, so the result never depends on
// the machine.
package learn

import (
	"context"
	"errors"
	"fmt"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/wording"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A Source is a rule file.
type Source interface {
	// Rule translates the file for parts of the given width, or returns *clause.Outside.
	Rule(width int) (*clause.Rule, error)

	// CheckTranslation compares a translation's moves with the interpreter's.
	CheckTranslation(ctx context.Context, rule *clause.Rule) error
}

// stepsPerTransition is what one step of an automaton.Engine costs.
const stepsPerTransition = 10

// A Query says what to prove a pattern of.
type Query struct {
	Rule  Source
	Play  game.Play
	Of    game.Of
	Width int        // how many numbers a user gives for one part; it matters only to moves(*heaps)
	Steps game.Steps // 0 leaves the work to the limits
	To    int64      // the largest number to tabulate; 0 leaves it to the limits

	// Guess, unless it is nil, is the only pattern to check: an expression from [Linear]. If
	// that is false, the error is an *induction.Refutation.
	Guess *expr.Expr
}

// Find returns a proved pattern, which is a game.Counter. Asked
// for the outcomes of a game that splits, it proves the values too.
//
// Without a proof it returns *game.NoPattern, whose Limit says why. That wraps
// *clause.Outside for a rule that is not linear.
func Find(ctx context.Context, env *game.Env, q Query) (game.Pattern, error) {
	steps := int64(q.Steps / stepsPerTransition)
	if steps == 0 {
		steps = automaton.Unlimited
	}
	s := &prover{engine: automaton.NewEngine(ctx, env.Memory, steps), env: env, limit: steps, to: q.To}
	defer s.engine.Close()
	found, err := s.find(ctx, q)
	var outside *clause.Outside
	switch {
	case err == nil:
		return found, nil
	case errors.Is(err, automaton.ErrSteps):
		err = fmt.Errorf("a short search for a proof found none: %w", game.ErrSteps)
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case !errors.As(err, &outside) && !errors.Is(err, game.ErrOutOfReach):
		return nil, err
	}
	return nil, &game.NoPattern{CheckedTo: s.checkedTo(), Limit: err}
}

func (s *prover) find(ctx context.Context, q Query) (game.Pattern, error) {
	rule, err := q.Rule.Rule(q.Width)
	if err != nil {
		return nil, err
	}
	rules, err := induction.Translate(rule, q.Play)
	if err != nil {
		return nil, err
	}
	of := q.Of
	if rules.Splits {
		of = game.Values
	}
	if err := s.prepare(rules); err != nil {
		return nil, err
	}
	var found *induction.Proof
	if q.Guess != nil {
		found, err = s.decide(q.Guess, q.Of)
	} else if err = s.chooseTable(of); err == nil {
		found, err = s.run()
	}
	if err != nil {
		return nil, err
	}
	if err := q.Rule.CheckTranslation(ctx, rule); err != nil {
		return nil, err
	}
	stated, err := wording.Of(ctx, s.env.Memory, found, q.Of)
	if err != nil {
		return nil, err
	}
	stated.CheckedTo = s.checkedTo()
	return game.PatternOf(&pattern{memory: s.env.Memory, model: s.models[found.Set.System], proof: found, claim: stated}, stated), nil
}

// decide proves a guess, or refutes it.
func (s *prover) decide(guess *expr.Expr, of game.Of) (*induction.Proof, error) {
	set, err := s.native.Graph(s.engine, guess, of)
	if err != nil {
		return nil, err
	}
	return s.native.Check(s.engine, set, s.ranks)
}
