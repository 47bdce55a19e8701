package subtract

import (
	"context"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A tally fills a table when the amounts come in long runs.
//
// It counts the options of each value. From one heap to the next, each run
// gains one option and loses one, so a heap costs two steps for each run
// however long the runs are.
type tally struct {
	of    game.Of
	cells []game.Cell
	size  int64
	runs  []run

	counts []uint32 // the options of the last heap, by value; nil when stale
	absent bitTree  // the values whose count is 0
}

func (t *tally) bytes(size, runs, amounts float64) float64 {
	if t.of == game.Outcomes {
		amounts = 0
	}
	return 4*size + 32*runs + 4.2*amounts
}

func (*tally) steps(size, runs, _ float64) float64 { return size * (20 + 3*runs) }

func (t *tally) len() int64 { return int64(len(t.cells)) }

func (t *tally) copy(from int64, cells []game.Cell) { copy(cells, t.cells[from:]) }

func (t *tally) plan(size int64, runs []run) {
	t.cells = append(make([]game.Cell, 0, size), t.cells...)
	t.size, t.runs, t.counts = size, runs, nil
}

// bound returns a number above every value: a value is at most the number of moves.
func (t *tally) bound() int64 {
	if t.of == game.Outcomes {
		return 2
	}
	bound := int64(1)
	for _, r := range t.runs {
		bound += r.high - r.low + 1
	}
	return bound
}

func (t *tally) restore(cells []game.Cell) error {
	if int64(slices.Max(cells)) >= t.bound() {
		return errWide
	}
	t.cells = append(t.cells, cells...)
	return nil
}

func (t *tally) fill(ctx context.Context) error {
	const stepsBetweenChecks = 1 << 19
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if t.size > int64(game.MaxValue) {
		return game.OutOfReach("a table of this game has at most %d heaps", game.MaxValue)
	}
	n := t.len()
	if t.counts == nil {
		t.counts, t.absent = make([]uint32, t.bound()), fullTree(t.bound()+1)
		for _, r := range t.runs {
			for heap := max(n-1-r.high, 0); heap <= n-1-r.low; heap++ {
				t.gain(t.cells[heap])
			}
		}
	}
	for end := min(t.size, n+grain*(1+stepsBetweenChecks/grain/int64(len(t.runs)+8))); n < end; n++ {
		for _, r := range t.runs {
			if r.low > n {
				break
			}
			if t.gain(t.cells[n-r.low]); r.high < n {
				t.lose(t.cells[n-r.high-1])
			}
		}
		value := t.absent.least()
		if t.of == game.Outcomes {
			value = min(value, 1)
		}
		t.cells = append(t.cells, value)
	}
	return nil
}

func (t *tally) gain(value game.Cell) {
	if t.counts[value]++; t.counts[value] == 1 {
		t.absent.remove(value)
	}
}

func (t *tally) lose(value game.Cell) {
	if t.counts[value]--; t.counts[value] == 0 {
		t.absent.add(value)
	}
}

// A bitTree is a set that finds its least member quickly. Level 0 has a bit for
// each number, and each later level a bit for each word that is not empty.
type bitTree [][]uint64

// fullTree returns the set of at least the first size numbers.
func fullTree(size int64) bitTree {
	var tree bitTree
	for {
		size = (size + 63) / 64
		if tree = append(tree, slices.Repeat([]uint64{1<<64 - 1}, int(size))); size == 1 {
			return tree
		}
	}
}

func (t bitTree) add(n uint32) {
	for _, level := range t {
		before := level[n/64]
		if level[n/64] |= 1 << (n % 64); before != 0 {
			return
		}
		n /= 64
	}
}

func (t bitTree) remove(n uint32) {
	for _, level := range t {
		if level[n/64] &^= 1 << (n % 64); level[n/64] != 0 {
			return
		}
		n /= 64
	}
}

func (t bitTree) least() uint32 {
	var n uint32
	for i := len(t) - 1; i >= 0; i-- {
		n = n*64 + uint32(bits.TrailingZeros64(t[i][n]))
	}
	return n
}
