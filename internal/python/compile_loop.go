package python

import (
	"math/bits"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A loop is a for statement, or a for clause of a comprehension.
type loop struct {
	at     place
	start  func(fr *frame) cursor
	slot   int   // of the variable, or -1 if it takes assign
	assign store //
	filter cond  // or nil
	body   stmt
	cost   int64 // of one turn
	saved  int   // the first of the slots that keep the cursor during a yield
	breaks flow  // what a break makes the loop return
}

const cursorSlots = 3

func (l *loop) run(fr *frame) flow {
	t := fr.t
	var c cursor
	f := onward
	if fr.resuming {
		saved := fr.locals[l.saved : l.saved+cursorSlots]
		c, f = cursor{saved[0], saved[1].n, saved[2].n}, l.body(fr)
	} else {
		c = l.start(fr)
	}
	for o := c.seq.o; f <= continued; {
		if t.fuel -= l.cost; t.fuel < 0 {
			fr.at(l.at).refuel()
		}
		var x Value
		switch o.kind {
		case countingKind:
			if c.end == 0 {
				return onward
			}
			x, c.at, c.end = Int(c.at), c.at+c.seq.n, c.end-1
		case tupleKind, frozenKind:
			if c.at == c.end {
				return onward
			}
			x, c.at = o.elems[c.at], c.at+1
		case listKind:
			if c.at >= int64(len(o.elems)) {
				return onward
			}
			x, c.at = o.elems[c.at], c.at+1
		case bitsKind:
			if c.seq.n == 0 {
				return onward
			}
			x, c.seq.n = count(bits.TrailingZeros64(uint64(c.seq.n))), c.seq.n&(c.seq.n-1)
		case strKind:
			if c.at < c.end && o.text[c.at] < utf8.RuneSelf {
				x, c.at = view(o, int(c.at), 1), c.at+1
				break
			}
			fallthrough
		default:
			var more bool
			if x, more = fr.at(l.at).next(&c); !more {
				return onward
			}
		}
		if l.slot >= 0 {
			fr.locals[l.slot] = x
		} else {
			l.assign(fr, x)
		}
		if l.filter == nil || l.filter(fr) {
			f = l.body(fr)
		}
	}
	switch f {
	case broke:
		return l.breaks
	case suspended:
		saved := fr.locals[l.saved : l.saved+cursorSlots]
		saved[0], saved[1].n, saved[2].n = c.seq, c.at, c.end
	}
	return f
}

// loop compiles a loop whose body runs when all the conditions hold.
func (c *compiler) loop(from source, target syntax.Expr, conds []syntax.Expr, body func() stmt) *loop {
	defer c.enter(target)()
	defer c.enter(target)() // a loop takes as much stack as two nodes
	defer c.maybe()()
	u := c.unit
	nodes, yields := u.nodes, u.yields
	l := &loop{at: placeOf(target), start: from.start, slot: c.plainSlot(target)}
	if from.counted {
		l.assign = c.counting(from.counter, target.(*syntax.Tuple))
	} else if l.slot < 0 {
		l.assign = c.store(target)
	}
	l.filter = c.conjunction(conds)
	l.body = body()
	if u.yields > yields {
		l.saved = c.newSlots(cursorSlots)
	}
	l.cost, u.nodes = int64(nodeSteps*(1+u.nodes-nodes)), nodes
	return l
}

// conjunction halves the conditions, so that the closures nest only as deep as the logarithm of their number.
func (c *compiler) conjunction(conds []syntax.Expr) cond {
	switch len(conds) {
	case 0:
		return nil
	case 1:
		return c.cond(conds[0])
	}
	return both(c.conjunction(conds[:len(conds)/2]), c.conjunction(conds[len(conds)/2:]))
}

func (c *compiler) forStmt(s *syntax.For) stmt {
	var conds []syntax.Expr
	body := s.Body
	if only, ok := body[0].(*syntax.If); ok && len(body) == 1 && only.Else == nil {
		conds, body = []syntax.Expr{only.Cond}, only.Body
	}
	l := c.loop(c.source(s.Target, s.Iter), s.Target, conds, func() stmt { return c.block(body) })
	if s.Else == nil {
		return l.run
	}
	l.breaks = broke
	return c.orElse(l.run, s.Else)
}

func (c *compiler) while(s *syntax.While) stmt {
	nodes := c.unit.nodes
	test, body, at := c.cond(s.Cond), c.branch(s.Body), placeOf(s)
	cost := int64(nodeSteps * (1 + c.unit.nodes - nodes))
	c.unit.nodes = nodes
	breaks := onward
	if s.Else != nil {
		breaks = broke
	}
	run := func(fr *frame) flow {
		for t := fr.t; fr.resuming || test(fr); {
			if t.fuel -= cost; t.fuel < 0 {
				fr.at(at).refuel()
			}
			if f := body(fr); f == broke {
				return breaks
			} else if f > broke {
				return f
			}
		}
		return onward
	}
	if s.Else == nil {
		return run
	}
	return c.orElse(run, s.Else)
}

// orElse adds an else to a loop, which passes its break on.
func (c *compiler) orElse(run stmt, block []syntax.Stmt) stmt {
	otherwise, ended := c.branch(block), c.newSlots(1)
	return func(fr *frame) flow {
		if !fr.resuming || fr.locals[ended].n == 0 {
			fr.locals[ended].n = 0
			if f := run(fr); f == broke {
				return onward
			} else if f != onward {
				return f
			}
			fr.locals[ended].n = 1
		}
		return otherwise(fr)
	}
}
