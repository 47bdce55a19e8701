package python

import "github.com/grundy/grundy/internal/python/syntax"

func nothing(*frame) flow { return onward }

func (c *compiler) block(body []syntax.Stmt) stmt {
	yields := c.unit.yields
	var list []stmt
	for _, s := range body {
		if compiled := c.stmt(s); compiled != nil {
			list = append(list, compiled)
		}
	}
	if c.unit.yields == yields || len(list) == 1 {
		return sequence(list)
	}
	reached := c.newSlots(1)
	return func(fr *frame) flow {
		i := 0
		if fr.resuming {
			i = int(fr.locals[reached].n)
		}
		for ; i < len(list); i++ {
			if f := list[i](fr); f != onward {
				fr.locals[reached].n = int64(i)
				return f
			}
		}
		return onward
	}
}

// branch compiles a block that may be skipped.
func (c *compiler) branch(body []syntax.Stmt) stmt {
	defer c.maybe()()
	return c.block(body)
}

// sequence joins statements that have no yield.
func sequence(list []stmt) stmt {
	switch len(list) {
	case 0:
		return nothing
	case 1:
		return list[0]
	}
	return func(fr *frame) flow {
		for _, s := range list {
			if f := s(fr); f != onward {
				return f
			}
		}
		return onward
	}
}

// stmt returns nil for a statement that does nothing.
func (c *compiler) stmt(s syntax.Stmt) stmt {
	defer c.enter(s)()
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return c.exprStmt(s)
	case *syntax.Assign:
		return c.assign(s)
	case *syntax.AugAssign:
		return c.augAssign(s)
	case *syntax.Def:
		return c.def(s)
	case *syntax.Return:
		value := c.optional(s.X, None())
		return func(fr *frame) flow {
			fr.result = value.get(fr)
			return returned
		}
	case *syntax.If:
		return c.ifStmt(s)
	case *syntax.While:
		return c.while(s)
	case *syntax.For:
		return c.forStmt(s)
	case *syntax.Break:
		return func(*frame) flow { return broke }
	case *syntax.Continue:
		return func(*frame) flow { return continued }
	case *syntax.Del:
		var each []stmt
		for _, target := range s.Targets {
			each = append(each, c.delete(target))
		}
		return sequence(each)
	case *syntax.Assert:
		return c.assert(s)
	case *syntax.Raise:
		return c.raise(s)
	case *syntax.Try:
		return c.try(s)
	case *syntax.Import:
		return c.importStmt(s)
	}
	return nil
}

func (c *compiler) exprStmt(s *syntax.ExprStmt) stmt {
	y, isYield := s.X.(*syntax.Yield)
	switch {
	case isYield && y.From:
		slot := c.newSlots(1)
		l := loop{at: placeOf(y), start: c.iterable(y.X), slot: slot, cost: 2 * nodeSteps, saved: c.newSlots(cursorSlots)}
		l.body = c.yield(operand{slot: slot})
		return l.run
	case isYield:
		return c.yield(c.optional(y.X, None()))
	}
	x := c.operand(s.X)
	if x.eval == nil || x.fixed != nil {
		return nil
	}
	return func(fr *frame) flow {
		x.eval(fr)
		return onward
	}
}

func (c *compiler) yield(x operand) stmt {
	c.unit.yields++
	return func(fr *frame) flow {
		if fr.resuming {
			fr.resuming = false
			return onward
		}
		v := x.get(fr)
		if fr.sink != nil && fr.sink(v) {
			return onward
		}
		fr.result = v
		return suspended
	}
}

func (c *compiler) def(s *syntax.Def) stmt {
	decorators := c.operands(s.Decorators)
	define, at := c.function(s.Function), placeOf(s)
	return c.assignTo(s.Target, computed(func(fr *frame) Value {
		held := fr.t.values(len(decorators))
		for i := range held {
			held[i] = decorators[i].get(fr)
		}
		fn := define(fr)
		for i := len(held) - 1; i >= 0; i-- {
			fn = fr.at(at).apply(held[i], fn)
		}
		return fn
	}))
}

func (c *compiler) ifStmt(s *syntax.If) stmt {
	yields := c.unit.yields
	test, then, otherwise := c.cond(s.Cond), c.branch(s.Body), c.branch(s.Else)
	switch {
	case s.Else == nil:
		return func(fr *frame) flow {
			if fr.resuming || test(fr) {
				return then(fr)
			}
			return onward
		}
	case c.unit.yields == yields:
		return func(fr *frame) flow {
			if test(fr) {
				return then(fr)
			}
			return otherwise(fr)
		}
	}
	taken := c.newSlots(1)
	return func(fr *frame) flow {
		if !fr.resuming {
			fr.locals[taken] = Bool(test(fr))
		}
		if fr.locals[taken].n != 0 {
			return then(fr)
		}
		return otherwise(fr)
	}
}
