package classic

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// Staircase returns Staircase Nim. All the stairs are one part, the bottom first.
func Staircase() game.Game { return staircase{} }

type staircase struct{ everyPart }

func (staircase) Info() game.Info {
	return game.Info{
		Name:  "staircase",
		Rules: "Move any positive number of stones one stair down; on the first stair, which is the bottom, they stay.",
		Arity: game.AnyArity,
	}
}

// descend returns the stairs after some stones go down from stair i.
func descend(p game.Part, i int, stones *big.Int) game.Option {
	p = with(p, i, nat.Sub(p[i], stones))
	p[i-1] = nat.Add(p[i-1], stones)
	return game.To(p)
}

func (staircase) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for i := 1; i < len(p); i++ {
		for stones := range upTo(ctx, p[i]) {
			if !yield(descend(p, i, stones)) {
				return nil
			}
		}
	}
	return context.Cause(ctx)
}

func (staircase) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, _ := single(to, len(from))
	for i := 1; i < len(left); i++ {
		if nat.Less(left[i], from[i]) {
			return descend(from, i, nat.Sub(from[i], left[i])).Parts[0].Compare(left) == 0, nil
		}
	}
	return false, nil
}

func (staircase) RuleText() string {
	return `def moves(*stairs):
    return [stairs[:i - 1] + (stairs[i - 1] + t, stairs[i] - t) + stairs[i + 1:]
            for i in range(1, len(stairs)) for t in range(1, stairs[i] + 1)]
`
}

func (staircase) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return misereStaircase()
	}
	return staircaseSolver{}
}

type staircaseSolver struct{}

func (staircaseSolver) claim(of game.Of) *game.Claim {
	statement := [...]string{
		game.Values:   "The value is the XOR of the second, fourth, sixth, … stairs, counting the bottom as the first.",
		game.Outcomes: "A position loses exactly when the XOR of the second, fourth, sixth, … stairs is 0, counting the bottom as the first.",
	}
	return theorem(of, form.Plain(game.AnyArity, expr.XorOf.Over(expr.Alternate.With(1, expr.Heaps.Of()))), explainStairs, statement[of],
		"Bouton's theorem on those stairs: every move changes exactly one of them, and each can be lowered at will, as a Nim heap can.")
}

// alternate returns the stairs that are an odd number of steps above the bottom.
func alternate(p game.Part) (heaps game.Part) {
	for i := 1; i < len(p); i += 2 {
		heaps = append(heaps, p[i])
	}
	return heaps
}

func (s staircaseSolver) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	value, _ := nimSum(alternate(p))
	return provedValue(value, s.claim(game.Values)), nil
}

func (staircaseSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	return descents(ctx, p, value, func(from int, stones *big.Int) bool { return yield(descend(p, from, stones)) })
}

// CountMoves implements game.MoveCounter.
func (staircaseSolver) CountMoves(ctx context.Context, p game.Part, value *big.Int) (count int, err error) {
	err = descents(ctx, p, value, func(int, *big.Int) bool {
		count++
		return true
	})
	return count, err
}

// descents yields the moves to a value, each as a stair and the stones that leave it.
func descents(ctx context.Context, p game.Part, value *big.Int, yield func(from int, stones *big.Int) bool) error {
	change, _ := nimSum(append(alternate(p), value))
	for i := 1; i < len(p) && change.Sign() != 0 && ctx.Err() == nil; i += 2 {
		// The stair either gives up its surplus, or is filled from the one above.
		from, stones := i, nat.Sub(p[i], nat.Xor(p[i], change))
		if stones.Sign() < 0 {
			from, stones = i+1, stones.Neg(stones)
		}
		if from < len(p) && !nat.Less(p[from], stones) && !yield(from, stones) {
			break
		}
	}
	return context.Cause(ctx)
}

func (s staircaseSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, s.claim(of)), nil
}

func explainStairs(p game.Part) []string {
	heaps := alternate(p)
	if len(heaps) == 0 {
		return []string{"There is only the bottom stair, so no stone can move."}
	}
	value, _ := nimSum(heaps)
	arithmetic := strings.Join(cut(heaps, game.Brief), " XOR ")
	if len(heaps) > 1 {
		arithmetic += " = " + game.Brief(value)
	}
	return []string{
		"Only the second, fourth, sixth, … stairs matter: stones that one player brings onto such a stair, the other can pass straight down again.",
		fmt.Sprintf("Moving stones off those stairs is like taking them from Nim heaps, so the value is %s.", arithmetic),
	}
}
