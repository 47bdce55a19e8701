package classic

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/tame"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file has the classics that meet the condition of package tame, each with its proof.

// A tamePattern is a misère solver whose claim has a form, so that it can be a pattern.
type tamePattern struct{ tame.Solver }

func (s tamePattern) Find(_ context.Context, of game.Of, _ int64) (game.Pattern, error) {
	if of == game.Values {
		return nil, &game.NoPattern{}
	}
	return game.PatternOf(s, s.Claim), nil
}

// tameSolver gives a theorem its claim. The story of a firm position is that of normal play.
func tameSolver(t tame.Theorem, normal game.Solver, shape game.Form, story func(game.Part) []string, statement, reason string) tame.Solver {
	t.Claim = theorem(game.Outcomes, shape, func(p game.Part) []string {
		if t.Fickle(p) {
			return []string{"This is one of the positions at which misère play reverses the outcome of normal play."}
		}
		return append([]string{"This position has the outcome of normal play, though a winning move may differ near the end. In normal play:"}, story(p)...)
	}, statement, reason)
	return tame.Solver{Theorem: t, Normal: normal}
}

// A formula of outcomes is made of cases that lose and win.
func losesIf(tests ...form.Test) form.Case { return form.Case{When: tests, Then: expr.Int(0)} }
func winsIf(tests ...form.Test) form.Case  { return form.Case{When: tests, Then: expr.Int(1)} }

func outcomes(width int, cases ...form.Case) form.Formula {
	return form.Formula{Of: game.Outcomes, Topic: "formula", Width: width, Cases: cases}
}

func test(left *expr.Expr, relation form.Relation, right *expr.Expr) form.Test {
	return form.Test{Left: left, Relation: relation, Right: right}
}

func noneAboveOne(heaps game.Part) bool { return heaps.Bits() <= 1 }

// misereEuclid: the fickle pairs have a 0, or two equal numbers, whose only moves are to
// those. Any other pair reaches one of either kind exactly when its smaller number
// divides the larger, and so reaches both.
func misereEuclid() game.Solver {
	zero := new(big.Int)
	t := tame.Theorem{
		Fickle: func(p game.Part) bool { return p[0].Sign() == 0 || p[1].Sign() == 0 || nat.Equal(p[0], p[1]) },
		FickleMoves: tame.Among(euclid{}, func(p game.Part) [2][]game.Option {
			if a := nat.Min(p[0], p[1]); a.Sign() > 0 {
				return [2][]game.Option{{leave(zero, p[1]), leave(p[0], zero)}, {leave(a, a)}}
			}
			return [2][]game.Option{}
		}),
	}
	a, b := expr.Min.Of(expr.Variable(0), expr.Variable(1)), expr.Max.Of(expr.Variable(0), expr.Variable(1))
	golden := expr.Surd.Of(a, expr.Int(1), expr.Int(5), expr.Int(2))
	shape := outcomes(2, losesIf(test(a, form.Above, expr.Int(0)), test(b, form.AtMost, golden)), winsIf())
	return tamePattern{tameSolver(t, euclidSolver{}, shape, explainEuclid,
		"A pair a ≤ b loses exactly when 0 < a and b < φ·a, where φ is the golden ratio.",
		"Cole and Davie's theorem, with the pairs n,n and 0,n exchanged: any other pair can move to both of those, or to neither.")}
}

// misereWythoff: the six fickle pairs have no number above 2. Each row, column or
// diagonal has one of each value or none, and a pair outside that corner sees all of a
// line that runs into it. Inside it, 0,2 and 2,0 and 1,1 see both values.
func misereWythoff(normal game.Solver) game.Solver {
	to := func(a, b int64) game.Option { return game.To(game.PartOf(a, b)) }
	fickle := [2][]game.Option{{to(0, 0), to(1, 2), to(2, 1)}, {to(0, 1), to(1, 0), to(2, 2)}}
	t := tame.Theorem{
		Fickle: func(p game.Part) bool {
			is := func(o game.Option) bool { return o.Parts[0].Compare(p) == 0 }
			return slices.ContainsFunc(fickle[0], is) || slices.ContainsFunc(fickle[1], is)
		},
		FickleMoves: tame.Among(wythoff{}, func(game.Part) [2][]game.Option { return fickle }),
	}
	return tameSolver(t, normal, form.Derived{}, explainWythoff,
		"A pair a ≤ b loses exactly when it is 0,1 or 2,2, or when a > 2 and a = ⌊(b - a)·φ⌋, where φ is the golden ratio.",
		"Wythoff's theorem, with 0,0 and 1,2 exchanged for 0,1 and 2,2: any other pair can move to both kinds, or to neither.")
}

// misereStaircase: a position is fickle when no alternate stair has more than one stone.
// A move changes just one of those stairs. With one of them above 1, it can be left at 0
// or at 1, and with more it makes no difference. From a fickle position, a move that leaves
// a stair above 1 leaves a value above 1, and one stone can always go down without that:
// the lowest that can move.
func misereStaircase() game.Solver {
	t := tame.Theorem{Fickle: func(p game.Part) bool { return noneAboveOne(alternate(p)) }}
	t.FickleMoves = func(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
		return staircaseSolver{}.Moves(ctx, p, value, func(o game.Option) bool { return !t.Fickle(o.Parts[0]) || yield(o) })
	}
	stairs := expr.Alternate.With(1, expr.Heaps.Of())
	xor, most := expr.XorOf.Over(stairs), expr.MaxOf.Over(stairs)
	shape := outcomes(game.AnyArity,
		losesIf(test(most, form.AtMost, expr.Int(1)), test(xor, form.Equal, expr.Int(1))),
		losesIf(test(most, form.Above, expr.Int(1)), test(xor, form.Equal, expr.Int(0))), winsIf())
	return tamePattern{tameSolver(t, staircaseSolver{}, shape, explainStairs,
		"A position loses exactly when the XOR of the second, fourth, sixth, … stairs is 0 and one of them is above 1, or the XOR is 1 and none is.",
		"Bouton's theorem on misère Nim, on those stairs: a stone that is brought onto one of them changes it as taking a stone would, or else can be answered.")}
}
