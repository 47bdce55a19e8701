package subtract

import (
	"context"
	"iter"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// A table computes the cells of a game in normal play, of one kind, as they are
// asked for.
type table interface {
	// expect reserves what the first size heaps need. It comes before a read.
	expect(ctx context.Context, size int64) error
	read(ctx context.Context, from int64, cells []game.Cell) error
	summarize(ctx context.Context, span game.Span) (game.Summary, error)

	// known returns how many heaps can be read with next to no work.
	known() int64

	// cost returns the steps and the bytes of the first size heaps. Past most steps it stops counting.
	cost(size int64, most float64) (steps, bytes float64)

	// searchCost returns how many heaps must be at stake to pay for searching one.
	searchCost() int64

	// resume makes the table start from a checkpoint and add to it. It comes first.
	resume(ctx context.Context, file *checkpoint.File) error
	save() error
	release()
}

// newTable picks the method that suits the amounts.
func newTable(r rules, of game.Of, env *game.Env) table {
	const longestRun = 32 // beyond it, two steps for the run cost less than a share of one for each amount
	const mostThreads = 6 // each has a bit a heap, and the table stays within 5 bytes a heap
	if l := newLanes(r, of, env); l != nil {
		return l
	}
	long := r.except
	for _, span := range r.set.Ranges() {
		long = long || !nat.AtMost(nat.Sub(span.High, span.Low), longestRun)
	}
	if long {
		return &stored{rules: r, env: env, memory: env.Memory.Account(), filler: &tally{of: of}}
	}
	return &stored{rules: r, env: env, memory: env.Memory.Account(), filler: &sieve{of: of, threads: min(env.Threads, mostThreads)}}
}

// summarizeByScan sums up a span by reading all of it.
func summarizeByScan(ctx context.Context, span game.Span, read game.Filler) (game.Summary, error) {
	sum := game.Summary{LargestAt: span.From}
	err := sum.Read(ctx, span, 1, read)
	return sum, err
}

func errWideValue() error {
	return game.Limited(game.WinnerAlone, "a table holds values up to %d, and this one has larger ones, which only solve gives", game.MaxValue)
}

// A run is a Range that fits machine words.
type run struct{ low, high int64 }

// runs yields the amounts that can be taken from heaps below size.
func (r rules) runs(size int64) iter.Seq[run] {
	return func(yield func(run) bool) {
		for span := range r.ranges(big.NewInt(size - 1)) {
			if !yield(run{span.Low.Int64(), span.High.Int64()}) {
				return
			}
		}
	}
}
