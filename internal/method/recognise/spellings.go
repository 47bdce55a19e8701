package recognise

import (
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python/syntax"
)

// This file brings the many ways to write one loop to the few that a loopReader knows.

// endsAtZero reports whether a statement is "if heap == 0: return []", which changes
// nothing where every amount is positive.
func (r *loopReader) endsAtZero(s syntax.Stmt) bool {
	test, ok := s.(*syntax.If)
	if !ok || len(test.Else) > 0 {
		return false
	} else if result, ok := test.Body[0].(*syntax.Return); !ok || !r.generator && !isEmptyList(result.X) {
		return false
	}
	switch cond := test.Cond.(type) {
	case *syntax.Unary:
		return cond.Op == syntax.Not && r.isHeap(cond.X)
	case *syntax.Compare:
		return len(cond.Ops) == 1 && (cond.Ops[0] == syntax.Eq || cond.Ops[0] == syntax.Le) && r.isHeap(cond.Operands[0]) && syntax.IsInt(cond.Operands[1], 0)
	}
	return false
}

func isEmptyList(e syntax.Expr) bool {
	list, ok := e.(*syntax.List)
	return ok && len(list.Elems) == 0
}

// argumentsOf returns those of a call of one of some built-in functions. It is nil for anything else.
func argumentsOf(e syntax.Expr, functions ...string) []syntax.Expr {
	call, ok := e.(*syntax.Call)
	if !ok || len(call.Keywords) > 0 || slices.ContainsFunc(call.Args, isA[*syntax.Starred]) {
		return nil
	} else if callee := syntax.BindingOf(call.Fn); callee == nil || len(callee.Writes) > 0 || !slices.Contains(functions, callee.Name) {
		return nil
	}
	return append([]syntax.Expr{}, call.Args...)
}

// unwrapped returns the options that are given to list, sorted and the like.
func (r *loopReader) unwrapped(e syntax.Expr) syntax.Expr {
	args := argumentsOf(e, "list", "tuple", "set", "sorted")
	if len(args) != 1 {
		return e
	}
	r.unordered = r.unordered || argumentsOf(e, "set", "sorted") != nil
	return r.unwrapped(args[0])
}

// withoutCollector removes "out = []" and "return out" from around the loop.
func (r *loopReader) withoutCollector(body []syntax.Stmt) []syntax.Stmt {
	if len(body) == 0 {
		return nil
	}
	result, ok := body[len(body)-1].(*syntax.Return)
	if !ok || syntax.BindingOf(r.unwrapped(result.X)) == nil {
		return body
	}
	r.out = syntax.BindingOf(r.unwrapped(result.X))
	rest := slices.DeleteFunc(slices.Clone(body[:len(body)-1]), func(s syntax.Stmt) bool {
		assign, ok := s.(*syntax.Assign)
		if !ok || len(assign.Targets) != 1 || syntax.BindingOf(assign.Targets[0]) != r.out {
			return false
		} else if members := argumentsOf(assign.Value, "set"); members != nil {
			r.unordered = true
			return len(members) == 0
		}
		return isEmptyList(assign.Value)
	})
	if len(rest) != len(body)-2 || len(r.out.Writes) != 1 {
		return nil
	}
	return rest
}

// asLoop writes a comprehension that gives the options as the loop that it stands for.
func (r *loopReader) asLoop(s syntax.Stmt) syntax.Stmt {
	var options syntax.Expr
	switch s := s.(type) {
	case *syntax.Return:
		options = s.X
	case *syntax.ExprStmt:
		if all, ok := s.X.(*syntax.Yield); ok && all.From {
			options = all.X
		}
	default:
		return s
	}
	c, ok := r.unwrapped(options).(*syntax.Comprehension)
	if !ok || len(c.Clauses) != 1 || c.Kind == syntax.DictComp {
		return nil
	}
	r.unordered = r.unordered || c.Kind == syntax.SetComp
	var body syntax.Stmt = &syntax.ExprStmt{X: &syntax.Yield{X: c.Elem}}
	for _, cond := range slices.Backward(c.Clauses[0].Ifs) {
		body = &syntax.If{Cond: cond, Body: []syntax.Stmt{body}}
	}
	return &syntax.For{Target: c.Clauses[0].Target, Iter: c.Clauses[0].Iter, Body: []syntax.Stmt{body}}
}

