package clause

import (
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/python/syntax"
)

// This file leaves some params open: they are natural numbers that follow those of the
// state, and no move changes them. The assignments of the top level that depend on them
// are translated too, and all other globals are as the top level has left them.

// ReadOpen is Read with some params open. Top has the statements of the top level that may
// bear on play. The error is an *Outside.
func ReadOpen(name string, thread *python.Thread, module *python.Module, shape Shape, top []syntax.Stmt, params []string) (*Module, error) {
	r := &reader{Module: Read(name, thread, module, shape), thread: thread, from: module, room: 4 * longRange, functions: widest}
	r.params = params
	varies := varying(top, params)
	for _, s := range top {
		assign, isAssign := s.(*syntax.Assign)
		once := isAssign && bindsOnce(assign)
		switch def, isDef := s.(*syntax.Def); {
		case isDef && !slices.ContainsFunc(def.Params, func(p *syntax.Param) bool { return p.Default != nil && varies(p.Default) }) &&
			!slices.ContainsFunc(def.Decorators, func(e syntax.Expr) bool { return varies(e) }) && len(def.Target.Binding.Writes) == 1:
		case once && varies(assign.Value):
			r.assignments = append(r.assignments, assign)
			syntax.Walk(assign.Value, func(n syntax.Node) bool {
				if b := syntax.BindingOf(n); b != nil && b.Owner == nil {
					r.global(b.Name)
				}
				return true
			})
		case varies(s):
			return nil, &Outside{name, s.Start().Line, "a use of a param from the input, other than in a function or to set a global once"}
		case len(r.assignments) > 0 && !once && !isImport(s):
			// It may change what an earlier assignment has read.
			return nil, &Outside{name, s.Start().Line, "a statement that would have to stand before the params from the input"}
		}
	}
	return r.Module, nil
}

func isImport(s syntax.Stmt) bool {
	_, is := s.(*syntax.Import)
	return is
}

// bindsOnce reports whether an assignment is the only one to each of its targets, which are
// names. MISERE is left out, since the convention cannot come from the input.
func bindsOnce(s *syntax.Assign) bool {
	targets := s.Targets
	if all, ok := targets[0].(*syntax.Tuple); ok && len(targets) == 1 {
		targets = all.Elems
	}
	return !slices.ContainsFunc(targets, func(e syntax.Expr) bool {
		b := syntax.BindingOf(e)
		return b == nil || len(b.Writes) != 1 || b.Name == "MISERE" && !isConstant(s.Value)
	})
}

func isConstant(e syntax.Expr) bool {
	return !syntax.Contains(e, func(n syntax.Node) bool { return syntax.BindingOf(n) != nil })
}

// varying returns a test of whether some code may depend on the params.
func varying(top []syntax.Stmt, params []string) func(syntax.Node) bool {
	globals := map[*syntax.Binding]bool{}
	varies := func(code syntax.Node) bool {
		fixed := map[syntax.Node]bool{} // the calls of param that name another
		return syntax.Contains(code, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok && len(call.Args) > 0 {
				name, isLiteral := call.Args[0].(*syntax.String)
				fixed[call.Fn] = isLiteral && !slices.Contains(params, name.Value)
			}
			b := syntax.BindingOf(n)
			return b != nil && (globals[b] || b.Name == "param" && b.Owner == nil && !fixed[n])
		})
	}
	for known := -1; known < len(globals); {
		known = len(globals)
		for _, s := range top {
			switch s := s.(type) {
			case *syntax.Def:
				if varies(s) {
					globals[s.Target.Binding] = true
				}
			case *syntax.Assign:
				for i := 0; i < len(s.Targets) && varies(s.Value); i++ {
					syntax.TargetNames(s.Targets[i], func(name *syntax.Name) { globals[name.Binding] = true })
				}
			}
		}
	}
	return varies
}

// openParams runs the assignments that depend on the open params.
func (t *translator) openParams() {
	if t.params == nil {
		return
	}
	own := *t.Module
	own.globals = maps.Clone(own.globals)
	t.Module, t.width, t.vars = &own, t.width+len(t.params), t.vars+len(t.params)
	for _, s := range t.assignments {
		v := t.eval(&frame{captured: map[*syntax.Binding]value{}}, s.Value)
		t.freeze(v)
		for _, target := range s.Targets {
			names, values := []syntax.Expr{target}, []value{v}
			if all, ok := target.(*syntax.Tuple); ok {
				names, values = all.Elems, t.values(v)
			}
			if len(names) != len(values) {
				t.outside("an error")
			}
			for i, name := range names {
				t.globals[syntax.BindingOf(name).Name] = values[i]
			}
		}
	}
	t.mustNotFail()
}

// param returns the variable of an open param.
func (t *translator) param(name value) value {
	text, _ := name.(string)
	i := slices.Index(t.params, text)
	if i < 0 {
		t.outside("a param that the input does not set, beside one that it does")
	}
	return t.openNumbers()[i]
}

func (t *translator) openNumbers() (numbers []*expr.Expr) {
	for i := range t.params {
		numbers = append(numbers, expr.Variable(t.width-len(t.params)+i))
	}
	return numbers
}
