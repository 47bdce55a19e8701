package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// isPlain reports whether a call has so many arguments, all by position and with no star.
func isPlain(call *syntax.Call, fewest, most int) bool {
	return call.Keywords == nil && !hasStar(call.Args) && fewest <= len(call.Args) && len(call.Args) <= most
}

// A callSite is the compiled arguments of a call that has no star.
type callSite struct {
	at    place
	args  []operand
	names []string // of the last arguments
}

// call evaluates the arguments straight into the frame of the callee, if they fit its parameters as they stand.
func (s *callSite) call(fr *frame, fn Value) Value {
	t := fr.t
	if fn.o != nil && s.names == nil {
		if c, ok := fn.o.ext.(*code); ok && c.fewest <= len(s.args) && len(s.args) <= c.most {
			callee := t.push(c.slots)
			s.fill(fr, callee.locals)
			return t.run(fn.o, c, callee)
		}
	}
	held := t.push(len(s.args))
	s.fill(fr, held.locals)
	result := t.call(fn, held.locals, s.names)
	t.pop(held)
	return result
}

func (s *callSite) fill(fr *frame, slots []Value) {
	for i := range s.args {
		slots[i] = s.args[i].get(fr)
	}
	fr.t.at = s.at
}

// method calls a method without making a bound one.
func (s *callSite) method(fr *frame, of Value, a *attribute) Value {
	t := fr.t
	if m := a.methods[of.kind()]; m != nil && s.names == nil {
		if c := m.ext.(*code); c.fewest <= len(s.args)+1 && len(s.args) < c.most {
			callee := t.push(c.slots)
			callee.locals[0] = of
			s.fill(fr, callee.locals[1:])
			return t.run(m, c, callee)
		}
	}
	m := a.methods[of.kind()]
	if m == nil {
		return s.call(fr, fr.at(s.at).attribute(of, a))
	}
	held := t.push(1 + len(s.args))
	held.locals[0] = of
	s.fill(fr, held.locals[1:])
	result := t.call(Value{o: m}, held.locals, s.names)
	t.pop(held)
	return result
}

func (c *compiler) call(x *syntax.Call) expr {
	c.unit.depth++ // for the frames of a callSite
	defer func() { c.unit.depth-- }()
	if eval := c.intrinsic(x); eval != nil {
		return eval
	}
	if hasStar(x.Args) || slices.ContainsFunc(x.Keywords, func(k *syntax.Keyword) bool { return k.Name == "" }) {
		return c.starCall(x)
	}
	method, isMethod := x.Fn.(*syntax.Attribute)
	if !isMethod || c.modules[syntax.BindingOf(method.X)] != "" {
		fn, site := c.operand(x.Fn), c.callSite(x)
		return func(fr *frame) Value { return site.call(fr, fn.get(fr)) }
	}
	of, a, site := c.operand(method.X), c.attribute(method), c.callSite(x)
	if method.Name != "append" || !isPlain(x, 1, 1) {
		return func(fr *frame) Value { return site.method(fr, of.get(fr), a) }
	}
	arg := site.args[0]
	return func(fr *frame) Value {
		v := of.get(fr)
		if !v.is(listKind) || !fr.t.mayChange(v.o) {
			return site.method(fr, v, a)
		}
		member := arg.get(fr)
		v.o.push(fr.at(site.at), member)
		return None()
	}
}

func (c *compiler) callSite(x *syntax.Call) *callSite {
	s := &callSite{at: placeOf(x), args: c.operands(x.Args)}
	for _, k := range x.Keywords {
		s.args, s.names = append(s.args, c.operand(k.Value)), append(s.names, k.Name)
	}
	return s
}

func (c *compiler) starCall(x *syntax.Call) expr {
	callee, positional, at := c.operand(x.Fn), c.row(x.Args), placeOf(x)
	var keywords []operand
	for _, k := range x.Keywords {
		keywords = append(keywords, c.operand(k.Value))
	}
	return func(fr *frame) Value {
		fn := callee.get(fr)
		args := positional(fr)
		var names []string
		for i, k := range x.Keywords {
			if v := keywords[i].get(fr); k.Name == "" {
				args, names = fr.at(at).spread(args, names, v)
			} else {
				args, names = fr.t.add(args, v), append(names, k.Name)
			}
		}
		return fr.at(at).call(fn, args, names)
	}
}

