package clause

import (
	"maps"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

// A frame is one call of a function, or one run of a comprehension.
type frame struct {
	parent  *frame // where the function was defined
	owner   syntax.Node
	over    bool  // the call has returned
	yielded *list // of a generator
	state

	// captured is set in the outermost frame. It has the variables of calls that the top level made.
	captured map[*syntax.Binding]value
}

// A state is what statements change. Both sides of an if run, each on a copy,
// and the copies are merged; so leaving early is data too.
type state struct {
	vars   map[*syntax.Binding]value
	skip   *expr.Expr // when the rest of this turn of the loop is skipped
	stop   *expr.Expr // when the rest of the loop is
	done   *expr.Expr // when the function has returned
	result value      // what it has returned, if so
}

func newFrame(parent *frame, owner syntax.Node) *frame {
	f := &frame{parent: parent, owner: owner, state: state{vars: map[*syntax.Binding]value{}}}
	f.resume()
	return f
}

func (s *state) resume() {
	no := expr.Truth(false)
	s.skip, s.stop, s.done, s.result = no, no, no, nil
}

func (s *state) leave(result value) {
	yes := expr.Truth(true)
	s.skip, s.stop, s.done, s.result = yes, yes, yes, result
}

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
		} else if test, ok := s.(*syntax.If); ok && t.stretches != nil && changesRow(test) {
			t.fork(f, test, statements[i+1:])
			return
		}
		t.statement(f, s)
	}
}

func (t *translator) statement(f *frame, s syntax.Stmt) {
	t.at(s)
	yes := expr.Truth(true)
	switch s := s.(type) {
	case *syntax.Pass, *syntax.Declare, *syntax.Global: // assign refuses a variable of another frame
	case *syntax.ExprStmt:
		t.eval(f, s.X)
	case *syntax.Def:
		if len(s.Decorators) > 0 {
			t.outside("a decorator inside a function")
		}
		t.assign(f, s.Target, t.define(f, s.Function))
	case *syntax.Import:
		t.importInto(f, s)
	case *syntax.Assign:
		v := t.eval(f, s.Value)
		for _, target := range s.Targets {
			t.assign(f, target, v)
		}
	case *syntax.AugAssign:
		t.update(f, s)
	case *syntax.If:
		t.branch(f, t.truth(t.eval(f, s.Cond)), func() { t.block(f, s.Body) }, func() { t.block(f, s.Else) })
	case *syntax.Return:
		var result value = none{}
		if s.X != nil {
			result = t.eval(f, s.X)
		}
		f.leave(result)
	case *syntax.Assert:
		t.fault(not(t.truth(t.eval(f, s.Cond))))
	case *syntax.Raise:
		t.fault(yes)
		f.leave(nil) // nothing reads the result of a position that has a fault
	case *syntax.Break:
		f.skip, f.stop = yes, yes
	case *syntax.Continue:
		f.skip = yes
	case *syntax.For:
		t.forLoop(f, s)
		t.endLoop(f, s.Else)
	case *syntax.While:
		t.while(f, s)
		t.endLoop(f, s.Else)
	case *syntax.Del:
		element, ok := s.Targets[0].(*syntax.Index)
		if !ok || len(s.Targets) > 1 {
			t.outside("a del of anything but one member")
		}
		t.method(method{t.eval(f, element.X), "pop"}, []value{t.eval(f, element.Index)})
	default:
		t.outside("a try")
	}
}

// endLoop goes on after a loop, and runs its else where it was not left early.
func (t *translator) endLoop(f *frame, otherwise []syntax.Stmt) {
	left := f.stop
	f.skip, f.stop = f.done, f.done
	if len(otherwise) > 0 {
		t.branch(f, left, func() {}, func() {
			f.resume()
			t.block(f, otherwise)
		})
	}
}
