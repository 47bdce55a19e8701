package python

// A flavor is dict or one of its subclasses.
type flavor uint8

const (
	plainDict flavor = iota
	defaultDict
	counterDict
	orderedDict
)

func (f flavor) String() string {
	return [...]string{"dict", "defaultdict", "Counter", "OrderedDict"}[f]
}

func (t *Thread) dict(f flavor) Value {
	o := t.object(dictKind)
	tb := &take(t, &t.stocks.tables, 1)[0]
	tb.temp, tb.flavor, tb.factory = o.temp, f, None()
	o.ext = tb
	return Value{o: o}
}

// missing is d[key] for a key that is not there.
func (t *Thread) missing(d, key Value) Value {
	tb := d.table()
	switch {
	case tb.flavor == counterDict:
		return Int(0)
	case tb.factory.IsNone():
		panic(t.keyError(key))
	}
	x := t.apply(tb.factory)
	switch {
	case t.mayChange(d.o) || d.o.watched:
		t.mutate(d.o)
		t.put(tb, key, x)
	case x.kind() >= setKind:
		// A rule may read a global defaultdict, which gives the default and does not keep it. A change to that would be lost.
		return t.frozenDefault(x)
	}
	return x
}

func (t *Thread) frozenDefault(x Value) Value {
	was := t.thaw(true)
	lasting := t.copy(x)
	t.thaw(was)
	return lasting
}

func (t *Thread) copyDict(d Value, f flavor) Value {
	result := t.dict(f)
	from, to := d.table(), result.table()
	if f == from.flavor {
		to.factory = from.factory
	}
	t.copyEntries(to, from)
	return result
}

// copyEntries fills an empty table, with no need to hash.
func (t *Thread) copyEntries(to, from *table) {
	if from.live > 0 {
		entries, index := t.rows(to, from.live+1)
		t.refile(to, from.entries, entries, index)
		to.live, to.added = from.live, to.added+1
	}
}

// updateDict puts in the entries of a dict, or the pairs of any other iterable.
func (t *Thread) updateDict(d, from Value) {
	t.mutate(d.o)
	if tb := d.table(); from.is(dictKind) && tb.live == 0 {
		t.copyEntries(tb, from.table())
		return
	} else if from.is(dictKind) {
		for key, value := range from.table().all {
			t.spend(10)
			t.put(tb, key, value)
		}
		return
	}
	var pair [2]Value
	for x := range t.all(from) {
		t.unpack(x, pair[:])
		t.mutate(d.o)
		t.put(d.table(), pair[0], pair[1])
	}
}

// dictOp is | on dicts, and + - & | on counters.
func (t *Thread) dictOp(op operator, a, b Value) (Value, bool) {
	x, y := a.table(), b.table()
	if x.flavor == counterDict && y.flavor == counterDict {
		result := t.copyDict(a, counterDict)
		t.combineCounts(op, result.table(), y)
		return result, true
	}
	if op != opOr {
		return Value{}, false
	}
	class := &table{factory: None()}
	if x.flavor == defaultDict || x.flavor == orderedDict {
		class = x
	} else if y.flavor == defaultDict || y.flavor == orderedDict {
		class = y
	}
	result := t.copyDict(a, class.flavor)
	result.table().factory = class.factory
	t.updateDict(result, b)
	return result, true
}

func (t *Thread) equalDicts(a, b *table) bool {
	t.descend(nestingWeight)
	defer t.ascend(nestingWeight)
	switch {
	case a.flavor == counterDict && b.flavor == counterDict:
		return t.compareCounts(eq, a, b)
	case a.live != b.live:
		return false
	case a.flavor == orderedDict && b.flavor == orderedDict && !t.equalRows(t.keysOf(a), t.keysOf(b)):
		return false
	}
	for key, x := range a.all {
		t.spend(10)
		if y, found := t.get(b, key); !found || !t.equal(x, y) {
			return false
		}
	}
	return true
}

// combineCounts is +=, -=, &= or |= on a Counter, which keeps only the positive counts.
func (t *Thread) combineCounts(op operator, a, b *table) {
	if op != opAdd && op != opSub && op != opAnd && op != opOr {
		panic(t.typeError("unsupported operand type(s) for %s: 'Counter' and 'Counter'", operatorSigns[op]))
	}
	if op != opAnd {
		for key := range b.all {
			t.spend(10)
			t.entry(a, key)
		}
	}
	for key, x := range a.all {
		t.spend(20)
		y, _ := t.get(b, key)
		switch {
		case op <= opSub:
			x = t.binary(op, x, y)
		case op == opAnd && t.less(y, x), op == opOr && t.less(x, y):
			x = y
		}
		if t.less(Int(0), x) {
			t.put(a, key, x)
		} else {
			t.remove(a, key)
		}
	}
}

// compareCounts orders counters by inclusion, where a missing key counts 0.
func (t *Thread) compareCounts(r relation, a, b *table) bool {
	differ := false
	for _, tb := range [...]*table{a, b} {
		for key := range tb.all {
			t.spend(20)
			x, _ := t.get(a, key)
			y, _ := t.get(b, key)
			if !t.compare(r|eq, x, y) {
				return false
			}
			differ = differ || !t.equal(x, y)
		}
	}
	return differ || r&eq != 0
}

// tally adds to a Counter, or subtracts, the counts in a dict or the members of any other iterable.
func (t *Thread) tally(op operator, counter, from Value) {
	if t.mutate(counter.o); op == opAdd && from.is(dictKind) && counter.table().live == 0 {
		t.copyEntries(counter.table(), from.table()) // as they are, even if they are no numbers
		return
	}
	note := func(key, n Value) {
		e := t.entry(counter.table(), key)
		e.value = t.binary(op, e.value, n)
	}
	if from.is(dictKind) {
		for key, n := range from.table().all {
			t.spend(10)
			note(key, n)
		}
		return
	}
	for x := range t.all(from) {
		t.mutate(counter.o)
		note(x, Int(1))
	}
}
