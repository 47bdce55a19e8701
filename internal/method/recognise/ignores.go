package recognise

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/inequality"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule/clause"
)

// ignoresHeap reports whether a translated rule is a subtraction game, at the heaps that a
// table can reach. It is if no amount is made from the heap, and each condition on the heap
// follows from the amount's fitting into it.
func ignoresHeap(r *clause.Rule) bool {
	const mostClauses = 64
	return r.Legal.Op == expr.True && !r.Splits() && len(r.Moves) <= mostClauses && !slices.ContainsFunc(r.Moves, readsHeap)
}

func readsHeap(c clause.Clause) bool {
	heap, conds := expr.Variable(0), c.Conditions()
	facts := []*expr.Expr{expr.AtMost(expr.Int(0), heap), expr.AtMost(heap, expr.Int(mostTop))}
	if c.Yield == nil {
		return !follows(facts, expr.Not.On(expr.All(conds...)))
	}
	left := c.Yield.Parts[0][0]
	for _, loop := range c.Loops {
		over, k := loop.Over, expr.Variable(loop.Var)
		plain := over.Kind == clause.Range && over.Step.Op == expr.Const
		if !plain && (over.Kind != clause.Powers || over.Step.Op != expr.Const) {
			return true // its bounds are not all that there is to say
		} else if plain && len(c.Loops) == 1 && expr.Same(left, k) { // the loop is over what is left, so turn it round
			left = expr.Sub.On(heap, k)
			for i, cond := range conds {
				conds[i] = tidied(cond.Replace(loop.Var, left))
			}
		}
	}
	if slope := left.Slope(0); slope == nil || !nat.Is(slope, 1) {
		return true
	}
	facts = append(facts, expr.AtMost(expr.Int(0), left))
	var goals []*expr.Expr
	for _, cond := range conds {
		if cond.Uses(0) {
			goals = append(goals, cond)
		} else {
			facts = append(facts, cond)
		}
	}
	return !follows(facts, expr.All(goals...))
}

// tidied cancels what it can in each sum and comparison, such as n − (n − k).
func tidied(e *expr.Expr) *expr.Expr {
	if len(e.Args) == 0 {
		return e
	}
	args := make([]*expr.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = tidied(arg)
	}
	if e.Op == expr.Less {
		args = []*expr.Expr{clause.Affine(expr.Sub.On(args...)), expr.Int(0)}
	}
	return clause.Affine(e.Op.On(args...))
}

// follows is inequality.Implies, helped by what is known of how products, powers and roots grow.
func follows(facts []*expr.Expr, goal *expr.Expr) bool {
	zero, one := expr.Int(0), expr.Int(1)
	var terms []*expr.Expr
	for _, e := range expr.Terms((*expr.Expr).IsNonlinear, append(slices.Clip(facts), goal)...) {
		if !slices.ContainsFunc(terms, func(other *expr.Expr) bool { return expr.Same(e, other) }) {
			terms = append(terms, e)
		}
	}
	facts = slices.Clip(facts)
	know := func(given, then *expr.Expr) { facts = append(facts, expr.Or.On(expr.Not.On(given), then)) }
	for _, e := range terms {
		switch a, b := e.Args[0], e.Args[len(e.Args)-1]; e.Op {
		case expr.Mul: // (a − 1)(b − 1) ≥ 0
			know(expr.All(expr.AtMost(one, a), expr.AtMost(one, b)), expr.AtMost(expr.Add.On(a, b), e.Plus(1)))
			for _, root := range terms {
				if root.Op == expr.Isqrt && expr.Same(a, b) {
					know(expr.AtMost(e, root.Args[0]), expr.AtMost(a, root))
				}
			}
		case expr.Pow:
			know(expr.All(expr.AtMost(one, a), expr.AtMost(one, b)), expr.AtMost(a, e))
			know(expr.All(expr.Less.On(one, a), expr.AtMost(zero, b)), expr.Less.On(b, e))
		case expr.ShiftLeft:
			know(expr.All(expr.AtMost(one, a), expr.AtMost(zero, b)), expr.Less.On(b, e))
		}
	}
	return inequality.Implies(facts, goal)
}
