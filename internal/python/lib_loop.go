package python

// loopBuiltins are the built-in functions that go over an iterable.
func loopBuiltins() []native {
	return []native{
		{"sum(iterable, /, start=)", func(t *Thread, a []Value) Value {
			if a[1].isText() {
				panic(t.typeError("sum() can't sum strings [use ''.join(seq) instead]"))
			}
			return t.fold(opAdd, a[1].or(Int(0)), a[0])
		}},
		{"min(*args, key=, default=)", func(t *Thread, a []Value) Value { return t.minOrMax("min", a) }},
		{"max(*args, key=, default=)", func(t *Thread, a []Value) Value { return t.minOrMax("max", a) }},
		{"any(iterable)", func(t *Thread, a []Value) Value { return Bool(t.some(a[0], true)) }},
		{"all(iterable)", func(t *Thread, a []Value) Value { return Bool(!t.some(a[0], false)) }},
		{"sorted(iterable, /, *, key=, reverse=)", func(t *Thread, a []Value) Value {
			row := t.extend(nil, a[0])
			t.sort(row, a[1], a[2])
			return t.list(row)
		}},
		{"reversed(sequence)", func(t *Thread, a []Value) Value { return t.reversed(a[0]) }},
		{"enumerate(iterable, start=)", func(t *Thread, a []Value) Value {
			return t.walk(walk{first: t.cursor(a[0]), with: t.whole(a[1].or(Int(0))), step: func(t *Thread, w *walk) (Value, bool) {
				x, ok := t.next(&w.first)
				i := w.with
				w.with = t.binary(opAdd, i, Int(1))
				return t.pair(i, x), ok
			}})
		}},
		{"zip(*iterables, strict=)", zip},
		{"map(function, iterable, /, *more)", mapping},
		{"filter(function, iterable)", func(t *Thread, a []Value) Value { return t.filter(a[0], a[1], true) }},
		{"iter(object, sentinel=)", func(t *Thread, a []Value) Value {
			fn, sentinel := a[0], a[1]
			if sentinel.Missing() {
				return t.iter(a[0])
			}
			return t.iterator(func(t *Thread) (Value, bool) {
				x := t.apply(fn)
				return x, !t.equal(x, sentinel)
			})
		}},
		{"next(iterator, default=)", func(t *Thread, a []Value) Value { return t.nextOr(a[0], a[1]) }},
	}
}

func (t *Thread) nextOr(iterator, otherwise Value) Value {
	if !iterator.IsIterator() && !iterator.is(streamKind) {
		panic(t.typeError("'%s' object is not an iterator", iterator.Type()))
	}
	c := t.cursor(iterator)
	if x, ok := t.next(&c); ok {
		return x
	} else if otherwise.Missing() {
		panic(t.exception("StopIteration", "").hint("next() has reached the end; if that is the input, it is too short"))
	}
	return otherwise
}

func (t *Thread) fold(op operator, total, iterable Value) Value {
	if row, ok := t.stored(iterable); ok && op == opAdd {
		for _, x := range row {
			if sum, fits := addWords(total.n, x.n); fits && total.o == nil && x.isWord() {
				total.n = sum
			} else {
				t.spend(4)
				total = t.binary(op, total, x)
			}
		}
		t.spend(len(row))
		return total
	}
	for x := range t.all(iterable) {
		total = t.binary(op, total, x)
	}
	return total
}

// some reports whether a member has this truth.
func (t *Thread) some(iterable Value, truth bool) bool {
	for x := range t.all(iterable) {
		if x.Truth() == truth {
			return true
		}
	}
	return false
}

func extremeRelation(name string) relation {
	if name == "min" {
		return lt
	}
	return gt
}

func (t *Thread) beats(r relation, a, b Value) bool {
	if a.o == nil && b.o == nil {
		return r.holds(a.n, b.n)
	}
	return t.compare(r, a, b)
}

func (t *Thread) minOrMax(name string, a []Value) Value {
	candidates, key, otherwise := a[0], a[1], a[2]
	switch {
	case candidates.size() == 1:
		candidates = candidates.elems()[0]
	case candidates.size() == 0 || !otherwise.Missing():
		panic(t.typeError("%s() takes one iterable, or several arguments and no default", name))
	}
	return t.someExtreme(name, t.extreme(extremeRelation(name), candidates, key).or(otherwise))
}

// extreme returns the first member that no other beats. It is absent if there are none.
func (t *Thread) extreme(better relation, iterable, key Value) Value {
	if row, ok := t.stored(iterable); ok && len(row) > 0 && !key.given() && allWords(row) {
		t.spend(2 * len(row))
		least, most := row[0].n, row[0].n
		for _, x := range row {
			least, most = min(least, x.n), max(most, x.n)
		}
		if better == lt {
			return Int(least)
		}
		return Int(most)
	}
	best, bestKey := absent(), absent()
	for x := range t.all(iterable) {
		k := x
		if key.given() {
			k = t.apply(key, x)
		}
		if best.Missing() || t.beats(better, k, bestKey) {
			best, bestKey = x, k
		}
	}
	return best
}

