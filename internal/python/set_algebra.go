package python

// setOp is -, &, | or ^ on sets. The result has the type of a.
func (t *Thread) setOp(op operator, a, b Value) Value {
	if a.o.kind == bitsKind {
		if y, ok := b.asBits(); ok {
			if op == opSub {
				return bitSet(uint64(a.n) &^ y)
			}
			n, _ := wordOp(op, a.n, int64(y))
			return bitSet(uint64(n))
		}
	}
	k := frozenKind
	if a.o.kind == setKind {
		k = setKind
	}
	switch {
	case op == opAnd && a.setSize() < b.setSize():
		return t.sortedSet(k, t.sift(a, b, true))
	case op == opAnd:
		return t.sortedSet(k, t.sift(b, a, true))
	case op == opSub && a.setSize() < b.setSize():
		return t.sortedSet(k, t.sift(a, b, false))
	}
	return t.sortedSet(k, t.merge(op, t.members(a), t.members(b)))
}

func (v Value) asBits() (uint64, bool) {
	if v.o.kind == bitsKind {
		return uint64(v.n), true
	} else if v.o.kind == setKind && v.o.ext == nil {
		return bitsOfRow(v.o.elems)
	}
	return 0, false
}

// sift returns the members of a that are in b, or that are not.
func (t *Thread) sift(a, b Value, inside bool) []Value {
	row := t.values(a.setSize())[:0]
	if b.is(bitsKind) || b.setSize() > 8*a.setSize() || b.is(setKind) && b.o.ext != nil {
		for _, x := range t.members(a) {
			if t.spend(4); t.has(b, x) == inside {
				row = append(row, x)
			}
		}
		return row
	}
	others := t.members(b) // few enough to walk beside a
	t.spend(4 * (cap(row) + len(others)))
	for _, x := range t.members(a) {
		order := 1
		for ; len(others) > 0; others = others[1:] {
			if order = t.order(others[0], x); order >= 0 {
				break
			}
		}
		if (order == 0) == inside {
			row = append(row, x)
		}
	}
	return row
}

// merge is -, | or ^ on sorted rows. It copies the stretches of a between the members of b.
func (t *Thread) merge(op operator, a, b []Value) []Value {
	room := len(a)
	if op != opSub {
		room += len(b)
	}
	row := t.values(room)[:0]
	t.spend(room)
	for _, x := range b {
		t.spend(8)
		i, found := t.search(a, x)
		row, a = append(row, a[:i]...), a[i:]
		if found && op != opOr {
			a = a[1:]
		} else if !found && op != opSub {
			row = append(row, x)
		}
	}
	return append(row, a...)
}

// updateSet is -=, &=, |= or ^=. The other may be any iterable.
func (t *Thread) updateSet(op operator, set, other Value) {
	t.mutate(set.o)
	if other == set || op == opXor && !other.isSet() {
		other = t.newSet(frozenKind, other)
	}
	if op == opAnd {
		result := t.setOp(op, set, t.asSet(other))
		set.o.elems, set.o.ext = result.o.elems, nil
		return
	}
	for x := range t.all(other) {
		if op == opOr || !t.removeMember(set, x) && op == opXor {
			t.addMember(set, x)
		}
	}
}

func (t *Thread) asSet(v Value) Value {
	if v.isSet() {
		return v
	}
	return t.newSet(setKind, v)
}

// compareSets orders sets, and the keys or items of dicts, by inclusion.
func (t *Thread) compareSets(r relation, a, b Value) bool {
	if r&gt != 0 {
		a, b, r = b, a, r&eq|lt
	}
	m, _ := a.length()
	n, _ := b.length()
	if !r.of(m - n) {
		return false
	}
	if a.is(bitsKind) && b.is(bitsKind) {
		return a.n&^b.n == 0
	}
	if a.is(frozenKind) && b.is(frozenKind) && m == n {
		return t.orderRows(a.elems(), b.elems()) == 0
	}
	t.descend(nestingWeight)
	defer t.ascend(nestingWeight)
	for x := range t.all(a) {
		if !t.contains(b, x) {
			return false
		}
	}
	return true
}

func (t *Thread) disjoint(a, b Value) bool {
	if a.is(bitsKind) && b.is(bitsKind) {
		return a.n&b.n == 0
	}
	if a.isSet() && b.isSet() && a.setSize() < b.setSize() {
		a, b = b, a
	}
	for x := range t.all(b) {
		if t.contains(a, x) {
			return false
		}
	}
	return true
}
