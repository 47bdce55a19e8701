package python

import "slices"

func (p *printer) row(opening string, row []Value, closing string) {
	p.add(opening)
	for i := 0; i < len(row) && !p.full(); i++ {
		if i > 0 {
			p.add(", ")
		}
		p.repr(row[i])
	}
	p.add(closing)
}

// container writes the repr of anything but a number or a string.
func (p *printer) container(v Value) {
	if k := v.o.kind; listKind <= k && k <= itemsKind {
		if p.t.spend(len(p.open)); slices.Contains(p.open, v.o) {
			if k == dictKind {
				p.add("{...}")
			} else {
				p.add("[...]")
			}
			return
		}
		p.open = append(p.open, v.o)
		defer func() { p.open = p.open[:len(p.open)-1] }()
	}
	switch name := v.Type(); v.o.kind {
	case listKind:
		p.row("[", v.o.elems, "]")
	case tupleKind:
		p.tuple(v)
	case taggedKind:
		p.row(name+"(", v.elems()[1:], ")")
	case exceptionKind:
		p.row(name+"(", v.o.elems, ")")
	case rangeKind:
		bounds := v.elems()
		if bounds[2] == Int(1) {
			bounds = bounds[:2]
		}
		p.row("range(", bounds, ")")
	case setKind, frozenKind, bitsKind:
		switch {
		case v.setSize() == 0:
			p.add(name + "()")
		case v.is(setKind):
			p.row("{", p.t.members(v), "}")
		default:
			p.row("frozenset({", p.t.members(v), "})")
		}
	case keysKind, valuesKind, itemsKind, dequeKind:
		p.row(name+"([", p.t.elements(v), "]")
		if v.is(dequeKind) && v.deque().most >= 0 {
			p.add(", maxlen=")
			p.repr(count(v.deque().most))
		}
		p.add(")")
	case dictKind:
		p.dict(v.table())
	default:
		p.opaque(v)
	}
}

func (p *printer) tuple(v Value) {
	class, named := v.o.ext.(*record)
	switch {
	case named:
		p.add(class.name + "(")
		for i := 0; i < v.size() && !p.full(); i++ {
			if i > 0 {
				p.add(", ")
			}
			p.add(class.fields[i] + "=")
			p.repr(v.elems()[i])
		}
		p.add(")")
	case v.size() == 1:
		p.row("(", v.elems(), ",)")
	default:
		p.row("(", v.elems(), ")")
	}
}

func (p *printer) dict(tb *table) {
	if tb.live == 0 && (tb.flavor == counterDict || tb.flavor == orderedDict) {
		p.add(tb.flavor.String() + "()")
		return
	}
	var pairs []Value
	if tb.flavor == counterDict {
		pairs = p.t.mostCommon(tb)
	} else {
		pairs = p.t.elements(Value{o: &object{kind: itemsKind, ext: tb}})
	}
	closing := "})"
	switch tb.flavor {
	case orderedDict:
		p.row("OrderedDict([", pairs, "])")
		return
	case defaultDict:
		p.row("defaultdict(", []Value{tb.factory}, ", {")
	case counterDict:
		p.add("Counter({")
	default:
		p.add("{")
		closing = "}"
	}
	for i := 0; i < len(pairs) && !p.full(); i++ {
		if i > 0 {
			p.add(", ")
		}
		p.repr(pairs[i].elems()[0])
		p.add(": ")
		p.repr(pairs[i].elems()[1])
	}
	p.add(closing)
}

// opaque writes a value that has no members to show. For most, CPython would show an address.
func (p *printer) opaque(v Value) {
	switch {
	case v.is(builtinKind) && isClass(v):
		p.add("<class '" + v.Name() + "'>")
	case p.limit > 0:
		p.add("<" + v.Type() + ">")
	case v.IsIterator():
		panic(p.t.refusal("turning a %s into text is not supported", v.Type()).hint("make it a list"))
	default:
		panic(p.t.refusal("turning a %s into text is not supported", v.Type()))
	}
}