func (t *Thread) someExtreme(name string, v Value) Value {
	if v.Missing() {
		panic(t.valueError("%s() arg is an empty sequence", name))
	}
	return v
}

func (t *Thread) reversed(v Value) Value {
	switch v.kind() {
	case rangeKind:
		return t.iter(t.reversedRange(v))
	case strKind, bytesKind:
		return t.iter(t.slice(v, None(), None(), Int(-1)))
	case dictKind, keysKind, valuesKind, itemsKind:
		tb := v.table()
		at, stamp := len(tb.entries), tb.stamp()
		return t.iterator(func(t *Thread) (Value, bool) {
			t.checkUnchanged(tb, stamp)
			for at = min(at, len(tb.entries)) - 1; at >= tb.first; at-- {
				if t.fuel--; !tb.entries[at].key.Missing() {
					return t.entryOf(v.o.kind, &tb.entries[at]), true
				}
			}
			return Value{}, false
		})
	case tupleKind, taggedKind, listKind, dequeKind:
		n, _ := v.length()
		return t.walk(walk{first: cursor{seq: v, at: int64(n)}, step: stepBack})
	}
	panic(t.typeError("'%s' object is not reversible", v.Type()))
}

func stepBack(t *Thread, w *walk) (Value, bool) {
	w.first.at--
	v, at := w.first.seq, int(w.first.at)
	if row, ok := t.stored(v); ok && uint(at) < uint(len(row)) {
		return row[at], true
	} else if n, _ := v.length(); at < 0 || at >= n {
		return Value{}, false
	}
	return t.item(v, count(at)), true
}

func (t *Thread) cursors(iterables []Value) []cursor {
	cursors := take(t, &t.stocks.cursors, len(iterables))
	for i, v := range iterables {
		cursors[i] = t.cursor(v)
	}
	return cursors
}

func zip(t *Thread, a []Value) Value {
	return t.walk(walk{more: t.cursors(a[0].elems()), with: a[1].or(Bool(false)), step: func(t *Thread, w *walk) (Value, bool) {
		v, members := t.view(tupleKind, len(w.more))
		for i := range members {
			x, ok := t.next(&w.more[i])
			if members[i] = x; !ok {
				if strict := w.with.Truth(); strict {
					t.checkEnded(w.more, i)
				}
				return v, false
			}
		}
		return v, len(members) > 0
	}})
}

// checkEnded fails unless all of a strict zip's iterables end, given the first that has.
func (t *Thread) checkEnded(cursors []cursor, ended int) {
	if ended > 0 {
		panic(t.valueError("zip() argument %d is shorter than argument 1", ended+1))
	}
	for i := 1; i < len(cursors); i++ {
		if _, more := t.next(&cursors[i]); more {
			panic(t.valueError("zip() argument %d is longer than argument 1", i+1))
		}
	}
}

func mapping(t *Thread, a []Value) Value {
	w := walk{with: a[0], first: t.cursor(a[1]), more: t.cursors(a[2].elems()), step: mapOne}
	if len(w.more) > 0 {
		w.step = mapSeveral
	} else if a[0].is(builtinKind) && a[0].Name() == "int" {
		w.step = mapInt
	}
	return t.walk(w)
}

func mapOne(t *Thread, w *walk) (Value, bool) {
	x, ok := t.next(&w.first)
	if !ok {
		return x, false
	}
	return t.apply(w.with, x), true
}

// mapInt is how all input is read, and so worth a way round the call.
func mapInt(t *Thread, w *walk) (Value, bool) {
	x, ok := t.next(&w.first)
	if !ok {
		return x, false
	}
	return t.toInt(x, absent()), true
}

func mapSeveral(t *Thread, w *walk) (x Value, ok bool) {
	args := t.push(1 + len(w.more))
	args.locals[0], ok = t.next(&w.first)
	for i := 0; ok && i < len(w.more); i++ {
		args.locals[1+i], ok = t.next(&w.more[i])
	}
	if ok {
		x = t.call(w.with, args.locals, nil)
	}
	t.pop(args)
	return x, ok
}

// filter keeps the members for which the function, or with None the member itself, has this truth.
func (t *Thread) filter(fn, iterable Value, truth bool) Value {
	c := t.cursor(iterable)
	return t.iterator(func(t *Thread) (Value, bool) {
		for {
			x, ok := t.next(&c)
			if !ok || t.keyOf(fn, x).Truth() == truth {
				return x, ok
			}
		}
	})
}

// keyOf applies a function that may be None or left out.
func (t *Thread) keyOf(fn, x Value) Value {
	if !fn.given() {
		return x
	}
	return t.apply(fn, x)
}
