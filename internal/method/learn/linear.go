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
	u := &unroller{}
	for i := range width {
		u.numbers = append(u.numbers, expr.Variable(i))
	}
	var value *expr.Expr
	switch f := f.(type) {
	case form.Formula:
		value = u.cases(f.Cases)
	case *form.Listed:
		if u.read(&f.Shape) {
			value = u.cases(f.Formula.Cases)
		}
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
	numbers            []*expr.Expr // the guess's variables
	row                []*expr.Expr // its list, if it has one
	item, place, given *expr.Expr
	failed             bool
}

// read reports whether a shape reads a state as its numbers, or as one row of them.
func (u *unroller) read(s *form.Shape) bool {
	state := u.numbers
	if u.numbers = nil; s.Opening || s.Params() > 0 || len(s.Fixed) > 0 {
		return false
	} else if u.row = state; s.Holds != form.Nothing {
		return s.Holds == form.Row && len(s.Path)+len(s.Numbers) == 0
	}
	for _, slot := range s.Numbers {
		if len(slot.Path) != 1 || slot.Path[0] >= len(state) {
			return false
		}
		u.numbers = append(u.numbers, state[slot.Path[0]])
	}
	return true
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
	case e.Op == expr.Place:
		return u.place
	case e.Op == expr.Given:
		return u.given
	case e.Op == expr.Const:
		return e
	case e.Op == expr.Var && e.Index < len(u.numbers):
		return u.numbers[e.Index]
	case len(e.Args) == 0 || u.failed:
		return u.fail()
	case e.Args[0].IsList():
		return u.fold(e, u.list(e.Args[0]))
	}
	a, b := u.number(e.Args[0]), u.number(e.Args[len(e.Args)-1])
	switch constant := b.Op == expr.Const && !b.Is(0); {
	case e.Op == expr.Not && a.IsCondition():
		return expr.Not.On(a)
	case e.Op == expr.Equal || e.Op == expr.Less:
		return e.Op.On(a, b)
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
