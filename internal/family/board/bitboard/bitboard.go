// Package bitboard is Cram on boards that fit a machine word, for package nimber.
package bitboard

import (
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nimber"
)

// Key is a connected set of free cells.
type Key = [1]uint64

// A Frame lays out boards row by row, with one spare column, so that a shift never
// carries a cell to the next row and any shift of a board is the same game. It has no
// more rows than columns, and so at most seven.
type Frame struct {
	stride, rows uint64
	flip         []swap // top to bottom
	transpose    []swap // the columns that have a row to go to
	columns      int
	row, column  [64]int8
	vector       bool // the processor can take eight boards at once
}

// A swap exchanges some cells with those that are so many bits above them.
type swap struct{ cells, by uint64 }

func swapped(b uint64, swaps []swap) uint64 {
	for _, s := range swaps {
		differ := (b ^ b>>(s.by&63)) & s.cells
		b ^= differ | differ<<(s.by&63)
	}
	return b
}

func newFrame(rows, columns int) *Frame {
	f := &Frame{rows: uint64(rows), columns: columns, stride: uint64(columns + 1), vector: hasVectors()}
	for at := range 64 {
		f.row[at], f.column[at] = int8(at/(columns+1)), int8(at%(columns+1))
	}
	for r := range rows / 2 {
		f.flip = append(f.flip, swap{(1<<columns - 1) << f.cell(r, 0), uint64(f.cell(rows-1-2*r, 0))})
	}
	for d := 1; d < rows; d++ {
		var diagonal uint64
		for r := range rows - d {
			diagonal |= 1 << f.cell(r, r+d)
		}
		f.transpose = append(f.transpose, swap{diagonal, uint64(d * columns)})
	}
	return f
}

func (f *Frame) cell(row, column int) int { return row*int(f.stride) + column }

// shadow returns the columns that have a cell.
func (f *Frame) shadow(b uint64) uint64 {
	b |= b >> (4 * f.stride)
	b |= b >> (2 * f.stride)
	return (b | b>>(f.stride&63)) & (1<<(f.stride&63) - 1)
}

// board puts a key in the corner. A key starts at bit 0, so the cells to the left of
// its first are at the end of the row before.
func (f *Frame) board(key Key) uint64 {
	return key[0] << uint(bits.LeadingZeros64(^(f.shadow(key[0]) << (64 - f.stride))))
}

// Options implements nimber.Rules.
func (f *Frame) Options(key Key, to *nimber.List[Key]) {
	b, work, moves := f.board(key), workIn(to), 0
	for _, step := range [2]uint64{1, f.stride & 63} {
		for starts := b & (b >> step); starts != 0; starts &= starts - 1 {
			start := starts & -starts
			work.boards[moves], work.options[moves] = b&^(start|start<<step), uint64(moves)
			moves++
		}
	}
	f.leave(moves, work, to)
}

// StepsPerCell is about what Options takes for each cell of the pieces that it lists.
func (*Frame) StepsPerCell() game.Steps { return 3 }

// leave adds the options whose boards are at the head of the queue to an empty list.
func (f *Frame) leave(options int, work *queue, to *nimber.List[Key]) {
	to.Values = append(to.Values, make([]uint64, options)...)
	room := slices.Grow(to.Pieces, mostPieces)[:mostPieces]
	if f.vector {
		pieces, odd := splitEight(f, work, options, &room[0])
		for _, option := range work.odd[:odd] {
			to.Values[option] ^= 1
		}
		to.Pieces = room[:pieces]
	} else {
		to.Pieces = f.split(work, options, room[:0], to.Values)
	}
}
