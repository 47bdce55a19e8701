// Package conjecture finds patterns that fit a game's table and have no proof.
//
// [Find] samples the game on growing tables. On each, one detector for each kind
// of conjecture fits a form to the table's first corner and tests it on the
// rest. The simplest form that fits must then obey the mex rule, on the game's
// own options, at positions far past the table.
package conjecture

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A Query says what to find a pattern in.
type Query struct {
	Game   game.Game
	Play   game.Play
	Solver game.Solver
	Table  game.Tabler // may be nil
	Of     game.Of

	// Width is how many numbers a user gives for one part, or game.AnyArity.
	// Where it is the width of the game's opening, the pattern is one of openings.
	Width int

	To int64 // the largest number to sample; 0 leaves it to the work budget
}

// opens reports whether the numbers of a part are an opening.
func (q Query) opens() bool {
	opening := q.Game.Info().Opening
	return opening != 0 && (opening == q.Width || opening == game.AnyArity)
}

// A candidate is a form that fits the whole sample.
type candidate struct {
	form      form.Function
	statement string
	fitted    int64 // the largest number that the form was fitted to
	size      int   // how many numbers and operators it takes to write down
}

// scanBudget bounds the cells that a detector compares before it gives up.
const scanBudget = 1 << 25

// A detector returns the simplest form of its kind that fits, or nil.
type detector func(ctx context.Context, s *sample) *candidate

// Find returns the simplest pattern that fits, with basis Conjectured, or
// *game.NoPattern.
func Find(ctx context.Context, env *game.Env, q Query) (game.Pattern, error) {
	const widestBox = 8
	if q.Game.Info().Width() == game.AnyArity && q.Width > 2 {
		// Short rows of every width say more than a tiny box of this one.
		rows := q
		rows.Width = game.AnyArity
		if p, err := find(ctx, env, rows); err == nil || q.Width > widestBox {
			return p, err
		}
	}
	if q.Width > widestBox {
		return nil, &game.NoPattern{Limit: game.OutOfReach("a part of %d numbers is too wide to sample", q.Width)}
	}
	return find(ctx, env, q)
}

func find(ctx context.Context, env *game.Env, q Query) (game.Pattern, error) {
	tables := newSampler(env, q)
	defer tables.close()
	var best *pattern
	for (best == nil || !best.settled) && tables.grow(ctx) {
		best = choose(ctx, env, q, tables.sample)
	}
	switch {
	case errors.Is(tables.limit, game.ErrBadInput):
		return nil, cmp.Or(tables.fault, tables.limit)
	case best != nil && ctx.Err() == nil && (!best.doubtful || valuesShowPattern(ctx, env, q)):
		return game.PatternOf(withCounter(best, tables.sample), &best.claim), nil
	case errors.Is(tables.limit, game.ErrSteps):
		tables.limit = nil // the search ran its course
	}
	return nil, &game.NoPattern{CheckedTo: tables.sample.reach, Limit: cmp.Or(context.Cause(ctx), tables.unreached(), tables.limit)}
}

// valuesShowPattern reports whether a query about outcomes has a pattern of values
// behind it.
func valuesShowPattern(ctx context.Context, env *game.Env, q Query) bool {
	if q.Of == game.Values {
		return false
	}
	q.Of = game.Values
	_, err := find(ctx, env, q)
	return err == nil
}

// choose returns the simplest pattern that fits the sample and survives the
// probes, or nil.
func choose(ctx context.Context, env *game.Env, q Query, s *sample) *pattern {
	if s.drawn || s.reach < s.needed {
		return nil
	}
	for _, tier := range detectors(q, s) {
		var found []*candidate
		for _, detect := range tier {
			if c := detect(ctx, s); c != nil {
				found = append(found, c)
			}
		}
		slices.SortStableFunc(found, func(a, b *candidate) int { return a.size - b.size })
		for _, c := range found {
			p := newPattern(env, q, s, c)
			if probes, ok := p.probe(ctx, s); ok {
				p.claim.Reason = evidence(s, c, probes)
				p.settled, p.doubtful = settled(q, s, c, probes), doubtful(q, c, probes)
				return p
			}
		}
		if found != nil {
			break // a later tier could only say the same in more words
		}
	}
	return nil
}

// detectors returns the kinds that apply, in tiers. A form of an earlier tier is
// simpler than any of a later one.
func detectors(q Query, s *sample) [][]detector {
	xor, factors := formulas("xor", xorTerms), formulas("factors", factorTerms)
	switch s.width {
	case 1:
		return [][]detector{{findPeriod}, {findLinear}, {findNumeration}, {findIntervals},
			{findRecurrence, formulas("formula", digitTerms), factors}, {findBounded(q)}}
	case 2:
		return [][]detector{{formulas("formula", pairTerms), findLinear, xor, formulas("slope", slopeTerms)},
			{formulas("numeration", numerationTerms), factors}}
	case game.AnyArity:
		return [][]detector{{xor, formulas("formula", rowTerms)}}
	}
	return [][]detector{{xor, formulas("formula", rowTerms), findLinear}}
}
