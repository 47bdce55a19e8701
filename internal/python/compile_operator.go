package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// Each closure here does the common case on machine words itself, and leaves the rest to the thread.

func operatorOf(sign syntax.Op) operator { return operator(slices.Index(operatorSigns[:], sign)) }

func (c *compiler) unary(x *syntax.Unary) operand {
	if x.Op == syntax.Not {
		return computed(asValue(c.cond(x)))
	}
	of, at := c.operand(x.X), placeOf(x)
	if n, ok := of.word(); ok && x.Op == syntax.Sub && n >= 0 {
		return constant(Int(-n))
	}
	return computed(func(fr *frame) Value {
		v := of.get(fr)
		return fr.at(at).unary(x.Op, v)
	})
}

func (c *compiler) binary(b *syntax.Binary) operand {
	x, y := c.operand(b.X), c.operand(b.Y)
	if b.Op == syntax.And || b.Op == syntax.Or {
		decides := b.Op == syntax.Or
		return computed(func(fr *frame) Value {
			if v := x.get(fr); v.Truth() == decides {
				return v
			}
			return y.get(fr)
		})
	}
	m, fixedX := x.word()
	if n, fixedY := y.word(); fixedX && fixedY {
		if result, ok := wordOp(operatorOf(b.Op), m, n); ok {
			return constant(Int(result))
		}
	}
	return computed(operation{op: operatorOf(b.Op), at: placeOf(b.OpPos)}.on(x, y))
}

type operation struct {
	op      operator
	inPlace bool
	at      place
}

func (o operation) general(fr *frame, a, b Value) Value {
	if o.inPlace {
		return fr.at(o.at).inPlace(o.op, a, b)
	}
	return fr.at(o.at).binary(o.op, a, b)
}

func (o operation) on(x, y operand) expr {
	if n, fixed := y.word(); fixed && n > 0 {
		if eval := o.onPositive(x, n); eval != nil {
			return eval
		}
	}
	switch o.op {
	case opAdd:
		return func(fr *frame) Value {
			a := x.get(fr)
			b := y.get(fr)
			if sum, ok := addWords(a.n, b.n); ok && a.o == nil && b.o == nil {
				return Int(sum)
			}
			return o.general(fr, a, b)
		}
	case opSub:
		return func(fr *frame) Value {
			a := x.get(fr)
			b := y.get(fr)
			if difference, ok := subWords(a.n, b.n); ok && a.o == nil && b.o == nil {
				return Int(difference)
			}
			return o.general(fr, a, b)
		}
	case opMul:
		return func(fr *frame) Value {
			a := x.get(fr)
			b := y.get(fr)
			if product, ok := mulWords(a.n, b.n); ok && a.o == nil && b.o == nil {
				return Int(product)
			}
			return o.general(fr, a, b)
		}
	case opMod:
		return func(fr *frame) Value {
			a := x.get(fr)
			b := y.get(fr)
			if a.o == nil && b.o == nil && (a.n|b.n)>>32 == 0 && b.n != 0 {
				return Int(int64(uint32(a.n) % uint32(b.n))) // several times as fast as on 64 bits, on many processors
			}
			return o.general(fr, a, b)
		}
	}
	return func(fr *frame) Value {
		a := x.get(fr)
		b := y.get(fr)
		if a.o == nil && b.o == nil {
			if n, ok := wordOp(o.op, a.n, b.n); ok {
				return Int(n)
			}
		}
		return o.general(fr, a, b)
	}
}

// onPositive is on for a positive constant on the right, or nil if that is no help.
func (o operation) onPositive(x operand, n int64) expr {
	switch {
	case o.op == opAdd || o.op == opSub:
		addend := n
		if o.op == opSub {
			addend = -n
		}
		return func(fr *frame) Value {
			a := x.get(fr)
			if sum, ok := addWords(a.n, addend); ok && a.o == nil {
				return Int(sum)
			}
			return o.general(fr, a, Int(n))
		}
	case o.op == opAnd || o.op == opMod && n&(n-1) == 0:
		mask := n
		if o.op == opMod {
			mask--
		}
		return func(fr *frame) Value {
			a := x.get(fr)
			if a.o == nil {
				return Int(a.n & mask)
			}
			return o.general(fr, a, Int(n))
		}
	case o.op == opFloorDiv && n>>32 == 0:
		return func(fr *frame) Value {
			a := x.get(fr)
			if a.o == nil && a.n>>32 == 0 {
				return Int(int64(uint32(a.n) / uint32(n)))
			}
			return o.general(fr, a, Int(n))
		}
	}
	return nil
}

