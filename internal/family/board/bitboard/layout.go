package bitboard

import (
	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nimber"
)

// A box is the least rectangle round some cells of a grid.
type box struct{ top, left, height, width int }

// boxOf takes the cells in rising order.
func boxOf(g *graph.Graph, cells []int32) box {
	if len(cells) == 0 {
		return box{}
	}
	top, bottom, left, right := int(cells[0])/g.Columns, int(cells[len(cells)-1])/g.Columns, g.Columns, 0
	for _, v := range cells {
		left, right = min(left, int(v)%g.Columns), max(right, int(v)%g.Columns)
	}
	return box{top, left, bottom - top + 1, right - left + 1}
}

func (b box) sides() (short, long int) { return min(b.height, b.width), max(b.height, b.width) }

// For returns the least frame that holds some vertices, or nil if they are not the
// cells of a grid or do not fit a word.
func For(g *graph.Graph, cells []int32) *Frame {
	if g.Columns == 0 {
		return nil
	}
	rows, columns := boxOf(g, cells).sides()
	if columns >= 63 || rows*(columns+1)-1 > 64 {
		return nil
	}
	return newFrame(rows, columns)
}

// Holds reports whether the frame has room for some vertices.
func (f *Frame) Holds(g *graph.Graph, cells []int32) bool {
	if g.Columns == 0 {
		return false
	}
	rows, columns := boxOf(g, cells).sides()
	return rows <= int(f.rows) && columns <= f.columns
}

// place returns a function that gives the bit of each of some cells, and the board of them all.
func (f *Frame) place(g *graph.Graph, cells []int32) (bit func(v int32) int, board uint64) {
	box := boxOf(g, cells)
	bit = func(v int32) int {
		row, column := int(v)/g.Columns-box.top, int(v)%g.Columns-box.left
		if box.height > box.width {
			row, column = column, row
		}
		return f.cell(row, column)
	}
	for _, v := range cells {
		board |= 1 << bit(v)
	}
	return bit, board
}

// Lay adds some cells that the frame holds to a list, as one option.
func (f *Frame) Lay(g *graph.Graph, cells []int32, to *nimber.List[Key]) {
	work := workIn(to)
	_, work.boards[0] = f.place(g, cells)
	work.options[0] = 0
	f.leave(1, work, to)
}

// RankOf returns the rank of one move among some cells that the frame holds.
func (f *Frame) RankOf(g *graph.Graph, cells []int32, m graph.Edge) uint32 {
	bit, board := f.place(g, cells)
	r := f.ranker(board)
	return r.rank(bit(m[0]), min(bit(m[1])-bit(m[0])-1, 1))
}
