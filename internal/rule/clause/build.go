package clause

import "github.com/grundy/grundy/internal/math/expr"

func not(e *expr.Expr) *expr.Expr      { return expr.New(expr.Not, e.Line, e) }
func and(a, b *expr.Expr) *expr.Expr   { return expr.New(expr.And, a.Line, a, b) }
func or(a, b *expr.Expr) *expr.Expr    { return expr.New(expr.Or, a.Line, a, b) }
func less(a, b *expr.Expr) *expr.Expr  { return expr.New(expr.Less, max(a.Line, b.Line), a, b) }
func equal(a, b *expr.Expr) *expr.Expr { return expr.New(expr.Equal, max(a.Line, b.Line), a, b) }
func plus(a, b *expr.Expr) *expr.Expr  { return expr.New(expr.Add, max(a.Line, b.Line), a, b) }
func minus(a, b *expr.Expr) *expr.Expr { return expr.New(expr.Sub, max(a.Line, b.Line), a, b) }

func lesser(a, b *expr.Expr) *expr.Expr {
	if isMin, _ := a.Extreme(); isMin && (expr.Same(a.Args[1], b) || expr.Same(a.Args[2], b)) {
		return a
	}
	return choose(less(a, b), a, b)
}

func greater(a, b *expr.Expr) *expr.Expr { return choose(less(a, b), b, a) }

// choose is Choose, for two conditions too.
func choose(cond, yes, no *expr.Expr) *expr.Expr {
	switch {
	case !yes.IsCondition():
		return expr.New(expr.Choose, cond.Line, cond, yes, no)
	case expr.Same(yes, no):
		return yes
	case yes.Op == expr.True || yes == cond:
		return or(cond, no)
	case no.Op == expr.True:
		return or(not(cond), yes)
	}
	return or(and(cond, yes), and(not(cond), no))
}

// conjuncts appends conditions that all hold exactly when e does, in the order
// in which e tests them.
func conjuncts(all []*expr.Expr, e *expr.Expr) []*expr.Expr {
	switch {
	case e.Op == expr.True:
		return all
	case e.Op == expr.And:
		return conjuncts(conjuncts(all, e.Args[0]), e.Args[1])
	case e.Op == expr.Not && e.Args[0].Op == expr.Or:
		return conjuncts(conjuncts(all, not(e.Args[0].Args[0])), not(e.Args[0].Args[1]))
	}
	return append(all, e)
}
