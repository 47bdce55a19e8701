package clause

import (
	"math/big"

	"github.com/grundy/grundy/internal/math/expr"
	"go.starlark.net/syntax"
)

func (t *translator) forLoop(f *frame, s *syntax.ForStmt) {
	over := t.eval(f, s.X)
	t.eachItem(over, func(it item) {
		s := s
		if _, isRange := over.(*Set); isRange && len(it.path) > 0 {
			s = t.absorbBreak(f, s, it)
		}
		t.proceed(f, func() { t.turn(f, s, it) })
	})
	f.skip, f.stop = f.done, f.done
}

// turn runs the body of a for statement on one item.
func (t *translator) turn(f *frame, s *syntax.ForStmt, it item) {
	if len(it.path) == 0 {
		t.assign(f, s.Vars, it.value)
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
	t.forget(f, s)
	t.reenter(outer, inner)
	t.forget(f, s)
	if t.line = int(s.For.Line); f.stop.Op != expr.False {
		t.outside("a break or return in a loop whose length depends on the position")
	}
}

// absorbBreak makes a test that opens a loop, as in "if k > n: break", the end of
// its range. It returns the loop without that test.
func (t *translator) absorbBreak(f *frame, s *syntax.ForStmt, it item) *syntax.ForStmt {
	loop := it.path[0].loop
	test, ok := s.Body[0].(*syntax.IfStmt)
	if !ok || len(test.False) > 0 || !isBranch(test.True[0], syntax.BREAK) || loop.Over.Step.Op != expr.Const || loop.Over.Step.Value.Sign() < 0 {
		return s
	}
	t.forget(f, s)
	t.assign(f, s.Vars, it.value)
	end := t.endOf(not(t.pureTruth(f, test.Cond)), loop.Var, loop.Over.From)
	if end == nil {
		return s
	}
	loop.Over.To = lesser(loop.Over.To, end)
	return &syntax.ForStmt{For: s.For, Vars: s.Vars, X: s.X, Body: s.Body[1:]}
}

func isBranch(n syntax.Node, token syntax.Token) bool {
	s, ok := n.(*syntax.BranchStmt)
	return ok && s.Token == token
}

// pureTruth evaluates a loop's test ahead of the loop, which is right only if
// that can neither fail nor touch a list.
func (t *translator) pureTruth(f *frame, e syntax.Expr) (cond *expr.Expr) {
	faults, s := len(t.faults), &scope{}
	t.under(s, func() { cond = t.bounded(t.truth(t.eval(f, e))) })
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

func (t *translator) while(f *frame, s *syntax.WhileStmt) {
	for f.stop.Op != expr.True {
		cond := t.truth(t.eval(f, s.Cond))
		if cond.Op == expr.False {
			break
		} else if !cond.IsFixed() || !f.stop.IsFixed() {
			if !f.stop.IsFixed() || !t.count(f, s) {
				t.line = int(s.While.Line)
				t.outside("a while loop that does not simply count up to a bound")
			}
			break
		}
		t.block(f, s.Body)
		f.skip = f.stop
	}
	f.skip, f.stop = f.done, f.done
}

// count runs a while loop as a for loop, if its last statement alone changes a
// counter, by adding or multiplying by a constant, and its test bounds the counter.
func (t *translator) count(f *frame, s *syntax.WhileStmt) bool {
	last := len(s.Body) - 1
	update, ok := s.Body[last].(*syntax.AssignStmt)
	if !ok {
		return false
	}
	counter, ok := update.LHS.(*syntax.Ident)
	if !ok {
		return false
	}
	first, k, continues := t.integer(t.lookup(f, counter)), t.fresh(), false
	loop := &syntax.ForStmt{For: s.While, Vars: counter, X: counter, Body: s.Body[:last]}
	for _, statement := range loop.Body {
		t.forget(f, statement)
		syntax.Walk(statement, func(n syntax.Node) bool {
			continues = continues || isBranch(n, syntax.CONTINUE)
			return !continues
		})
	}
	if continues || f.vars[slot(counter)] == nil {
		return false
	}
	faults := len(t.faults)
	f.vars[slot(counter)] = k
	cond := t.pureTruth(f, s.Cond)
	next := t.next(f, update)
	slope := next.Slope(k.Index)
	rest := next.Replace(k.Index, expr.Int(0))
	if slope == nil || rest.Op != expr.Const || len(t.faults) > faults {
		return false
	}
	over, current := Set{Kind: Range, From: first, Step: rest, Line: t.line}, k
	switch unit := slope.Cmp(big.NewInt(1)); {
	case unit == 0 && rest.Value.Sign() > 0:
		over.To = t.endOf(cond, k.Index, first)
	case unit == 0 && rest.Value.Sign() < 0:
		if from, to, exact := bounds(cond, k.Index); exact && from != nil && to == nil {
			over.To = minus(from, expr.Int(1))
		}
	case unit > 0 && rest.Is(0) && first.Op == expr.Const && first.Value.Sign() > 0:
		current = expr.New(expr.Mul, t.line, first, k)
		if end := t.endOf(cond.Replace(k.Index, current), k.Index, expr.Int(1)); end != nil {
			over = Set{Powers, expr.Int(1), minus(end, expr.Int(1)), expr.Number(slope), t.line}
		}
	}
	if over.To != nil {
		t.turn(f, loop, looped(k, over, current))
	}
	return over.To != nil
}

// next returns what an assignment makes of its variable.
func (t *translator) next(f *frame, update *syntax.AssignStmt) *expr.Expr {
	s := &scope{}
	if t.under(s, func() { t.assignment(f, update) }); len(s.read)+len(s.changed) > 0 {
		t.outside("a loop whose step uses a list")
	}
	return t.integer(t.eval(f, update.LHS))
}

// forget unbinds the names that a statement assigns.
func (t *translator) forget(f *frame, s syntax.Stmt) {
	var unbind func(target syntax.Expr)
	unbind = func(target syntax.Expr) {
		if name, ok := unparen(target).(*syntax.Ident); ok {
			delete(f.vars, slot(name))
		}
		for _, inner := range targets(target) {
			unbind(inner)
		}
	}
	syntax.Walk(s, func(n syntax.Node) bool {
		t.spend(1)
		switch n := n.(type) {
		case *syntax.ForStmt:
			unbind(n.Vars)
		case *syntax.DefStmt:
			unbind(n.Name)
		case *syntax.AssignStmt:
			// += changes a list in place, and leaves its name alone.
			if name, ok := n.LHS.(*syntax.Ident); !ok || n.Op != syntax.PLUS_EQ || !t.isList(f.vars[slot(name)]) {
				unbind(n.LHS)
			}
		}
		return true
	})
}
