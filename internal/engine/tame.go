package engine

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A tameSolver is the misère solver of a game that meets the condition of package tame.
// A game that is Info.Tame meets it too, and its fickle parts are those of value 0 and 1.
type tameSolver interface{ IsFickle(p game.Part) bool }

func (s *solver) isTame() bool {
	_, ok := s.own.(tameSolver)
	return ok || s.twin.Info().Tame
}

// solveTame applies Bouton's rule for misère Nim to the parts' normal values.
func (s *sum) solveTame(ctx context.Context) error {
	type part struct {
		value  *big.Int
		firm   int     // 1 if it is
		misere *solver // nil if the values alone tell which options are fickle
	}
	parts, xor, firm := make([]part, len(s.Position)), new(big.Int), 0
	s.Basis, s.AsNim = game.Proved, &AsNim{Claim: classic.MisereNim()}
	for i, c := range s.Position {
		misere := s.solvers[i]
		s.solvers[i] = s.engine.solverUnder(c.Game, game.Normal)
		v, err := s.solvers[i].evaluate(ctx, c, game.WantValue, s.terms)
		if err != nil {
			return err
		}
		p := part{value: v.Value, firm: min(v.Value.BitLen()/2, 1)}
		heaps := game.Part{v.Value}
		if tame, ok := misere.own.(tameSolver); ok {
			if p.misere = misere; p.firm == 0 && !tame.IsFickle(c.Part) {
				p.firm, heaps = 1, game.PartOf(2, 2^v.Value.Int64())
			}
		}
		parts[i], firm, s.Basis = p, firm+p.firm, min(s.Basis, v.Basis)
		xor.Xor(xor, v.Value)
		s.AsNim.Heaps = append(s.AsNim.Heaps, heaps...)
	}
	total, _ := algebra.Rests(algebra.Tame{}, s.AsNim.Heaps)
	s.Outcome = game.LoseIf(algebra.Tame{}.Loses(total))
	for i := 0; i < len(parts) && s.wantsMoves(); i++ {
		// Beside fickle parts alone, an option loses if their XOR is its misère value.
		target := nat.Xor(xor, parts[i].value)
		if alone := firm == parts[i].firm; alone && parts[i].misere != nil {
			s.solvers[i] = parts[i].misere
		} else if alone {
			target.SetBit(target, 0, 1^target.Bit(0))
		}
		if err := s.note(s.movesTo(ctx, i, target, s.terms)); err != nil {
			return err
		}
	}
	return nil
}
