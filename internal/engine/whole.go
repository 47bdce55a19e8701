package engine

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/method/search"
)

// This file solves the sums to which XOR does not apply.

// solveMisere has a theorem for tame games. Other parts are searched together,
// unless all but one of them are finished.
func (s *sum) solveMisere(ctx context.Context) error {
	if !slices.ContainsFunc(s.solvers, func(l *solver) bool { return !l.twin.Info().Tame }) {
		return s.solveTame(ctx)
	}
	var live []int
	for i := 0; i < len(s.Position) && len(live) < 2; i++ {
		_, hasMove, err := FirstOptions(ctx, s.Position[i], 0)
		if err != nil {
			return err
		}
		if hasMove {
			live = append(live, i)
		}
	}
	if len(live) == 1 {
		return s.solveAlone(ctx, live[0])
	}
	return s.solveBySearch(ctx)
}

// solveTame applies Bouton's rule for misère Nim to the parts' normal values.
func (s *sum) solveTame(ctx context.Context) error {
	values := make([]*big.Int, len(s.Position))
	s.Basis = game.Proved
	for i, c := range s.Position {
		s.solvers[i] = s.engine.solverUnder(c.Game, game.Normal)
		v, err := s.solvers[i].evaluate(ctx, c.Part, game.WantValue, s.terms)
		if err != nil {
			return err
		}
		values[i], s.Basis = v.Value, min(s.Basis, v.Basis)
	}
	s.AsNim = &AsNim{values, classic.MisereNim()}
	return s.add(ctx, algebra.Tame{}, values)
}

func (s *sum) solveBySearch(ctx context.Context) error {
	whole, want := s.engine.searchOfSums(s.Play), s.question.Want
	if want == game.WantBest {
		want = game.WantOutcome
	}
	v, err := whole.Evaluate(ctx, s.Position, want)
	if err != nil {
		return err
	}
	if s.Outcome, s.Basis = v.Outcome, v.Basis; want == game.WantValue {
		s.Value = v.Value
	}
	if s.wantsMoves() {
		return s.note(s.collect(func(add func(int, game.Option) bool) error { return whole.Moves(ctx, s.Position, add) }))
	}
	return nil
}

func (e *Engine) searchOfSums(play game.Play) *search.Sum {
	if e.sums[play] == nil {
		e.sums[play] = search.NewSum(e.env, play)
	}
	e.sums[play].Limit(e.effort)
	return e.sums[play]
}
