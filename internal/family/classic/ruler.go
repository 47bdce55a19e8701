package classic

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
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
	if roughly(sub(head, first))*numberBytes(head) > mostBytes {
		return game.Option{}, game.OutOfReach("the move turns the coins at places %s to %s, which are too many to list", game.Brief(first), game.Brief(head))
	}
	var places []*big.Int
	for place := first; less(place, head); place = nat.Plus(place, 1) {
		places = append(places, place)
	}
	return heads(places...), nil
}

func (ruler) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	for length := range upTo(ctx, p[0]) {
		if o, err := turnRun(nat.Plus(sub(p[0], length), 1), p[0]); err != nil || !yield(o) {
			return err
		}
	}
	return context.Cause(ctx)
}

func (ruler) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	places, ok := placesBefore(from[0], to)
	return ok && (len(places) == 0 || is(sub(from[0], places[0]), int64(len(places)))), nil
}

func (ruler) Solver(_ *game.Env, play game.Play) game.Solver {
	if play == game.Misere {
		return nil
	}
	return rulerSolver{}
}

type rulerSolver struct{}

func (rulerSolver) claim(of game.Of) *game.Claim {
	return coinClaim(of, LowestBit{},
		"The value of a head at place n is the largest power of 2 that divides n.",
		"The ruler theorem: the XOR of the values of places 1..m is the Gray code of m, so the runs before n reach every value below that power, and not the power itself.")
}

func (s rulerSolver) Evaluate(_ context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	return provedValue(lowestBit(p[0]), s.claim(game.Values)), nil
}

// Moves finds the one run that has the value. Heads at m+1..n-1 have the value
// Gray(m XOR (n-1)), and the Gray code is undone by XORing all its shifts.
func (rulerSolver) Moves(_ context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	for shift := 1; shift < value.BitLen(); shift *= 2 {
		value = xor(value, new(big.Int).Rsh(value, uint(shift)))
	}
	m := xor(nat.Plus(p[0], -1), value)
	if !less(m, p[0]) {
		return nil
	}
	o, err := turnRun(nat.Plus(m, 1), p[0])
	if err == nil {
		yield(o)
	}
	return err
}

func (s rulerSolver) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	return patternOf(s, s.claim(of)), nil
}

func (rulerSolver) Count(_ context.Context, from, to, value *big.Int) (*big.Int, error) {
	return countPlaces(from, to, value, func(n *big.Int) *big.Int {
		if onesCount(value) != 1 {
			return new(big.Int)
		}
		return quo(add(n, value), add(value, value)) // the odd multiples of the value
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

// LowestBit is the form of the ruler game: a head at place n, counted from 1,
// has as its value the largest power of 2 that divides n.
type LowestBit struct{}

// Kind implements game.Form.
func (LowestBit) Kind() string { return "formula" }

// Explain implements game.Explainer.
func (LowestBit) Explain(p game.Part) []string {
	value := lowestBit(p[0])
	return []string{
		"The values of single heads are like the marks on a ruler: 1, 2, 1, 4, 1, 2, 1, 8, …. Runs that stop short of a longer mark give every smaller value, and runs that include one give a larger value.",
		fmt.Sprintf("%s = %s × %s with the second factor odd, so its value is %[2]s.", game.Brief(p[0]), game.Brief(value), game.Brief(quo(p[0], value))),
	}
}
