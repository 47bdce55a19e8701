package nimber

import "slices"

// An option is a chain of unsolved pieces, the largest first, beside a heap of Nim.
type option struct {
	first  int32
	heap   uint32
	weight uint64
}

type link[K Key] struct {
	key  K
	next int32
	size uint32
}

const (
	none     = -1
	unsolved = 1 << 31 // marks the value of an option that has such a piece
)

// recall looks up every piece of the list before any is searched, and adds those that
// are solved to the values of their options. It returns the others, and a bit for the
// value of each option that has none. The search spends its time here.
func (w *worker[K]) recall() (rest []Piece[K], struck facts) {
	pieces, values, table := w.list.Pieces, w.list.Values, &w.table
	homes := slices.Grow(w.homes[:0], len(pieces))[:len(pieces)]
	var warmed uint64
	for i := range pieces { // no load waits for another, so their cache misses overlap
		homes[i] = table.home(pieces[i].Key)
		warmed += table.slots[homes[i]].state.Load()
	}
	w.homes, w.warmed = homes, warmed
	left := 0
	for i, p := range pieces {
		if f := table.get(p.Key, homes[i]); f.settled() {
			values[p.Option] ^= f.value()
		} else {
			values[p.Option] |= unsolved
			pieces[left] = p
			left++
		}
	}
	for _, v := range values {
		struck |= 1 << v
	}
	return pieces[:left], struck & small
}

// gather stacks up the options of the list, each with its unsolved pieces. Two equal pieces cancel.
func (w *worker[K]) gather(pieces []Piece[K]) {
	first := len(w.options)
	for _, v := range w.list.Values {
		w.options = append(w.options, option{first: none, heap: v &^ unsolved})
	}
	w.links = slices.Grow(w.links, len(pieces))
	for _, p := range pieces {
		o := &w.options[first+int(p.Option)]
		at := &o.first
		for *at != none && w.links[*at].size >= p.Size && w.links[*at].key != p.Key {
			at = &w.links[*at].next
		}
		if *at != none && w.links[*at].key == p.Key {
			*at, o.weight = w.links[*at].next, o.weight-weightOf(p.Size)
			continue
		}
		w.links = append(w.links, link[K]{p.Key, *at, p.Size})
		*at, o.weight = int32(len(w.links)-1), o.weight+weightOf(p.Size)
	}
}

// open ranks the options that were gathered last, and returns those that recall has not solved.
func (w *worker[K]) open(key K, first int) []option {
	options, open := w.options[first:], w.options[first:first]
	ranks := slices.Grow(w.ranks[:0], len(options))[:len(options)]
	clear(ranks)
	w.rules.Rank(key, ranks)
	for i, o := range options {
		if o.weight += uint64(ranks[i]); w.list.Values[i] >= unsolved {
			open = append(open, o)
		}
	}
	w.ranks = ranks
	return open
}
