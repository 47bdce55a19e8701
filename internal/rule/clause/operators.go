package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python/syntax"
)

func (t *translator) unary(op syntax.Op, x value) value {
	switch op {
	case syntax.Not:
		return not(t.truth(x))
	case syntax.Sub:
		return t.apply(expr.Sub, expr.Int(0), t.integer(x))
	case syntax.Invert:
		return t.apply(expr.Sub, expr.Int(-1), t.integer(x))
	}
	return t.integer(x)
}

func (t *translator) binary(op syntax.Op, x, y value) value {
	if kind := t.kindOf(x); kind == t.kindOf(y) && (op == syntax.Add && kind == aList || op == syntax.BitOr && kind == aSet) {
		return t.gather(kind, slices.Concat(t.items(x), t.items(y)))
	}
	return t.spread(x, func(x value) value {
		return t.spread(y, func(y value) value { return t.operate(op, x, y) })
	})
}

func (t *translator) operate(op syntax.Op, x, y value) value {
	switch left, right := t.kindOf(x), t.kindOf(y); {
	case op == syntax.Add && left == right && (left == aTuple || left == aList || left == aText):
		return t.gather(left, slices.Concat(t.items(x), t.items(y)))
	case op == syntax.Mul && (left == aTuple || left == aList || left == aText):
		values, count := t.values(x), max(0, t.index(y))
		t.spend(len(values) * count)
		return t.gather(left, plain(slices.Repeat(values, count)))
	case op == syntax.Mul && (right == aTuple || right == aList):
		return t.operate(op, y, x)
	case op == syntax.Div:
		return t.fraction(t.integer(x), t.integer(y))
	case op == syntax.Pow && y == 0.5:
		return t.root(t.integer(x))
	}
	if e, ok := y.(exponent); ok {
		return t.raise(op, t.integer(x), e)
	}
	arithmetic, _ := Operator(op)
	return t.apply(arithmetic, t.integer(x), t.integer(y))
}

// Operator returns the operator on integers that op stands for.
func Operator(op syntax.Op) (expr.Op, bool) {
	switch op {
	case syntax.Add:
		return expr.Add, true
	case syntax.Sub:
		return expr.Sub, true
	case syntax.Mul:
		return expr.Mul, true
	case syntax.FloorDiv:
		return expr.Div, true
	case syntax.Mod:
		return expr.Mod, true
	case syntax.Pow:
		return expr.Pow, true
	case syntax.BitAnd:
		return expr.BitAnd, true
	case syntax.BitOr:
		return expr.BitOr, true
	case syntax.BitXor:
		return expr.BitXor, true
	case syntax.Shl:
		return expr.ShiftLeft, true
	}
	return expr.ShiftRight, op == syntax.Shr
}

// apply returns an operator on integers, and records where it has no value.
func (t *translator) apply(op expr.Op, args ...*expr.Expr) *expr.Expr {
	last := args[len(args)-1]
	switch op {
	case expr.Div, expr.Mod:
		t.fault(equal(last, expr.Int(0)))
	case expr.ShiftLeft, expr.ShiftRight, expr.Isqrt:
		t.fault(less(last, expr.Int(0)))
	case expr.Pow:
		if last.Is(2) {
			return t.apply(expr.Mul, args[0], args[0])
		}
		t.doubt(less(last, expr.Int(0))) // the power is then a float
	}
	// Folding long constants is work too, and is paid for before it is done.
	for _, arg := range args {
		if arg.Op == expr.Const && op >= expr.GCD {
			t.spend(arg.Value.BitLen() * arg.Value.BitLen() / 256)
		} else if arg.Op == expr.Const {
			t.spend(len(arg.Value.Bits()))
		}
	}
	e := expr.New(op, t.line, args...)
	if e.Op == expr.Const {
		t.spend(len(e.Value.Bits()))
	} else if !e.IsFixed() && !slices.ContainsFunc(args, func(arg *expr.Expr) bool { return !arg.IsFixed() }) {
		t.outside("an error or a very long number")
	}
	return t.bounded(e)
}

// An exponent is the counter of a loop over powers, which is known by the power alone.
type exponent struct{ base, power *expr.Expr }

// A bitLength is the result of int.bit_length, which serves to end a range of exponents.
type bitLength struct{ of *expr.Expr }

