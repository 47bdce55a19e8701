package python

import "slices"

func tupleMethods() []native {
	return []native{{"count(sequence, x)", countMethod}, {"index(sequence, x, start=, stop=)", indexMethod}}
}

func countMethod(t *Thread, a []Value) (n Value) {
	if a[0].is(rangeKind) {
		return t.whole(Bool(t.contains(a[0], a[1])))
	}
	for _, x := range t.elements(a[0]) {
		if t.spend(1); t.equal(x, a[1]) {
			n.n++
		}
	}
	return n
}

func indexMethod(t *Thread, a []Value) Value {
	if a[0].is(rangeKind) {
		if i, found := t.rangeIndex(a[0], a[1]); found {
			return i
		}
		panic(t.valueError("%s is not in range", a[1]))
	}
	return count(t.mustFind(a[0], a[1], a[2], a[3]))
}

// mustFind returns the first place of x in a slice of a sequence.
func (t *Thread) mustFind(sequence, x, start, stop Value) int {
	row := t.elements(sequence)
	from, to, _ := t.sliceBounds(len(row), start, stop, None())
	i := t.indexOf(row[from:max(from, to)], x)
	if i < 0 {
		panic(t.valueError("%s is not in %s", x, sequence.Type()))
	}
	return from + i
}

func listMethods() []native {
	return append(tupleMethods(), []native{
		{"append(list, x)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			a[0].o.push(t, a[1])
		})},
		{"extend(list, iterable)", does(func(t *Thread, a []Value) { t.extendList(a[0].o, a[1]) })},
		{"insert(list, i, x)", does(func(t *Thread, a []Value) { t.insert(a[0].o, a[1], a[2]) })},
		{"pop(list, i=)", popMethod},
		{"remove(list, x)", does(func(t *Thread, a []Value) {
			i := t.mustFind(a[0], a[1], None(), None())
			t.splice(a[0].o, i, i+1, nil)
		})},
		{"clear(list)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			a[0].o.elems = nil
		})},
		{"copy(list)", func(t *Thread, a []Value) Value { return t.list(t.clone(a[0].o.elems)) }},
		{"reverse(list)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			t.spend(len(a[0].o.elems))
			slices.Reverse(a[0].o.elems)
		})},
		{"sort(list, /, *, key=, reverse=)", does(sortMethod)},
	}...)
}

func (t *Thread) insert(list *object, index, x Value) {
	i := clip(int64(t.amount(index)), len(list.elems))
	t.splice(list, i, i, []Value{x})
}

func popMethod(t *Thread, a []Value) Value {
	list := a[0].o
	t.mutate(list)
	i, inside := within(int64(t.amount(a[1].or(Int(-1)))), len(list.elems))
	if len(list.elems) == 0 {
		panic(t.indexError("pop from empty list"))
	} else if !inside {
		panic(t.indexError("pop index out of range"))
	}
	x := list.elems[i]
	switch i {
	case len(list.elems) - 1:
		list.elems[i], list.elems = Value{}, list.elems[:i]
	case 0:
		list.elems[0], list.elems = Value{}, list.elems[1:]
	default:
		t.splice(list, i, i+1, nil)
	}
	return x
}

// sortMethod empties the list while it sorts, as CPython does, so that a key function cannot disturb it.
func sortMethod(t *Thread, a []Value) {
	list := a[0].o
	t.mutate(list)
	row := list.elems
	list.elems = nil
	defer func() { list.elems = row }()
	if t.sort(row, a[1], a[2]); list.elems != nil {
		panic(t.valueError("list modified during sort"))
	}
	t.mutate(list)
}

func frozenSetMethods() []native {
	combine := func(op operator) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			result := a[0]
			for _, other := range a[1].elems() {
				result = t.setOp(op, result, t.asSet(other))
			}
			if result == a[0] && result.is(setKind) {
				return t.newSet(setKind, result)
			}
			return result
		}
	}
	return append(viewMethods(), []native{
		{"union(set, /, *others)", combine(opOr)},
		{"intersection(set, /, *others)", combine(opAnd)},
		{"difference(set, /, *others)", combine(opSub)},
		{"symmetric_difference(set, other)", func(t *Thread, a []Value) Value { return t.setOp(opXor, a[0], t.asSet(a[1])) }},
		{"issubset(set, other)", func(t *Thread, a []Value) Value { return Bool(t.compareSets(le, a[0], t.asSet(a[1]))) }},
		{"issuperset(set, other)", func(t *Thread, a []Value) Value { return Bool(t.compareSets(ge, a[0], t.asSet(a[1]))) }},
		{"copy(set)", func(t *Thread, a []Value) Value {
			if a[0].is(setKind) {
				return t.newSet(setKind, a[0])
			}
			return a[0]
		}},
	}...)
}

