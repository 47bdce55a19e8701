package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A value is what a Starlark expression is, for every position at once: an *Expr,
// a *tuple, a *list, a *Set (a range), a *split, a *choice, a *function, a
// builtin, a method, a string or none.
type value any

type (
	none    struct{}
	tuple   struct{ values []value }
	builtin string
	method  struct {
		of   value
		name string
	}
)

// A split is the result of parts or copies.
type split struct {
	parts  [][]*expr.Expr
	copies *expr.Expr // nil means once
}

// A choice is one of two values that are not alike enough to merge.
type choice struct {
	cond    *expr.Expr
	yes, no value
}

// A list is a list or a set, whose members may depend on the position.
type list struct {
	items  []item
	born   []*scope // where it was made
	isSet  bool
	frozen bool // it is global
	busy   int  // loops that are running over it
}

// An item is in its list once for each way through its path.
type item struct {
	path  []*scope
	value value
}

// A scope is a guard or a loop that code runs under. One that is neither stands
// for an unknown order and number of repeats, as after set or sorted.
type scope struct {
	guard *expr.Expr
	loop  *For

	// What repeats may not both read and change a list from outside: one turn
	// would depend on the others.
	read, changed []*list
}

// merge returns the value that is yes where cond holds, and no elsewhere.
func (t *translator) merge(cond *expr.Expr, yes, no value) value {
	t.spend(1)
	if yes == no {
		return yes
	}
	switch yes := yes.(type) {
	case *expr.Expr:
		if no, ok := no.(*expr.Expr); ok && yes.IsCondition() == no.IsCondition() {
			return choose(cond, yes, no)
		}
	case *tuple:
		if no, ok := no.(*tuple); ok && len(yes.values) == len(no.values) {
			merged := &tuple{}
			for i := range yes.values {
				merged.values = append(merged.values, t.merge(cond, yes.values[i], no.values[i]))
			}
			return merged
		}
	}
	return &choice{cond, yes, no}
}

// under runs code in one more scope.
func (t *translator) under(s *scope, run func()) {
	t.spend(1 + len(t.path)/8)
	outer := t.path
	t.path = append(slices.Clip(outer), s)
	run()
	t.path = outer
}

// when runs code under a guard, unless that is known to fail.
func (t *translator) when(cond *expr.Expr, run func()) {
	if cond.Op == expr.True {
		run()
	} else if cond.Op != expr.False {
		t.under(&scope{guard: t.bounded(cond)}, run)
	}
}

// either returns the value of a conditional expression.
func (t *translator) either(cond *expr.Expr, yes, no func() value) value {
	var a, b value
	t.when(cond, func() { a = yes() })
	t.when(not(cond), func() { b = no() })
	switch cond.Op {
	case expr.True:
		return a
	case expr.False:
		return b
	}
	return t.merge(cond, a, b)
}

// spread applies a function to each value that v may be.
func (t *translator) spread(v value, apply func(value) value) value {
	c, ok := v.(*choice)
	if !ok {
		return apply(v)
	}
	return t.either(c.cond, func() value { return t.spread(c.yes, apply) }, func() value { return t.spread(c.no, apply) })
}

// fault records that the rule fails here whenever cond holds.
func (t *translator) fault(cond *expr.Expr) {
	t.when(cond, func() {
		if len(t.path) == 0 {
			t.outside("an error")
		}
		t.faults = append(t.faults, t.clause(nil))
	})
}

// clause returns the clause for the current path.
func (t *translator) clause(yield *Yield) Clause {
	c := Clause{Yield: yield, Line: t.line}
	for _, s := range t.path {
		if s.loop != nil {
			c.Loops = append(c.Loops, s.loop)
		} else if s.guard != nil {
			c.Guards = conjuncts(c.Guards, s.guard)
		}
	}
	for _, e := range c.expressions() {
		t.spend(1 + t.bounded(e).Size/4)
	}
	return c
}

func (t *translator) bounded(e *expr.Expr) *expr.Expr {
	if e.Size > expr.Largest {
		t.outside("an expression that is too large to translate")
	}
	return e
}

func (t *translator) integer(v value) *expr.Expr {
	e, ok := v.(*expr.Expr)
	if !ok || e.IsCondition() {
		t.outside("something else where an integer is needed")
	}
	return t.bounded(e)
}

// index returns a small integer that does not depend on the position.
func (t *translator) index(v value) int {
	e := t.integer(v)
	if e.Op != expr.Const || e.Value.BitLen() > 30 {
		t.outside("an index or a count that depends on the position")
	}
	return int(e.Value.Int64())
}

func (t *translator) truth(v value) *expr.Expr {
	return t.spread(v, func(v value) value {
		switch v := v.(type) {
		case *expr.Expr:
			if v.IsCondition() {
				return v
			}
			return not(equal(v, expr.Int(0)))
		case none:
			return expr.Truth(false)
		case string:
			return expr.Truth(v != "")
		case *tuple, *list, *Set:
			return t.exists(v, func(value) *expr.Expr { return expr.Truth(true) })
		}
		return t.outside("a condition that is no number, list or comparison")
	}).(*expr.Expr)
}
