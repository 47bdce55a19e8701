package python

import "math"

func itertoolsModule() []native {
	return []native{
		{"count(start=, step=)", func(t *Thread, a []Value) Value {
			next, step := a[0].or(Int(0)), a[1].or(Int(1))
			if !next.isNumber() || !step.isNumber() {
				panic(t.typeError("a number is required"))
			}
			return t.iterator(func(t *Thread) (Value, bool) {
				x := next
				next = t.binary(opAdd, x, step)
				return x, true
			})
		}},
		{"repeat(object, times=)", func(t *Thread, a []Value) Value {
			x, left := a[0], t.index(a[1].or(Int(math.MaxInt64)))
			return t.iterator(func(*Thread) (Value, bool) {
				left--
				return x, left >= 0
			})
		}},
		{"cycle(iterable)", cycle},
		{"chain(*iterables)", func(t *Thread, a []Value) Value { return t.chain(a[0]) }},
		{"accumulate(iterable, func=, *, initial=)", accumulate},
		{"compress(data, selectors)", func(t *Thread, a []Value) Value {
			data, selectors := t.cursor(a[0]), t.cursor(a[1])
			return t.iterator(func(t *Thread) (Value, bool) {
				for {
					x, ok := t.next(&data)
					if !ok {
						return x, false
					}
					if chosen, ok := t.next(&selectors); !ok || chosen.Truth() {
						return x, ok
					}
				}
			})
		}},
		{"takewhile(predicate, iterable)", func(t *Thread, a []Value) Value {
			holds, c := a[0], t.cursor(a[1])
			return t.iterator(func(t *Thread) (Value, bool) {
				x, ok := t.next(&c)
				return x, ok && t.apply(holds, x).Truth()
			})
		}},
		{"dropwhile(predicate, iterable)", func(t *Thread, a []Value) Value {
			holds, c, dropping := a[0], t.cursor(a[1]), true
			return t.iterator(func(t *Thread) (Value, bool) {
				x, ok := t.next(&c)
				for ok && dropping && t.apply(holds, x).Truth() {
					x, ok = t.next(&c)
				}
				dropping = false
				return x, ok
			})
		}},
		{"filterfalse(function, iterable)", func(t *Thread, a []Value) Value { return t.filter(a[0], a[1], false) }},
		{"starmap(function, iterable)", func(t *Thread, a []Value) Value {
			fn, c := a[0], t.cursor(a[1])
			return t.iterator(func(t *Thread) (Value, bool) {
				args, ok := t.next(&c)
				if !ok {
					return args, false
				}
				return t.call(fn, t.elements(args), nil), true
			})
		}},
		{"pairwise(iterable)", func(t *Thread, a []Value) Value {
			c, last := t.cursor(a[0]), absent()
			return t.iterator(func(t *Thread) (_ Value, ok bool) {
				if last.Missing() {
					if last, ok = t.next(&c); !ok {
						return last, false
					}
				}
				before := last
				last, ok = t.next(&c)
				return t.pair(before, last), ok
			})
		}},
		{"islice(iterable, a, b=, c=, /)", sliceIterable},
		{"zip_longest(*iterables, fillvalue=)", zipLongest},
		{"groupby(iterable, key=)", groupBy},
		{"tee(iterable, n=)", tee},
	}
}

func cycle(t *Thread, a []Value) Value {
	c, seen, turn := t.cursor(t.iter(a[0])), t.list(nil).o, -1
	return t.iterator(func(t *Thread) (Value, bool) {
		if x, ok := t.next(&c); ok {
			seen.push(t, x)
			return x, true
		} else if len(seen.elems) == 0 {
			return x, false
		}
		turn = (turn + 1) % len(seen.elems)
		return seen.elems[turn], true
	})
}

func (t *Thread) chain(iterables Value) Value {
	outer, inner := t.cursor(iterables), t.cursor(bitSet(0))
	return t.iterator(func(t *Thread) (Value, bool) {
		for {
			if x, ok := t.next(&inner); ok {
				return x, true
			}
			iterable, ok := t.next(&outer)
			if !ok {
				return iterable, false
			}
			inner = t.cursor(iterable)
		}
	})
}

