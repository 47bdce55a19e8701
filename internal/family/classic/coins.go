package classic

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// coins is embedded by the coin-turning games, in which a part is the place of
// one head, and a move turns that head and some coins before it.
//
// A row is the sum of its heads: turning a second head onto a place stands for
// turning the first to tails, and two equal parts cancel. They do not cancel
// under misère play, where a sum of heads would be a different game.
type coins struct{}

func coinInfo(name, rules string) game.Info {
	return game.Info{Name: name, Rules: rules, Arity: 1, First: 1, Splits: true, NormalOnly: true}
}

func (coins) Check(_ context.Context, p game.Part) error {
	if p[0].Sign() == 0 {
		return game.NoPosition("0 is not the place of a coin; expected a number from 1 up")
	}
	return nil
}

// heads returns the option that leaves heads at the given places.
func heads(places ...*big.Int) (o game.Option) {
	for _, place := range places {
		o.Parts = append(o.Parts, game.Part{place})
	}
	return o
}

// placesBefore returns the places of an option in order, if they are distinct
// places before the head that moved.
func placesBefore(head *big.Int, o game.Option) (places []*big.Int, ok bool) {
	for _, p := range o.Parts {
		if len(p) != 1 || p[0].Sign() <= 0 || !nat.Less(p[0], head) {
			return nil, false
		}
		places = append(places, p[0])
	}
	slices.SortFunc(places, (*big.Int).Cmp)
	places = slices.CompactFunc(places, nat.Equal)
	return places, o.Copies == nil && len(places) == len(o.Parts)
}

// tabulatePlaces streams the values of single heads.
func tabulatePlaces(ctx context.Context, of game.Of, span game.Span, value func(place uint64) uint64, yield func([]game.Cell) error) error {
	return tabulate(ctx, of, span, func(n int64) game.Cell {
		if n == 0 {
			return game.Illegal
		}
		return game.Cell(min(value(uint64(n)), uint64(game.MaxValue)))
	}, yield)
}

// countPlaces implements game.Counter, given how many of the places 1..n have
// a positive value.
func countPlaces(from, to, value *big.Int, upTo func(n *big.Int) *big.Int) *big.Int {
	before := nat.Max(nat.Plus(from, -1), new(big.Int))
	switch {
	case !nat.Less(before, to) || value != nil && value.Sign() == 0:
		return new(big.Int)
	case value == nil:
		return nat.Sub(to, before)
	}
	return nat.Sub(upTo(to), upTo(before))
}

// coinClaim returns the claim on the values, or the little that it says of outcomes.
func coinClaim(of game.Of, value *expr.Expr, story func(game.Part) []string, statement, reason string) *game.Claim {
	if of == game.Outcomes {
		return theorem(of, form.Plain(1, value), story, "A single head always wins.", "Turning that head alone ends the game.")
	}
	return theorem(of, form.Plain(1, value), story, statement, reason)
}
