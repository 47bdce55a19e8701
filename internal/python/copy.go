package python

// copy returns a deep copy of plain data.
func (t *Thread) copy(v Value) Value {
	switch k := v.kind(); k {
	case intKind, boolKind, floatKind, noneKind, bitsKind:
		return v
	case bigKind:
		return t.integer(v.big())
	case strKind, bytesKind:
		return t.textOf(k, v.bytes())
	}
	t.descend(nestingWeight)
	defer t.ascend(nestingWeight)
	copyAll := func(from []Value) []Value {
		t.spend(4 * len(from))
		to := t.values(len(from))
		for i, x := range from {
			to[i] = t.copy(x)
		}
		return to
	}
	switch k := v.o.kind; k {
	case tupleKind, rangeKind, frozenKind:
		return t.viewOf(k, copyAll(v.elems()))
	case taggedKind:
		return t.Tagged(v.elems()[0], copyAll(v.elems()[1:])...)
	case listKind:
		return t.list(copyAll(v.o.elems))
	case setKind:
		return t.sortedSet(setKind, copyAll(t.members(v)))
	case dequeKind:
		return t.newDeque(t.list(copyAll(t.elements(v))), v.deque().most)
	case dictKind:
		from := v.table()
		d := t.dict(from.flavor)
		d.table().factory = from.factory
		if from.factory.given() && !from.factory.is(builtinKind) {
			panic(t.refusal("a defaultdict that calls a function of the program's cannot be passed on").hint("make it a dict"))
		}
		for key, value := range from.all {
			t.put(d.table(), t.copy(key), t.copy(value))
		}
		return d
	}
	panic(t.refusal("a %s cannot be passed on as data", v.Type()).hint("pass a number, a string or a container of them"))
}

// persist returns v, or a copy of it that leads into no slab. It fails for what has an identity. The thread must be thawed.
func (t *Thread) persist(v Value) (_ Value, ok bool) {
	if v.o == nil || !v.o.temp {
		return v, true
	}
	switch k := v.o.kind; k {
	case bigKind:
		return t.integer(v.big()), true
	case strKind, bytesKind:
		return t.textOf(k, v.bytes()), true
	case tupleKind, taggedKind, rangeKind, frozenKind:
		class, named := v.o.ext.(*record)
		if named && class.value.o.temp {
			return v, false
		}
		t.descend(nestingWeight)
		defer t.ascend(nestingWeight)
		t.spend(4 * v.size())
		lasting, elems := t.view(k, v.size())
		if named {
			lasting.o.ext = class
		}
		for i, x := range v.elems() {
			if elems[i], ok = t.persist(x); !ok {
				return v, false
			}
		}
		return lasting, true
	}
	return v, false
}
