package subtract

import (
	"context"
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

	// cheap reports whether the first size heaps take a few seconds at most.
	cheap(size int64) bool

	// searchCost returns how many heaps must be at stake to pay for searching one.
	searchCost() int64

	// resume makes the table start from a checkpoint and add to it. It comes first.
	resume(ctx context.Context, file *checkpoint.File) error
	save() error
	release()
}

// fewSeconds is in steps of about a nanosecond.
const fewSeconds = 3e9

// newTable picks the method that suits the amounts.
func newTable(r rules, of game.Of, env *game.Env) table {
	const longestRun = 32 // beyond it, two steps for the run cost less than a share of one for each amount
	const mostThreads = 6 // each has a bit a heap, and the table stays within 5 bytes a heap
	if l := newLanes(r, of, env); l != nil {
		return l
	}
	long := r.except
	for _, span := range r.set.Ranges() {
		long = long || !nat.AtMost(nat.Minus(span.High, span.Low), longestRun)
	}
	if long {
		return &stored{rules: r, env: env, filler: &tally{of: of}}
	}
	return &stored{rules: r, env: env, filler: &sieve{of: of, threads: min(env.Threads, mostThreads)}}
}

type readFunc func(ctx context.Context, from int64, cells []game.Cell) error

// scan reads a span a block at a time.
func scan(ctx context.Context, span game.Span, read readFunc, yield func([]game.Cell) error) error {
	const blockLength = 1 << 12
	if span.To < span.From {
		return nil
	}
	block := make([]game.Cell, min(span.To-span.From, blockLength-1)+1)
	for from := span.From; ; from += blockLength {
		block = block[:min(span.To-from, blockLength-1)+1]
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := read(ctx, from, block); err != nil {
			return err
		}
		if err := yield(block); err != nil || span.To-from < blockLength {
			return err
		}
	}
}

// summarizeByScan sums up a span by reading all of it.
func summarizeByScan(ctx context.Context, span game.Span, read readFunc) (game.Summary, error) {
	sum, heap := game.Summary{LargestAt: span.From}, span.From
	err := scan(ctx, span, read, func(block []game.Cell) error {
		for i, c := range block {
			sum.Losing += int64(1 - min(c, 1))
			if c > sum.Largest {
				sum.Largest, sum.LargestAt = c, heap+int64(i)
			}
		}
		heap += int64(len(block))
		return nil
	})
	return sum, err
}

func errWideValue() error {
	return game.OutOfReach("a table holds values up to %d, and this one has larger ones; ask for --outcomes, or solve single heaps", game.MaxValue)
}

// A run is a Range that fits machine words.
type run struct{ low, high int64 }

// runs yields the amounts that can be taken from heaps below size.
func (r rules) runs(size int64) func(yield func(run) bool) {
	return func(yield func(run) bool) {
		for span := range r.ranges(big.NewInt(size - 1)) {
			if !yield(run{span.Low.Int64(), span.High.Int64()}) {
				return
			}
		}
	}
}
