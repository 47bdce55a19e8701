package python

// stored returns the members of v without copying them, if it keeps them in a row.
func (t *Thread) stored(v Value) ([]Value, bool) {
	switch v.kind() {
	case tupleKind, frozenKind:
		return v.elems(), true
	case listKind:
		return v.o.elems, true
	case setKind:
		return t.members(v), true
	}
	return nil, false
}

// elements returns the members of any iterable, to be read before the program goes on.
func (t *Thread) elements(v Value) []Value {
	if elems, ok := t.stored(v); ok {
		return elems
	}
	return t.extend(nil, v)
}

// extend appends the members of any iterable.
func (t *Thread) extend(s []Value, v Value) []Value {
	if elems, ok := t.stored(v); ok {
		t.spend(len(elems))
		if s == nil {
			return t.clone(elems)
		}
		return append(t.grow(s, len(elems)), elems...)
	}
	if v.is(strKind) && !v.wide() {
		t.spend(v.size())
		s = t.grow(s, v.size())
		for i := range v.size() {
			s = append(s, view(v.o, v.offset()+i, 1))
		}
		return s
	}
	c := t.cursor(v)
	if v.is(iteratorKind) {
		for x, ok := t.advance(v.o); ok; x, ok = t.advance(v.o) {
			t.spend(4)
			s = t.add(s, x)
		}
		return s
	}
	if n, sized := v.length(); sized {
		s = t.grow(s, n)
	} else if c.seq.is(countingKind) {
		s = t.grow(s, t.checkLen(float64(c.end)))
	}
	for x, ok := t.next(&c); ok; x, ok = t.next(&c) {
		s = t.add(s, x)
	}
	return s
}

// unpack fills to with the members of v, which must be just as many.
func (t *Thread) unpack(v Value, to []Value) {
	if v.isNumber() || v.IsNone() {
		panic(t.typeError("cannot unpack non-iterable %s object", v.Type()))
	}
	if v.is(listKind) && len(v.o.elems) == len(to) {
		move(to, v.o.elems)
		return
	}
	n := 0
	for x := range t.all(v) {
		if n == len(to) {
			panic(t.valueError("too many values to unpack (expected %d)", len(to)))
		}
		to[n] = x
		n++
	}
	if n < len(to) {
		panic(t.valueError("not enough values to unpack (expected %d, got %d)", len(to), n))
	}
}
