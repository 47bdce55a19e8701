// Package tame derives misère play from normal play, in games where the two differ only
// in a few positions, which exchange the values 0 and 1. Conway calls those fickle, and
// the others firm.
//
// The condition, which is Gurvich's for a "miserable" game, is that:
//
//  1. A position with no move is fickle, with value 0.
//  2. Any other fickle position has value 0 or 1, has a move to a fickle one of the
//     other value, and has none to a firm one of value 0 or 1.
//  3. A firm position has moves to fickle positions of both values, or to none.
//
// By induction, a firm position then has the same set of values among its options under
// both conventions, and so the same value, while a fickle one has its two values exchanged.
//
// Sums of such games follow Bouton's rule: with a firm part a sum loses when its values
// XOR to 0, and with none when they XOR to 1. While two parts are firm, this is normal
// play. A lone firm part that can move to both fickle values is above 1, and wins by
// choosing between them. One that can move to neither stays firm. Among fickle parts,
// rule 2 always lets the XOR change between 0 and 1, and no move that makes a part firm
// leaves it 0.
package tame

import (
	"context"
	"io"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Theorem says that a game meets the condition. The proof stands where it is made.
type Theorem struct {
	Claim  *game.Claim // of the misère outcomes
	Fickle func(p game.Part) bool

	// FickleMoves yields the fickle options of p that have a normal value of 0 or 1.
	FickleMoves func(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error

	// Lean reports that no firm option of p has value 0 or 1. It may be nil.
	Lean func(p game.Part) bool
}

// A Solver is the misère solver that a theorem makes of a normal one.
type Solver struct {
	Theorem
	Normal game.Solver
}

// IsFickle lets the engine add parts by Bouton's rule.
func (s Solver) IsFickle(p game.Part) bool { return s.Fickle(p) }

// Evaluate implements game.Solver.
func (s Solver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	if s.Fickle(p) {
		v, err := s.Normal.Evaluate(ctx, p, game.WantOutcome)
		v = game.Valued(big.NewInt(int64(game.LoseIf(v.Outcome == game.Win))), game.Proved)
		v.Claim = s.Claim
		return v, err
	}
	v, err := s.Normal.Evaluate(ctx, p, want)
	if v.Claim != nil {
		v.Claim = s.Claim
	}
	return v, err
}

// Moves implements game.Solver. The firm options come first.
func (s Solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if value.BitLen() > 1 {
		return s.Normal.Moves(ctx, p, value, yield)
	}
	if s.Lean == nil || !s.Lean(p) {
		more := true
		err := s.Normal.Moves(ctx, p, value, func(o game.Option) bool {
			more = !slices.ContainsFunc(o.Parts, func(left game.Part) bool { return !s.Fickle(left) }) || yield(o)
			return more
		})
		if err != nil || !more {
			return err
		}
	}
	return s.FickleMoves(ctx, p, nat.Xor(value, big.NewInt(1)), yield)
}

// Close implements io.Closer.
func (s Solver) Close() error {
	if closer, ok := s.Normal.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// Among returns the FickleMoves that tries a few options, which are given for each normal value.
func Among(g game.Referee, options func(p game.Part) [2][]game.Option) func(context.Context, game.Part, *big.Int, func(game.Option) bool) error {
	return func(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
		for _, o := range options(p)[value.Bit(0)] {
			if legal, err := g.Allows(ctx, p, o); err != nil || legal && !yield(o) {
				return err
			}
		}
		return nil
	}
}
