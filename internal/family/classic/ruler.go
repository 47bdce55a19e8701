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

// Ruler returns the game in which a move turns any run of coins, the last of
// them from heads to tails.
func Ruler() game.Game { return ruler{} }

type ruler struct{ coins }

func (ruler) Info() game.Info {
	return coinInfo("ruler", "Turn one head to tails, and with it any number of the coins directly before it.")
}

// turnRun returns the option that turns the coins first..head.
func turnRun(first, head *big.Int) (game.Option, error) {
	const mostBytes = 64 << 20
	if nat.Float(nat.Sub(head, first))*nat.Bytes(head) > mostBytes {
		return game.Option{}, game.OutOfReach("the move turns the coins at places %s to %s, which are too many to list", game.Brief(first), game.Brief(head))
	}
	var places []*big.Int
	for place := first; nat.Less(place, head); place = nat.Plus(place, 1) {
		places = append(places, place)
	}
	return heads(places...), nil
}

func (ruler) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for length := range upTo(ctx, p[0]) {
		if o, err := turnRun(nat.Plus(nat.Sub(p[0], length), 1), p[0]); err != nil || !yield(o) {
			return err
		}
	}
	return context.Cause(ctx)
}

func (ruler) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	places, ok := placesBefore(from[0], to)
	return ok && (len(places) == 0 || nat.Is(nat.Sub(from[0], places[0]), int64(len(places)))), nil
}

func (ruler) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return nil
	}
	return rulerSolver{}
}

type rulerSolver struct{}

func (rulerSolver) claim(of game.Of) *game.Claim {
	n := expr.Variable(0)
	return coinClaim(of, expr.BitAnd.Of(n, expr.Sub.Of(expr.Int(0), n)), explainRuler,
		"The value of a head at place n is the largest power of 2 that divides n.",
		"The ruler theorem: the XOR of the values of places 1..m is the Gray code of m, so the runs before n reach every value below that power, and not the power itself.")
}

func (s rulerSolver) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	return provedValue(nat.LowestBit(p[0]), s.claim(game.Values)), nil
}

// Moves finds the one run that has the value. Heads at m+1..n-1 have the value
// Gray(m XOR (n-1)), and the Gray code is undone by XORing all its shifts.
func (rulerSolver) Moves(_ context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	for shift := 1; shift < value.BitLen(); shift *= 2 {
		value = nat.Xor(value, new(big.Int).Rsh(value, uint(shift)))
	}
	m := nat.Xor(nat.Plus(p[0], -1), value)
	if !nat.Less(m, p[0]) {
		return nil
	}
	o, err := turnRun(nat.Plus(m, 1), p[0])
	if err == nil {
		yield(o)
	}
	return err
}

func (s rulerSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return game.PatternOf(s, s.claim(of)), nil
}

func (rulerSolver) Count(_ context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	return countPlaces(from[0], to[0], value, func(n *big.Int) *big.Int {
		if nat.OnesCount(value) != 1 {
			return new(big.Int)
		}
		return nat.Quo(nat.Add(n, value), nat.Add(value, value)) // the odd multiples of the value
	}), nil
}

func (rulerSolver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	// The largest value is the highest bit that changes in the span.
	changed := uint64(max(span.From-1, 0) ^ span.To)
	if err := checkCell(of, 1<<max(bits.Len64(changed)-1, 0)); err != nil {
		return err
	}
	return tabulatePlaces(ctx, of, span, func(place uint64) uint64 { return place & -place }, yield)
}

func explainRuler(p game.Part) []string {
	value := nat.LowestBit(p[0])
	return []string{
		"The values of single heads are like the marks on a ruler: 1, 2, 1, 4, 1, 2, 1, 8, …. Runs that stop short of a longer mark give every smaller value, and runs that include one give a larger value.",
		fmt.Sprintf("%s = %s × %s with the second factor odd, so its value is %[2]s.", game.Brief(p[0]), game.Brief(value), game.Brief(nat.Quo(p[0], value))),
	}
}
