package learn

import (
	"math"
	"slices"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A sieve finds the losing positions of a game in which no move raises a number.
//
// It visits the cells in the order of their interleaved digits, in which every
// option comes before its position. A cell that is not yet settled loses, and
// settles all that can move to it. The cells that share their first digits make a
// block, and a settled block is never entered again, so a losing position costs
// about the outline of what it settles and not the area.
type sieve struct {
	engine   *automaton.Engine
	system   automaton.System
	eligible *automaton.DFA // the positions that could lose
	moves    []reversed

	table    *box.Table
	levels   []level // from single cells up to the whole box
	word     []int   // the letters of the cell in hand, least significant first
	position []int
	work     int
}

// A level is the blocks of one size.
type level struct {
	fan     int      // blocks of the level below in each
	settled []uint16 // how many of those are settled, by block
	child   []int32  // which of those a letter selects, or -1 outside the box
}

// reversed is a move from its option's side.
type reversed struct {
	accept []bool
	edges  [][]arrow // by state and the option's letter
}

// An arrow reads a letter of the position.
type arrow struct{ letter, to int32 }

func newSieve(e *automaton.Engine, m *induction.Model) (*sieve, error) {
	s := &sieve{engine: e, system: m.System, eligible: m.Legal, position: make([]int, m.Arity)}
	if m.Play == game.Misere {
		var err error
		if s.eligible, err = e.Compile(m.System, m.Movable(), m.Position()...); err != nil {
			return nil, err
		}
	}
	letters := m.Legal.Letters()
	for i, move := range m.Moves {
		relation := m.Relations[i]
		if err := e.Hold(3 * len(relation.Next)); err != nil {
			return nil, err
		}
		r, digits := reversed{relation.Accept, make([][]arrow, relation.States()*letters)}, make([]byte, relation.Tracks)
		for letter := range relation.Letters() {
			m.System.Split(letter, digits)
			option := 0
			for _, v := range slices.Backward(move.Parts[0]) {
				option = option*m.System.Radix() + int(digits[slices.Index(move.Tracks, v)])
			}
			for state := range relation.States() {
				if next := relation.Row(state)[letter]; next != automaton.Dead {
					r.edges[state*letters+option] = append(r.edges[state*letters+option], arrow{int32(letter % letters), next})
				}
			}
		}
		s.moves = append(s.moves, r)
	}
	return s, nil
}

// tabulate returns the losing positions of a box whose sides are powers of the base.
func (s *sieve) tabulate(b box.Box) (*box.Table, error) {
	if err := s.engine.Hold(b.Cells() / 4); err != nil {
		return nil, err
	}
	defer func() { s.levels = nil }()
	blocks, digits := b.Cells(), make([]byte, len(b.Sides))
	s.levels = []level{{fan: 1, settled: make([]uint16, blocks)}}
	for place := 1; place < b.Side(); place *= s.system.Radix() {
		l := level{child: slices.Repeat([]int32{-1}, s.eligible.Letters())}
		for letter := range l.child {
			s.system.Split(letter, digits)
			inside := true
			for axis, digit := range digits {
				inside = inside && int(digit)*place < b.Sides[axis]
			}
			if inside {
				l.child[letter] = int32(l.fan)
				l.fan++
			}
		}
		if l.fan > math.MaxUint16 {
			return nil, game.OutOfReach("positions of %d numbers are too wide for a table", len(b.Sides))
		}
		blocks /= l.fan
		l.settled = make([]uint16, blocks)
		s.levels = append(s.levels, l)
	}
	s.table, s.word = box.NewTable(b, len(b.Sides)), make([]int, len(s.levels))
	clear(s.position)
	return s.table, s.visit(len(s.levels)-1, 0, 0)
}

// visit settles a block, whose digits bring the eligible positions to the given state.
func (s *sieve) visit(height, block int, state int32) error {
	l := &s.levels[height]
	if int(l.settled[block]) == l.fan {
		return nil
	}
	if state == automaton.Dead || height == 0 {
		s.settle(height, block)
		if state == automaton.Dead || !s.eligible.Accept[state] {
			return nil
		}
		return s.lose()
	}
	s.work += len(l.child)
	for letter, next := range s.eligible.Row(int(state)) {
		if child := l.child[letter]; child >= 0 {
			s.word[height] = letter
			if err := s.visit(height-1, block*l.fan+int(child), next); err != nil {
				return err
			}
		}
	}
	return nil
}

// lose records the cell in hand, and settles the positions that can move to it.
func (s *sieve) lose() error {
	clear(s.position)
	radix := s.system.Radix()
	for _, letter := range slices.Backward(s.word[1:]) {
		for axis := range s.position {
			s.position[axis], letter = s.position[axis]*radix+letter%radix, letter/radix
		}
	}
	for i := range s.moves {
		s.mark(&s.moves[i], len(s.levels)-1, 0, 0)
	}
	work := s.work
	s.work = 0
	if err := s.engine.Spend(work); err != nil {
		return err
	}
	return s.table.Add(s.engine, s.position)
}

func (s *sieve) mark(move *reversed, height, block int, state int32) {
	l, below := &s.levels[height], &s.levels[height-1]
	edges := move.edges[int(state)*len(l.child)+s.word[height]]
	s.work += 1 + len(edges)
	for _, edge := range edges {
		child := int(l.child[edge.letter])
		inner := block*l.fan + child
		switch {
		case child < 0 || int(below.settled[inner]) == below.fan:
		case height > 1:
			s.mark(move, height-1, inner, edge.to)
		case move.accept[edge.to]:
			s.settle(0, inner)
		}
	}
}

// settle marks a block that was not settled, and each larger one that this completes.
func (s *sieve) settle(height, block int) {
	s.levels[height].settled[block] = uint16(s.levels[height].fan)
	for height++; height < len(s.levels); height++ {
		l := &s.levels[height]
		block = int(uint32(block) / uint32(l.fan))
		if l.settled[block]++; int(l.settled[block]) < l.fan {
			return
		}
	}
}
