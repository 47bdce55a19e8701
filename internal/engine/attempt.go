package engine

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/conjecture"
	"github.com/grundy/grundy/internal/method/learn"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// An attempt is a search for a pattern by a method that any game may take. It is
// made once, and its result is kept.
type attempt struct {
	method method
	of     game.Of
	width  int // of a state
	to     int64
	steps  game.Steps
}

type result struct {
	pattern game.Pattern
	err     error
	guess   game.Pattern // the conjecture that was handed to the prover, or nil
}

type found struct {
	game.Pattern
	width int
}

func (s *solver) attempt(ctx context.Context, a attempt) (game.Pattern, error) {
	r, known := s.attempts[a]
	if known {
		return r.pattern, r.err
	}
	if a.method == byConjecture {
		r.pattern, r.err = s.findConjecture(ctx, a)
	} else {
		r.pattern, r.err = s.findProof(ctx, a)
	}
	if r.err == nil {
		s.patterns = append(s.patterns, found{r.pattern, a.width})
		slices.SortStableFunc(s.patterns, func(p, q found) int { return int(q.Claim().Basis) - int(p.Claim().Basis) })
	}
	if r.err == nil || ctx.Err() == nil {
		s.attempts[a] = r
	}
	return r.pattern, r.err
}

func (s *solver) findConjecture(ctx context.Context, a attempt) (game.Pattern, error) {
	// A search of its own gets as far, whatever was asked before.
	fresh := search.New(s.game, s.env, s.play)
	s.closers = append(s.closers, fresh)
	defer fresh.Close()
	q := conjecture.Query{Game: s.game, Play: s.play, Solver: fresh, Table: fresh, Of: a.of, Width: s.info.Width(), To: a.to}
	if s.tabler != nil {
		q.Solver, q.Table = s.own, s.tabler
	}
	if q.Width == game.AnyArity && s.info.Opening == 0 && a.width > 0 {
		q.Width = a.width
	}
	guess, err := conjecture.Find(ctx, s.env, q)
	if err != nil {
		return nil, err
	}
	return s.confirm(ctx, guess, q.Width, game.Moment)
}

// ruleText returns a built-in game as a rule file, or "".
func (s *solver) ruleText() string {
	if statable, ok := s.game.(game.Statable); ok {
		return statable.RuleText()
	}
	return ""
}

func (s *solver) findProof(ctx context.Context, a attempt) (p game.Pattern, err error) {
	if s.rules == nil && s.ruleText() != "" {
		// The text is the project's own, so it runs in this process and needs no closing.
		s.rules, err = rule.Load(ctx, rule.Source{Name: s.info.Name, Text: s.ruleText()}, rule.Config{})
		if err != nil && !errors.Is(err, game.ErrBadInput) { // a set can be too long for a rule file
			return nil, err
		}
	}
	if s.rules == s.game && a.width == game.AnyArity {
		s.noProof = "the prover takes a fixed number of heaps; give it with --heaps"
	}
	if s.rules == nil || a.width == game.AnyArity {
		return nil, &game.NoPattern{}
	}
	p, err = learn.Find(ctx, s.env, learn.Query{Rule: s.rules, Play: s.play, Of: a.of, Width: a.width, To: a.to, Steps: a.steps})
	outside, isOutside := errors.AsType[*clause.Outside](err)
	if isOutside && s.rules == s.game {
		s.noProof = "the prover takes linear rules, and " + outside.Error()
	}
	switch none, failed := errors.AsType[*game.NoPattern](err); {
	case failed && (isOutside || a.steps <= Fair):
		err = &game.NoPattern{CheckedTo: none.CheckedTo} // no limit of the user's was met
	case failed && errors.Is(err, game.ErrSteps):
		none.Limit = game.Limited(game.MoreTime, "the prover has had its share of the time")
	case err == nil && a.steps > game.Instant:
		p = game.PatternOf(lateProof{p, p.(game.Counter), s.game}, p.Claim())
	}
	return p, err
}

// A lateProof answers for parts that a search would have, had the proof not been
// known. So it gives the same move first: the first in the order of the rule.
type lateProof struct {
	game.Solver
	game.Counter
	game game.Game
}

func (l lateProof) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	const mostBits = 1 << 20 // in all the options that are tried
	more, left := true, mostBits/(p.Bits()+1)
	err := l.game.Options(ctx, p, func(o game.Option) bool {
		sum := new(big.Int)
		for _, part := range o.Parts {
			v, err := l.Evaluate(ctx, part, game.WantBest)
			if err != nil || v.Value == nil && len(o.Parts) > 1 {
				return false
			}
			sum.Xor(sum, cmp.Or(v.Value, big.NewInt(int64(v.Outcome))))
		}
		if o.Copies != nil && o.Copies.Bit(0) == 0 {
			sum.SetInt64(0)
		}
		if left--; nat.Equal(sum, value) {
			more, left = yield(o), 0
		}
		return left > 0
	})
	if !more || err != nil && !MayGoOn(ctx, err) {
		return err
	}
	return l.Solver.Moves(ctx, p, value, yield)
}
