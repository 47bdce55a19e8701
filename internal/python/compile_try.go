package python

import "github.com/grundy/grundy/internal/python/syntax"

func (c *compiler) assert(s *syntax.Assert) stmt {
	test, message, at := c.cond(s.Cond), c.optional(s.Message, absent()), placeOf(s)
	return func(fr *frame) flow {
		if test(fr) {
			return onward
		}
		v := message.get(fr)
		e := fr.at(at).exception("AssertionError", "")
		if !v.Missing() {
			e.Msg, e.args = fr.t.briefStr(v), []Value{v}
		}
		panic(e)
	}
}

func (c *compiler) raise(s *syntax.Raise) stmt {
	if handled := c.unit.handled; s.X == nil {
		if handled < 0 {
			refuse(s, "name the exception", "a bare raise outside an except clause is not supported")
		}
		return func(fr *frame) flow { panic(fr.locals[handled].o.ext.(*Error)) }
	}
	x, cause, at := c.operand(s.X), c.optional(s.Cause, None()), placeOf(s)
	return func(fr *frame) flow {
		v := x.get(fr)
		cause.get(fr)
		panic(fr.at(at).raised(v))
	}
}

// attempt runs a statement, and returns the exception that ends it, if a program may catch that.
func attempt(s stmt, fr *frame) (flow, *Error) {
	f, e := protect(s, fr)
	if e != nil && e.Class == "" {
		panic(e)
	}
	return f, e
}

func protect(s stmt, fr *frame) (_ flow, e *Error) {
	t := fr.t
	defer func(c checkpoint) {
		if r := recover(); r != nil {
			pulls := t.pulls
			e = t.recovered(r, c)
			t.fuel -= 1000
			// CPython would have ended the iterator silently, or raised RuntimeError from the generator.
			if e.Class == "StopIteration" && pulls > c.pulls {
				e = &Error{Pos: e.Pos, Msg: "catching StopIteration from inside a generator or an iterator is not supported", Hint: "give next() a default"}
			}
		}
	}(t.checkpoint())
	t.tries++
	f := s(fr)
	t.tries--
	return f, nil
}

func (c *compiler) try(s *syntax.Try) stmt {
	c.unit.hasTry = true
	c.unit.depth += 6 // for the frames that recover
	defer func() { c.unit.depth -= 6 }()
	yields := c.unit.yields
	body := c.handled(s)
	if s.Finally == nil {
		return body
	}
	cleanup := c.block(s.Finally)
	if c.unit.yields > yields {
		refuse(s, "", "a yield in a try that has a finally is not supported")
	}
	return finally(body, cleanup)
}

func finally(body, cleanup stmt) stmt {
	return func(fr *frame) flow {
		f, e := attempt(body, fr)
		result := fr.result
		if last := cleanup(fr); last != onward {
			return last
		}
		if e != nil {
			panic(e)
		}
		fr.result = result
		return f
	}
}

// handled compiles a try without its finally.
func (c *compiler) handled(s *syntax.Try) stmt {
	if s.Handlers == nil {
		return c.branch(s.Body)
	}
	c.unit.tries++
	body := c.branch(s.Body)
	c.unit.tries--
	exception, chosen := c.newSlots(1), c.newSlots(1) // chosen is a place in clauses, or -1 during the body
	var classes []operand
	var clauses []stmt
	for _, h := range s.Handlers {
		classes, clauses = append(classes, c.optional(h.Type, absent())), append(clauses, c.handler(h, exception))
	}
	clauses = append(clauses, c.branch(s.Else))
	at := placeOf(s)
	choose := func(fr *frame, e *Error) int {
		for i := range classes {
			if class := classes[i].get(fr); class.Missing() || fr.at(at).matches(e, class) {
				fr.locals[exception] = fr.t.caught(e)
				return i
			}
		}
		panic(e)
	}
	return func(fr *frame) flow {
		if !fr.resuming || fr.locals[chosen].n < 0 {
			fr.locals[chosen].n = -1
			switch f, e := attempt(body, fr); {
			case e != nil:
				fr.locals[chosen].n = int64(choose(fr, e))
			case f == onward:
				fr.locals[chosen].n = int64(len(classes))
			default:
				return f
			}
		}
		return clauses[fr.locals[chosen].n](fr)
	}
}

// handler compiles an except clause. The name that it binds is deleted when it ends.
func (c *compiler) handler(h *syntax.Handler, exception int) stmt {
	outer := c.unit.handled
	c.unit.handled = exception
	body := c.branch(h.Body)
	c.unit.handled = outer
	if h.Name == nil {
		return body
	}
	assign := c.write(h.Name)
	return func(fr *frame) flow {
		if !fr.resuming {
			assign(fr, fr.locals[exception])
		}
		f, e := attempt(body, fr)
		if f != suspended {
			assign(fr, absent())
		}
		if e != nil {
			panic(e)
		}
		return f
	}
}
