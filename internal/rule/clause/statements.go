package clause

import (
	"maps"

	"github.com/grundy/grundy/internal/math/expr"
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A frame is one call of a function, or the top level.
type frame struct {
	parent *frame // where the function was defined
	over   bool   // the call has returned
	state
}

// A state is what statements change. Both sides of an if run, each on a copy,
// and the copies are merged; so leaving early is data too.
type state struct {
	vars   map[*syntax.Ident]value // by the first binding of the name
	skip   *expr.Expr              // when the rest of this turn of the loop is skipped
	stop   *expr.Expr              // when the rest of the loop is
	done   *expr.Expr              // when the function has returned
	result value                   // what it has returned, if so
}

func newFrame(parent *frame) *frame {
	f := &frame{parent: parent, state: state{vars: map[*syntax.Ident]value{}}}
	f.resume()
	return f
}

func (s *state) resume() {
	no := expr.Truth(false)
	s.skip, s.stop, s.done, s.result = no, no, no, nil
}

func slot(name *syntax.Ident) *syntax.Ident { return name.Binding.(*resolve.Binding).First }

// branch runs an if statement.
func (t *translator) branch(f *frame, cond *expr.Expr, then, otherwise func()) {
	if cond.IsFixed() {
		t.when(cond, then)
		t.when(not(cond), otherwise)
		return
	}
	t.spend(len(f.vars))
	before := f.state
	f.vars = maps.Clone(f.vars)
	t.when(cond, then)
	yes := f.state
	f.state = before
	t.when(not(cond), otherwise)
	if f.done.Op == expr.True {
		f.vars = yes.vars
	} else if yes.done.Op != expr.True {
		for name, no := range f.vars {
			if v, bound := yes.vars[name]; bound {
				f.vars[name] = t.merge(cond, v, no)
			} else {
				delete(f.vars, name)
			}
		}
	}
	f.skip, f.stop, f.done = choose(cond, yes.skip, f.skip), choose(cond, yes.stop, f.stop), choose(cond, yes.done, f.done)
	if f.result == nil {
		f.result = yes.result
	} else if yes.result != nil {
		f.result = t.merge(cond, yes.result, f.result)
	}
}

// proceed runs code at the positions where it is not skipped.
func (t *translator) proceed(f *frame, run func()) {
	skip := f.skip
	t.branch(f, skip, func() {
		for _, flag := range []**expr.Expr{&f.skip, &f.stop, &f.done} {
			if expr.Same(*flag, skip) {
				*flag = expr.Truth(true)
			}
		}
	}, func() {
		f.resume()
		run()
	})
}

func (t *translator) block(f *frame, statements []syntax.Stmt) {
	for i, s := range statements {
		if f.skip.Op != expr.False {
			t.proceed(f, func() { t.block(f, statements[i:]) })
			return
		}
		t.statement(f, s)
	}
}

func (t *translator) statement(f *frame, s syntax.Stmt) {
	t.at(s)
	yes := expr.Truth(true)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		t.eval(f, s.X)
	case *syntax.DefStmt:
		f.vars[slot(s.Name)] = t.define(f, s.Function.(*resolve.Function))
	case *syntax.AssignStmt:
		t.assignment(f, s)
	case *syntax.IfStmt:
		t.branch(f, t.truth(t.eval(f, s.Cond)), func() { t.block(f, s.True) }, func() { t.block(f, s.False) })
	case *syntax.ReturnStmt:
		var result value = none{}
		if s.Result != nil {
			result = t.eval(f, s.Result)
		}
		f.skip, f.stop, f.done, f.result = yes, yes, yes, result
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			f.skip, f.stop = yes, yes
		case syntax.CONTINUE:
			f.skip = yes
		}
	case *syntax.ForStmt:
		t.forLoop(f, s)
	case *syntax.WhileStmt:
		t.while(f, s)
	default:
		t.outside("a load statement")
	}
}

func unparen(e syntax.Expr) syntax.Expr {
	if p, ok := e.(*syntax.ParenExpr); ok {
		return unparen(p.X)
	}
	return e
}

// targets returns the members of a tuple or a list that is assigned to.
func targets(e syntax.Expr) []syntax.Expr {
	switch e := unparen(e).(type) {
	case *syntax.TupleExpr:
		return e.List
	case *syntax.ListExpr:
		return e.List
	}
	return nil
}

func (t *translator) assignment(f *frame, s *syntax.AssignStmt) {
	if s.Op == syntax.EQ {
		t.assign(f, s.LHS, t.eval(f, s.RHS))
		return
	}
	var old value
	store := func(v value) { t.assign(f, s.LHS, v) }
	if element, ok := unparen(s.LHS).(*syntax.IndexExpr); ok {
		of, index := t.eval(f, element.X), t.eval(f, element.Y)
		old, store = t.element(of, t.integer(index)), func(v value) { t.setElement(of, index, v) }
	} else {
		old = t.eval(f, s.LHS)
	}
	operand := t.eval(f, s.RHS)
	store(t.spread(old, func(old value) value {
		if s.Op == syntax.PLUS_EQ && t.isList(old) {
			t.extend(old, t.items(operand), false)
			return old
		}
		return t.binary(s.Op-syntax.PLUS_EQ+syntax.PLUS, old, operand)
	}))
}

func (t *translator) assign(f *frame, target syntax.Expr, v value) {
	switch target := unparen(target).(type) {
	case *syntax.Ident:
		f.vars[slot(target)] = v
	case *syntax.IndexExpr:
		t.setElement(t.eval(f, target.X), t.eval(f, target.Y), v)
	case *syntax.TupleExpr, *syntax.ListExpr:
		values := t.values(v)
		if len(values) != len(targets(target)) {
			t.outside("an error")
		}
		for i, inner := range targets(target) {
			t.assign(f, inner, values[i])
		}
	default:
		t.outside("an assignment to a field")
	}
}
