package python

import "github.com/grundy/grundy/internal/python/syntax"

// shortcut compiles a call of one of the commonest methods with no frame. It returns nil for any other.
func (s *callSite) shortcut(of operand, a *attribute) expr {
	switch n := len(s.args); {
	case a.name == "append" && n == 1:
		arg := s.args[0]
		return func(fr *frame) Value {
			switch v := of.get(fr); {
			case v.is(listKind) && fr.t.mayChange(v.o):
				member := arg.get(fr)
				fr.at(s.at).mutate(v.o)
				v.o.push(fr.t, member)
			case v.is(dequeKind):
				member := arg.get(fr)
				fr.at(s.at).pushDeque(v, member, false)
			default:
				return s.method(fr, v, a)
			}
			return None()
		}
	case a.name == "add" && n == 1:
		arg := s.args[0]
		return func(fr *frame) Value {
			v := of.get(fr)
			if !v.is(setKind) {
				return s.method(fr, v, a)
			}
			member := arg.get(fr)
			fr.at(s.at).addMember(v, member)
			return None()
		}
	case a.name == "popleft" && n == 0:
		return func(fr *frame) Value {
			v := of.get(fr)
			if !v.is(dequeKind) {
				return s.method(fr, v, a)
			}
			return fr.at(s.at).popDeque(v, true)
		}
	case (a.name == "get" || a.name == "setdefault") && (n == 1 || n == 2):
		first, second, sets := s.args[0], append(s.args[:n:n], constant(None()))[1], a.name == "setdefault"
		return func(fr *frame) Value {
			v := of.get(fr)
			if !v.is(dictKind) {
				return s.method(fr, v, a)
			}
			key := first.get(fr)
			otherwise := second.get(fr)
			if x, found := fr.at(s.at).get(v.table(), key); found {
				return x
			} else if sets {
				fr.t.setItem(v, key, otherwise)
			}
			return otherwise
		}
	}
	return nil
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
	case name == "ord" && isPlain(x, 1, 1):
		arg := c.operand(x.Args[0])
		return func(fr *frame) Value {
			v := arg.get(fr)
			return fr.at(at).ord(v)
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
