package python

// changingList checks that v is a list that may be changed.
func (t *Thread) changingList(v Value) *object {
	if !v.is(listKind) {
		panic(t.typeError("expected a list, not %s", v.Type()))
	}
	t.mutate(v.o)
	return v.o
}

func heapqModule() []native {
	root := func(t *Thread, heap *object) Value {
		if len(heap.elems) == 0 {
			panic(t.indexError("index out of range"))
		}
		return heap.elems[0]
	}
	replace := func(t *Thread, a []Value) Value {
		heap := t.changingList(a[0])
		least := root(t, heap)
		heap.elems[0] = a[1]
		t.siftDown(heap.elems, 0, t.less)
		return least
	}
	first := func(reverse bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			if t.index(a[0]) <= 0 {
				t.cursor(a[1]) // which must be iterable, though it is not read
				return t.list(nil)
			}
			row := t.extend(nil, a[1])
			t.sort(row, a[2], Bool(reverse))
			return t.list(row[:min(t.index(a[0]), len(row))])
		}
	}
	return []native{
		{"heapify(heap)", does(func(t *Thread, a []Value) { t.heapify(t.changingList(a[0]).elems, t.less) })},
		{"heappush(heap, item)", does(func(t *Thread, a []Value) {
			heap := t.changingList(a[0])
			heap.push(t, a[1])
			t.siftUp(heap.elems, 0, len(heap.elems)-1, t.less)
		})},
		{"heappop(heap)", func(t *Thread, a []Value) Value {
			heap := t.changingList(a[0])
			least := root(t, heap)
			heap.elems = t.heapPop(heap.elems, t.less)
			return least
		}},
		{"heapreplace(heap, item)", replace},
		{"heappushpop(heap, item)", func(t *Thread, a []Value) Value {
			if heap := t.changingList(a[0]); len(heap.elems) == 0 || !t.less(heap.elems[0], a[1]) {
				return a[1]
			}
			return replace(t, a)
		}},
		{"nsmallest(n, iterable, key=)", first(false)},
		{"nlargest(n, iterable, key=)", first(true)},
		{"merge(*iterables, key=, reverse=)", mergeSorted},
	}
}

// mergeSorted takes the best of the iterables' heads, and of equal ones the first.
func mergeSorted(t *Thread, a []Value) Value {
	cursors, key, descending := t.cursors(a[0].elems()), a[1], a[2].or(Bool(false)).Truth()
	heads, keys := t.values(len(cursors)), t.values(len(cursors))
	from, to := 0, len(cursors) // the heads that are to be read
	return t.iterator(func(t *Thread) (Value, bool) {
		for i := from; i < to; i++ {
			if x, ok := t.next(&cursors[i]); ok {
				heads[i], keys[i] = x, t.keyOf(key, x)
			} else {
				heads[i] = absent()
			}
		}
		best := -1
		for i, k := range keys {
			if t.spend(6); !heads[i].Missing() && (best < 0 || descending && t.less(keys[best], k) || !descending && t.less(k, keys[best])) {
				best = i
			}
		}
		if from, to = best, best+1; best < 0 {
			return Value{}, false
		}
		return heads[best], true
	})
}

func bisectModule() []native {
	const params = "(a, x, lo=, hi=, *, key=)"
	find := func(right bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value { return count(t.bisect(a, a[1], right)) }
	}
	insert := func(right bool) func(*Thread, []Value) Value {
		return does(func(t *Thread, a []Value) {
			if a[0].is(dequeKind) {
				panic(t.refusal("insort() is not supported on a deque"))
			}
			t.insert(t.changingList(a[0]), count(t.bisect(a, t.keyOf(a[4], a[1]), right)), a[1])
		})
	}
	return []native{
		{"bisect_left" + params, find(false)},
		{"bisect_right" + params, find(true)},
		{"bisect" + params, find(true)},
		{"insort_left" + params, insert(false)},
		{"insort_right" + params, insert(true)},
		{"insort" + params, insert(true)},
	}
}

// bisect takes the arguments of the functions above, and the key to look for.
func (t *Thread) bisect(a []Value, x Value, right bool) int {
	low, end := t.amount(t.natural(a[2].or(Int(0)), "lo must be non-negative")), a[3]
	if !end.given() || end == Int(-1) {
		end = t.len(a[0])
	}
	for high := t.amount(end); low < high; {
		t.spend(15)
		middle := low + (high-low)/2
		if y := t.keyOf(a[4], t.item(a[0], count(middle))); right && t.less(x, y) || !right && !t.less(y, x) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
