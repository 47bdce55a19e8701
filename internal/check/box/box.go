// Package box holds the part of a set that lies in a box of small positions, and
// the shapes that it may suggest: a period on each axis, or pairs of shifted digits.
package box

import (
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A Box is the positions whose numbers are below its sides.
type Box struct {
	Sides  []int
	Closed []bool // no position at all lies beyond this side
}

// Origin returns the box that holds only zeros.
func Origin(axes int) Box { return Box{slices.Repeat([]int{1}, axes), make([]bool, axes)} }

// Grow multiplies each side beyond which there are positions.
func (b Box) Grow(e *automaton.Engine, positions *automaton.DFA, factor int) (Box, error) {
	grown := Box{slices.Clone(b.Sides), slices.Clone(b.Closed)}
	vars := automaton.Vars(len(b.Sides))
	for axis := range b.Sides {
		if b.Closed[axis] {
			continue
		}
		grown.Sides[axis] *= factor
		outside := automaton.AtMost(automaton.Int(grown.Sides[axis]), vars[axis].Linear())
		beyond, err := e.Satisfy(positions.System, automaton.All(positions.On(vars...), outside))
		if err != nil {
			return b, err
		}
		grown.Closed[axis] = beyond == nil
	}
	if grown.Cells() > math.MaxInt32 {
		return b, game.OutOfReach("a larger table would have more than 2^31 positions")
	}
	return grown, nil
}

// Whole reports whether b holds every position.
func (b Box) Whole() bool { return !slices.Contains(b.Closed, false) }

// Side returns the longest side.
func (b Box) Side() int { return slices.Max(b.Sides) }

// Cells returns the number of cells, or some number above 2^31.
func (b Box) Cells() int {
	cells := 1
	for _, side := range b.Sides {
		cells = min(cells, math.MaxInt32+1) * min(side, math.MaxInt32)
	}
	return cells
}

// Index returns the number of a position's cell, and whether it is in the box.
func (b Box) Index(position []int) (int, bool) {
	index := 0
	for axis, side := range b.Sides {
		if position[axis] >= side {
			return 0, false
		}
		index = index*side + position[axis]
	}
	return index, true
}

// A Table is every member of a set whose position is in a box. A member is a
// position that loses, or a position followed by its value.
type Table struct {
	Box
	Tracks  int
	members []int
}

// NewTable returns an empty table.
func NewTable(b Box, tracks int) *Table { return &Table{Box: b, Tracks: tracks} }

// Add adds a member.
func (t *Table) Add(e *automaton.Engine, member []int) error {
	t.members = append(t.members, member...)
	return e.Hold(2 * len(member))
}

// Len returns the number of members.
func (t *Table) Len() int { return len(t.members) / t.Tracks }

// Member returns one member, which must not be changed.
func (t *Table) Member(i int) []int { return t.members[i*t.Tracks:][:t.Tracks] }

// Sorted returns the members in ascending order.
func (t *Table) Sorted() [][]int {
	return slices.SortedFunc(slices.Chunk(t.members, t.Tracks), slices.Compare)
}

// Valued reports whether the members have values.
func (t *Table) Valued() bool { return t.Tracks > len(t.Sides) }

// Absent marks a cell that has no member.
const Absent = game.Illegal

// Dense returns the cells of a box within the table's: the value of the member
// there, 0 if members have no values, or Absent.
func (t *Table) Dense(e *automaton.Engine, within Box) ([]game.Cell, error) {
	if err := e.Hold(within.Cells()); err != nil {
		return nil, err
	}
	cells := slices.Repeat([]game.Cell{Absent}, within.Cells())
	for i := range t.Len() {
		member := t.Member(i)
		if index, inside := within.Index(member); inside && t.Valued() {
			cells[index] = game.Cell(member[len(t.Sides)])
		} else if inside {
			cells[index] = 0
		}
	}
	return cells, e.Spend(t.Len())
}

// Sample returns the table of a set. Any value must be a function of the position.
func Sample(e *automaton.Engine, set *automaton.DFA, b Box) (*Table, error) {
	t := NewTable(b, set.Tracks)
	limits, length := slices.Clone(b.Sides), set.System.Length(int64(b.Side()-1))
	if t.Valued() {
		slack, err := set.Slack(len(b.Sides))
		if err != nil {
			return nil, err
		}
		limits, length = append(limits, math.MaxInt), length+slack
	}
	scanner, err := NewScanner(e, set, 0)
	if err != nil {
		return nil, err
	}
	return t, scanner.Scan(nil, limits, length, func(member []int) error {
		if member[len(member)-1] > math.MaxInt32 {
			return errTooLarge()
		}
		return t.Add(e, member)
	})
}