// offered returns the option that a statement gives, or nil.
func (r *loopReader) offered(s syntax.Stmt) syntax.Expr {
	statement, ok := s.(*syntax.ExprStmt)
	if !ok {
		return nil
	}
	switch e := statement.X.(type) {
	case *syntax.Yield:
		if !e.From && r.out == nil {
			return e.X
		}
	case *syntax.Call:
		method, ok := e.Fn.(*syntax.Attribute)
		if ok && (method.Name == "append" || method.Name == "add") && len(e.Args) == 1 && r.out != nil && syntax.BindingOf(method.X) == r.out {
			return e.Args[0]
		}
	}
	return nil
}

// pastAssignments skips those that open a loop's body and have nothing to do with the heap.
func (r *loopReader) pastAssignments(body []syntax.Stmt) []syntax.Stmt {
	for i, s := range body {
		switch s.(type) {
		case *syntax.Assign, *syntax.AugAssign:
			if r.free(s) {
				continue
			}
		}
		return body[i:]
	}
	return nil
}

// untilBreak returns the test for going on that opens a loop's body, or nil, and the rest of the body.
func untilBreak(body []syntax.Stmt) (goesOn syntax.Expr, rest []syntax.Stmt) {
	if len(body) == 0 {
		return nil, nil
	}
	switch test, ok := body[0].(*syntax.If); {
	case !ok:
	case opensWith[*syntax.Break](test.Body):
		return negated(test.Cond), slices.Concat(test.Else, body[1:])
	case opensWith[*syntax.Break](test.Else):
		return test.Cond, slices.Concat(test.Body, body[1:])
	}
	return nil, body
}

// withoutContinue writes "if test: continue" as an if around what follows it.
func withoutContinue(body []syntax.Stmt) []syntax.Stmt {
	if len(body) < 2 {
		return body
	} else if test, ok := body[0].(*syntax.If); ok && opensWith[*syntax.Continue](test.Body) && len(test.Else) == 0 {
		return []syntax.Stmt{&syntax.If{Cond: negated(test.Cond), Body: withoutContinue(body[1:])}}
	}
	return body
}

func isA[E syntax.Expr](e syntax.Expr) bool {
	_, is := e.(E)
	return is
}

func opensWith[S syntax.Stmt](block []syntax.Stmt) (is bool) {
	if len(block) > 0 {
		_, is = block[0].(S)
	}
	return is
}

func negated(cond syntax.Expr) syntax.Expr { return &syntax.Unary{Op: syntax.Not, X: cond} }

// testsOnly reports whether a test reads no variable of moves, except inside the amount.
// Globals are frozen and the amount is a number, so such a test can change nothing.
func testsOnly(cond syntax.Expr, isAmount func(syntax.Node) bool) bool {
	only := true
	syntax.Walk(cond, func(n syntax.Node) bool {
		if isAmount(n) {
			return false
		}
		switch n := n.(type) {
		case *syntax.Name:
			only = only && (n.Binding.Owner == nil || syntax.Contains(cond, func(inner syntax.Node) bool { return inner == n.Binding.Owner }))
		case *syntax.Yield:
			only = false
		}
		return only
	})
	return only
}

// alike reports whether two expressions are one piece of arithmetic, which has no effects.
func alike(a, b syntax.Expr) bool {
	switch a := a.(type) {
	case *syntax.Name:
		return a.Binding == syntax.BindingOf(b)
	case *syntax.Int:
		b, ok := b.(*syntax.Int)
		return ok && nat.Equal(a.Value, b.Value)
	case *syntax.Binary:
		b, ok := b.(*syntax.Binary)
		return ok && a.Op == b.Op && alike(a.X, b.X) && alike(a.Y, b.Y)
	case *syntax.Index:
		b, ok := b.(*syntax.Index)
		return ok && syntax.BindingOf(a.X) != nil && syntax.BindingOf(a.X).Owner == nil && alike(a.X, b.X) && alike(a.Index, b.Index)
	}
	return false
}
