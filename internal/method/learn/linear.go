package learn

import (
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// Linear returns what a form says of so many numbers, as an expression that automata can
// decide. It returns nil for a form that has no such expression.
func Linear(f game.Form, width int) *expr.Expr {
	const mostClasses = 64
	u := &unroller{width: width}
	var value *expr.Expr
	switch f := f.(type) {
	case form.Formula:
		value = u.cases(f.Cases)
	case form.Linear:
		if len(f.Classes) <= mostClasses {
			value = u.classes(f, 0, 0)
		}
	}
	if u.failed || value == nil || value.Size > expr.Largest {
		return nil
	}
	return value
}

// An unroller writes the operators of a guess, and its lists, with those of a rule.
type unroller struct {
	width  int
	item   *expr.Expr
	failed bool
}

func (u *unroller) fail() *expr.Expr {
	u.failed = true
	return expr.Int(0)
}

func (u *unroller) cases(cases []form.Case) *expr.Expr {
	if len(cases) == 1 {
		return u.number(cases[0].Then)
	}
	holds := expr.Truth(true)
	for _, t := range cases[0].When {
		left, right := u.number(t.Left), u.number(t.Right)
		test := expr.Less.On(right, left)
		if t.Relation == form.Equal || t.Relation == form.Unequal {
			test = expr.Equal.On(left, right)
		}
		if t.Relation == form.Unequal || t.Relation == form.AtMost {
			test = expr.Not.On(test)
		}
		holds = expr.And.On(holds, test)
	}
	return expr.Choose.On(holds, u.number(cases[0].Then), u.cases(cases[1:]))
}

// classes chooses among the classes whose indices on the axes before this one are known.
func (u *unroller) classes(f form.Linear, axis int, class int64) (value *expr.Expr) {
	if axis == len(f.Axes) {
		value = expr.Int(f.Classes[class].Base)
		for i, slope := range f.Classes[class].Slopes {
			x, a := expr.Variable(i), f.Axes[i]
			quotient := expr.Choose.On(x.By(expr.Less, a.Preperiod), expr.Int(0), expr.Div.On(x, expr.Int(a.Period)))
			value = expr.Add.On(value, expr.Mul.On(expr.Int(slope), quotient))
		}
		return value
	}
	x, a := expr.Variable(axis), f.Axes[axis]
	for index := a.Len() - 1; index >= 0; index-- {
		is := x.By(expr.Equal, index)
		if index >= a.Preperiod {
			is = x.By(expr.Mod, a.Period).By(expr.Equal, index-a.Preperiod)
		}
		if inner := u.classes(f, axis+1, class*a.Len()+index); value == nil {
			value = inner
		} else {
			value = expr.Choose.On(is, inner, value)
		}
	}
	return value
}

func (u *unroller) number(e *expr.Expr) *expr.Expr {
	switch {
	case e.Op == expr.Item:
		return u.item
	case e.Op == expr.Const || e.Op == expr.Var:
		return e
	case len(e.Args) == 0 || u.failed:
		return u.fail()
	case e.Args[0].IsList():
		return u.fold(e, u.list(e.Args[0]))
	}
	a, b := u.number(e.Args[0]), u.number(e.Args[len(e.Args)-1])
	switch constant := b.Op == expr.Const && !b.Is(0); {
	case e.Op == expr.Min:
		return expr.Lesser(a, b)
	case e.Op == expr.Max:
		return expr.Greater(a, b)
	case e.Op == expr.Abs:
		return expr.Greater(a, expr.Sub.On(expr.Int(0), a))
	case (e.Op == expr.Quotient || e.Op == expr.Div) && constant:
		return expr.Div.On(a, b)
	case (e.Op == expr.Residue || e.Op == expr.Mod) && constant:
		return expr.Mod.On(a, b)
	case slices.Contains([]expr.Op{expr.Add, expr.Sub, expr.BitXor, expr.BitAnd, expr.BitOr}, e.Op), e.Op == expr.Mul && (a.Op == expr.Const || b.Op == expr.Const):
		return e.Op.On(a, b)
	}
	return u.fail()
}

func (u *unroller) fold(e *expr.Expr, items []*expr.Expr) (total *expr.Expr) {
	switch {
	case e.Op == expr.Len:
		return expr.Int(int64(len(items)))
	case len(items) == 0 || e.Op == expr.Nth && len(items) <= int(e.N):
		return expr.Int(0)
	case e.Op == expr.Nth:
		return items[e.N]
	case !slices.Contains([]expr.Op{expr.XorOf, expr.SumOf, expr.MinOf, expr.MaxOf}, e.Op):
		return u.fail()
	}
	for _, item := range items {
		u.item = item
		switch term := u.number(e.Args[1]); {
		case total == nil:
			total = term
		case e.Op == expr.XorOf:
			total = expr.BitXor.On(total, term)
		case e.Op == expr.SumOf:
			total = expr.Add.On(total, term)
		case e.Op == expr.MinOf:
			total = expr.Lesser(total, term)
		default:
			total = expr.Greater(total, term)
		}
	}
	return total
}

func (u *unroller) list(e *expr.Expr) (items []*expr.Expr) {
	if e.Op == expr.Heaps {
		for i := range u.width {
			items = append(items, expr.Variable(i))
		}
		return items
	} else if !slices.Contains([]expr.Op{expr.Sorted, expr.Reversed, expr.Gaps, expr.Alternate}, e.Op) {
		u.fail()
		return nil
	}
	from := u.list(e.Args[0])
	for i, item := range from {
		switch {
		case e.Op == expr.Gaps && i == 0:
			item = expr.Sub.On(item, u.number(e.Args[1])).Plus(-e.N)
		case e.Op == expr.Gaps:
			item = expr.Sub.On(item, from[i-1]).Plus(-e.N)
		case e.Op == expr.Reversed:
			item = from[len(from)-1-i]
		case e.Op == expr.Alternate && (i < int(e.N) || (i-int(e.N))%2 != 0):
			continue
		}
		items = append(items, item)
		for j := len(items) - 1; e.Op == expr.Sorted && j > 0; j-- {
			items[j-1], items[j] = expr.Lesser(items[j-1], items[j]), expr.Greater(items[j-1], items[j])
		}
	}
	return items
}
