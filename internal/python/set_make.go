package python

import "slices"

// newSet returns a set or a frozenset of the members of any iterable.
func (t *Thread) newSet(k kind, from Value) Value {
	switch {
	case from.isSet() && k == frozenKind && !from.is(setKind):
		return from
	case from.isSet():
		return t.sortedSet(k, t.clone(t.members(from)))
	}
	if row, ok := t.stored(from); ok {
		return t.setOf(k, t.clone(row))
	}
	set := t.sortedSet(setKind, nil)
	for x := range t.all(from) {
		t.addMember(set, x)
	}
	if k == setKind {
		return set
	}
	return t.sortedSet(k, t.members(set))
}

// setOf returns a set or a frozenset of these values, and takes the slice.
func (t *Thread) setOf(k kind, row []Value) Value {
	if k == frozenKind {
		if set, ok := bitsOfRow(row); ok {
			return bitSet(set)
		}
	}
	if len(row) > someWords && !allWords(row) {
		set := t.sortedSet(setKind, nil)
		for _, x := range row {
			t.addMember(set, x)
		}
		if k == setKind {
			return set
		}
		return t.sortedSet(k, t.members(set))
	}
	ascending := true
	for i, x := range row {
		if x.o != nil {
			t.checkMember(x)
		}
		ascending = ascending && (i == 0 || t.order(row[i-1], x) < 0)
	}
	if t.spend(4 * len(row)); !ascending {
		t.sortMembers(row)
		row = slices.CompactFunc(row, t.equal)
	}
	return t.sortedSet(k, row)
}

// sortedSet is setOf for values that are already ascending.
func (t *Thread) sortedSet(k kind, row []Value) Value {
	if k == setKind {
		o := t.object(setKind)
		o.elems = row
		return Value{o: o}
	}
	if set, ok := bitsOfRow(row); ok {
		return bitSet(set)
	}
	return t.viewOf(frozenKind, row)
}

func bitsOfRow(row []Value) (set uint64, ok bool) {
	for _, x := range row {
		if x.o != nil || uint64(x.n) >= 64 {
			return 0, false
		}
		set |= 1 << x.n
	}
	return set, true
}
