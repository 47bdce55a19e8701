package python

import "github.com/grundy/grundy/internal/python/syntax"

// loops compiles the clauses of a comprehension around a body. The first iterable is compiled already.
func (c *compiler) loops(x *syntax.Comprehension, first source, body func() stmt) stmt {
	var nest func(clauses []*syntax.Clause, from source) stmt
	nest = func(clauses []*syntax.Clause, from source) stmt {
		return c.loop(from, clauses[0].Target, clauses[0].Ifs, func() stmt {
			if len(clauses) == 1 {
				return body()
			}
			return nest(clauses[1:], c.source(clauses[1].Target, clauses[1].Iter))
		}).run
	}
	return nest(x.Clauses, first)
}

// inlined compiles a comprehension to run in the frame around it. Its variables get new cells each time.
func (c *compiler) inlined(x *syntax.Comprehension, body func() stmt) stmt {
	var cells []int
	for _, clause := range x.Clauses {
		syntax.TargetNames(clause.Target, func(name *syntax.Name) {
			if c.captured[name.Binding] {
				cells = append(cells, c.slot(name.Binding))
			}
		})
	}
	first := c.source(x.Clauses[0].Target, x.Clauses[0].Iter)
	if x.Kind == syntax.Generator {
		start := first.start
		first.start = func(fr *frame) cursor {
			from := start(fr)
			fr.t.pulls++
			return from
		}
	}
	run := c.loops(x, first, body)
	if loops := run; x.Kind == syntax.Generator {
		run = func(fr *frame) flow {
			f := loops(fr)
			fr.t.pulls--
			return f
		}
	}
	if cells == nil {
		return run
	}
	return func(fr *frame) flow {
		for _, slot := range cells {
			fr.locals[slot] = fr.t.cell(absent())
		}
		return run(fr)
	}
}

// accumulate compiles a comprehension whose body works on a result in a slot, and returns that result.
func (c *compiler) accumulate(x *syntax.Comprehension, empty func(t *Thread) Value, body func(result int) stmt) expr {
	result := c.newSlots(1)
	run := c.inlined(x, func() stmt { return body(result) })
	return func(fr *frame) Value {
		fr.locals[result] = empty(fr.t)
		run(fr)
		v := fr.locals[result]
		fr.locals[result].o = nil
		return v
	}
}

func (c *compiler) comprehension(x *syntax.Comprehension) expr {
	switch {
	case x.Kind == syntax.SetComp:
		return c.setComprehension(x)
	case x.Kind == syntax.DictComp:
		return c.accumulate(x, func(t *Thread) Value { return t.dict(plainDict) }, func(result int) stmt {
			key, value, at := c.operand(x.Elem), c.operand(x.Value), placeOf(x.Elem)
			return func(fr *frame) flow {
				k := key.get(fr)
				v := value.get(fr)
				fr.at(at).put(fr.locals[result].table(), k, v)
				return onward
			}
		})
	case x.Kind == syntax.Generator && !c.inline[x]:
		return c.generator(x)
	}
	return c.accumulate(x, emptyList, func(result int) stmt {
		elem := c.operand(x.Elem)
		return func(fr *frame) flow {
			v := elem.get(fr)
			fr.locals[result].o.push(fr.t, v)
			return onward
		}
	})
}

func (c *compiler) setComprehension(x *syntax.Comprehension) expr {
	return c.accumulate(x, func(t *Thread) Value { return t.sortedSet(setKind, nil) }, func(result int) stmt {
		elem, at := c.operand(x.Elem), placeOf(x.Elem)
		return func(fr *frame) flow {
			v := elem.get(fr)
			fr.at(at).addMember(fr.locals[result], v)
			return onward
		}
	})
}

