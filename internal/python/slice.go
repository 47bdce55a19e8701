package python

import "slices"

// sliceBounds returns where a slice of n members starts and stops. A bound may be None.
func (t *Thread) sliceBounds(n int, lo, hi, step Value) (from, to, stride int) {
	if stride = 1; step.given() {
		if stride = t.index(step); stride == 0 {
			panic(t.valueError("slice step cannot be zero"))
		}
	}
	first, last := 0, n
	if stride < 0 {
		first, last = -1, n-1
	}
	bound := func(v Value, otherwise int) int {
		if !v.given() {
			return otherwise
		}
		i := t.index(v)
		if i < 0 {
			i += n
		}
		return min(max(i, first), last)
	}
	if stride < 0 {
		return bound(lo, last), bound(hi, first), stride
	}
	return bound(lo, first), bound(hi, last), stride
}

// sliceLen returns how many members a slice takes.
func sliceLen(from, to, stride int) int {
	n, _ := wordRangeLen(count(from), count(to), count(stride))
	return int(n)
}

func gather[T any](to, row []T, from, stride int) {
	if stride == 1 {
		copy(to, row[from:])
		return
	}
	for i := range to {
		to[i] = row[from+i*stride]
	}
}

// slice is v[lo:hi:step].
func (t *Thread) slice(v, lo, hi, step Value) Value {
	switch v.kind() {
	case strKind, bytesKind:
		return t.sliceText(v, lo, hi, step)
	case rangeKind:
		return t.rangeSlice(v, lo, hi, step)
	case tupleKind, taggedKind, listKind:
	default:
		panic(t.typeError("a '%s' object cannot be sliced", v.Type()))
	}
	row := t.elements(v)
	from, to, stride := t.sliceBounds(len(row), lo, hi, step)
	n := sliceLen(from, to, stride)
	if v.is(tupleKind) && stride == 1 && v.o.ext == nil {
		return v.part(from, from+n)
	}
	t.spend(n)
	if v.is(listKind) {
		list, elems := t.newList(n)
		gather(elems, row, from, stride)
		return list
	}
	result, elems := t.view(tupleKind, n)
	gather(elems, row, from, stride)
	return result
}

// setSlice assigns an iterable to a slice, or deletes the slice if x is absent.
func (t *Thread) setSlice(v, lo, hi, step, x Value) {
	if !v.is(listKind) {
		panic(t.immutable(v, "assignment"))
	}
	var row []Value
	if !x.Missing() {
		row = t.extend(nil, x)
	}
	t.mutate(v.o)
	from, to, stride := t.sliceBounds(len(v.o.elems), lo, hi, step)
	n := sliceLen(from, to, stride)
	if stride == 1 {
		t.splice(v.o, from, from+n, row)
		return
	}
	if !x.Missing() && len(row) != n {
		panic(t.valueError("attempt to assign sequence of size %d to extended slice of size %d", len(row), n))
	}
	for i := range n {
		if v.o.elems[from+i*stride] = x; row != nil {
			v.o.elems[from+i*stride] = row[i]
		}
	}
	if t.spend(n); x.Missing() {
		t.spend(len(v.o.elems))
		v.o.elems = slices.DeleteFunc(v.o.elems, Value.Missing)
	}
}

// splice replaces a stretch of a list.
func (t *Thread) splice(list *object, from, to int, with []Value) {
	t.mutate(list)
	if t.spend(len(with)); to-from != len(with) {
		t.spend((len(list.elems) - to) / 2)
	}
	list.elems = slices.Replace(t.grow(list.elems, len(with)-(to-from)), from, to, with...)
}

func (t *Thread) extendList(list *object, with Value) {
	t.mutate(list)
	if !with.IsIterator() {
		list.elems = t.extend(list.elems, with)
		return
	}
	for x := range t.all(with) { // which may read the list as it grows
		t.mutate(list)
		list.push(t, x)
	}
}

func (t *Thread) concatTuples(a, b Value) Value {
	x, y := a.elems(), b.elems()
	t.fuel -= int64(len(x) + len(y))
	// A tuple that ends the slab can grow where it is, as the middle one does in a + b + c.
	if a.o == &t.views[0] && a.offset()+len(x) == t.top && t.top+len(y) < t.end {
		move(t.store[t.top:], y)
		t.top += len(y)
		return Value{a.o, a.n + int64(len(y))}
	}
	v, elems := t.view(tupleKind, len(x)+len(y))
	move(elems, x)
	move(elems[len(x):], y)
	return v
}

// repeat is a string, a tuple or a list times an int.
func (t *Thread) repeat(v, times Value) Value {
	n := float64(max(t.amount(times), 0))
	switch k := v.o.kind; k {
	case strKind, bytesKind:
		result, text := t.letterRoom(k, t.checkLen(n*float64(v.size())), 0, v.wide())
		fill(t, text, v.bytes())
		return result
	case tupleKind:
		result, elems := t.view(k, t.checkLen(n*float64(v.size())))
		fill(t, elems, v.elems())
		return result
	}
	list, elems := t.newList(t.checkLen(n * float64(len(v.o.elems))))
	fill(t, elems, v.o.elems)
	return list
}

func fill[T any](t *Thread, row, pattern []T) {
	t.spend(len(row))
	for n := copy(row, pattern); n < len(row); {
		n += copy(row[n:], row[:n])
	}
}
