package bitboard

import (
	"math/bits"

	"github.com/grundy/grundy/internal/math/nimber"
)

// Rank implements nimber.Rules.
func (f *Frame) Rank(key Key, ranks []uint32) {
	r, move := f.ranker(f.board(key)), 0
	for upright, step := range [2]uint64{1, f.stride & 63} {
		for starts := r.board & (r.board >> step); starts != 0; starts &= starts - 1 {
			ranks[move] = r.rank(bits.TrailingZeros64(starts), upright)
			move++
		}
	}
}

// The dominoes that do most to break a board apart are tried first: those near its
// centre, across its length, and in a neck between holes. These costs are in hundredths
// of a cell. They were found by trial, and change the time alone.
const (
	alongCost     = 40
	offMiddleCost = 50 // for the square of the half cells along the board, over its length
	offAxisCost   = 8  // for the square of the half cells across it
	cornerCost    = 76 // for a free cell at a corner of the domino
	sideCost      = 28 // for a hole at a side of it
	endCost       = 50 // more, if that is at an end
	farCost       = 15 // for a hole two cells away
)

// A ranker ranks the moves on one board, which is in the corner of its frame.
type ranker struct {
	*Frame
	board         uint64
	height, width int
	xCost, yCost  int
	lyingCost     [2]int // by whether a domino is upright
}

func (f *Frame) ranker(b uint64) ranker {
	r := ranker{Frame: f, board: b, height: int(f.row[(bits.Len64(b)-1)&63]) + 1, width: bits.Len64(f.shadow(b))}
	if r.width >= r.height {
		r.xCost, r.yCost, r.lyingCost[0] = (offMiddleCost+r.width/2)/r.width, offAxisCost, alongCost
	} else {
		r.yCost, r.xCost, r.lyingCost[1] = (offMiddleCost+r.height/2)/r.height, offAxisCost, alongCost
	}
	return r
}

// rank takes a domino as its first cell, and 1 if it is upright.
func (r *ranker) rank(at, upright int) uint32 {
	s := r.stride & 63
	step := [2]uint64{1, s}[upright&1] & 63
	y, x := 2*int(r.row[at&63])+1+upright-r.height, 2*int(r.column[at&63])+2-upright-r.width
	free := func(cells uint64) int { return bits.OnesCount64(r.board & cells) }
	grown := func(cells uint64) uint64 { return cells | cells<<1 | cells>>1 | cells<<s | cells>>s }
	domino := uint64(1|1<<step) << (at & 63)
	cross, column := grown(domino), domino|domino<<s|domino>>s
	block := column | column<<1 | column>>1
	cost := r.xCost*x*x + r.yCost*y*y + r.lyingCost[upright&1] + cornerCost*free(block&^cross) +
		sideCost*(8-free(cross)) + endCost*(4-free(domino<<step|domino>>step)) + farCost*(14-free(grown(block)&^block))
	return uint32(cost * (nimber.Cell / 100))
}
