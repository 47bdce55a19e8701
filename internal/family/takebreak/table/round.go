package table

import (
	"context"
	"math/bits"
	"slices"
	"sort"
	"sync/atomic"
)

// Once rare heaps are far apart, the table goes on the guess that there are no
// more, and checks the guess afterwards. A heap's guess is the least common
// value that it does not reach, and it reaches common values only by splits with
// a rare side. The guess is right if the heap reaches every smaller rare value.
//
// Heaps go through three stages, a batch at a time:
//
//  1. Mark what the far sides reach, whose partners lie two batches back or more.
//  2. Mark the other sides, and guess the heaps in order (guess.go).
//  3. Verify the guesses (verify.go).
//
// In each round the stages work on three successive batches. Stages 1 and 3 come
// in pieces that any thread may take. The first guess that fails is a new rare
// heap, and everything from it on is thrown away.

const (
	roundWork = 1 << 21 // cycles, so that starting threads costs little beside it
	pieces    = 16      // of each stage in a round
	mostTiles = 32
)

// rounds is what lasts from one run to the next.
type rounds struct {
	layout *layout
	sides  []side // the sides that reach common values, nearest first
	inner  inner
	listed int        // rare heaps that are in sides
	marks  [2][]marks // by the batch's parity; then by block, then by tile
}

func (r *rounds) forget() { r.layout, r.sides, r.inner, r.listed = nil, r.sides[:0], inner{}, 0 }

// A run guesses and verifies the heaps start..end-1.
type run struct {
	*octal
	ctx        context.Context
	values     []uint16 // to end
	start, end int
	batch      int // heaps, in whole blocks
	tiles      int // that are marked; a guess beyond them is worked out alone
	near, far  []side
	blank      [blockSize]uint16 // all unknown
	work       int               // cycles, roughly

	failed  atomic.Int64 // the first heap whose guess is wrong or given up, or end
	refuted bool
}

// plan returns a run for the next heaps, or nil if they are better done singly.
func (o *octal) plan(values []uint16, size int) *run {
	n, last := len(values), 0
	if len(o.rares) > 0 {
		last = o.rares[len(o.rares)-1].back
	}
	// Every side needs a partner of at least 1, and a value may not look unknown.
	if !o.sparse || n <= last+o.code.Last() || n%2 != 0 || size-n < blockSize || o.all >= unknown/2 {
		return nil
	}
	// Expect the next rare heap no sooner than the last few came.
	const few = 8
	calm := n - last
	if len(o.rares) >= few {
		calm = max(calm, (n-o.rares[len(o.rares)-few].back)/few)
	}
	if calm < blockSize/2 {
		return nil
	}
	if o.rounds.layout == nil {
		o.rounds.layout = newLayout(o.space)
	}
	tiles := tilesFor(values, o.isa.costs())
	sideCost := o.isa.costs().marking(tiles)
	if o.rounds.layout == nil || tiles > mostTiles || sideCost > 4*blockSize {
		return nil
	}
	o.listSides()
	sides := o.rounds.sides
	perHeap := 64 + (len(sides)+128)*sideCost/blockSize
	r := &run{octal: o, start: n, tiles: tiles}
	r.batch = max(min(calm/8, roundWork/perHeap)&^(blockSize-1), blockSize)
	r.end = n + min(size-n, max(calm, blockSize), max(stint/perHeap, 4*blockSize))&^(blockSize-1)
	r.values, r.work = values[:r.end], (r.end-n)*perHeap
	cut := firstFrom(sides, 2*r.batch)
	r.near, r.far = sides[:cut], sides[cut:]
	for i := range r.blank {
		r.blank[i] = unknown
	}
	o.all |= uint16(1<<bits.Len(uint(tiles*tileSize-1)) - 1)
	for i, m := range o.rounds.marks {
		o.rounds.marks[i] = slices.Grow(m[:0], r.batch/blockSize*tiles)
	}
	return r
}

