package engine

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// This file solves the sums to which XOR does not apply.

// solveMisere has a theorem for tame games. Other parts are searched together,
// unless all but one of them are finished.
func (s *sum) solveMisere(ctx context.Context) error {
	if !slices.ContainsFunc(s.ladders, func(l *ladder) bool { return !l.tame }) {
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
//
// His proof needs a move from each value to every smaller one, which the mex
// gives, and to none that is equal. Moves that raise a value disturb it in one
// case alone: the player to move wins when all the values are 0, and so must then
// have no move, or one to value 1. That is what game.Info.Tame promises.
func (s *sum) solveTame(ctx context.Context) error {
	values, total, large := make([]*big.Int, len(s.Position)), new(big.Int), 0
	s.Basis = game.Proved
	for i, c := range s.Position {
		s.ladders[i] = s.engine.ladderUnder(c.Game, game.Normal)
		v, err := s.ladders[i].Evaluate(ctx, c.Part, game.WantValue)
		if err != nil {
			return err
		}
		values[i], s.Basis = v.Value, min(s.Basis, v.Basis)
		if total.Xor(total, v.Value); v.Value.BitLen() > 1 {
			large++
		}
	}
	v := classic.MisereNim(values)
	s.Outcome, s.AsNim = v.Outcome, &AsNim{values, v.Claim}
	for i := 0; i < len(values) && s.wantsMoves(); i++ {
		// Make the XOR 0 if a value above 1 stays, and otherwise make it 1.
		target := new(big.Int).Xor(total, values[i])
		if large == 0 || large == 1 && values[i].BitLen() > 1 {
			target.SetBit(target, 0, 1-target.Bit(0))
		}
		if err := s.note(s.movesTo(ctx, i, target)); err != nil {
			return err
		}
	}
	return nil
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
	return e.sums[play]
}
