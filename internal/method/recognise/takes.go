package recognise

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A rule is a subtraction game, whatever it does to find its amounts, if the heap has no
// part in finding them. This file reads that from the text of moves, which must be one
// loop that offers heap − amount in one place. The heap may appear elsewhere only to
// leave out amounts that exceed it, which are dropped anyway, or to end the loop at the
// first that does, which comes to the same if the amounts rise.

// A loopReader reads the text of moves.
type loopReader struct {
	heap, out *syntax.Binding // out collects the options; it may be nil
	amount    syntax.Expr
	filtered  bool // a test that is not of the heap leaves out some amounts
	unordered bool // the options are a set
}

// subtracts reports whether moves is a subtraction game, provided that its takes come in some order.
func subtracts(moves *syntax.Function) (order, bool) {
	if len(moves.Params) != 1 || moves.Params[0].Kind > syntax.Plain || len(moves.Body) == 0 {
		return 0, false
	}
	r := &loopReader{heap: moves.Params[0].Name.Binding}
	body := r.withoutCollector(moves.Body)
	if len(body) == 0 {
		return 0, false
	}
	last := len(body) - 1
	if !r.free(body[:last]...) {
		return 0, false
	}
	switch loop := r.asLoop(body[last]).(type) {
	case *syntax.For:
		return r.forLoop(loop)
	case *syntax.While:
		if len(loop.Else) == 0 && r.offers(loop.Body[0]) && r.fits(loop.Cond) && r.free(loop.Body[1:]...) {
			return r.mustRise(r.counts(loop.Body[1:]))
		}
	}
	return 0, false
}

// withoutCollector removes "out = []" and "return out" from around the loop.
func (r *loopReader) withoutCollector(body []syntax.Stmt) []syntax.Stmt {
	result, ok := body[len(body)-1].(*syntax.Return)
	if !ok || syntax.BindingOf(result.X) == nil {
		return body
	}
	r.out = syntax.BindingOf(result.X)
	rest := slices.DeleteFunc(slices.Clone(body[:len(body)-1]), func(s syntax.Stmt) bool {
		assign, ok := s.(*syntax.Assign)
		if !ok || len(assign.Targets) != 1 || syntax.BindingOf(assign.Targets[0]) != r.out {
			return false
		}
		list, ok := assign.Value.(*syntax.List)
		return ok && len(list.Elems) == 0
	})
	if len(rest) != len(body)-2 || len(r.out.Writes) != 1 {
		return nil
	}
	return rest
}

// asLoop writes a comprehension that is returned as the loop that it stands for.
func (r *loopReader) asLoop(s syntax.Stmt) syntax.Stmt {
	result, ok := s.(*syntax.Return)
	if !ok {
		return s
	}
	c, ok := result.X.(*syntax.Comprehension)
	if !ok || len(c.Clauses) != 1 || c.Kind == syntax.DictComp {
		return nil
	}
	r.unordered = c.Kind == syntax.SetComp
	var body syntax.Stmt = &syntax.ExprStmt{X: &syntax.Yield{X: c.Elem}}
	for _, cond := range slices.Backward(c.Clauses[0].Ifs) {
		body = &syntax.If{Cond: cond, Body: []syntax.Stmt{body}}
	}
	return &syntax.For{Target: c.Clauses[0].Target, Iter: c.Clauses[0].Iter, Body: []syntax.Stmt{body}}
}

func (r *loopReader) forLoop(loop *syntax.For) (order, bool) {
	i := slices.IndexFunc(loop.Body, func(s syntax.Stmt) bool { return !r.free(s) })
	if i < 0 || len(loop.Else) > 0 || !r.freeOf(loop.Target) {
		return 0, false
	}
	var exceeds syntax.Expr
	body := loop.Body[i:]
	if test, ok := body[0].(*syntax.If); ok && len(test.Else) == 0 && len(body) > 1 {
		if _, breaks := test.Body[0].(*syntax.Break); breaks {
			exceeds, body = test.Cond, body[1:]
		}
	}
	if !r.offers(body[0]) || !r.free(body[1:]...) || exceeds != nil && !r.fits(&syntax.Unary{Op: syntax.Not, X: exceeds}) {
		return 0, false
	}
	counter := syntax.BindingOf(loop.Target)
	isAmount := counter != nil && counter == syntax.BindingOf(r.amount) && len(counter.Writes) == 1
	switch first, reaches := r.reachesHeap(loop.Iter); {
	case reaches && isAmount:
		return anyOrder, true
	case reaches && exceeds != nil && len(loop.Body) == 2 && syntax.IsInt(first, 1): // rising amounts are at least their turn's number
		return r.mustRise(false)
	case !r.freeOf(loop.Iter):
		return 0, false
	case exceeds != nil:
		return r.mustRise(false)
	}
	return anyOrder, true
}

