package classic

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/tame"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// misere: with no heap above 1 the game is taking 1 to K stones, in which the values 0
// and 1 are fickle and every other reaches both. With 1 to K larger heaps, a move can
// leave only ones, in K+1 consecutive numbers or in all from 0 to past 1, and so reaches
// both too. With more larger heaps it cannot.
func (g moore) misere(normal game.Solver) game.Solver {
	t := tame.Theorem{
		Fickle: func(p game.Part) bool {
			return noneAboveOne(p) && nat.Rem(nat.Sum(p), nat.Plus(g.k, 1)).BitLen() <= 1
		},
		FickleMoves: g.movesToOnes,

		// With so few large heaps, every firm option reaches both fickle values.
		Lean: func(p game.Part) bool {
			_, large := nimSum(p)
			return large <= g.reach(p)
		},
	}
	heaps, modulus := expr.Heaps.Of(), nat.Min(g.k, nat.Pow10(18)).Int64()+1
	few := test(expr.MaxOf.Over(heaps), form.AtMost, expr.Int(1))
	shape := outcomes(game.AnyArity,
		losesIf(few, test(expr.SumOf.Over(heaps).By(expr.Residue, modulus), form.Equal, expr.Int(1))), winsIf(few),
		losesIf(test(expr.ColumnsOf.With(modulus, heaps, expr.Item.Of()), form.Equal, expr.Int(0))), winsIf())
	return tamePattern{tameSolver(t, normal, shape, g.explain,
		fmt.Sprintf("With a heap above 1, a position loses exactly when the ones in every binary column number a multiple of %s; with none, when its heaps of 1 number one more than such a multiple.", game.Brief(nat.Plus(g.k, 1))),
		"Moore's theorem, with the end of play exchanged: whoever can leave no heap above 1 can leave either number of ones.")}
}

// movesToOnes yields the moves that leave only ones, and so many modulo K+1. Every
// large heap changes, and some of the ones may go.
func (g moore) movesToOnes(ctx context.Context, p game.Part, residue *big.Int, yield func(game.Option) bool) error {
	_, large := nimSum(p)
	var ones int
	for _, heap := range p {
		if nat.Is(heap, 1) {
			ones++
		}
	}
	spare, left := g.reach(p)-large, slices.Clone(p)
	// choose settles the heaps from i on, of which so many are large and ones, to leave
	// the wanted ones. It goes on only where that can be done.
	var choose func(i, large, ones, spare, wanted int) bool
	choose = func(i, large, ones, spare, wanted int) bool {
		switch {
		case spare < 0 || wanted < max(ones-spare, 0) || wanted > ones+large:
			return true
		case i == len(p):
			return left.Compare(p) == 0 || yield(game.To(slices.Clone(left))) && ctx.Err() == nil
		case p[i].Sign() == 0:
			return choose(i+1, large, ones, spare, wanted)
		}
		cost := 0 // of emptying the heap
		if nat.Is(p[i], 1) {
			ones, cost = ones-1, 1
		} else {
			large--
		}
		if left[i] = big.NewInt(1); !choose(i+1, large, ones, spare, wanted-1) {
			return false
		}
		left[i] = new(big.Int)
		return choose(i+1, large, ones, spare-cost, wanted)
	}

	for wanted := int(residue.Int64()); wanted <= ones+large && choose(0, large, ones, spare, wanted); {
		wanted += g.reach(p) + 1
	}
	return context.Cause(ctx)
}