func accumulate(t *Thread, a []Value) Value {
	c, fn, initial, total := t.cursor(a[0]), a[1], a[2], absent()
	return t.iterator(func(t *Thread) (Value, bool) {
		if total.Missing() && initial.given() {
			total = initial
			return total, true
		}
		x, ok := t.next(&c)
		switch {
		case !ok || total.Missing():
			total = x
		case fn.given():
			total = t.apply(fn, total, x)
		default:
			total = t.binary(opAdd, total, x)
		}
		return total, ok
	})
}

func sliceIterable(t *Thread, a []Value) Value {
	bound := func(v Value, least, otherwise int) int {
		if !v.given() {
			return otherwise
		} else if !v.isWord() || v.n < int64(least) {
			panic(t.valueError("the bounds of islice() must be None or natural numbers, and its step positive"))
		}
		return int(v.n)
	}
	start, stop := a[1], a[2]
	if stop.Missing() {
		start, stop = None(), start
	}
	c, read := t.cursor(a[0]), 0
	wanted, end, step := bound(start, 0, 0), bound(stop, 0, math.MaxInt), bound(a[3], 1, 1)
	return t.iterator(func(t *Thread) (Value, bool) {
		for ; read < wanted; read++ {
			if x, ok := t.next(&c); !ok {
				return x, false
			}
		}
		if read >= end {
			return Value{}, false
		}
		read, wanted = read+1, wanted+min(step, end-wanted)
		return t.next(&c)
	})
}

func zipLongest(t *Thread, a []Value) Value {
	cursors, filler := t.cursors(a[0].elems()), a[1].or(None())
	return t.iterator(func(t *Thread) (_ Value, some bool) {
		v, members := t.view(tupleKind, len(cursors))
		for i := range members {
			x, ok := t.next(&cursors[i])
			if !ok {
				x, cursors[i] = filler, t.cursor(bitSet(0))
			}
			members[i], some = x, some || ok
		}
		return v, some
	})
}

// groupBy reads one member ahead. Its groups share the iterable, so each ends when the next is asked for.
func groupBy(t *Thread, a []Value) Value {
	c, key := t.cursor(a[0]), a[1]
	ahead, aheadKey, groupKey, groups := absent(), absent(), absent(), 0
	// inGroup reports whether there is a member ahead, and whether it belongs to the last group.
	inGroup := func(t *Thread) (more, same bool) {
		if ahead.Missing() {
			x, ok := t.next(&c)
			if !ok {
				return false, false
			}
			ahead, aheadKey = x, t.keyOf(key, x)
		}
		return true, !groupKey.Missing() && t.equal(groupKey, aheadKey)
	}
	return t.iterator(func(t *Thread) (Value, bool) {
		groups++
		for more, same := inGroup(t); same || !more; more, same = inGroup(t) {
			if ahead = absent(); !more {
				return Value{}, false
			}
		}
		group := groups
		groupKey = aheadKey
		return t.pair(groupKey, t.iterator(func(t *Thread) (x Value, same bool) {
			if group == groups {
				if _, same = inGroup(t); same {
					x, ahead = ahead, absent()
				}
			}
			return x, same
		})), true
	})
}

// tee keeps all that any of its iterators has read.
func tee(t *Thread, a []Value) Value {
	c, seen := t.cursor(t.iter(a[0])), t.list(nil).o
	v, iterators := t.view(tupleKind, t.checkLen(float64(t.index(t.natural(a[1].or(Int(2)), "n must be >= 0")))))
	for i := range iterators {
		read := 0
		iterators[i] = t.iterator(func(t *Thread) (Value, bool) {
			if read == len(seen.elems) {
				x, ok := t.next(&c)
				if !ok {
					return x, false
				}
				seen.push(t, x)
			}
			read++
			return seen.elems[read-1], true
		})
	}
	return v
}
