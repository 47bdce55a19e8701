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
		} else if b.Op == syntax.Pow && 0 <= n && n <= 1000 && 0 <= m && m <= 10 || b.Op == syntax.Shl && 0 <= n && n <= 1000 {
			return constant(new(Thread).binary(operatorOf(b.Op), Int(m), Int(n)))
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
