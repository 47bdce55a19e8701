package python

import "slices"

// A deque is a ring whose length is a power of two.
type deque struct {
	ring       []Value
	head, size int
	most       int   // maxlen, or -1
	changes    int64 // for a loop to notice
}

func (v Value) deque() *deque { return v.o.ext.(*deque) }

func (d *deque) slot(i int) *Value { return &d.ring[(d.head+i)&(len(d.ring)-1)] }

func (t *Thread) newDeque(from Value, most int) Value {
	o := t.object(dequeKind)
	d := &take(t, &t.stocks.deques, 1)[0]
	d.most, o.ext = most, d
	if !from.Missing() {
		t.extendDeque(Value{o: o}, from, false)
	}
	return Value{o: o}
}

func (t *Thread) changingDeque(v Value) *deque {
	t.mutate(v.o)
	v.deque().changes++
	return v.deque()
}

func (t *Thread) pushDeque(v, x Value, left bool) {
	d := t.changingDeque(v)
	if d.size == len(d.ring) {
		ring := t.values(max(8, 2*d.size))
		copy(ring[copy(ring, d.ring[d.head:]):], d.ring[:d.head])
		d.ring, d.head = ring, 0
	}
	if d.size++; left {
		d.head = (d.head - 1) & (len(d.ring) - 1)
		*d.slot(0) = x
	} else {
		*d.slot(d.size - 1) = x
	}
	if d.most >= 0 && d.size > d.most {
		t.popDeque(v, !left)
	}
}

func (t *Thread) popDeque(v Value, left bool) (x Value) {
	d := t.changingDeque(v)
	if d.size == 0 {
		panic(t.indexError("pop from an empty deque"))
	}
	d.size--
	slot := d.slot(d.size)
	if left {
		slot, d.head = d.slot(0), (d.head+1)&(len(d.ring)-1)
	}
	x, *slot = *slot, Value{}
	return x
}

func (t *Thread) extendDeque(v, from Value, left bool) {
	if t.mutate(v.o); from == v {
		from = t.list(t.elements(v))
	}
	for x := range t.all(from) {
		t.pushDeque(v, x, left)
	}
}

// refill gives a deque other members.
func (t *Thread) refill(v Value, row []Value) {
	d := t.changingDeque(v)
	d.ring, d.head, d.size = nil, 0, 0
	t.extendDeque(v, t.list(row), false)
}

func (t *Thread) deleteFromDeque(v Value, i int) { t.refill(v, slices.Delete(t.elements(v), i, i+1)) }

func (t *Thread) rotateDeque(v Value, by int) {
	size := t.changingDeque(v).size
	if size == 0 {
		return
	}
	by = (by%size + size) % size
	left := by > size/2
	if left {
		by = size - by
	}
	for t.spend(10 * by); by > 0; by-- {
		t.pushDeque(v, t.popDeque(v, left), !left)
	}
}

func dequeMethods() []native {
	return []native{
		{"append(d, x)", does(func(t *Thread, a []Value) { t.pushDeque(a[0], a[1], false) })},
		{"appendleft(d, x)", does(func(t *Thread, a []Value) { t.pushDeque(a[0], a[1], true) })},
		{"extend(d, iterable)", does(func(t *Thread, a []Value) { t.extendDeque(a[0], a[1], false) })},
		{"extendleft(d, iterable)", does(func(t *Thread, a []Value) { t.extendDeque(a[0], a[1], true) })},
		{"pop(d)", func(t *Thread, a []Value) Value { return t.popDeque(a[0], false) }},
		{"popleft(d)", func(t *Thread, a []Value) Value { return t.popDeque(a[0], true) }},
		{"rotate(d, n=)", does(func(t *Thread, a []Value) { t.rotateDeque(a[0], t.amount(a[1].or(Int(1)))) })},
		{"clear(d)", does(func(t *Thread, a []Value) { t.refill(a[0], nil) })},
		{"copy(d)", func(t *Thread, a []Value) Value { return t.newDeque(a[0], a[0].deque().most) }},
		{"count(d, x)", countMethod},
		{"index(d, x, start=, stop=)", indexMethod},
		{"remove(d, x)", does(func(t *Thread, a []Value) { t.deleteFromDeque(a[0], t.mustFind(a[0], a[1], None(), None())) })},
		{"reverse(d)", does(func(t *Thread, a []Value) {
			row := t.elements(a[0])
			slices.Reverse(row)
			t.refill(a[0], row)
		})},
		{"insert(d, i, x)", does(func(t *Thread, a []Value) {
			if d := a[0].deque(); d.size == d.most {
				panic(t.indexError("deque already at its maximum size"))
			}
			list := t.list(t.elements(a[0]))
			t.insert(list.o, a[1], a[2])
			t.refill(a[0], list.o.elems)
		})},
	}
}
