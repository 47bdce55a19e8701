package nimber

import (
	"math/bits"
	"slices"
)

// A worker is one thread of a search.
type worker[K Key] struct {
	*Search[K]
	List[K] // the options of every piece on the path
	path    []question[K]
	homes   []int // in the table, of the pieces that were listed last

	// unwind is how much of the path is still worth working on, or keepOn. A result
	// that was cut short means nothing, and is never stored.
	unwind int

	visits, reported int64
	added            int64 // keys that the table has not counted yet
	untilPoll        int
	shares           bool // other threads are at work
	warmed           uint64
	_                [64]byte
}

// A question is whether a piece has value n.
type question[K Key] struct {
	key K
	n   uint32
}

const keepOn = 1 << 30

func (w *worker[K]) cutShort() bool { return w.unwind != keepOn }

func (w *worker[K]) known(p Piece[K]) facts {
	return w.table.get(p.Key, w.table.home(p.Key)) & atMost(p.Most)
}

// is reports whether a piece has value n.
func (w *worker[K]) is(p Piece[K], n uint32) bool {
	if n >= large && n <= p.Most {
		return w.value(p) == n
	}
	f := w.known(p)
	for !f.decides(n) && !w.cutShort() {
		f = w.visit(p, f, n)
	}
	return f.are(n)
}

func (w *worker[K]) value(p Piece[K]) uint32 {
	f := w.known(p)
	for !f.settled() && !w.cutShort() {
		f = w.visit(p, f, f.least())
	}
	return f.value()
}

// visit adds to the facts about a piece until they decide n.
func (w *worker[K]) visit(p Piece[K], f facts, n uint32) facts {
	depth, pieces, options, before := len(w.path), len(w.pieces), len(w.options), w.visits
	w.visits++
	w.path = append(w.path, question[K]{p.Key, n})
	w.rules.Options(p.Key, &w.List)
	if n >= large {
		f = exactly(w.mex(options))
	} else if f = w.recall(pieces, options, f, n); !f.decides(n) {
		f = w.decide(options, f, n)
	}
	w.path, w.pieces, w.options, w.begun = w.path[:depth], w.pieces[:pieces], w.options[:options], pieces
	switch {
	case w.unwind == depth: // another thread has the answer
		w.unwind = keepOn
		return w.known(p)
	case w.cutShort():
		return unknown
	case w.table.put(p.Key, f, uint64(bits.Len64(uint64(w.visits-before)))):
		w.added++
	}
	if w.untilPoll--; w.untilPoll < 0 {
		w.poll()
	}
	return f
}

// recall looks up the pieces of the newest options before any is searched. It strikes
// out the value of each option that is known, and keeps the others, each with its
// heaviest piece first. It stops early if n is struck out.
func (w *worker[K]) recall(firstPiece, firstOption int, f facts, n uint32) facts {
	pieces, table := w.pieces, &w.table
	homes := slices.Grow(w.homes[:0], len(pieces)-firstPiece)[:len(pieces)-firstPiece]
	var warmed uint64
	for i := range homes { // no load waits for another, so their cache misses overlap
		homes[i] = table.home(pieces[firstPiece+i].Key)
		warmed += table.slots[homes[i]].state.Load()
	}
	w.homes, w.warmed = homes, warmed
	open := w.options[:firstOption]
	for _, o := range w.options[firstOption:] {
		last := o.first
		for i := o.first; i < o.last; i++ {
			p := pieces[i]
			if known := table.get(p.Key, homes[int(i)-firstPiece]) & atMost(p.Most); known.settled() {
				o.heap ^= known.value()
				continue
			}
			if pieces[last] = p; p.Weight > pieces[o.first].Weight {
				pieces[last], pieces[o.first] = pieces[o.first], p
			}
			o.weight += p.Weight
			last++
		}
		if o.last = last; last > o.first {
			open = append(open, o)
		} else if f = f.without(o.heap); o.heap == n {
			break
		}
	}
	w.options = open
	return f
}

// decide searches the open options. The value is not n if an option has it, and
// otherwise it is the least v ≤ n that no option has.
func (w *worker[K]) decide(first int, f facts, n uint32) facts {
	if w.reaches(first, n) {
		return f.without(n)
	}
	for !f.settled() && !w.cutShort() {
		if v := f.least(); v < n && w.reaches(first, v) {
			f = f.without(v)
		} else {
			f = exactly(v)
		}
	}
	return f
}

// reaches reports whether an open option has value v. It sorts only as far as it gets.
func (w *worker[K]) reaches(first int, v uint32) bool {
	options := w.options[first:]
	var put []int // off, because another thread is at them
	for i := range options {
		lightest, weight := i, options[i].weight
		for j := i + 1; j < len(options); j++ {
			if options[j].weight < weight {
				lightest, weight = j, options[j].weight
			}
		}
		options[i], options[lightest] = options[lightest], options[i]
		var found, taken bool
		if w.shares && len(w.path) <= sharedDepth {
			found, taken = w.hasUnlessTaken(&options[i], v, i > 0)
		} else {
			found = w.has(&options[i], v)
		}
		if found || w.cutShort() {
			return true
		} else if taken {
			put = append(put, i)
		}
	}
	return slices.ContainsFunc(put, func(i int) bool { return w.has(&options[i], v) || w.cutShort() })
}

// has reports whether an option has value v. All its pieces but the first are evaluated.
func (w *worker[K]) has(o *option, v uint32) bool {
	for ; o.last > o.first+1 && !w.cutShort(); o.last-- {
		o.heap ^= w.value(w.pieces[o.last-1])
	}
	if o.last == o.first {
		return o.heap == v
	}
	return w.is(w.pieces[o.first], v^o.heap)
}

// total returns the value of an option.
func (w *worker[K]) total(o option) uint32 {
	for i := o.first; i < o.last; i++ {
		o.heap ^= w.value(w.pieces[i])
	}
	return o.heap
}

// mex evaluates every option, for a value that is too large for a bit of its own.
func (w *worker[K]) mex(first int) uint32 {
	options := w.options[first:]
	seen := make([]bool, len(options)+1)
	for _, o := range options {
		if v := w.total(o); int(v) < len(seen) {
			seen[v] = true
		}
	}
	return uint32(slices.Index(seen, false))
}
