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
		if c, ok := fn.o.ext.(*code); ok && c.required <= len(s.args) && len(s.args) <= c.most {
			callee := t.push(c.slots)
			s.fill(fr, callee.locals)
			for i := len(s.args); i < c.fewest; i++ {
				callee.locals[i] = fn.o.elems[c.params[i].fallback]
			}
			if c.native != nil {
				return t.runNative(c, callee)
			}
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
	t, c := fr.t, a.methods[of.kind()]
	if c == nil {
		return s.call(fr, fr.at(s.at).attribute(of, a))
	} else if s.names == nil && c.fewest <= len(s.args)+1 && len(s.args) < c.most {
		callee := t.push(c.slots)
		callee.locals[0] = of
		s.fill(fr, callee.locals[1:])
		return t.runNative(c, callee)
	}
	held := t.push(len(s.args))
	s.fill(fr, held.locals)
	result := t.callMethod(c, of, held.locals, s.names)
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
	if x.Keywords == nil {
		if eval := site.shortcut(of, a); eval != nil {
			return eval
		}
	}
	return func(fr *frame) Value { return site.method(fr, of.get(fr), a) }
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
