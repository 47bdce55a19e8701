package table

import (
	"math/bits"
	"slices"
)

// A verifier shows that heaps reach the rare values below their guesses. Each
// thread has its own.
//
// It marks a list of witnesses for a whole block, and searches all the splits
// only for what they leave open. The side that such a search finds is likely to
// serve again, so it becomes a witness for a time in proportion to what the
// search cost. The lists thus fit themselves to the game.
type verifier struct {
	passes  []witnesses
	reached [mostTiles]marks
}

// witnesses are the sides for the tiles that one pass of mark covers.
type witnesses struct {
	sides  []side
	leases []int // the clock at which each leaves
	marked int   // sides that the current block was marked with
	clock  int   // blocks marked
}

const (
	tenure     = 6       // times the cost of a search that is spent on marking what it found
	longSearch = 1 << 12 // cycles after which it is worth asking whether to go on
)

// verify checks the guesses for the heaps from..to-1, and records the first that fails.
func (t *thread) verify(r *run, from, to int) {
	l, span := r.rounds.layout, r.isa.costs().tiles
	for block := from; block < min(to, int(r.failed.Load())); block += blockSize {
		values := (*[blockSize]uint16)(r.values[block:])
		tiles := int(l.rareBelow(slices.Max(values[:]))+ranks-1) / ranks
		for pass := 0; pass*span < tiles; pass++ {
			if pass == len(t.passes) {
				t.passes = append(t.passes, witnesses{})
			}
			w, reached := &t.passes[pass], t.reached[:min(span, tiles-pass*span)]
			clear(reached)
			r.isa.mark(reached, marking{l, r.values, block, pass * span, true}, w.sides, t)
			w.marked = len(w.sides)
			for i := range reached {
				w.searchRest(r, block, pass*span+i, &reached[i])
			}
			if w.clock++; w.clock%8 == 0 {
				w.expire()
			}
		}
	}
}

// rareBelow counts the rare values below a common one. Each run of 2·pivot
// values has a rare half and a common half.
func (l *layout) rareBelow(value uint16) uint32 {
	return uint32(value)>>1&^(l.pivot-1) + uint32(value)&l.pivot
}

// searchRest searches for the rare values of a tile that the witnesses left open.
func (w *witnesses) searchRest(r *run, block, tile int, reached *marks) {
	l, first := r.rounds.layout, uint32(tile*ranks)
	for i, guess := range (*[blockSize]uint16)(r.values[block:]) {
		below := l.rareBelow(guess)
		for open := ^uint64(reached[i]); first+uint32(bits.TrailingZeros64(open)) < min(below, first+ranks); open &= open - 1 {
			n := block + i
			if n >= int(r.failed.Load()) {
				return
			}
			value := l.value(first+uint32(bits.TrailingZeros64(open)), n, true)
			if witness, cost, found := r.find(r.values, n, n/2, uint16(value)); !found || cost > longSearch && r.ctx.Err() != nil {
				r.fail(n)
			} else if 2*witness.back < r.start {
				// Such a side is verified, and is the smaller one for every heap to come.
				w.admit(witness, tenure*cost/r.isa.costs().mark)
			}
		}
	}
}

func (r *run) fail(n int) {
	for first := r.failed.Load(); int64(n) < first && !r.failed.CompareAndSwap(first, int64(n)); {
		first = r.failed.Load()
	}
}

// admit makes a side a witness for so many more blocks. It cannot be among
// those that have just been marked.
func (w *witnesses) admit(s side, blocks int) {
	if i := slices.Index(w.sides[w.marked:], s); i >= 0 {
		w.leases[w.marked+i] += blocks
		return
	}
	w.sides, w.leases = append(w.sides, s), append(w.leases, w.clock+blocks)
}

func (w *witnesses) expire() {
	kept := 0
	for i, lease := range w.leases {
		if lease > w.clock {
			w.sides[kept], w.leases[kept] = w.sides[i], lease
			kept++
		}
	}
	w.sides, w.leases = w.sides[:kept], w.leases[:kept]
}
