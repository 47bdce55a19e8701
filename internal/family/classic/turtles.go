package classic

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// MockTurtles returns the game in which a move turns up to three coins, the
// last of them from heads to tails.
func MockTurtles() game.Game { return turtles{} }

type turtles struct{ coins }

func (turtles) Info() game.Info {
	return coinInfo("mock-turtles", "Turn one head to tails, and with it up to two coins at earlier places.")
}

func (turtles) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	if !yield(heads()) {
		return nil
	}
	for second := range upTo(ctx, nat.Plus(p[0], -1)) {
		if !yield(heads(second)) {
			return nil
		}
		for first := range upTo(ctx, nat.Plus(second, -1)) {
			if !yield(heads(first, second)) {
				return nil
			}
		}
	}
	return context.Cause(ctx)
}

func (turtles) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	places, ok := placesBefore(from[0], to)
	return ok && len(places) <= 2, nil
}

func (turtles) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return nil
	}
	return turtlesSolver{}
}

type turtlesSolver struct{}

func (turtlesSolver) claim(of game.Of) *game.Claim {
	n := expr.Variable(0)
	ones := expr.DigitSum.With(2, n.Plus(-1))
	return coinClaim(of, expr.Sub.Of(n.By(expr.Mul, 2).Plus(-1), ones.By(expr.Residue, 2)), explainTurtles,
		"A head at place n has value 2n - 2 or 2n - 1, whichever has an odd number of ones in binary.",
		"The Mock Turtle theorem: earlier heads give the smaller numbers with an odd count of ones, pairs of them give every smaller number with an even count, and nothing else has an odd count.")
}

// odious returns the value of a head.
func odious(place *big.Int) *big.Int {
	n := nat.Plus(place, -1)
	return nat.Plus(nat.Add(n, n), int64(1-nat.OnesCount(n)%2))
}

func (s turtlesSolver) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	return provedValue(odious(p[0]), s.claim(game.Values)), nil
}

// Moves counts places from 0, where half the value of a head is its place. A
// value with an odd count of ones is one head. Any other is a pair whose places
// have that half as their XOR, so the later has the top bit of the half.
func (turtlesSolver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	half, head := new(big.Int).Rsh(value, 1), nat.Plus(p[0], -1)
	switch {
	case value.Sign() == 0:
		yield(heads())
	case nat.OnesCount(value)%2 == 0:
		top := half.BitLen() - 1
		for later := nat.Pow2(top); nat.Less(later, head) && ctx.Err() == nil; later.SetBit(nat.Plus(later, 1), top, 1) {
			if !yield(heads(nat.Plus(nat.Xor(later, half), 1), nat.Plus(later, 1))) {
				break
			}
		}
	case nat.Less(half, head):
		yield(heads(nat.Plus(half, 1)))
	}
	return context.Cause(ctx)
}

func (s turtlesSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, s.claim(of)), nil
}

func (turtlesSolver) Count(_ context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	return countPlaces(from[0], to[0], value, func(n *big.Int) *big.Int {
		if nat.Less(value, nat.Add(n, n)) {
			return big.NewInt(int64(nat.OnesCount(value) % 2))
		}
		return new(big.Int)
	}), nil
}

func (turtlesSolver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if err := checkCell(of, 2*uint64(span.To)); err != nil {
		return err
	}
	return tabulatePlaces(ctx, of, span, func(place uint64) uint64 {
		return 2*place - 1 - uint64(bits.OnesCount64(place-1)%2)
	}, yield)
}

func explainTurtles(p game.Part) []string {
	return []string{
		"The values of single heads are the numbers with an odd count of ones in binary: 1, 2, 4, 7, 8, 11, …. Two of them XOR to a number with an even count, so a move never reaches the next in the list.",
		fmt.Sprintf("Number %s in that list is %s.", game.Brief(p[0]), game.Brief(odious(p[0]))),
	}
}
