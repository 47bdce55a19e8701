package conjecture

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A sample is a table of a game: the heaps 0..reach, a box with that side, or,
// for any number of heaps, short rows with a small total.
type sample struct {
	of    game.Of
	width int
	reach int64

	points [][]int64 // nil when width is 1, where a cell's index is its heap
	cells  []game.Cell
	layout layout

	drawn     bool      // play can cycle, so the mex rule does not settle the table
	constants []int64   // the rule's constants that are small enough to be in a pattern
	leftOut   game.Part // the first position on which the rule fails, or nil
	needed    int64     // the least reach that covers every constant

	learnt map[lesson][][]form.Case
}

// heapSample returns the sample of a sequence.
func heapSample(of game.Of, cells []game.Cell) *sample {
	return &sample{of: of, width: 1, reach: int64(len(cells)) - 1, cells: cells}
}

// part returns the numbers of the i-th cell.
func (s *sample) part(i int) game.Part {
	if s.points == nil {
		return game.Part{big.NewInt(int64(i))}
	}
	return game.PartOf(s.points[i]...)
}

// extent returns the largest number of the i-th cell.
func (s *sample) extent(i int) int64 {
	if s.points == nil {
		return int64(i)
	}
	return slices.Max(s.points[i])
}

// legal counts the cells that are positions.
func (s *sample) legal() int {
	count := 0
	for _, c := range s.cells {
		if c != game.Illegal {
			count++
		}
	}
	return count
}

// first returns the index of the first legal cell, or len(s.cells).
func (s *sample) first() int {
	i := 0
	for i < len(s.cells) && s.cells[i] == game.Illegal {
		i++
	}
	return i
}

// moduli returns least..most and, past them, the rule's constants and their
// successors: the numbers that a pattern is likely to divide by.
func (s *sample) moduli(least, most int64) []int64 {
	var list []int64
	for m := least; m <= most; m++ {
		list = append(list, m)
	}
	for _, c := range s.constants {
		for _, m := range []int64{c, c + 1} {
			if m > most && !slices.Contains(list, m) {
				list = append(list, m)
			}
		}
	}
	return list
}
