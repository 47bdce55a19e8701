package nimber

import (
	"slices"
	"sync/atomic"
)

// An option is a chain of unsolved pieces, the largest first, beside a heap of Nim.
type option struct {
	first  int32
	heap   uint32
	weight uint64 // the sum of the squares of their sizes, until the option is ranked
}

type link[K Key] struct {
	key  K
	next int32
	size uint32
}

const (
	none     = -1
	unsolved = 1 << 32 // is added to the value of an option for each such piece

	cellsPerOption = 8 // is the work of listing one, besides that of its pieces
)

// A candidate is a piece of the list that may be solved.
type candidate struct{ piece, home uint64 }

// recall looks up every piece of the list before any is searched. It adds those that are
// solved to the values of their options and gives them size 0, and strikes from the facts
// the value of each option that is solved whole. The search spends its time here, so the
// first two loops have no branch, and their cache misses overlap.
func (w *worker[K]) recall(f facts) facts {
	pieces, values, table := w.list.Pieces, w.list.Values, &w.table
	likely, count := slices.Grow(w.likely[:0], len(pieces))[:len(pieces)], uint32(0)
	cells := uint32(cellsPerOption * len(values))
	for i := range pieces {
		cells += pieces[i].Size
		home := table.home(pieces[i].Key)
		likely[count] = candidate{uint64(i), home}
		count += atomic.LoadUint32(&table.solved[home/32]) >> (home % 32) & 1
		values[pieces[i].Option] += unsolved
	}
	w.cells += int64(cells)
	var warmed uint64
	for _, c := range likely[:count] {
		warmed += atomic.LoadUint64(&table.slots[c.home].state)
	}
	w.likely, w.warmed = likely, warmed
	for _, c := range likely[:count] {
		p := &pieces[c.piece]
		if f := table.get(p.Key, c.home); f.settled() {
			values[p.Option], p.Size = values[p.Option]^uint64(f.value())-unsolved, 0
		}
	}
	var struck facts
	var all uint64
	for _, v := range values {
		struck, all = struck|1<<v, all|v
	}
	if f &^= struck & small; all < unsolved && f.least() < large {
		return exactly(f.least())
	}
	return f
}

// gather stacks up the options of the list, each with its unsolved pieces. Two equal pieces cancel.
func (w *worker[K]) gather() {
	first, pieces := len(w.options), w.list.Pieces
	for _, v := range w.list.Values {
		w.options = append(w.options, option{first: none, heap: uint32(v)})
	}
	w.links = slices.Grow(w.links, len(pieces))
	for _, p := range pieces {
		if p.Size == 0 {
			continue
		}
		o := &w.options[first+int(p.Option)]
		at := &o.first
		for *at != none && w.links[*at].size >= p.Size && w.links[*at].key != p.Key {
			at = &w.links[*at].next
		}
		if *at != none && w.links[*at].key == p.Key {
			*at, o.weight = w.links[*at].next, o.weight-square(p.Size)
			continue
		}
		w.links = append(w.links, link[K]{p.Key, *at, p.Size})
		*at, o.weight = int32(len(w.links)-1), o.weight+square(p.Size)
	}
}

// open ranks the options that were gathered last, and returns those that recall has not
// solved. Each value that is struck out for a piece makes it count as two cells smaller: its
// options have been searched before, and it is likelier to have any value that is left.
func (w *worker[K]) open(key K, first int) []option {
	options, open := w.options[first:], w.options[first:first]
	ranks := slices.Grow(w.ranks[:0], len(options))[:len(options)]
	clear(ranks)
	w.rules.Rank(key, ranks)
	var warmed uint64
	for i, o := range options {
		if w.list.Values[i] >= unsolved {
			o.weight = weightOf(o.weight) + uint64(ranks[i])
			if open = append(open, o); o.first != none {
				warmed += atomic.LoadUint64(&w.table.slots[w.table.home(w.links[o.first].key)].state)
			}
		}
	}
	w.ranks, w.warmed = ranks, warmed
	for i, o := range open {
		if o.first != none {
			open[i].weight += 2 * Cell * uint64(large-w.known(w.links[o.first].key).struck())
		}
	}
	return open
}