// tilesFor returns how many tiles to mark. One more pays while the share of
// recent heaps beyond it is above its share of the cost of doing a heap alone.
func tilesFor(values []uint16, c costs) int {
	var counts [mostTiles + 1]int
	recent := values[max(len(values)-256, 0):]
	for _, value := range recent {
		counts[min(value/tileSize, mostTiles)]++
	}
	tiles := 1
	for beyond := len(recent) - counts[0]; beyond*4*blockSize > len(recent)*(c.marking(tiles+1)-c.marking(tiles)); tiles++ {
		beyond -= counts[tiles]
	}
	return tiles
}

// listSides adds the new rare heaps to the sides. A plain take is a side too,
// unless it turns common values into rare ones.
func (o *octal) listSides() {
	r := &o.rounds
	before := len(r.inner.sides)
	if len(r.sides) == 0 {
		for _, take := range o.plain {
			if !o.space.Parity || take%2 == 0 {
				r.sides = append(r.sides, sideOf(take, 0))
			}
		}
	}
	for ; r.listed < len(o.rares); r.listed++ {
		for _, take := range o.splits {
			s := side{o.rares[r.listed].back + take, o.rares[r.listed].value}
			r.sides = slices.Insert(r.sides, firstFrom(r.sides, s.back), s)
		}
	}
	if near := r.sides[:firstFrom(r.sides, blockSize)]; len(near) != before || before == 0 {
		r.inner.set(r.layout, near)
	}
}

// firstFrom returns how many of the sorted sides are nearer than back.
func firstFrom(sides []side, back int) int {
	return sort.Search(len(sides), func(i int) bool { return sides[i].back >= back })
}

// run returns the table with the heaps added whose guesses were verified.
func (r *run) run(ctx context.Context) []uint16 {
	r.ctx = ctx
	r.failed.Store(int64(r.end))
	verified := r.start
	for at := r.start - r.batch; verified < int(r.failed.Load()) && ctx.Err() == nil; at += r.batch {
		if r.threaded() {
			r.round(at)
			verified = max(verified, min(at, r.end))
		} else if from, to := r.span(at); from < to {
			r.markFar(&r.threads[0], from, to)
			r.guess(from, to)
			r.threads[0].verify(r, from, to)
			verified = to
		}
	}
	failed := int(r.failed.Load())
	r.refuted = failed < r.end && failed <= verified
	return r.values[:min(verified, failed)]
}

// threaded reports whether a round is long enough to share.
func (r *run) threaded() bool {
	return len(r.threads) > 1 && r.end-r.start >= 4*r.batch && r.work/(r.end-r.start)*r.batch >= roundWork/4
}

// span returns the heaps of the run that are in the batch from a heap.
func (r *run) span(at int) (from, to int) { return max(at, r.start), min(at+r.batch, r.end) }

// round guesses one batch, marks the next and verifies the one before.
func (r *run) round(at int) {
	step := (r.batch/blockSize + pieces - 1) / pieces * blockSize
	share(r.threads, 2*pieces, func() { r.guess(r.span(at)) }, func(t *thread, piece int) {
		if offset := piece % pieces * step; piece < pieces {
			from, to := r.span(at - r.batch)
			t.verify(r, from+offset, min(from+offset+step, to))
		} else {
			from, to := r.span(at + r.batch)
			r.markFar(t, from+offset, min(from+offset+step, to))
		}
	})
}

// marksOf returns the marks of the block that starts at a heap, by tile.
func (r *run) marksOf(block int) []marks {
	batch, offset := (block-r.start)/r.batch, (block-r.start)%r.batch
	first := offset / blockSize * r.tiles
	return r.rounds.marks[batch%2][first : first+r.tiles]
}

// markFar starts the marks of the heaps from..to-1.
func (r *run) markFar(t *thread, from, to int) {
	for block := from; block < to; block += blockSize {
		clear(r.marksOf(block))
		r.markCommon(t, block, r.far)
	}
}

func (r *run) markCommon(t *thread, block int, sides []side) {
	r.isa.mark(r.marksOf(block), marking{layout: r.rounds.layout, values: r.values, block: block}, sides, t)
}
