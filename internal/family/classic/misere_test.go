package classic

import (
	"math/big"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

func TestMisereTheoremsAgreeWithTheRules(t *testing.T) {
	k := big.NewInt
	for _, c := range []struct {
		game  game.Game
		want  game.Want
		parts []game.Part
	}{
		{Euclid(), game.WantValue, box(2, 0, 22)},
		{Wythoff(), game.WantValue, box(2, 0, 11)},
		{Staircase(), game.WantValue, slices.Concat(box(1, 0, 2), box(4, 0, 3), box(6, 0, 1))},
		{Moore(k(1)), game.WantOutcome, box(3, 0, 3)},
		{Moore(k(2)), game.WantValue, box(3, 0, 3)},
		{Moore(k(2)), game.WantOutcome, slices.Concat(box(4, 0, 2), box(7, 0, 1))},
		{Moore(k(3)), game.WantOutcome, box(5, 1, 2)},
		{Moore(k(100)), game.WantOutcome, box(3, 0, 2)},
		{Ratio(k(1)), game.WantOutcome, box(2, 0, 18)},
		{Ratio(k(2)), game.WantOutcome, box(2, 0, 18)},
		{Ratio(k(3)), game.WantOutcome, box(2, 0, 18)},
	} {
		checkAgainstRules(t, c.game, game.Misere, c.want, c.parts)
		brute, s := gametest.NewBrute(t, c.game, game.Misere), solverOf(t, c.game, game.Misere)
		for _, p := range c.parts {
			claim := must(s.Evaluate(t.Context(), p, game.WantOutcome)).Claim
			if len(must(claim.Explain(t.Context(), p))) == 0 {
				t.Fatalf("%s has no story at %s", c.game.Info().Name, p)
			}
			if f, ok := claim.Form.(form.Function); ok && must(f.Value(t.Context(), p)).Int64() != min(brute.Value(p), 1) {
				t.Fatalf("the formula of %s is wrong at %s", c.game.Info().Name, p)
			}
		}
	}
}
