package python

import (
	"bytes"
)

// len is the built-in function.
func (t *Thread) len(v Value) Value {
	switch v.kind() {
	case strKind:
		return count(t.letterCount(v))
	case rangeKind:
		n := t.lenOfRange(v)
		if n.o != nil {
			panic(t.exception("OverflowError", "Python int too large to convert to C ssize_t"))
		}
		return n
	}
	n, sized := v.length()
	if !sized {
		panic(t.typeError("object of type '%s' has no len()", v.Type()))
	}
	return count(n)
}

// position checks an index into a sequence of n members, which may count from the end.
func (t *Thread) position(of, index Value, n int) int {
	if !index.isInt() {
		e := t.typeError("%s indices must be integers or slices, not %s", of.Type(), index.Type())
		if index.is(floatKind) {
			e.Hint = "/ gives a float, where // gives an int"
		}
		panic(e)
	}
	i := t.index(index)
	if i < 0 {
		i += n
	}
	if i < 0 || i >= n {
		what := of.Type()
		if of.is(strKind) {
			what = "string"
		}
		panic(t.exception("IndexError", "%s index out of range", what))
	}
	return i
}

// item is v[index].
func (t *Thread) item(v, index Value) Value {
	switch v.kind() {
	case listKind:
		return v.o.elems[t.position(v, index, len(v.o.elems))]
	case tupleKind:
		return v.elems()[t.position(v, index, v.size())]
	case taggedKind:
		return v.elems()[1+t.position(v, index, v.size()-1)]
	case strKind:
		i := t.position(v, index, t.letterCount(v))
		return t.substring(v, i, i+1)
	case bytesKind:
		return Int(int64(v.bytes()[t.position(v, index, v.size())]))
	case dictKind:
		if x, found := t.get(v.table(), index); found {
			return x
		}
		return t.missing(v, index)
	case rangeKind:
		return t.rangeItem(v, index)
	case dequeKind:
		return *v.deque().slot(t.position(v, index, v.deque().size))
	}
	if v.is(hintKind) || isClass(v) {
		return hint()
	}
	panic(t.typeError("'%s' object is not subscriptable", v.Type()))
}

func (t *Thread) immutable(v Value, change string) *Error {
	e := t.typeError("'%s' object does not support item %s", v.Type(), change)
	if v.is(tupleKind) || v.is(strKind) {
		e.Hint = "change a copy that list(…) makes"
	}
	return e
}

func (t *Thread) setItem(v, index, x Value) {
	switch v.kind() {
	case listKind:
		t.mutate(v.o)
		v.o.elems[t.position(v, index, len(v.o.elems))] = x
	case dictKind:
		t.mutate(v.o)
		t.put(v.table(), index, x)
	case dequeKind:
		t.mutate(v.o)
		*v.deque().slot(t.position(v, index, v.deque().size)) = x
	default:
		panic(t.immutable(v, "assignment"))
	}
}

func (t *Thread) deleteItem(v, index Value) {
	switch v.kind() {
	case listKind:
		i := t.position(v, index, len(v.o.elems))
		t.splice(v.o, i, i+1, nil)
	case dictKind:
		t.mutate(v.o)
		if _, found := t.remove(v.table(), index); !found && v.table().flavor != counterDict {
			panic(t.keyError(index))
		}
	case dequeKind:
		t.deleteFromDeque(v, t.position(v, index, v.deque().size))
	default:
		panic(t.immutable(v, "deletion"))
	}
}

// contains is "x in v".
func (t *Thread) contains(v, x Value) bool {
	switch k := v.kind(); k {
	case frozenKind, bitsKind, setKind:
		return t.has(v, x)
	case tupleKind:
		return t.indexOf(v.elems(), x) >= 0
	case listKind:
		return t.indexOf(v.o.elems, x) >= 0
	case strKind, bytesKind:
		if k == bytesKind && x.isInt() {
			return bytes.IndexByte(v.bytes(), t.byteOf(x)) >= 0
		} else if !x.is(k) {
			panic(t.typeError("'in <%s>' requires %[1]s as left operand, not %s", v.Type(), x.Type()))
		}
		return t.indexText(v.bytes(), x.bytes()) >= 0
	case dictKind, keysKind:
		_, found := t.get(v.table(), x)
		return found
	case itemsKind:
		if !x.is(tupleKind) || x.size() != 2 {
			return false
		}
		value, found := t.get(v.table(), x.elems()[0])
		return found && t.equal(value, x.elems()[1])
	case rangeKind:
		_, found := t.rangeIndex(v, x)
		return found
	}
	for y := range t.all(v) {
		if t.equal(y, x) {
			return true
		}
	}
	return false
}

func (t *Thread) indexOf(row []Value, x Value) int {
	for i, y := range row {
		if t.spend(1); t.equal(y, x) {
			return i
		}
	}
	return -1
}
