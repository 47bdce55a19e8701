package classic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Euclid returns the game in which a move subtracts a positive multiple of the
// smaller of two numbers from the larger. It ends when a number is 0.
func Euclid() game.Game { return euclid{} }

type euclid struct{ everyPart }

func (euclid) Info() game.Info {
	return game.Info{
		Name:  "euclid",
		Rules: "Subtract a positive multiple of the smaller number from the larger; play ends when a number is 0.",
		Arity: 2,
	}
}

func (euclid) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for i, n := range p {
		if p[1-i].Sign() == 0 {
			continue
		}
		for multiple := range upTo(ctx, nat.Quo(n, p[1-i])) {
			if !yield(game.To(with(p, i, nat.Sub(n, nat.Mul(multiple, p[1-i]))))) {
				return nil
			}
		}
	}
	return context.Cause(ctx)
}

func (euclid) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	left, _ := single(to, 2)
	for i, n := range left {
		if other := from[1-i]; nat.Less(n, from[i]) && other.Sign() > 0 {
			return nat.Equal(left[1-i], other) && nat.Rem(nat.Sub(from[i], n), other).Sign() == 0, nil
		}
	}
	return false, nil
}

func (euclid) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return misereEuclid()
	}
	return euclidSolver{}
}

type euclidSolver struct{}

func (euclidSolver) claim(of game.Of) *game.Claim {
	if of == game.Outcomes {
		return theorem(of, form.Quotients{}, explainEuclid,
			"A pair a ≤ b loses exactly when a is 0, or a < b < φ·a, where φ is the golden ratio.",
			"Cole and Davie's theorem (1969): from inside that range the only move leaves it, and from outside some move enters it or ends the game.")
	}
	return theorem(of, form.Quotients{}, explainEuclid,
		"For 0 < a ≤ b let q = b div a and g = G(b mod a, a); then G(a, b) is q if q > g, and q - 1 otherwise.",
		"Induction along Euclid's algorithm: the options are a chain of q positions that ends in (b mod a, a), and each can move to all that follow it.")
}

// euclidValue unrolls G = q - [q ≤ g]. Since g is the next quotient or one less,
// the first quotient that differs from q decides, and each equal one before it
// turns the decision round.
func euclidValue(ctx context.Context, a, b *big.Int) (*big.Int, error) {
	if euclidLoses(a, b) {
		return new(big.Int), nil
	}
	a, b = new(big.Int).Set(nat.Min(a, b)), nat.Max(a, b)
	q, b := new(big.Int).QuoRem(b, a, new(big.Int))
	if nat.Is(q, 1) {
		return q, nil // at once, even where every quotient is 1
	}
	lowered, product := false, new(big.Int)
	for a, b = b, a; a.Sign() > 0; a, b = b, a {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if b.Sub(b, product.Mul(q, a)).Sign() < 0 {
			break
		}
		if lowered = !lowered; !nat.Less(b, a) {
			break
		}
	}
	if lowered {
		return nat.Plus(q, -1), nil
	}
	return q, nil
}

// euclidLoses is Cole and Davie's test. For 0 < a ≤ b, b < φ·a says b(b-a) < a².
func euclidLoses(a, b *big.Int) bool {
	a, b = nat.Min(a, b), nat.Max(a, b)
	return a.Sign() == 0 || nat.Less(a, b) && nat.Less(nat.Mul(b, nat.Sub(b, a)), nat.Mul(a, a))
}

func (s euclidSolver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	if want == game.WantOutcome {
		return provedOutcome(euclidLoses(p[0], p[1]), s.claim(game.Outcomes), want, false, nil)
	}
	value, err := euclidValue(ctx, p[0], p[1])
	if err != nil {
		return game.Verdict{}, err
	}
	return provedValue(value, s.claim(game.Values)), nil
}

// Moves walks the chain of options. Its end has some value g, and the position
// k multiples above the end has value k-1 while k ≤ g, and k from there on.
func (euclidSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	for i, n := range p {
		other := p[1-i]
		if other.Sign() == 0 || nat.Less(n, other) {
			continue
		}
		end := nat.Rem(n, other)
		g, err := euclidValue(ctx, end, other)
		if err != nil {
			return err
		}
		k := [...]*big.Int{nat.Plus(value, 1), new(big.Int), value}[value.Cmp(g)+1]
		if left := nat.Add(end, nat.Mul(k, other)); nat.Less(left, n) && !yield(game.To(with(p, i, left))) {
			break
		}
	}
	return nil
}

func (s euclidSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, s.claim(of)), nil
}

func explainEuclid(p game.Part) []string {
	a, b := nat.Min(p[0], p[1]), nat.Max(p[0], p[1])
	if a.Sign() == 0 {
		return []string{"A number is 0, so the game is over and the player to move has lost."}
	}
	q, r := new(big.Int).QuoRem(b, a, new(big.Int))
	small, large, rest := game.Brief(a), game.Brief(b), game.Brief(r)
	switch {
	case r.Sign() == 0:
		return []string{fmt.Sprintf("%s is a multiple of %s, so one move ends the game.", large, small)}
	case !nat.Is(q, 1):
		return []string{
			fmt.Sprintf("%s = %s × %s + %s, so the player to move has a choice, and whoever has the first choice wins.", large, game.Brief(q), small, rest),
			fmt.Sprintf("If the pair %s and %s loses, leave it. If it wins, leave %[1]s and %[3]s: the opponent's only move is then to hand it to you.", small, rest, game.Brief(nat.Add(a, r))),
		}
	case euclidLoses(a, b):
		return []string{
			fmt.Sprintf("%s/%s lies between 1 and the golden ratio φ = 1.618…, so the only move leaves %[2]s and %[3]s.", large, small, rest),
			"Since φ - 1 = 1/φ, their ratio is above φ, and the opponent can bring it below φ again or end the game.",
		}
	}
	return []string{
		fmt.Sprintf("%s/%s lies between the golden ratio φ = 1.618… and 2, so the only move leaves %[2]s and %[3]s.", large, small, rest),
		"Since φ - 1 = 1/φ, their ratio is below φ. The opponent's move is forced in turn, and never ends the game.",
	}
}
