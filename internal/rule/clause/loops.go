package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

func (t *translator) forLoop(f *frame, s *syntax.For) {
	older := t.vars
	over := t.eval(f, s.Iter)
	t.eachItem(over, func(it item) {
		s := s
		if _, isRange := over.(*Set); isRange && len(it.path) > 0 {
			s = t.absorbBreak(f, s, it)
		}
		t.proceed(f, func() { t.turn(f, s, it) })
		if slices.ContainsFunc(it.path, func(s *scope) bool { return t.untils[s.loop] != nil && s.loop.Var < older }) {
			t.outside("a break or return in a loop whose items other loops may share")
		}
	})
}

// turn runs the body of a for statement on one item.
func (t *translator) turn(f *frame, s *syntax.For, it item) {
	if len(it.path) == 0 {
		t.assign(f, s.Target, it.value)
		t.block(f, s.Body)
		f.skip = f.stop
		return
	}
	outer := it.path[0]
	inner := func() { t.turn(f, s, item{it.path[1:], it.value}) }
	if outer.guard != nil {
		t.branch(f, outer.guard, inner, func() {})
		return
	}
	// One run stands for every turn, so nothing may pass from one to the next.
	t.forget(f, withBody(s, s.Body))
	t.reenter(outer, inner)
	t.forget(f, withBody(s, s.Body))
	if t.line = s.Line; f.stop.Op != expr.False && t.untils != nil {
		t.endAtFirst(f, outer)
	} else if f.stop.Op != expr.False {
		t.outside("a break or return in a loop whose length depends on the position")
	}
}

// withBody returns a loop with another body, and no else.
func withBody(s *syntax.For, body []syntax.Stmt) *syntax.For {
	return &syntax.For{Pos: s.Pos, Target: s.Target, Iter: &syntax.None{}, Body: body}
}

// absorbBreak makes a test that opens a loop, as in "if k > n: break", the end of
// its range. It returns the loop without that test.
func (t *translator) absorbBreak(f *frame, s *syntax.For, it item) *syntax.For {
	loop := it.path[0].loop
	test, ok := s.Body[0].(*syntax.If)
	if !ok || len(test.Else)+len(s.Else) > 0 || loop.Over.Step.Op != expr.Const || loop.Over.Step.Value.Sign() < 0 {
		return s
	} else if _, breaks := test.Body[0].(*syntax.Break); !breaks {
		return s
	}
	t.forget(f, s)
	t.assign(f, s.Target, it.value)
	end := t.endOf(not(t.pureTruth(f, test.Cond)), loop.Var, loop.Over.From)
	if end == nil {
		return s
	}
	loop.Over.To = lesser(loop.Over.To, end)
	return withBody(s, s.Body[1:])
}

// pureTruth evaluates a loop's test ahead of the loop, which is right only if
// that can neither fail nor touch a list.
func (t *translator) pureTruth(f *frame, e syntax.Expr) (cond *expr.Expr) {
	faults, s := len(t.faults), &scope{}
	t.under(s, func() { t.perhaps(func() { cond = t.bounded(t.truth(t.eval(f, e))) }) })
	for _, l := range s.read {
		if !l.frozen {
			t.outside("a loop whose test reads a list")
		}
	}
	if len(t.faults) > faults || len(s.changed) > 0 {
		t.outside("a loop whose test may fail or change a list")
	}
	return cond
}

// endOf returns the end such that, from first up, cond holds exactly below it; or nil.
func (t *translator) endOf(cond *expr.Expr, variable int, first *expr.Expr) (end *expr.Expr) {
	k := expr.Variable(variable)
	for _, c := range conjuncts(nil, cond) {
		from, to, exact := bounds(c, variable)
		if c.Op == expr.Not && c.Args[0].Op == expr.Less && expr.Same(c.Args[0].Args[1], expr.New(expr.Mul, 0, k, k)) && first.Op == expr.Const && first.Value.Sign() > 0 {
			square := c.Args[0].Args[0]
			if square.Op != expr.Var || square.Index >= t.width {
				square = greater(square, expr.Int(0))
			}
			to, exact = plus(expr.New(expr.Isqrt, c.Line, square), expr.Int(1)), !square.Uses(variable)
		}
		if !exact || from != nil || to == nil {
			return nil
		}
		end = join(end, to, lesser, true)
	}
	return end
}
