package subtract

import (
	"context"
	"math/bits"
	"slices"
)

// The sweep works on wide blocks, and within each on narrow ones. A block is one
// word short of whole strips, because a shift needs the word before it.
const (
	stripWords  = 32 // what orRows holds in registers
	stripBytes  = 8 * stripWords
	narrowBlock = stripWords - 1
	wideBlock   = 16*stripWords - 1

	// margin is the empty bytes before heap 0, which the longest shifts read.
	margin = 8 * (wideBlock + 2)
)

// A plane is a set of heaps, a bit each, lowest bit first.
type plane []byte

func newPlane(size int64) plane { return make(plane, margin+size/8+stripBytes) }

func (p plane) bit(heap int64) uint32 { return uint32(p[margin+heap>>3] >> (heap & 7) & 1) }
func (p plane) set(heap int64)        { p[margin+heap>>3] |= 1 << (heap & 7) }

// shifts are the amounts, sorted by how a sweep applies them.
type shifts struct {
	inWord uint64 // bit k for each amount k below 64, and bit 0

	// inBlock holds the amounts shorter than a strip as a bit set, eight times
	// over: copy r is moved up r bits, and follows a strip of zeros.
	inBlock [8 * 2 * stripBytes]byte

	// Amount 8q+r is entry q of list r: whole bytes cost nothing to shift by, so
	// each list needs one shift of its OR. The near ones are shorter than a wide block.
	near, far [8][]int64
}

func newShifts(runs []run) *shifts {
	s := &shifts{inWord: 1}
	for _, r := range runs {
		for amount := r.low; amount <= r.high; amount++ {
			s.inWord |= 1 << amount
			for r := int64(0); r < 8 && amount < 64*narrowBlock; r++ {
				s.inBlock[(2*r+1)*stripBytes+(amount+r)/8] |= 1 << ((amount + r) % 8)
			}
			lists := &s.far
			if amount < 64*wideBlock {
				lists = &s.near
			}
			lists[amount%8] = append(lists[amount%8], amount/8)
		}
	}
	return s
}

// A sweeper extends a plane to a set of heaps in which no move joins two.
type sweeper struct {
	*shifts
	plane  plane
	free   []uint64 // the heaps of the block that may still join
	rows   []uint64
	joined []uint16
}

func newSweeper(s *shifts, p plane, words int) *sweeper {
	words = min(words, wideBlock)
	return &sweeper{shifts: s, plane: p, free: make([]uint64, words), rows: make([]uint64, words+stripWords)}
}

// sweep takes the open heaps of a wide block in order, and moves to the plane
// each that has no move into it. The block starts at the given word, and the
// plane is empty from there on and below heap first. It returns those heaps,
// counted from the start of the block.
func (w *sweeper) sweep(ctx context.Context, word int64, open []uint64, first int64) ([]uint16, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	free := w.free[:copy(w.free, open)]
	w.joined = w.joined[:0]
	w.strike(&w.far, word, free, first)
	for at := 0; at < len(free); at += narrowBlock {
		block := free[at:min(at+narrowBlock, len(free))]
		if empty(block) {
			continue
		}
		w.strike(&w.near, word+int64(at), block, first)
		w.settle(block, 64*at)
		for i, joined := range block {
			store(w.plane, margin+8*(word+int64(at+i)), joined)
			open[at+i] &^= joined
		}
	}
	return w.joined, nil
}

// strike clears the heaps of a block that one of the amounts takes into the plane.
func (w *sweeper) strike(lists *[8][]int64, word int64, free []uint64, first int64) {
	// A tile of amounts reads little enough for the next strip to find it in the cache.
	const tile = 64
	rows := w.rows[:(len(free)+stripWords)/stripWords*stripWords]
	for r, list := range lists {
		reaching, _ := slices.BinarySearch(list, 8*(word+int64(len(free)))-first/8)
		if reaching == 0 {
			continue
		}
		clear(rows)
		for back := range slices.Chunk(list[:reaching], tile) {
			orRows(rows, w.plane, margin+8*(word-1), back)
		}
		strikeRows(free, rows, uint(r))
	}
}

// settle leaves in a narrow block the heaps that have no move to an earlier one
// that is left, and lists them from base.
func (w *sweeper) settle(block []uint64, base int) {
	var struck [stripWords]uint64
	var back [64]int64
	for i, free := range block {
		var joined uint64
		count := 0
		for free &^= struck[i]; free != 0; count++ {
			bit := bits.TrailingZeros64(free)
			joined |= free & -free
			free &^= w.inWord << (bit & 63)
			w.joined = append(w.joined, uint16(base+64*i+bit))
			back[count&63] = int64(7-bit&7)*2*stripBytes + int64(8*i+bit>>3)
		}
		if block[i] = joined; count > 0 {
			orRows(struck[:], w.inBlock[:], 15*stripBytes, back[:count])
		}
	}
}