func asValue(test cond) expr { return func(fr *frame) Value { return Bool(test(fr)) } }

// cond compiles an expression of which only the truth matters.
func (c *compiler) cond(x syntax.Expr) cond {
	switch x := x.(type) {
	case *syntax.Compare:
		defer c.enter(x)()
		return c.compare(x)
	case *syntax.Unary:
		if x.Op == syntax.Not {
			defer c.enter(x)()
			test := c.cond(x.X)
			return func(fr *frame) bool { return !test(fr) }
		}
	case *syntax.Binary:
		if x.Op == syntax.And {
			defer c.enter(x)()
			return both(c.cond(x.X), c.cond(x.Y))
		} else if x.Op == syntax.Or {
			defer c.enter(x)()
			first, second := c.cond(x.X), c.cond(x.Y)
			return func(fr *frame) bool { return first(fr) || second(fr) }
		}
	}
	value := c.operand(x)
	return func(fr *frame) bool { return value.get(fr).Truth() }
}

func both(first, second cond) cond { return func(fr *frame) bool { return first(fr) && second(fr) } }

// compare compiles a chain. An operand in the middle is evaluated once, and kept in a slot for its second use.
func (c *compiler) compare(x *syntax.Compare) cond {
	left := c.operand(x.Operands[0])
	var links []cond
	for i, op := range x.Ops {
		var right operand
		if list, ok := x.Operands[i+1].(*syntax.List); ok && len(x.Ops) == 1 && (op == syntax.In || op == syntax.NotIn) {
			right = c.tuple(list.Elems)
		} else {
			right = c.operand(x.Operands[i+1])
		}
		again := right
		if i < len(x.Ops)-1 && right.eval != nil && right.fixed == nil {
			slot, eval := c.newSlots(1), right.eval
			again, right = operand{slot: slot}, computed(func(fr *frame) Value {
				v := eval(fr)
				fr.locals[slot] = v
				return v
			})
		}
		links, left = append(links, link(placeOf(x.Operands[i]), op, left, right)), again
	}
	switch len(links) {
	case 1:
		return links[0]
	case 2:
		return both(links[0], links[1])
	}
	return func(fr *frame) bool {
		for _, holds := range links {
			if !holds(fr) {
				return false
			}
		}
		return true
	}
}

func link(at place, op syntax.Op, x, y operand) cond {
	switch wanted := op == syntax.In || op == syntax.Is; op {
	case syntax.In, syntax.NotIn:
		return func(fr *frame) bool {
			a := x.get(fr)
			b := y.get(fr)
			return fr.at(at).contains(b, a) == wanted
		}
	case syntax.Is, syntax.IsNot:
		if y.fixed != nil && y.fixed.IsNone() {
			return func(fr *frame) bool { return x.get(fr).IsNone() == wanted }
		}
		return func(fr *frame) bool {
			a := x.get(fr)
			b := y.get(fr)
			return fr.at(at).identical(a, b) == wanted
		}
	}
	r := relation(slices.Index(relationSigns[:], op))
	if n, fixed := y.word(); fixed {
		return func(fr *frame) bool {
			a := x.get(fr)
			if a.o == nil {
				return r.holds(a.n, n)
			}
			return fr.at(at).compare(r, a, Int(n))
		}
	}
	return func(fr *frame) bool {
		a := x.get(fr)
		b := y.get(fr)
		if a.o == nil && b.o == nil {
			return r.holds(a.n, b.n)
		}
		if (r == eq || r == ne) && a.is(strKind) && b.is(strKind) && a.size() < 64 {
			return sameText(a.bytes(), b.bytes()) == (r == eq)
		}
		return fr.at(at).compare(r, a, b)
	}
}

// sameText is bytes.Equal for a few bytes, where a call would cost more than the loop.
func sameText(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		if b[i] != c {
			return false
		}
	}
	return true
}
