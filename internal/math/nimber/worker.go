package nimber

import (
	"math/bits"
	"slices"
)

// A worker is one thread of a search.
type worker[K Key] struct {
	*Search[K]
	list   List[K]
	likely []candidate
	ranks  []uint32

	// The questions that are being decided, with their open options and the pieces of those.
	path    []question[K]
	options []option
	links   []link[K]

	// unwind is how much of the path is still worth working on, or keepOn. A result
	// that was cut short means nothing, and is never stored.
	unwind int

	visits, reported int64
	cells            int64 // in the pieces that have been listed
	added            int64 // keys that the table has not counted yet
	untilPoll        int
	shares           bool   // other threads are at work
	warmed           uint64 // keeps the loads that warm the cache from being optimised away
	_                [64]byte
}

// A question is whether a piece has value n.
type question[K Key] struct {
	key K
	n   uint32
}

const keepOn = 1 << 30

func (w *worker[K]) cutShort() bool { return w.unwind != keepOn }

func (w *worker[K]) known(key K) facts { return w.table.get(key, w.table.home(key)) }

// is reports whether a piece has value n.
func (w *worker[K]) is(key K, n uint32) bool {
	if n >= large {
		return w.value(key) == n
	}
	f := w.known(key)
	for !f.decides(n) && !w.cutShort() {
		f = w.visit(key, f, n)
	}
	return f.are(n)
}

func (w *worker[K]) value(key K) uint32 {
	f := w.known(key)
	for !f.settled() && !w.cutShort() {
		f = w.visit(key, f, f.least())
	}
	return f.value()
}

// visit adds to the facts about a piece until they decide n. Four times in five the
// table is enough for that.
func (w *worker[K]) visit(key K, f facts, n uint32) facts {
	before := w.visits
	w.visits++
	w.list.clear()
	if w.rules.Options(key, &w.list); w.list.Err != nil {
		w.unwind = -1
		return unknown
	}
	if f = w.recall(f); !f.decides(n) {
		depth, options, links := len(w.path), len(w.options), len(w.links)
		w.path = append(w.path, question[K]{key, n})
		w.gather()
		if n >= large {
			f = exactly(w.mex(w.options[options:]))
		} else {
			f = w.decide(w.open(key, options), f, n)
		}
		if w.path, w.options, w.links = w.path[:depth], w.options[:options], w.links[:links]; w.unwind == depth {
			w.unwind = keepOn // another thread has the answer
			return w.known(key)
		} else if w.cutShort() {
			return unknown
		}
	}
	if w.table.put(key, f, uint64(bits.Len64(uint64(w.visits-before)))) {
		w.added++
	}
	if w.untilPoll--; w.untilPoll < 0 {
		w.poll()
	}
	return f
}

// decide searches the open options. The value is not n if an option has it, and
// otherwise it is the least v ≤ n that no option has.
//
// Values thin out at each power of two from 4. To look for an option that has a rare value,
// and for one among its options, would list nearly the whole game. So the values below
// that power are ruled out first.
func (w *worker[K]) decide(open []option, f facts, n uint32) facts {
	if n >= 4 {
		if f = w.rise(open, f, 1<<(bits.Len32(n)-1)); f.settled() {
			return f
		}
	}
	if w.reaches(open, n) {
		return f.without(n)
	}
	return exactly(w.rise(open, f, n).least())
}

// rise strikes out the values below a bound in turn, or settles on one that no option has.
func (w *worker[K]) rise(open []option, f facts, bound uint32) facts {
	for v := f.least(); v < bound && !w.cutShort(); v = f.least() {
		if !w.reaches(open, v) {
			return exactly(v)
		}
		f = f.without(v)
	}
	return f
}

// reaches reports whether an option has value v. It sorts them only as far as it gets.
func (w *worker[K]) reaches(options []option, v uint32) bool {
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

// has reports whether an option has value v. All its pieces but the largest are evaluated.
func (w *worker[K]) has(o *option, v uint32) bool {
	if o.first == none {
		return o.heap == v
	}
	for next := w.links[o.first].next; next != none; next = w.links[next].next {
		o.heap ^= w.value(w.links[next].key)
	}
	w.links[o.first].next = none
	return w.is(w.links[o.first].key, v^o.heap)
}

// total returns the value of an option.
func (w *worker[K]) total(o *option) uint32 {
	for ; o.first != none; o.first = w.links[o.first].next {
		o.heap ^= w.value(w.links[o.first].key)
	}
	return o.heap
}

// mex evaluates every option, for a value that is too large for a bit of its own.
func (w *worker[K]) mex(options []option) uint32 {
	seen := make([]bool, len(options)+1)
	for i := range options {
		if v := w.total(&options[i]); int(v) < len(seen) {
			seen[v] = true
		}
	}
	return uint32(slices.Index(seen, false))
}
