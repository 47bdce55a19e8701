package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

func (t *translator) while(f *frame, s *syntax.While) {
	for f.stop.Op != expr.True {
		cond := t.truth(t.eval(f, s.Cond))
		if cond.Op == expr.False {
			return
		} else if !cond.IsFixed() || !f.stop.IsFixed() {
			if !f.stop.IsFixed() || !t.count(f, s) {
				t.line = s.Line
				t.outside("a while loop that does not simply count up to a bound")
			}
			return
		}
		t.block(f, s.Body)
		f.skip = f.stop
	}
}

// count runs a while loop as a for loop, if its last statement alone changes a
// counter, by adding or multiplying by a constant, and its test bounds the counter.
func (t *translator) count(f *frame, s *syntax.While) bool {
	last := len(s.Body) - 1
	counter := assigned(s.Body[last])
	if counter == nil {
		return false
	}
	first, k := t.integer(t.lookup(f, counter)), t.fresh()
	loop := &syntax.For{Pos: s.Pos, Target: counter, Iter: counter, Body: s.Body[:last]}
	for _, statement := range loop.Body {
		t.forget(f, statement)
	}
	t.forget(f, s.Cond)
	if slices.ContainsFunc(loop.Body, continues) || f.vars[counter.Binding] == nil {
		return false
	}
	faults := len(t.faults)
	t.assign(f, counter, k)
	next := t.next(f, s.Body[last], counter)
	slope, rest := next.Slope(k.Index), next.Replace(k.Index, expr.Int(0))
	if slope == nil || rest.Op != expr.Const || len(t.faults) > faults {
		return false
	}
	test := func(current value) *expr.Expr {
		t.assign(f, counter, current)
		return t.pureTruth(f, s.Cond)
	}
	over, current := Set{Kind: Range, From: first, Step: rest, Line: t.line}, value(k)
	powers := func(base *expr.Expr) {
		if end := t.endOf(test(current), k.Index, expr.Int(1)); end != nil {
			over = Set{Powers, expr.Int(1), minus(end, expr.Int(1)), base, t.line}
		}
	}
	switch unit, base := slope.Cmp(big.NewInt(1)), baseOf(s.Cond, counter); {
	case unit == 0 && rest.Is(1) && base != nil && first.Op == expr.Const && first.Value.Sign() >= 0:
		current = exponent{base, t.apply(expr.Mul, t.apply(expr.Pow, base, first), k)}
		powers(base)
	case unit == 0 && rest.Value.Sign() > 0:
		over.To = t.endOf(test(k), k.Index, first)
	case unit == 0 && rest.Value.Sign() < 0:
		if from, to, exact := bounds(test(k), k.Index); exact && from != nil && to == nil {
			over.To = minus(from, expr.Int(1))
		}
	case unit > 0 && rest.Is(0) && first.Op == expr.Const && first.Value.Sign() > 0:
		current = expr.New(expr.Mul, t.line, first, k)
		powers(expr.Number(slope))
	}
	if over.To != nil {
		t.turn(f, loop, looped(k, over, current))
	}
	return over.To != nil
}

// assigned returns the one variable that a statement sets, or nil.
func assigned(s syntax.Stmt) (name *syntax.Name) {
	if update, ok := s.(*syntax.AugAssign); ok {
		name, _ = update.Target.(*syntax.Name)
	} else if assign, ok := s.(*syntax.Assign); ok && len(assign.Targets) == 1 {
		name, _ = assign.Targets[0].(*syntax.Name)
	}
	return name
}

func continues(s syntax.Stmt) (found bool) {
	syntax.Walk(s, func(n syntax.Node) bool {
		_, is := n.(*syntax.Continue)
		found = found || is
		return !found
	})
	return found
}

// baseOf returns b if a test has b ** counter, where b is a literal from 2 up, and 2 if
// it shifts by the counter. Otherwise it returns nil.
func baseOf(test syntax.Expr, counter *syntax.Name) (base *expr.Expr) {
	syntax.Walk(test, func(n syntax.Node) bool {
		e, ok := n.(*syntax.Binary)
		if !ok {
			return true
		} else if name, ok := e.Y.(*syntax.Name); !ok || name.Binding != counter.Binding {
			return true
		}
		if literal, ok := e.X.(*syntax.Int); ok && e.Op == syntax.Pow && literal.Value.BitLen() > 1 {
			base = expr.Number(literal.Value)
		} else if e.Op == syntax.Shl {
			base = expr.Int(2)
		}
		return true
	})
	return base
}

// next returns what an assignment makes of its variable.
func (t *translator) next(f *frame, update syntax.Stmt, counter *syntax.Name) *expr.Expr {
	s, walruses := &scope{}, len(t.walruses)
	if t.under(s, func() { t.statement(f, update) }); len(s.read)+len(s.changed) > 0 || len(t.walruses) > walruses {
		t.outside("a loop whose step uses a list")
	}
	return t.integer(t.eval(f, counter))
}
