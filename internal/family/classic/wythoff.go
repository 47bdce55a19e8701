package classic

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Wythoff returns the game in which a move takes from one of two heaps, or the
// same amount from both.
func Wythoff() game.Game { return wythoff{} }

type wythoff struct{ everyPart }

func (wythoff) Info() game.Info {
	return game.Info{Name: "wythoff", Rules: "Take any positive amount from one of two heaps, or the same amount from both.", Arity: 2}
}

func (wythoff) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for take := range upTo(ctx, nat.Max(p[0], p[1])) {
		a, b := nat.Sub(p[0], take), nat.Sub(p[1], take)
		for _, left := range []game.Part{{a, p[1]}, {p[0], b}, {a, b}} {
			if left[0].Sign() >= 0 && left[1].Sign() >= 0 && !yield(game.To(left)) {
				return nil
			}
		}
	}
	return context.Cause(ctx)
}

func (wythoff) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, ok := single(to, 2)
	if !ok {
		return false, nil
	}
	a, b := nat.Sub(from[0], left[0]), nat.Sub(from[1], left[1])
	return nat.Max(a, b).Sign() > 0 && (nat.Min(a, b).Sign() == 0 || nat.Equal(a, b)), nil
}

func (wythoff) RuleText() string {
	return `def moves(a, b):
    return ([(x, b) for x in range(a)] + [(a, y) for y in range(b)] +
            [(a - t, b - t) for t in range(1, min(a, b) + 1)])
`
}

func (g wythoff) Solver(env *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return misereWythoff(g.Solver(env, game.Normal))
	}
	return &wythoffSolver{
		claim: theorem(game.Outcomes, form.GoldenPairs{}, explainWythoff,
			"A pair a ≤ b loses exactly when a = ⌊(b - a)·φ⌋, where φ is the golden ratio.",
			"Wythoff's theorem (1907): those pairs hold every number once and every difference once, so no move joins two of them, and every other pair can move to one."),
		values: wythoffValues{env: env, memory: env.Memory.Account()},
	}
}

// golden returns ⌊k·φ⌋ = ⌊(k + √(5k²))/2⌋ exactly.
func golden(k *big.Int) *big.Int {
	n := nat.Add(k, nat.Sqrt(nat.Mul(big.NewInt(5), nat.Mul(k, k))))
	return n.Rsh(n, 1)
}

// overGolden returns ⌊n/φ⌋, since 1/φ = φ - 1.
func overGolden(n *big.Int) *big.Int { return nat.Sub(golden(n), n) }

// partner returns the one number that makes a losing pair with n.
func partner(n *big.Int) *big.Int {
	below := overGolden(n)
	if k := nat.Plus(below, 1); nat.Equal(golden(k), n) {
		return nat.Add(n, k)
	}
	return below
}

type wythoffSolver struct {
	claim  *game.Claim
	values wythoffValues
}

func (s *wythoffSolver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	a, b := nat.Min(p[0], p[1]), nat.Max(p[0], p[1])
	if a.Sign() == 0 {
		return provedValue(b, s.claim), nil // one heap is Nim
	}
	return provedOutcome(nat.Equal(a, golden(nat.Sub(b, a))), s.claim, want, s.values.cheap(a, b), func() (*big.Int, error) {
		if err := s.values.cover(ctx, a, b); err != nil {
			return nil, err
		}
		return big.NewInt(s.values.at(a.Int64(), b.Int64())), nil
	})
}

func (s *wythoffSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	a, b := nat.Min(p[0], p[1]), nat.Max(p[0], p[1])
	var targets []game.Part
	switch {
	case p[0].Sign() == 0:
		targets = []game.Part{{a, value}}
	case p[1].Sign() == 0:
		targets = []game.Part{{value, a}}
	case value.Sign() == 0:
		// The first that is legal is the move of the proof, which explainWythoff gives.
		both := nat.Sub(a, golden(nat.Sub(b, a)))
		targets = []game.Part{{nat.Sub(p[0], both), nat.Sub(p[1], both)}, {p[0], partner(p[0])}, {partner(p[1]), p[1]}}
		if nat.Less(p[1], p[0]) {
			slices.Reverse(targets[1:])
		}
	default:
		err := s.values.cover(ctx, a, b)
		if err == nil {
			targets, err = s.values.find(ctx, p[0].Int64(), p[1].Int64(), value)
		}
		if err != nil {
			return err
		}
	}
	for _, left := range targets {
		if legal, _ := (wythoff{}).Allows(ctx, p, game.To(left)); legal && !yield(game.To(left)) {
			break
		}
	}
	return nil
}

func (s *wythoffSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	if of == game.Values {
		return nil, &game.NoPattern{}
	}
	return game.PatternOf(s, s.claim), nil
}

func (s *wythoffSolver) Close() error {
	s.values.close()
	return nil
}

func explainWythoff(p game.Part) []string {
	a, b := nat.Min(p[0], p[1]), nat.Max(p[0], p[1])
	k := nat.Sub(b, a)
	lower := golden(k)
	lines := []string{
		"The losing pairs are 0,0 and 1,2 and 3,5 and 4,7 and so on: each starts with the least number not yet used, and its difference is one more than the last.",
		fmt.Sprintf("The pair with difference %s starts with ⌊%[1]s·φ⌋ = %s, where φ = 1.618… is the golden ratio.", game.Brief(k), game.Brief(lower)),
	}
	switch a.Cmp(lower) {
	case 0:
		return append(lines, "That is this pair. A move keeps a heap or keeps the difference, and no other losing pair has either.")
	case 1:
		return append(lines, fmt.Sprintf("%s is more than that, so take %s from both heaps.", game.Brief(a), game.Brief(nat.Sub(a, lower))))
	}
	return append(lines, fmt.Sprintf("%s is less than that, and its own partner is %s, so take %s from the larger heap.",
		game.Brief(a), game.Brief(partner(a)), game.Brief(nat.Sub(b, partner(a)))))
}
