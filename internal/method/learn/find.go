// Package learn guesses the pattern of a game with linear rules from its small
// positions, and has package proof check the guess for all sizes.
//
// Nothing here needs to be trusted: a wrong guess is refuted, and the next comes
// from a larger table. All budgets count steps, so the result never depends on
// the machine.
package learn

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/check/wording"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A Source is a rule file.
type Source interface {
	// Rule translates the file for parts of the given width, or returns *formula.Outside.
	Rule(width int) (*clause.Rule, error)

	// CheckTranslation compares a translation's moves with the interpreter's.
	CheckTranslation(ctx context.Context, rule *clause.Rule) error
}

// Effort is how many steps a search may take.
type Effort int64

// The levels of effort. A step takes about ten nanoseconds.
const (
	Full     Effort = 0       // until the deadline or the memory limit
	Quick    Effort = 1 << 22 // for a try that no one has asked for
	Thorough Effort = 1 << 27
)

// A Query says what to prove a pattern of.
type Query struct {
	Rule   Source
	Play   game.Play
	Of     game.Of
	Width  int // how many numbers a user gives for one part; it matters only to moves(*heaps)
	Effort Effort
	To     int64 // the largest number to tabulate; 0 leaves it to the limits
}

// Find returns a proved pattern, which is a game.Counter and a proof.Holder. Asked
// for the outcomes of a game that splits, it proves the values too.
//
// Without a proof it returns *game.NoPattern, whose Limit says why. That wraps
// *formula.Outside for a rule that is not linear.
func Find(ctx context.Context, env *game.Env, q Query) (game.Pattern, error) {
	steps := int64(q.Effort)
	if q.Effort == Full {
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
		err = errors.New("a short search for a proof found none")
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
	if err := s.prepare(rules, of); err != nil {
		return nil, err
	}
	found, err := s.run()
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
	return &pattern{memory: s.env.Memory, model: s.models[found.Set.System], proof: found, claim: stated}, nil
}
