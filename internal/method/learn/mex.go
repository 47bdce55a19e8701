package learn

import (
	"math"
	"slices"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// maxDepth bounds the recursion. Cells are visited in ascending order, so it is
// deep only where moves keep raising numbers.
const maxDepth = 1 << 16

// A mexer tabulates any game that ends, by memoised recursion over the automata
// of its moves. Unlike a rule's own loops, those cost no more than they yield.
type mexer struct {
	engine   *automaton.Engine
	model    *induction.Model
	of       game.Of
	scanners []*box.Scanner
	slack    []int
	columns  [][][]int // for each move, part and number: its place among the move's tracks

	box     box.Box
	inside  []int32 // value plus 1, or 0
	outside automaton.Numbering
	beyond  []int32 // likewise, for the positions outside the box
	stack   []int   // options, as the tracks of their moves
	key     []int32
}

func newMexer(e *automaton.Engine, m *induction.Model, of game.Of) (*mexer, error) {
	x := &mexer{engine: e, model: m, of: of}
	for i, move := range m.Moves {
		scanner, err := box.NewScanner(e, m.Relations[i], m.Arity)
		if err != nil {
			return nil, err
		}
		slack, err := m.Relations[i].Slack(m.Arity)
		if err != nil {
			return nil, err
		}
		x.scanners, x.slack, x.columns = append(x.scanners, scanner), append(x.slack, slack), append(x.columns, columns(move))
	}
	return x, nil
}

// columns returns, for each number of each part, its place among the tracks of a move.
func columns(move induction.Move) [][]int {
	parts := make([][]int, len(move.Parts))
	for i, part := range move.Parts {
		for _, v := range part {
			parts[i] = append(parts[i], slices.Index(move.Tracks, v))
		}
	}
	return parts
}

func (x *mexer) tabulate(b box.Box) (*box.Table, error) {
	positions, err := box.Sample(x.engine, x.model.Legal, b)
	if err == nil {
		err = x.engine.Hold(b.Cells())
	}
	if err != nil {
		return nil, err
	}
	x.box, x.inside, x.stack = b, make([]int32, b.Cells()), nil
	defer func() { x.inside, x.outside, x.beyond = nil, automaton.Numbering{}, nil }()
	table := box.NewTable(b, x.model.Arity)
	if x.of == game.Values {
		table.Tracks++
	}
	member := make([]int, x.model.Arity+1)
	for i := range positions.Len() {
		copy(member, positions.Member(i))
		if member[x.model.Arity], err = x.value(positions.Member(i), 0); err != nil {
			return nil, err
		}
		if x.of == game.Values || member[x.model.Arity] == 0 {
			if err := table.Add(x.engine, member[:table.Tracks]); err != nil {
				return nil, err
			}
		}
	}
	return table, nil
}

// value returns the value of a position or, for outcomes, 0 for a loss and 1 for a win.
func (x *mexer) value(position []int, depth int) (int, error) {
	memo := &x.inside
	index, inside := x.box.Index(position)
	if !inside {
		x.key = x.key[:0]
		for _, n := range position {
			x.key = append(x.key, int32(n&math.MaxInt32), int32(n>>31))
		}
		if memo, index = &x.beyond, int(x.outside.Number(x.key)); index == len(x.beyond) {
			x.beyond = append(x.beyond, 0)
			if err := x.engine.Hold(len(x.key) + 6); err != nil {
				return 0, err
			}
		}
	}
	if (*memo)[index] == 0 {
		if depth > maxDepth {
			return 0, game.OutOfReach("play from small positions lasts more than %d moves", maxDepth)
		}
		value, err := x.mex(position, depth)
		if err != nil {
			return 0, err
		}
		(*memo)[index] = int32(value + 1)
	}
	return int((*memo)[index] - 1), nil
}

func (x *mexer) mex(position []int, depth int) (int, error) {
	defer func(base int) { x.stack = x.stack[:base] }(len(x.stack))
	length, part := x.model.System.Length(int64(slices.Max(position))), make([]int, len(position))
	var seen []bool
	for i, move := range x.model.Moves {
		begin, room := len(x.stack), cap(x.stack)
		err := x.scanners[i].Scan(position, nil, length+x.slack[i], func(rest []int) error {
			if x.stack = append(append(x.stack, position...), rest...); cap(x.stack) == room {
				return nil
			}
			room = cap(x.stack)
			return x.engine.Hold(room / 2)
		})
		if err != nil {
			return 0, err
		}
		for end := len(x.stack); begin < end; begin += len(move.Tracks) {
			total := 0
			for _, columns := range x.columns[i] {
				for axis, column := range columns {
					part[axis] = x.stack[begin+column]
				}
				value, err := x.value(part, depth+1)
				if err != nil {
					return 0, err
				}
				total ^= value
			}
			if move.Cancels {
				total = 0
			}
			if total == 0 && x.of == game.Outcomes {
				return 1, nil
			}
			if total >= len(seen) {
				seen = append(seen, make([]bool, total+2-len(seen))...)
			}
			seen[total] = true
		}
	}
	if seen == nil && x.model.Play == game.Misere {
		return 1, nil
	}
	return slices.Index(append(seen, false), false), x.engine.Spend(len(seen) + 8)
}