func isBitLength(v value) bool {
	_, is := v.(bitLength)
	return is
}

// exponents is range(n.bit_length()): those of the powers of 2 up to n.
func (t *translator) exponents(n bitLength) value {
	items := t.members(Set{Powers, expr.Int(1), n.of, expr.Int(2), t.line})
	for i, it := range items {
		items[i].value = exponent{expr.Int(2), it.value.(*expr.Expr)}
	}
	l := t.newList(items)
	l.kind = aRange
	return l
}

// raise returns x ** e or x << e.
func (t *translator) raise(op syntax.Op, x *expr.Expr, e exponent) value {
	switch {
	case op == syntax.Pow && x.Op == expr.Const && nat.Equal(x.Value, e.base.Value):
		return e.power
	case op == syntax.Shl && e.base.Is(2):
		return t.apply(expr.Mul, x, e.power)
	}
	return t.outside("an exponent that is also used as a number")
}

func (t *translator) compare(op syntax.Op, x, y value) *expr.Expr {
	switch op {
	case syntax.Eq:
		return t.equal(x, y)
	case syntax.Ne:
		return not(t.equal(x, y))
	case syntax.In:
		return t.member(x, y)
	case syntax.NotIn:
		return not(t.member(x, y))
	case syntax.Lt:
		return t.apply(expr.Less, t.integer(x), t.integer(y))
	case syntax.Gt:
		return t.apply(expr.Less, t.integer(y), t.integer(x))
	case syntax.Le:
		return not(t.apply(expr.Less, t.integer(y), t.integer(x)))
	case syntax.Ge:
		return not(t.apply(expr.Less, t.integer(x), t.integer(y)))
	}
	if x != (none{}) && y != (none{}) || x == (unknown{}) || y == (unknown{}) {
		t.outside("an is that does not test for None")
	}
	return expr.Truth((x == y) == (op == syntax.Is))
}

func (t *translator) equal(x, y value) *expr.Expr {
	t.spend(1)
	_, undecided := x.(*choice)
	if _, other := y.(*choice); undecided || other {
		return t.spread(x, func(x value) value { return t.spread(y, func(y value) value { return t.equal(x, y) }) }).(*expr.Expr)
	} else if x == (none{}) || y == (none{}) {
		return t.compare(syntax.Is, x, y)
	}
	switch a := x.(type) {
	case *expr.Expr:
		if b, ok := y.(*expr.Expr); ok && a.IsCondition() && b.IsCondition() {
			return choose(a, b, not(b))
		} else if ok {
			return t.apply(expr.Equal, t.integer(a), t.integer(b))
		}
	case string:
		if b, ok := y.(string); ok {
			return expr.Truth(a == b)
		}
	}
	if kind := t.kindOf(x); kind != t.kindOf(y) || kind != aTuple && kind != aList && kind != aText {
		t.outside("a comparison of sets, or of unlike things")
	} else if kind == aText && t.letters && t.codeOf(x) != nil && t.codeOf(y) != nil {
		return equal(t.codeOf(x), t.codeOf(y))
	} else if row := t.rowOf(x); row != nil && len(t.items(y)) == 0 {
		return equal(t.lengthOf(row), expr.Int(0))
	}
	a, b := t.values(x), t.values(y)
	all := expr.Truth(len(a) == len(b))
	for i := 0; i < len(a) && all.Op != expr.False; i++ {
		all = and(all, t.equal(a[i], b[i]))
	}
	return all
}

func (t *translator) member(x, in value) *expr.Expr {
	if s, ok := in.(*Set); ok && s.Step.Op == expr.Const && s.Step.Value.Sign() > 0 {
		n := t.integer(x)
		inside := and(not(less(n, s.From)), less(n, s.To))
		if s.Step.Is(1) {
			return inside
		}
		return and(inside, equal(expr.New(expr.Mod, t.line, minus(n, s.From), s.Step), expr.Int(0)))
	} else if t.mayBe(in, aSet) {
		t.mustHash(x)
	} else if _, one := x.(letter); t.mayBe(in, aText) && !one {
		t.outside("a search in a string")
	}
	return t.exists(in, func(member value) *expr.Expr { return t.equal(x, member) })
}
