package python

// A slab is memory for the values of one call of a rule, which is used again for the next. It takes the place of the
// garbage collector, which would cost more than the rule itself. What does not fit goes to the heap.
//
// That is safe because the slab is in use only while the globals are frozen: nothing that outlives the call can then
// be changed, and so nothing can come to point into it.
type slab struct {
	store   []Value
	views   [frozenKind - tupleKind + 1]object // of the store, one for each kind
	letters object                             // a str, whose length is what is in use
	objects []object
	stocks  stocks

	top, end             int // of the store; the end is 0 while the slab is not in use
	objectTop, objectEnd int
	letterEnd            int
	marks                int
	overflowed           bool
}

// A slab's store starts small, and doubles while calls overflow it.
const (
	smallestSlab = 1 << 7
	largestSlab  = 1 << 17
)

// A Mark is a point in a thread's work, to which its memory can be set back.
type Mark struct{ values, objects, letters int }

// Mark starts a stretch of work whose values all die at [Thread.Release]. They cost far less than others. Marks may nest.
func (t *Thread) Mark() Mark {
	if t.marks++; t.marks == 1 {
		if t.store == nil || t.overflowed && len(t.store) < largestSlab {
			t.resize(max(smallestSlab, 2*len(t.store)))
		}
		t.overflowed = false
		t.thaw(t.thawed)
	}
	return Mark{t.top, t.objectTop, len(t.letters.text)}
}

// Release ends the stretch that the last [Thread.Mark] started. No value that the thread made in it may be used again.
func (t *Thread) Release(m Mark) {
	clear(t.store[m.values:t.top])
	clear(t.objects[m.objects:t.objectTop])
	t.top, t.objectTop, t.letters.text = m.values, m.objects, t.letters.text[:m.letters]
	if t.marks--; t.marks == 0 {
		if t.thaw(t.thawed); t.stocks.touched {
			t.stocks.reset()
		}
	}
}

func (s *slab) resize(n int) {
	s.store, s.objects = make([]Value, n), make([]object, n/8)
	s.letters = object{kind: strKind, temp: true, text: make([]byte, 0, 8*n)}
	for i := range s.views {
		s.views[i] = object{kind: tupleKind + kind(i), temp: true, elems: s.store}
	}
}

// object returns an empty object.
func (t *Thread) object(k kind) *object {
	var o *object
	if t.objectTop < t.objectEnd {
		o = &t.objects[t.objectTop]
		t.objectTop++
	} else {
		t.overflowed = t.overflowed || t.end > 0
		o = allocate[object](t, extBytes(k))
	}
	o.kind, o.temp = k, !t.thawed
	return o
}

// extBytes is about how much an object of this kind keeps in ext, beyond what is allocated by size.
func extBytes(k kind) int {
	if k <= itemsKind || k == generatorKind || k == cellKind || k == functionKind || k == boundKind {
		return 0
	}
	return 160
}

// values returns room for n values, which are all 0.
func (t *Thread) values(n int) []Value {
	if top := t.top; top+n < t.end {
		t.top += n
		return t.store[top : top+n : top+n]
	}
	t.overflowed = t.overflowed || t.end > 0
	return allocateSlice[Value](t, n)
}

// view returns a tuple, or one of its like, for the caller to fill.
func (t *Thread) view(k kind, n int) (Value, []Value) {
	if top := t.top; top+n < t.end {
		t.top += n
		return view(&t.views[k-tupleKind], top, n), t.store[top : top+n]
	}
	t.overflowed = t.overflowed || t.end > 0
	o := t.heapView(k, n)
	return view(o, 0, n), o.elems
}