// spread adds the entries of a dict to the keywords of a call.
func (t *Thread) spread(args []Value, names []string, d Value) ([]Value, []string) {
	const mostKeywords, longestKeyword = 1000, 1000
	for key, value := range t.mapping(d).table().all {
		if !key.is(strKind) {
			panic(t.typeError("keywords must be strings"))
		} else if len(names) >= mostKeywords || key.size() > longestKeyword {
			panic(t.limit("a call cannot have so many keywords, or such long ones"))
		}
		t.spend(30 + key.size())
		args, names = t.add(args, value), append(names, string(key.bytes()))
	}
	return args, names
}

// intrinsic compiles a call of one of the commonest built-in functions with no frame. It returns nil for any other.
func (c *compiler) intrinsic(x *syntax.Call) expr {
	name, at := c.builtinName(x.Fn), placeOf(x)
	if generator := c.inlines(x); generator != nil {
		if eval := c.reduction(name, generator); eval != nil {
			return eval
		}
	}
	switch {
	case name == "len" && isPlain(x, 1, 1):
		arg := c.operand(x.Args[0])
		return func(fr *frame) Value {
			switch v := arg.get(fr); {
			case v.is(listKind):
				return count(len(v.o.elems))
			case v.is(tupleKind), v.is(strKind) && !v.wide():
				return count(v.size())
			default:
				return fr.at(at).len(v)
			}
		}
	case name == "int" && isPlain(x, 1, 1):
		arg := c.operand(x.Args[0])
		return func(fr *frame) Value {
			v := arg.get(fr)
			return fr.at(at).toInt(v, absent())
		}
	case name == "sorted" && isPlain(x, 1, 1):
		arg, fresh := c.operand(x.Args[0]), c.makesList(x.Args[0])
		return func(fr *frame) Value {
			v := arg.get(fr)
			t := fr.at(at)
			t.descend(nestingWeight)
			if !fresh {
				v = t.list(t.extend(nil, v))
			}
			t.sort(v.o.elems, None(), None())
			t.ascend(nestingWeight)
			return v
		}
	case name == "abs" && isPlain(x, 1, 1):
		arg := c.operand(x.Args[0])
		return func(fr *frame) Value {
			v := arg.get(fr)
			if n := max(v.n, -v.n); v.o == nil && n >= 0 {
				return Int(n)
			}
			return fr.at(at).abs(v)
		}
	case name == "tuple" && isPlain(x, 1, 1):
		arg, fresh := c.operand(x.Args[0]), c.makesList(x.Args[0])
		return func(fr *frame) Value {
			v := arg.get(fr)
			if fresh {
				return fr.t.viewOf(tupleKind, v.o.elems)
			}
			return fr.at(at).tupleOf(v)
		}
	case (name == "min" || name == "max") && isPlain(x, 1, 1):
		arg := c.operand(x.Args[0])
		better := extremeRelation(name)
		return func(fr *frame) Value {
			v := arg.get(fr)
			return fr.t.someExtreme(name, fr.at(at).extreme(better, v, None()))
		}
	case (name == "min" || name == "max") && isPlain(x, 2, 2):
		first, second, better := c.operand(x.Args[0]), c.operand(x.Args[1]), extremeRelation(name)
		return func(fr *frame) Value {
			a := first.get(fr)
			if b := second.get(fr); fr.at(at).beats(better, b, a) {
				return b
			}
			return a
		}
	}
	return nil
}

// makesList reports whether x surely gives a list that nothing else has.
func (c *compiler) makesList(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Comprehension:
		return x.Kind == syntax.ListComp || c.inline[x]
	case *syntax.Call:
		return c.builtinName(x.Fn) == "sorted"
	}
	return false
}
