package classic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// misereRatio sets the last stone aside. A player who may take at all may take one, so
// play goes on until the heap is gone, and nobody takes that stone by choice. It falls
// to whoever has no move in the rest of the heap: the loser of normal play.
type misereRatio struct {
	normal *ratioSolver
	claim  *game.Claim
}

func (s *ratioSolver) misere() game.Solver {
	claim := theorem(game.Outcomes, form.Derived{}, nil,
		"A heap from which something may be taken plays as a heap of one less does in normal play.",
		"Nobody takes the last stone by choice, so it falls to the player who has no move in the rest of the heap.")
	claim.Story = func(ctx context.Context, p game.Part) ([]string, error) {
		if p[0].Sign() == 0 || p[1].Sign() == 0 {
			return []string{"Nothing may be taken, so the player to move has won."}, nil
		}
		rest := lastStoneAside(p)
		story, err := s.claim.Explain(ctx, rest)
		return append([]string{fmt.Sprintf("In normal play, on a heap of %s:", game.Brief(rest[0]))}, story...), err
	}
	return misereRatio{s, claim}
}

func lastStoneAside(p game.Part) game.Part { return game.Part{nat.Plus(p[0], -1), p[1]} }

var errNoMisereValue = game.OutOfReach("no theorem gives the misère values of this game, only the winner")

func (s misereRatio) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	v := game.Verdict{Outcome: game.Win, Basis: game.Proved, Claim: s.claim}
	if want == game.WantValue {
		return v, errNoMisereValue
	} else if p[0].Sign() == 0 || p[1].Sign() == 0 {
		return v, nil
	}
	rest, err := s.normal.Evaluate(ctx, lastStoneAside(p), game.WantOutcome)
	v.Outcome = rest.Outcome
	return v, err
}

func (s misereRatio) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if value.Sign() != 0 {
		return errNoMisereValue
	} else if p[0].Sign() == 0 {
		return nil
	}
	return s.normal.Moves(ctx, lastStoneAside(p), value, func(o game.Option) bool {
		return yield(leave(nat.Plus(o.Parts[0][0], 1), o.Parts[0][1]))
	})
}

func (s misereRatio) Close() error { return s.normal.Close() }
