package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// A PatternQuery asks for the pattern of a game.
type PatternQuery struct {
	Game  game.Game
	Of    game.Of
	To    int64 // the largest heap to search; 0 leaves that to the limits
	Width int   // the numbers in a part, for a game that takes any number; may be 0

	// Like has questions whose positions the pattern is to cover, with all that have their shape.
	// It may be nil. If the params of the first are [Numeric], all have those params, and the pattern covers any setting.
	Like []*rule.Question

	// Either lets the other kind do: values where outcomes are asked for, and outcomes
	// where the values show no pattern.
	Either bool
	Proved bool       // look for no conjecture
	Effort game.Steps // the most for one try; 0 leaves that to the limits
}

// Pattern returns a proved pattern if it can, and otherwise a conjectured one or
// *game.NoPattern. The engine's option on conjectures does not bear on it.
func (e *Engine) Pattern(ctx context.Context, q PatternQuery) (found game.Pattern, err error) {
	err = e.Climb(ctx, Job{PatternQuery: q, ByPattern: func(_ context.Context, p game.Pattern) error {
		found = p
		return nil
	}})
	return found, err
}

// A Job is work on a whole range of positions. An error of its functions that is
// out of reach hands the job on to the next method.
type Job struct {
	PatternQuery
	ByPattern func(context.Context, game.Pattern) error
	ByTable   func(context.Context, game.Of) error // may be nil
	Size      Size                                 // of that table
}

// Climb does a job by the first method that serves.
func (e *Engine) Climb(ctx context.Context, j Job) error {
	if j.Like != nil && Numeric(j.Like[0].Params) {
		return e.climbFamily(ctx, j)
	}
	s, err := e.solver(j.Game)
	if err != nil {
		return err
	} else if err = game.NeedsNumbers(j.Game); err != nil && j.Like == nil {
		return err
	}
	n := need{size: j.Size, kinds: []game.Of{j.Of}, width: s.info.Arity, shaped: s.info.Shaped, to: j.To, effort: cmp.Or(j.Effort, game.Unlimited),
		conjecture: !j.Proved, orOutcomes: j.Either && j.Of == game.Values, byPattern: j.ByPattern, byTable: j.ByTable}
	if s.info.Arity == game.AnyArity {
		n.width = cmp.Or(j.Width, game.AnyArity)
	}
	if j.Like != nil {
		s.liken(ctx, &n, j.Like)
	}
	if j.Either && j.Of == game.Outcomes {
		n.kinds = eitherKind
	}
	if err = s.climb(ctx, n); !n.orOutcomes || !MayGoOn(ctx, err) {
		return err
	}
	n.kinds, n.orOutcomes, n.fallback = eitherKind[:1], false, true
	later := s.climb(ctx, n)
	values, _ := errors.AsType[*game.NoPattern](err)
	if outcomes, ok := errors.AsType[*game.NoPattern](later); ok && values != nil {
		return &game.NoPattern{CheckedTo: max(values.CheckedTo, outcomes.CheckedTo), Limit: cmp.Or(values.Limit, outcomes.Limit)}
	} else if ok {
		return err // a pattern that did not serve says more than none
	}
	return later
}

// WhyNoProof says what has put a rule file beyond the prover, or returns "".
func (e *Engine) WhyNoProof(g game.Game) string { return e.solverUnder(g, e.Play(g)).noProof }