// mustRise returns what is left to check of amounts that must rise. The options show
// that only if they have every amount, in its order.
func (r *loopReader) mustRise(known bool) (order, bool) {
	if known {
		return anyOrder, true
	}
	return rising, !r.filtered && !r.unordered
}

// counts reports whether the amount is a variable that some statements only add a literal to.
func (r *loopReader) counts(body []syntax.Stmt) bool {
	counter := syntax.BindingOf(r.amount)
	return counter != nil && len(counter.Writes) == 2 && slices.ContainsFunc(body, func(s syntax.Stmt) bool {
		update, ok := s.(*syntax.AugAssign)
		if !ok || syntax.BindingOf(update.Target) != counter {
			return false
		}
		_, literal := update.Value.(*syntax.Int)
		return literal && update.Op == syntax.Add
	})
}

// reachesHeap reports whether e is range(first, heap + 1).
func (r *loopReader) reachesHeap(e syntax.Expr) (first syntax.Expr, ok bool) {
	call, ok := e.(*syntax.Call)
	if !ok || len(call.Args) != 2 || len(call.Keywords) > 0 {
		return nil, false
	}
	end, ok := call.Args[1].(*syntax.Binary)
	callee := syntax.BindingOf(call.Fn)
	return call.Args[0], ok && callee != nil && callee.Name == "range" && len(callee.Writes) == 0 && r.freeOf(call.Args[0]) &&
		end.Op == syntax.Add && syntax.BindingOf(end.X) == r.heap && syntax.IsInt(end.Y, 1)
}

// offers reports whether a statement does nothing but offer heap − amount, under tests
// that have no effects.
func (r *loopReader) offers(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.If:
		return len(s.Else) == 0 && len(s.Body) == 1 && r.offers(s.Body[0]) && r.guards(s.Cond)
	case *syntax.ExprStmt:
		option, ok := r.offered(s.X).(*syntax.Binary)
		if !ok || option.Op != syntax.Sub || syntax.BindingOf(option.X) != r.heap {
			return false
		}
		r.amount = option.Y
		return r.freeOf(r.amount) && same(r.amount, r.amount)
	}
	return false
}

func (r *loopReader) offered(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Yield:
		if !e.From && r.out == nil {
			return e.X
		}
	case *syntax.Call:
		if method, ok := e.Fn.(*syntax.Attribute); ok && method.Name == "append" && len(e.Args) == 1 && r.out != nil && syntax.BindingOf(method.X) == r.out {
			return e.Args[0]
		}
	}
	return nil
}

// guards reports whether a test is that the amount fits, and others on the amount alone.
// Globals are frozen and the amount is a number, so those can change nothing.
func (r *loopReader) guards(cond syntax.Expr) bool {
	if both, ok := cond.(*syntax.Binary); ok && both.Op == syntax.And {
		return r.guards(both.X) && r.guards(both.Y)
	} else if r.fits(cond) {
		return true
	}
	r.filtered = true
	return r.freeOf(cond) && !syntax.Contains(cond, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		if !ok || name.Binding.Owner == nil || name.Binding == syntax.BindingOf(r.amount) {
			return false
		}
		return !syntax.Contains(cond, func(inner syntax.Node) bool { return inner == name.Binding.Owner })
	})
}

// fits reports whether a test says that the amount is at most the heap.
func (r *loopReader) fits(cond syntax.Expr) bool {
	atMost, atLeast := syntax.Le, syntax.Ge
	if negation, ok := cond.(*syntax.Unary); ok && negation.Op == syntax.Not {
		cond, atMost, atLeast = negation.X, syntax.Gt, syntax.Lt
	}
	test, ok := cond.(*syntax.Compare)
	if !ok || len(test.Ops) != 1 || test.Ops[0] != atMost && test.Ops[0] != atLeast {
		return false
	}
	small, large := test.Operands[0], test.Operands[1]
	if test.Ops[0] == atLeast {
		small, large = large, small
	}
	if left, ok := large.(*syntax.Binary); ok && left.Op == syntax.Sub && syntax.IsInt(small, 0) {
		small, large = left.Y, left.X
	}
	return syntax.BindingOf(large) == r.heap && same(small, r.amount)
}

// free reports whether statements do the same whatever the heap, and give no options.
func (r *loopReader) free(statements ...syntax.Stmt) bool {
	return r.freeOf(&syntax.File{Body: statements})
}

func (r *loopReader) freeOf(code syntax.Node) bool {
	return !syntax.Contains(code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			return n.Binding == r.heap || n.Binding == r.out
		case *syntax.Return, *syntax.Yield, *syntax.Walrus:
			return true
		}
		return false
	})
}
