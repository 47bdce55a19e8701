package clause

import "github.com/grundy/grundy/internal/math/expr"

// A rounded is a float, known only by the integers on either side of it. They are those
// of the exact quotient or root while its operands are below exactBelow, which leaves
// the float's error far smaller than its distance from any other integer.
type rounded struct{ floor, ceiling *expr.Expr }

const exactBelow = 1 << 48

func (t *translator) mustBeExact(n *expr.Expr) {
	t.doubt(not(less(n, expr.Int(exactBelow))))
	t.doubt(less(n, expr.Int(-exactBelow)))
}

func (t *translator) fraction(a, b *expr.Expr) rounded {
	t.mustBeExact(a)
	t.mustBeExact(b)
	negated := expr.New(expr.Div, t.line, minus(expr.Int(0), a), b)
	return rounded{t.apply(expr.Div, a, b), minus(expr.Int(0), negated)}
}

func (t *translator) root(n *expr.Expr) rounded {
	t.doubt(less(n, expr.Int(0)))
	t.doubt(not(less(n, expr.Int(exactBelow))))
	floor := expr.New(expr.Isqrt, t.line, n)
	return rounded{floor, choose(equal(expr.New(expr.Mul, t.line, floor, floor), n), floor, plus(floor, expr.Int(1)))}
}

// round is int, math.floor or math.ceil.
func (t *translator) round(name builtin, v value) *expr.Expr {
	r, ok := v.(rounded)
	switch {
	case !ok:
		return t.integer(v)
	case name == "math.ceil":
		return r.ceiling
	case name == "math.floor" || r.floor.Op == expr.Isqrt:
		return r.floor
	}
	return choose(less(r.floor, expr.Int(0)), r.ceiling, r.floor)
}
