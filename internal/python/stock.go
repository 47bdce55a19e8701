package python

import (
	"math/big"
	"unsafe"
)

// The stocks are the part of the slab for all but values, objects and letters. They are used again only after the
// outermost [Thread.Release], so that a call which needs none pays nothing for them.
type stocks struct {
	tables     stock[table]
	entries    stock[entry]
	indexes    stock[int32]
	deques     stock[deque]
	generators stock[generator]
	walks      stock[walk]
	cursors    stock[cursor]
	longs      stock[long]
	words      stock[big.Word]
	touched    bool
}

type stock[T any] struct {
	items []T
	used  int
	short bool // it has run out since it was last reset
}

const largestStock = 1 << 20 // in bytes

// take returns n zeroed items, from the slab if that is in use and has room, or else from the heap.
func take[T any](t *Thread, s *stock[T], n int) []T {
	if t.end > 0 {
		t.stocks.touched = true
		if from := s.used; n <= len(s.items)-from {
			s.used += n
			return s.items[from:s.used:s.used]
		}
		s.short = true
	}
	return allocateSlice[T](t, n)
}

func (s *stock[T]) reset() {
	if s.used > 0 {
		clear(s.items[:s.used])
		s.used = 0
	}
	var item T
	if n := 2*len(s.items) + 16; s.short && n*int(unsafe.Sizeof(item)) <= largestStock {
		s.items, s.short = make([]T, n), false
	}
}

func (s *stocks) reset() {
	s.tables.reset()
	s.entries.reset()
	s.indexes.reset()
	s.deques.reset()
	s.generators.reset()
	s.walks.reset()
	s.cursors.reset()
	s.longs.reset()
	s.words.reset()
	s.touched = false
}

// Outside the slab, short strings and short tuples of numbers are views of a shared chunk, which spares each an
// object. They point to nothing, so one that lives long keeps no more than its chunk alive.
type chunks struct {
	text, numbers *object
}

const (
	chunkLetters, mostSharedLetters = 512, 64
	chunkNumbers, mostSharedNumbers = 32, 4
)

// sharedLetters returns a short str for the caller to fill.
func (t *Thread) sharedLetters(n int, wide bool) (Value, []byte) {
	o := t.chunks.text
	if o == nil || len(o.text)+n > cap(o.text) {
		chunk := allocate[struct {
			object
			letters [chunkLetters]byte
		}](t, 0)
		o, chunk.kind, chunk.text = &chunk.object, strKind, chunk.letters[:0]
		t.chunks.text = o
	}
	top := len(o.text)
	o.text = o.text[:top+n]
	return textView(o, top, n, wide), o.text[top:]
}

// sharedNumbers returns a short tuple of words.
func (t *Thread) sharedNumbers(words []Value) Value {
	o := t.chunks.numbers
	if o == nil || len(o.elems)+len(words) > cap(o.elems) {
		o = allocate[object](t, 0)
		o.kind, o.elems = tupleKind, allocateSlice[Value](t, chunkNumbers)[:0]
		t.chunks.numbers = o
	}
	top := len(o.elems)
	o.elems = o.elems[:top+len(words)]
	for i, x := range words {
		o.elems[top+i].n = x.n
	}
	return view(o, top, len(words))
}