func viewMethods() []native {
	return []native{{"isdisjoint(set, other)", func(t *Thread, a []Value) Value { return Bool(t.disjoint(a[0], a[1])) }}}
}

func setMethods() []native {
	update := func(op operator) func(*Thread, []Value) Value {
		return does(func(t *Thread, a []Value) {
			for _, other := range a[1].elems() {
				t.updateSet(op, a[0], other)
			}
		})
	}
	return []native{
		{"add(set, x)", does(func(t *Thread, a []Value) { t.addMember(a[0], a[1]) })},
		{"discard(set, x)", does(func(t *Thread, a []Value) { t.removeMember(a[0], a[1]) })},
		{"remove(set, x)", does(func(t *Thread, a []Value) {
			if !t.removeMember(a[0], a[1]) {
				panic(t.keyError(a[1]))
			}
		})},
		{"pop(set)", func(t *Thread, a []Value) Value {
			if a[0].setSize() == 0 {
				panic(t.keyError(t.text("pop from an empty set")))
			}
			least := t.nthMember(a[0], 0)
			t.removeMember(a[0], least)
			return least
		}},
		{"clear(set)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			a[0].o.elems, a[0].o.ext = nil, nil
		})},
		{"update(set, /, *others)", update(opOr)},
		{"intersection_update(set, /, *others)", update(opAnd)},
		{"difference_update(set, /, *others)", update(opSub)},
		{"symmetric_difference_update(set, other)", does(func(t *Thread, a []Value) { t.updateSet(opXor, a[0], a[1]) })},
	}
}

func dictMethods() []native {
	viewing := func(k kind) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			o := t.object(k)
			o.ext = a[0].o.ext
			return Value{o: o}
		}
	}
	return []native{
		{"keys(dict)", viewing(keysKind)},
		{"values(dict)", viewing(valuesKind)},
		{"items(dict)", viewing(itemsKind)},
		{"get(dict, key, default=)", func(t *Thread, a []Value) Value {
			if x, found := t.get(a[0].table(), a[1]); found {
				return x
			}
			return a[2].or(None())
		}},
		{"setdefault(dict, key, default=)", func(t *Thread, a []Value) Value {
			x, found := t.get(a[0].table(), a[1])
			if !found {
				x = a[2].or(None())
				t.setItem(a[0], a[1], x)
			}
			return x
		}},
		{"pop(dict, key, default=)", func(t *Thread, a []Value) Value {
			t.mutate(a[0].o)
			if x, found := t.remove(a[0].table(), a[1]); found {
				return x
			} else if a[2].Missing() {
				panic(t.keyError(a[1]))
			}
			return a[2]
		}},
		{"popitem(dict, last=)", popItemMethod},
		{"update(dict, other=, /, **named)", does(func(t *Thread, a []Value) {
			if a[0].table().flavor == counterDict {
				t.tallyAll(opAdd, a[0], a[1], a[2])
				return
			}
			t.updateDict(a[0], a[1].or(bitSet(0)))
			t.updateDict(a[0], a[2])
		})},
		{"clear(dict)", does(func(t *Thread, a []Value) {
			t.mutate(a[0].o)
			a[0].table().clear()
		})},
		{"copy(dict)", func(t *Thread, a []Value) Value { return t.copyDict(a[0], a[0].table().flavor) }},
	}
}

func popItemMethod(t *Thread, a []Value) Value {
	t.mutate(a[0].o)
	tb := a[0].table()
	if !a[1].Missing() {
		t.only(orderedDict, a[0])
	}
	if tb.live == 0 {
		panic(t.keyError(t.text("popitem(): dictionary is empty")))
	}
	e := tb.entries[tb.first]
	if a[1].or(Bool(true)).Truth() {
		e = tb.entries[len(tb.entries)-1]
	}
	t.remove(tb, e.key)
	return t.pair(e.key, e.value)
}
