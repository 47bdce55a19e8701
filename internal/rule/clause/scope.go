package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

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
	switch cond.Op {
	case expr.True:
		return yes()
	case expr.False:
		return no()
	}
	var a, b value
	t.perhaps(func() { t.when(cond, func() { a = yes() }) })
	t.perhaps(func() { t.when(not(cond), func() { b = no() }) })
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

// doubt records that the translation may not follow the rule where cond holds.
func (t *translator) doubt(cond *expr.Expr) {
	t.unsure = t.unsure || cond.Op != expr.False
	t.fault(cond)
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