// heapView makes the object and a few members in one allocation.
func (t *Thread) heapView(k kind, n int) (o *object) {
	switch {
	case n <= 2:
		both := allocate[struct {
			object
			members [2]Value
		}](t, 0)
		o, both.elems = &both.object, both.members[:n]
	case n <= 4:
		both := allocate[struct {
			object
			members [4]Value
		}](t, 0)
		o, both.elems = &both.object, both.members[:n]
	case n <= 8:
		both := allocate[struct {
			object
			members [8]Value
		}](t, 0)
		o, both.elems = &both.object, both.members[:n]
	default:
		o = allocate[object](t, 0)
		o.elems = allocateSlice[Value](t, n)
	}
	o.kind, o.temp = k, !t.thawed
	return o
}

// viewOf returns a tuple, or one of its like, that keeps the slice.
func (t *Thread) viewOf(k kind, elems []Value) Value {
	o := t.object(k)
	o.elems = elems
	return view(o, 0, len(elems))
}

// letterRoom returns a str or bytes of n bytes for the caller to fill. On the heap it has spare room to grow.
func (t *Thread) letterRoom(k kind, n, spare int, wide bool) (Value, []byte) {
	if top := len(t.letters.text); top+n < t.letterEnd && k == strKind {
		t.letters.text = t.letters.text[:top+n]
		return textView(&t.letters, top, n, wide), t.letters.text[top:]
	}
	t.overflowed = t.overflowed || t.end > 0
	if k == strKind && n <= mostSharedLetters {
		return t.sharedLetters(n, wide)
	}
	var o *object
	if n <= 24 {
		both := allocate[struct {
			object
			letters [24]byte
		}](t, 0)
		o, both.text = &both.object, both.letters[:n]
	} else {
		o = allocate[object](t, 0)
		o.text = allocateSlice[byte](t, max(n, min(n+spare, longest)))[:n]
	}
	o.kind, o.temp = k, !t.thawed
	return textView(o, 0, n, wide), o.text
}

func (t *Thread) tuple(members ...Value) Value {
	if t.end == 0 && len(members) <= mostSharedNumbers && allWords(members) {
		return t.sharedNumbers(members)
	}
	v, elems := t.view(tupleKind, len(members))
	move(elems, members)
	return v
}

func (t *Thread) pair(a, b Value) Value {
	top := t.top
	if top+2 >= t.end {
		return t.tuple(a, b)
	}
	t.top += 2
	t.store[top], t.store[top+1] = a, b
	return view(&t.views[0], top, 2)
}

// move is copy, which for a few values would cost more in the call than in the work.
func move(to, from []Value) {
	if len(from) > 8 {
		copy(to, from)
		return
	}
	for i, x := range from { //nolint:staticcheck // as above
		to[i] = x
	}
}

// list returns a list that keeps the slice.
func (t *Thread) list(elems []Value) Value {
	o := t.object(listKind)
	o.elems = elems
	return Value{o: o}
}

// newList returns a list for the caller to fill.
func (t *Thread) newList(n int) (Value, []Value) {
	if t.end == 0 {
		o := t.heapView(listKind, n)
		return Value{o: o}, o.elems
	}
	elems := t.values(n)
	return t.list(elems), elems
}

func (t *Thread) clone(from []Value) []Value {
	to := t.values(len(from))
	move(to, from)
	t.fuel -= int64(len(from))
	return to
}

// grow returns s with room for so many more values.
func (t *Thread) grow(s []Value, more int) []Value {
	need := len(s) + more
	if need <= cap(s) {
		return s
	}
	room := max(need, 2*len(s), 8)
	if len(s) > 1<<12 {
		room = max(need, min(len(s)+len(s)/2, longest))
	}
	bigger := t.values(room)
	return bigger[:copy(bigger, s)]
}

// add is append, within the limit on memory.
func (t *Thread) add(s []Value, x Value) []Value {
	if len(s) == cap(s) {
		s = t.grow(s, 1)
	}
	return append(s, x)
}

// push appends to a list.
func (o *object) push(t *Thread, x Value) {
	n := len(o.elems)
	if n == cap(o.elems) {
		o.elems = t.grow(o.elems, 1)
	}
	o.elems = o.elems[:n+1]
	o.elems[n] = x
}
