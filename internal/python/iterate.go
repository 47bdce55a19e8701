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

// A walk is an iterator with its state in the open, so that the commonest ones need no closure on the heap.
type walk struct {
	step  func(t *Thread, w *walk) (Value, bool)
	first cursor
	more  []cursor
	with  Value // a function, a count or a flag
}

func (t *Thread) walk(w walk) Value {
	o, kept := t.object(iteratorKind), &take(t, &t.stocks.walks, 1)[0]
	*kept, o.ext = w, kept
	return Value{o: o}
}

// stamp is the size of a dict, and above that what changes with each new key.
func (tb *table) stamp() int64 { return int64(tb.added)<<32 | int64(tb.live) }

// checkUnchanged fails if a dict has gained or lost a key since a loop over it began.
func (t *Thread) checkUnchanged(tb *table, stamp int64) {
	if int32(stamp) != int32(tb.live) {
		panic(t.exception("RuntimeError", "dictionary changed size during iteration"))
	} else if stamp != tb.stamp() {
		panic(t.refusal("what a loop does after its dict has changed keys depends on the interpreter").hint("loop over list(…)"))
	}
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
		return cursor{v, int64(v.table().first), v.table().stamp()}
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

func (t *Thread) advance(o *object) (x Value, ok bool) {
	t.descend(nestingWeight)
	t.fuel -= 8
	t.pulls++
	switch it := o.ext.(type) {
	case *walk:
		x, ok = it.step(t, it)
	case iterator:
		x, ok = it(t)
	}
	t.pulls--
	if t.ascend(nestingWeight); !ok {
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
		for t.checkUnchanged(tb, c.end); at < len(tb.entries); at++ {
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
	return t.walk(walk{first: t.cursor(v), step: func(t *Thread, w *walk) (Value, bool) { return t.next(&w.first) }})
}
