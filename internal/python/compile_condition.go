package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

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
		switch x.Op {
		case syntax.And:
			defer c.enter(x)()
			return both(c.cond(x.X), c.cond(x.Y))
		case syntax.Or:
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
		if len(x.Ops) == 1 && (op == syntax.In || op == syntax.NotIn) {
			right = c.searched(x.Operands[1])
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

// searched compiles the right side of "in". A list that is written there is never made, and a set of literals only once.
func (c *compiler) searched(x syntax.Expr) operand {
	switch x := x.(type) {
	case *syntax.List:
		return c.tuple(x.Elems)
	case *syntax.Set:
		if len(x.Elems) <= smallSet && !slices.ContainsFunc(x.Elems, func(x syntax.Expr) bool { return !isLiteral(x) }) {
			return constant((&Thread{thawed: true}).newSet(frozenKind, *c.tuple(x.Elems).fixed))
		}
	}
	return c.operand(x)
}

func isLiteral(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Int, *syntax.String:
		return true
	}
	return false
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
