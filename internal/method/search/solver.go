// Package search evaluates any game straight from its definition.
//
// It visits only the states that play can reach, depth first on a stack of its
// own, and remembers each in four bytes where they lie close together and in a
// hash table elsewhere. The parts of a split combine by XOR (Sprague and Grundy).
// Where play can go round in a circle, retrograde analysis settles wins, losses
// and draws. Where XOR does not hold, a [Sum] searches whole positions.
package search

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A Solver is a game.Solver and a game.Tabler. Close releases its memory.
type Solver struct {
	game   game.Game
	info   game.Info
	graph  *graph
	lister *lister
	root   []int64 // a buffer for the key of a question
	pieces *pieces // for one that splits under normal play
	sum    *Sum    // for a game that splits under misère play; it shares graph
}

// New returns a solver for g. It does no work yet.
func New(g game.Game, env *game.Env, play game.Play) *Solver {
	s := &Solver{game: g, info: g.Info()}
	if play == game.Misere && s.info.Splits {
		s.sum = NewSum(env, play)
		s.graph = s.sum.graph
		return s
	}
	s.graph = newGraph(env, play)
	s.graph.loopy = s.info.Loopy
	s.lister = newLister(g, &s.graph.meter)
	s.graph.list = s.lister.list
	if s.info.Splits {
		s.pieces = newPieces(s.graph, env)
	}
	return s
}

// Limit bounds all further work, until the next call. Past that the error is
// game.ErrSteps, and what the search has settled is kept for the next question.
func (s *Solver) Limit(steps game.Steps) { s.graph.limit(steps) }

// Close implements io.Closer.
func (s *Solver) Close() error {
	if s.sum != nil {
		return s.sum.Close()
	}
	if s.graph.forget(); s.pieces != nil {
		s.pieces.forget()
	}
	return nil
}

// Evaluate implements game.Solver.
func (s *Solver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	if s.byPieces(ctx, p) {
		if v, err := s.pieces.evaluate(ctx, p, want); !errors.Is(err, errUnsuited) {
			return v, err
		}
	}
	c, err := s.decide(ctx, p, want)
	if err != nil {
		return game.Verdict{}, err
	}
	v, err := c.verdict(want)
	if want == game.WantBest && v.Value == nil && s.sum == nil && slices.Equal(s.root, s.graph.costly) {
		v.Unvalued = s.graph.whyCostly
	}
	return v, err
}

// Estimate returns the steps that it would take to evaluate every part whose numbers
// are at most those of p, if each had as many options. It stops counting past most.
func (s *Solver) Estimate(ctx context.Context, p game.Part, most game.Steps) game.Steps {
	states, m := p.Below(), &meter{work: stateCost, stepsEnd: int64(most), valueEnd: never, listEnd: never, report: func() {}}
	within := func() bool { return states*float64(m.work) <= float64(most) }
	if !game.Sized(s.game, p) || !within() || s.sum != nil || newLister(s.game, m).list(ctx, AppendKey(nil, p), func(r *Run) bool {
		m.work += runCost(r) + r.Count
		return within()
	}) != nil || !within() {
		return game.Unlimited
	}
	return game.Steps(states) * game.Steps(m.work)
}

func (s *Solver) decide(ctx context.Context, p game.Part, want game.Want) (cell, error) {
	if s.sum != nil {
		return s.sum.decide(ctx, []game.Component{{Game: s.game, Part: p}}, want)
	}
	s.root = AppendKey(s.root[:0], p)
	if c := s.graph.memo.get(s.root); c.settles(want != game.WantOutcome) {
		return c, nil
	}
	if err := s.graph.probe(ctx, s.lister, p); err != nil {
		return 0, err
	}
	return s.graph.decide(ctx, s.root, want)
}

// Moves implements game.Solver.
func (s *Solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if s.sum != nil {
		position := []game.Component{{Game: s.game, Part: p}}
		return s.sum.moves(ctx, position, value, func(m move) bool { return yield(m.to) })
	}
	if s.byPieces(ctx, p) {
		if err := s.pieces.moves(ctx, s.game, p, value, yield); !errors.Is(err, errUnsuited) {
			return err
		}
	}
	if err := s.graph.probe(ctx, s.lister, p); err != nil {
		return err
	}
	var keys optionKeys
	return pick(ctx, s.graph, AppendKey(nil, p), value, yield, func(visit func(game.Option, *Run) bool) error {
		return s.game.Options(ctx, p, func(o game.Option) bool { return visit(o, keys.of(o)) })
	})
}
