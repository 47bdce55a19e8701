package python

import (
	"iter"
	"math/bits"
	"unicode/utf8"
)

// A cursor is a place in an iterable. It is a plain value, so that a loop allocates nothing.
type cursor struct {
	seq Value
	// In a view, at and end are offsets in its object. In a range, at is the next number and end is how many are left.
	// In a container that can change, end is its size at the start.
	at, end int64
}

// An iterator returns the next value, if there is one. It is not called again after its end.
type iterator func(t *Thread) (Value, bool)

func (t *Thread) iterator(next iterator) Value {
	o := t.object(iteratorKind)
	o.ext = next
	return Value{o: o}
}

func (t *Thread) cursor(v Value) cursor {
	switch v.kind() {
	case tupleKind, frozenKind, strKind, bytesKind:
		return cursor{v, int64(v.offset()), int64(v.offset() + v.size())}
	case taggedKind:
		return cursor{v, int64(v.offset() + 1), int64(v.offset() + v.size())}
	case listKind, bitsKind, streamKind:
		return cursor{seq: v}
	case rangeKind:
		r := v.elems()
		return t.rangeCursor(r[0], r[1], r[2])
	case setKind:
		return cursor{v, 0, int64(v.setSize())}
	case dequeKind:
		return cursor{v, 0, v.deque().changes}
	case dictKind, keysKind, valuesKind, itemsKind:
		return cursor{v, int64(v.table().first), int64(v.table().live)}
	case iteratorKind, generatorKind:
		t.mutate(v.o)
		return cursor{seq: v}
	}
	panic(t.typeError("'%s' object is not iterable", v.Type()))
}

// next advances a cursor.
func (t *Thread) next(c *cursor) (Value, bool) {
	t.spend(4)
	o, at := c.seq.o, c.at
	switch o.kind {
	case tupleKind, frozenKind, taggedKind:
		if at < c.end {
			c.at++
			return o.elems[at], true
		}
	case listKind:
		if at < int64(len(o.elems)) {
			c.at++
			return o.elems[at], true
		}
	case countingKind:
		if c.end > 0 {
			c.at, c.end = at+c.seq.n, c.end-1
			return Int(at), true
		}
	case bitsKind:
		if set := c.seq.n; set != 0 {
			c.seq.n &= set - 1
			return count(bits.TrailingZeros64(uint64(set))), true
		}
	case strKind:
		if at < c.end {
			size := 1
			if o.text[at] >= utf8.RuneSelf {
				_, size = utf8.DecodeRune(o.text[at:])
			}
			c.at += int64(size)
			return textView(o, int(at), size, size > 1), true
		}
	case generatorKind:
		return t.resume(o.ext.(*generator))
	case iteratorKind:
		return t.advance(o)
	default:
		return t.nextOther(c)
	}
	return Value{}, false
}

func (t *Thread) advance(o *object) (Value, bool) {
	next, live := o.ext.(iterator)
	if !live {
		return Value{}, false
	}
	t.descend(nestingWeight)
	t.fuel -= 8
	x, ok := next(t)
	t.ascend(nestingWeight)
	if !ok {
		o.ext = nil
	}
	return x, ok
}

func (t *Thread) nextOther(c *cursor) (Value, bool) {
	v, at := c.seq, int(c.at)
	c.at++
	switch v.o.kind {
	case bytesKind:
		if int64(at) < c.end {
			return Int(int64(v.o.text[at])), true
		}
	case setKind:
		if int64(v.setSize()) != c.end {
			panic(t.exception("RuntimeError", "Set changed size during iteration"))
		}
		if at < v.setSize() {
			return t.nthMember(v, at), true
		}
	case dequeKind:
		if v.deque().changes != c.end {
			panic(t.exception("RuntimeError", "deque mutated during iteration"))
		}
		if at < v.deque().size {
			return *v.deque().slot(at), true
		}
	case streamKind:
		line := t.readLine(v, true)
		return line, line.size() > 0
	default:
		tb := v.table()
		if int64(tb.live) != c.end {
			panic(t.exception("RuntimeError", "dictionary changed size during iteration"))
		}
		for ; at < len(tb.entries); at++ {
			if e := &tb.entries[at]; !e.key.Missing() {
				c.at = int64(at + 1)
				return t.entryOf(v.o.kind, e), true
			}
			t.fuel--
		}
	}
	return Value{}, false
}

// entryOf returns what a dict, or a view of one, yields for an entry.
func (t *Thread) entryOf(k kind, e *entry) Value {
	switch k {
	case valuesKind:
		return e.value
	case itemsKind:
		return t.pair(e.key, e.value)
	}
	return e.key
}

func (t *Thread) pair(a, b Value) Value {
	v, elems := t.view(tupleKind, 2)
	elems[0], elems[1] = a, b
	return v
}

// all yields the members of any iterable.
func (t *Thread) all(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for c := t.cursor(v); ; {
			if x, ok := t.next(&c); !ok || !yield(x) {
				return
			}
		}
	}
}

// iter is the built-in function.
func (t *Thread) iter(v Value) Value {
	if v.IsIterator() || v.is(streamKind) {
		return v
	}
	c := t.cursor(v)
	return t.iterator(func(t *Thread) (Value, bool) { return t.next(&c) })
}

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
	c := t.cursor(v)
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
