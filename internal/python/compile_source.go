package python

import (
	"math"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A source is what a loop goes over.
type source struct {
	start func(fr *frame) cursor
	// For "i, x in enumerate(…)" the cursor gives only x, and i is counted in a slot, so that no pair is made.
	counted bool
	counter int
}

func (c *compiler) source(target, x syntax.Expr) source {
	call, isCall := x.(*syntax.Call)
	pair, isTuple := target.(*syntax.Tuple)
	if !isCall || !isTuple || len(pair.Elems) != 2 || hasStar(pair.Elems) || c.builtinName(call.Fn) != "enumerate" || !isPlain(call, 1, 2) {
		return source{start: c.iterable(x)}
	}
	args, counter, at := append(c.operands(call.Args), constant(Int(0))), c.newSlots(1), placeOf(x)
	return source{counted: true, counter: counter, start: func(fr *frame) cursor {
		v := args[0].get(fr)
		first := args[1].get(fr)
		fr.locals[counter] = fr.at(at).whole(first)
		return fr.t.cursor(v)
	}}
}

// counting compiles the target of a counted source.
func (c *compiler) counting(counter int, pair *syntax.Tuple) store {
	i, j := c.plainSlot(pair.Elems[0]), c.plainSlot(pair.Elems[1])
	stores := c.stores(pair.Elems)
	return func(fr *frame, x Value) {
		n := fr.locals[counter]
		if n.o == nil && n.n < math.MaxInt64 {
			fr.locals[counter].n++
		} else {
			fr.locals[counter] = fr.t.binary(opAdd, n, Int(1))
		}
		if i >= 0 && j >= 0 {
			fr.locals[i], fr.locals[j] = n, x
			return
		}
		stores[0](fr, n)
		stores[1](fr, x)
	}
}

// iterable compiles what a loop goes over. A range or a list that is written there is never made.
func (c *compiler) iterable(x syntax.Expr) func(fr *frame) cursor {
	at := placeOf(x)
	if call, ok := x.(*syntax.Call); ok && c.builtinName(call.Fn) == "range" && isPlain(call, 1, 3) {
		args := append(c.operands(call.Args), constant(absent()), constant(absent()))
		first, second, third := args[0], args[1], args[2]
		if len(call.Args) == 1 {
			first, second = constant(Int(0)), first
		}
		unit := len(call.Args) < 3
		return func(fr *frame) cursor {
			start := first.get(fr)
			stop := second.get(fr)
			if unit && start.o == nil && stop.o == nil && start.n|stop.n >= 0 {
				return cursor{Value{&countingObject, 1}, start.n, max(0, stop.n-start.n)}
			}
			step := third.get(fr)
			return fr.at(at).rangeCursor(fr.t.rangeArgs(start, stop, step))
		}
	}
	var of operand
	if list, ok := x.(*syntax.List); ok {
		of = c.tuple(list.Elems)
	} else {
		of = c.operand(x)
	}
	return cursorOver(at, of)
}

func cursorOver(at place, of operand) func(fr *frame) cursor {
	return func(fr *frame) cursor {
		v := of.get(fr)
		return fr.at(at).cursor(v)
	}
}
