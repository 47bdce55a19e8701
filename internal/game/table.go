package game

import (
	"context"
	"math"
)

// Of says what a table or a pattern describes.
type Of uint8

const (
	Values   Of = iota // Grundy values, or misère values
	Outcomes           // win and lose alone
)

func (o Of) String() string { return [...]string{"values", "outcomes"}[o] }

// A Cell is one entry of a table: a value, or one of the marks below. In a
// table of outcomes a loss is 0 and a win is 1.
type Cell = uint32

// The cells that are not values.
const (
	Illegal  Cell = math.MaxUint32 - iota // the numbers are no position of the game
	Drawn                                 // neither player can force a win
	Unvalued                              // a win with no value, because play can cycle
	MaxValue                              // the largest value that a cell holds
)

// A Span is the heaps From..To, both included.
type Span struct{ From, To int64 }

// A Tabler streams the table of a game that has one number to a part. For an
// Opener the heaps are openings.
type Tabler interface {
	// Table yields the cells of the span in order, a block at a time. A block
	// is valid only during the call. An error from yield ends the table and is
	// returned. A span that plainly cannot fit is refused before any work.
	Table(ctx context.Context, of Of, span Span, yield func(block []Cell) error) error
}

// A Summarizer is a Tabler that can sum up a span faster than by streaming it,
// or has more to say of it.
type Summarizer interface {
	Summarize(ctx context.Context, of Of, span Span) (Summary, error)
}

// A Summary describes a span of a table. Of outcomes it has only Losing.
type Summary struct {
	Largest   Cell
	LargestAt int64 // the first heap that has the largest value
	Losing    int64
	Sparse    *Sparse // nil unless the game has a sparse space
}

// Sparse describes a sparse space: a value is rare when it has an even number
// of the bits in Mask.
type Sparse struct {
	Mask      Cell
	Parity    bool // the heap's parity counts as one more bit
	RareCount int64
	LastRare  int64
}

// Collect returns the cells of a span as one slice.
func Collect(ctx context.Context, t Tabler, of Of, span Span) ([]Cell, error) {
	var cells []Cell
	err := t.Table(ctx, of, span, func(block []Cell) error {
		cells = append(cells, block...)
		return nil
	})
	return cells, err
}

// Cell returns the entry that a cell of values has in a table of the given kind.
func (o Of) Cell(value Cell) Cell {
	if o == Outcomes && value != Illegal && value != Drawn {
		return min(value, 1)
	}
	return value
}

// Want returns what a table of the given kind needs of a verdict.
func (o Of) Want() Want { return [...]Want{Values: WantValue, Outcomes: WantOutcome}[o] }

// A Filler writes the cells of the heaps from one on.
type Filler func(ctx context.Context, from int64, cells []Cell) error

// Blocks streams a span as [Tabler.Table] does.
func Blocks(ctx context.Context, span Span, fill Filler, yield func([]Cell) error) error {
	const length = 1 << 13
	block := make([]Cell, max(min(span.To-span.From, length-1)+1, 0))
	for from := span.From; len(block) > 0; from += length {
		block = block[:min(span.To-from, length-1)+1]
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err := fill(ctx, from, block); err != nil {
			return err
		} else if err := yield(block); err != nil || span.To-from < length {
			return err
		}
	}
	return nil
}

// Read adds to a summary the cells of a span, each so many times. The summary starts
// with LargestAt at its first heap.
func (s *Summary) Read(ctx context.Context, span Span, times int64, fill Filler) error {
	heap := span.From
	return Blocks(ctx, span, fill, func(block []Cell) error {
		for i, cell := range block {
			if s.Losing += times * int64(1-min(cell, 1)); cell > s.Largest {
				s.Largest, s.LargestAt = cell, heap+int64(i)
			}
		}
		heap += int64(len(block))
		return nil
	})
}