// frozenComprehension gathers the members in a row and sorts them once, which is faster than to add them one by one.
func (c *compiler) frozenComprehension(x *syntax.Comprehension) expr {
	at := placeOf(x.Elem)
	gather := c.accumulate(x, emptyList, func(result int) stmt {
		elem := c.operand(x.Elem)
		return func(fr *frame) flow {
			v, list := elem.get(fr), fr.locals[result].o
			t := fr.at(at)
			if v.o != nil {
				t.checkMember(v)
			}
			if n := len(list.elems); n == cap(list.elems) && n > someWords { // so that repeats do not fill the memory
				distinct := t.members(t.setOf(setKind, list.elems))
				list.elems = t.grow(distinct, len(distinct))
			}
			list.push(t, v)
			return onward
		}
	})
	return func(fr *frame) Value { return fr.t.setOf(frozenKind, gather(fr).o.elems) }
}

func emptyList(t *Thread) Value { return t.list(nil) }

// generator compiles a generator expression as a generator function, which is called at once on the first iterable.
func (c *compiler) generator(x *syntax.Comprehension) expr {
	start := c.iterable(x.Clauses[0].Iter)
	inner := &code{name: "<genexpr>", generator: true}
	inner.setParams(make([]param, cursorSlots))
	define := c.enclosed(x, inner, nil, func() stmt {
		given := func(fr *frame) cursor { return cursor{fr.locals[0], fr.locals[1].n, fr.locals[2].n} }
		return c.loops(x, source{start: given}, func() stmt { return c.yield(c.operand(x.Elem)) })
	})
	return func(fr *frame) Value {
		first := start(fr)
		fn, callee := define(fr), fr.t.push(inner.slots)
		callee.locals[0], callee.locals[1].n, callee.locals[2].n = first.seq, first.at, first.end
		return fr.t.run(fn.o, inner, callee)
	}
}

// inlines returns the generator expression that a call uses up at once, so that it can be a plain loop, or else nil.
func (c *compiler) inlines(call *syntax.Call) *syntax.Comprehension {
	if len(call.Args) != 1 {
		return nil
	}
	x, ok := call.Args[0].(*syntax.Comprehension)
	if !ok || x.Kind != syntax.Generator {
		return nil
	}
	if method, ok := call.Fn.(*syntax.Attribute); ok && method.Name == "join" {
		if _, literal := method.X.(*syntax.String); literal {
			return x
		}
	}
	switch c.builtinName(call.Fn) {
	case "sorted", "list", "tuple":
		return x
	case "set", "frozenset", "sum", "any", "all", "min", "max":
		if call.Keywords == nil {
			return x
		}
	}
	return nil
}

// reduction compiles name(x), where x is an inlined generator expression that need not become a list. Or it returns nil.
func (c *compiler) reduction(name string, x *syntax.Comprehension) expr {
	at := placeOf(x)
	from := func(v Value) func(*Thread) Value { return func(*Thread) Value { return v } }
	switch name {
	case "set":
		return c.setComprehension(x)
	case "frozenset":
		return c.frozenComprehension(x)
	case "any", "all":
		decides := name == "any"
		run := c.inlined(x, func() stmt {
			test := c.cond(x.Elem)
			return func(fr *frame) flow {
				if test(fr) == decides {
					return returned // which only leaves the loops
				}
				return onward
			}
		})
		return func(fr *frame) Value { return Bool((run(fr) == returned) == decides) }
	case "sum":
		return c.accumulate(x, from(Int(0)), func(result int) stmt {
			add := operation{op: opAdd, at: at}.on(operand{slot: result}, c.operand(x.Elem))
			return func(fr *frame) flow {
				fr.locals[result] = add(fr)
				return onward
			}
		})
	case "min", "max":
		better := extremeRelation(name)
		best := c.accumulate(x, from(absent()), func(result int) stmt {
			elem := c.operand(x.Elem)
			return func(fr *frame) flow {
				if v, old := elem.get(fr), fr.locals[result]; old.Missing() || fr.at(at).beats(better, v, old) {
					fr.locals[result] = v
				}
				return onward
			}
		})
		return func(fr *frame) Value {
			v := best(fr)
			return fr.at(at).someExtreme(name, v)
		}
	}
	return nil
}
