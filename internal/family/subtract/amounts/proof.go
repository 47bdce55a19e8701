package amounts

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

// ProvesTake reports whether the first cells of the game that takes the members
// show that it follows f for ever. It holds under either convention, for values
// and for outcomes, and it trusts the cells.
func (s Set) ProvesTake(of game.Of, cells []game.Cell, f period.Fit) bool {
	return fits(cells, f) && f.Saltus == 0 &&
		(s.Finite() && provesWindow(s.Largest(), cells, f) || s.provesResidues(of, cells, f))
}

// ProvesAllBut is ProvesTake for the game that takes any other amount.
func (s Set) ProvesAllBut(of game.Of, cells []game.Cell, f period.Fit) bool {
	return fits(cells, f) && s.Finite() && provesAllBut(s.Largest(), of, cells, f)
}

func fits(cells []game.Cell, f period.Fit) bool {
	return period.Holds(cells, f) && f.Period <= len(cells)-f.Preperiod
}

// provesWindow is the condition for a finite set: a heap's cell follows from the
// window of heaps within the largest move of it, so once a window recurs, all
// that comes after it does.
func provesWindow(largest *big.Int, cells []game.Cell, f period.Fit) bool {
	return nat.AtMost(largest, int64(len(cells)-f.Len()))
}

// provesAllBut is the condition for taking all but some amounts, the largest a.
//
// A heap above a can be taken whole, and a heap n has a move to every heap below
// n-a. So from the first losing heap plus a+1 on, every heap wins.
//
// As for values: below a value that is a mex lie the values of earlier heaps, so
// the heaps below n-a hold exactly the values 0..D, where D is their largest
// (from 2 up, to be clear of misère play's 1 for a heap with no move). G(n) is then
// the least value above D that no move reaches among the last a heaps. So D and
// that window decide G(n) and the next D, and raising both by s raises what they
// decide by s. It is enough that one window and its D recur, raised by s.
func provesAllBut(largest *big.Int, of game.Of, cells []game.Cell, f period.Fit) bool {
	if !nat.AtMost(largest, int64(len(cells)-f.Len())) {
		return false
	}
	window := len(cells) - int(largest.Int64())
	if of == game.Outcomes {
		return f.Period == 1 && f.Saltus == 0 && cells[f.Preperiod] != 0 && slices.Contains(cells[:window], 0)
	}
	if window == f.Period {
		return false
	}
	before, after := slices.Max(cells[:window-f.Period]), slices.Max(cells[:window])
	return before >= 2 && int64(after) == int64(before)+f.Saltus
}

// provesResidues is the condition by induction on residues, for any set.
//
// Call a move short if it takes every heap past the table into the periodic part.
// Suppose that for each residue of a heap, the short moves alone give the cell
// that the period predicts, and that no long move, whose residue is all that is
// known of it, can lead to a heap with that cell: neither in the periodic part
// nor before it. Then the next heap past the table follows the period as well.
// (For outcomes only a move between two losing heaps does harm.)
func (s Set) provesResidues(of game.Of, cells []game.Cell, f period.Fit) bool {
	const mostSteps = 1 << 27
	short, long, ok := s.Residues(int64(len(cells)-f.Preperiod), f.Period)
	if !ok || len(short) == 0 || f.Len()*(len(short)+len(long)) > mostSteps {
		return false
	}
	cycle := make([]game.Cell, f.Period) // by residue
	for n := f.Preperiod; n < f.Len(); n++ {
		cycle[n%f.Period] = cells[n]
	}
	for n, cell := range cells[:f.Len()] {
		harmed := func(move int) bool { return cycle[(n+move)%f.Period] == cell }
		if (of == game.Values || cell == 0) && slices.ContainsFunc(long, harmed) {
			return false
		}
	}
	reachedFrom := slices.Repeat([]int{-1}, len(short)+1)
	for n, cell := range cycle {
		for _, move := range short {
			if option := cycle[(n+f.Period-move)%f.Period]; int(option) < len(reachedFrom) {
				reachedFrom[option] = n
			}
		}
		mex := slices.IndexFunc(reachedFrom, func(from int) bool { return from != n })
		if of == game.Outcomes {
			mex = min(mex, 1)
		}
		if mex != int(cell) {
			return false
		}
	}
	return true
}

// Residues returns those of the amounts up to a bound, and a list that includes
// those of all larger amounts. It reports false if the set allows no period.
func (s Set) Residues(bound int64, modulus int) (short, long []int, ok bool) {
	if !s.MayRepeat() {
		return nil, nil, false
	}
	shorts, longs := make([]bool, modulus), make([]bool, modulus)
	for span := range s.UpTo(big.NewInt(bound)) {
		span.markResidues(shorts)
	}
	for _, span := range s.ranges {
		Range{nat.Max(span.Low, big.NewInt(bound+1)), span.High}.markResidues(longs)
	}
	for _, f := range s.families {
		f.residues(bound, longs)
	}
	for residue := range modulus {
		if shorts[residue] {
			short = append(short, residue)
		}
		if longs[residue] {
			long = append(long, residue)
		}
	}
	return short, long, true
}

func (r Range) markResidues(marks []bool) {
	if r.Low.Cmp(r.High) > 0 {
		return
	}
	p := int64(len(marks))
	first, more := nat.Mod(r.Low, p), nat.Min(nat.Sub(r.High, r.Low), big.NewInt(p)).Int64()
	for i := range more + 1 {
		marks[(first+i)%p] = true
	}
}

// MayRepeat reports false if taking the members has no period because they
// include a multiple of every number, as the squares, cubes, Fibonacci numbers and
// factorials do. Such a move would join two heaps of one value, or two that lose,
// and with no losing heap in the period the set's long gaps would make one.
func (s Set) MayRepeat() bool {
	return !slices.ContainsFunc(s.families, func(f Family) bool { return f.residues == nil })
}
