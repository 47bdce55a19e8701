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
	generator bool
	filtered  bool // a test that is not of the heap leaves out some amounts
	unordered bool // the options are sorted, or are a set
}

// subtracts reports whether moves is a subtraction game, provided that its takes come in some order.
func subtracts(moves *syntax.Function) (order, bool) {
	if len(moves.Params) != 1 || moves.Params[0].Kind > syntax.Plain {
		return 0, false
	}
	r := &loopReader{heap: moves.Params[0].Name.Binding, generator: moves.Generator}
	body := r.withoutCollector(slices.DeleteFunc(slices.Clone(moves.Body), r.endsAtZero))
	if len(body) == 0 || !r.free(body[:len(body)-1]...) {
		return 0, false
	}
	switch loop := r.asLoop(body[len(body)-1]).(type) {
	case *syntax.For:
		return r.forLoop(loop)
	case *syntax.While:
		return r.whileLoop(loop)
	}
	return 0, false
}

func (r *loopReader) whileLoop(loop *syntax.While) (order, bool) {
	goesOn, body := loop.Cond, loop.Body
	if always, ok := goesOn.(*syntax.Bool); ok && always.Value {
		goesOn, body = untilBreak(r.pastAssignments(body))
	}
	if len(loop.Else) > 0 || len(body) == 0 || !r.offers(body[0]) || !r.fits(goesOn) || !r.free(body[1:]...) {
		return 0, false
	}
	return r.mustRise(r.counts(body[1:]))
}

func (r *loopReader) forLoop(loop *syntax.For) (order, bool) {
	counter := syntax.BindingOf(loop.Target)
	if len(loop.Else) > 0 || !r.freeOf(loop.Target) {
		return 0, false
	} else if args := argumentsOf(loop.Iter, "range"); len(args) == 1 && r.isHeap(args[0]) && counter != nil {
		return anyOrder, r.leaves(counter, withoutContinue(loop.Body))
	}
	goesOn, body := untilBreak(r.pastAssignments(loop.Body))
	body = withoutContinue(body)
	if len(body) == 0 || !r.offers(body[0]) || !r.free(body[1:]...) || goesOn != nil && !r.fits(goesOn) {
		return 0, false
	}
	isAmount := counter != nil && counter == syntax.BindingOf(r.amount) && len(counter.Writes) == 1
	switch first := r.reachesHeap(loop.Iter); {
	case first != nil && isAmount:
		return anyOrder, true
	case first != nil && goesOn != nil && syntax.IsInt(first, 1): // rising amounts are at least their turn's number
		return r.mustRise(false)
	case !r.freeOf(loop.Iter):
		return 0, false
	case goesOn != nil:
		return r.mustRise(false)
	}
	return anyOrder, true
}

// leaves reads the body of "for left in range(heap)", which may test nothing but heap − left.
func (r *loopReader) leaves(left *syntax.Binding, body []syntax.Stmt) bool {
	test, ok := body[0].(*syntax.If)
	if !ok || len(body) > 1 || len(test.Else) > 0 || len(test.Body) > 1 || syntax.BindingOf(r.offered(test.Body[0])) != left {
		return false
	}
	return testsOnly(test.Cond, func(n syntax.Node) bool {
		taken, ok := n.(*syntax.Binary)
		return ok && taken.Op == syntax.Sub && r.isHeap(taken.X) && syntax.BindingOf(taken.Y) == left
	})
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

// reachesHeap returns first if e is range(first, heap + 1), and otherwise nil.
func (r *loopReader) reachesHeap(e syntax.Expr) (first syntax.Expr) {
	if args := argumentsOf(e, "range"); len(args) == 2 && r.freeOf(args[0]) {
		if end, ok := args[1].(*syntax.Binary); ok && end.Op == syntax.Add && r.isHeap(end.X) && syntax.IsInt(end.Y, 1) {
			return args[0]
		}
	}
	return nil
}

// offers reports whether a statement does nothing but offer heap − amount, under tests
// that have no effects.
func (r *loopReader) offers(s syntax.Stmt) bool {
	if test, ok := s.(*syntax.If); ok {
		return len(test.Else) == 0 && len(test.Body) == 1 && r.offers(test.Body[0]) && r.guards(test.Cond)
	}
	option, ok := r.offered(s).(*syntax.Binary)
	if !ok || option.Op != syntax.Sub || !r.isHeap(option.X) {
		return false
	}
	r.amount = option.Y
	return r.freeOf(r.amount) && alike(r.amount, r.amount)
}

// guards reports whether a test is that the amount fits, and others on the amount alone.
func (r *loopReader) guards(cond syntax.Expr) bool {
	if both, ok := cond.(*syntax.Binary); ok && both.Op == syntax.And {
		return r.guards(both.X) && r.guards(both.Y)
	} else if r.fits(cond) {
		return true
	}
	r.filtered = true
	return testsOnly(cond, func(n syntax.Node) bool {
		e, ok := n.(syntax.Expr)
		return ok && alike(e, r.amount)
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
	return r.isHeap(large) && alike(small, r.amount)
}

func (r *loopReader) isHeap(e syntax.Expr) bool { return syntax.BindingOf(e) == r.heap }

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
