// Package same decides whether a linear rule on one heap has the moves of a take-and-break
// code, at every heap. Both are written as automata, which are then compared.
package same

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule/clause"
)

// MostHeaps is how many heaps a move of a code can leave.
const MostHeaps = 3

// Moves are those of a rule, with the empty heaps left out and the others in rising order.
type Moves struct {
	Largest int // of the rule's constants

	engine *automaton.Engine
	sets   [MostHeaps + 1]*automaton.DFA // by the number of heaps left: a heap, and then those
}

// MovesOf returns nil unless every heap is a position, at which the rule does not fail and
// leaves few enough heaps.
func MovesOf(e *automaton.Engine, r *clause.Rule) *Moves {
	const largest = 1 << 12
	normal := *r
	normal.Misere = false // which has no bearing on the moves
	rules, err := induction.Translate(&normal, game.Normal)
	if err != nil || r.Arity != 1 || !nat.AtMost(rules.Largest, largest) {
		return nil
	}
	m, err := rules.In(e, automaton.Base(2))
	if err != nil || m.Faultless(e) != nil {
		return nil
	} else if illegal, err := e.Satisfy(m.System, automaton.Not(m.Legal.On(0)), 0); err != nil || illegal != nil {
		return nil
	}
	moves, left := &Moves{Largest: int(rules.Largest.Int64()), engine: e}, automaton.VarsFrom(m.Value(), MostHeaps)
	for heaps := range moves.sets {
		var cases []*automaton.Formula
		for i, move := range m.Moves {
			if move.Copies != nil || move.Counted || len(move.Parts) > MostHeaps {
				return nil
			}
			cases = append(cases, automaton.Exists(move.Tracks[1:], m.Relation(i), matches(slices.Concat(move.Parts...), left[:heaps])))
		}
		tracks := append([]automaton.Var{0}, left[:heaps]...)
		if moves.sets[heaps], err = e.Compile(m.System, automaton.All(automaton.Any(cases...), inOrder(left[:heaps])), tracks...); err != nil {
			return nil
		}
	}
	return moves
}

// Allow reports whether a heap can become some others.
func (m *Moves) Allow(heap int64, left []int64) bool {
	in, _ := m.sets[len(left)].Contains(context.Background(), game.PartOf(append([]int64{heap}, left...)...))
	return in
}

// Are reports whether the moves are exactly those of a code.
func (m *Moves) Are(c code.Code) bool {
	for heaps, ours := range m.sets {
		if theirs, err := m.engine.Compile(ours.System, leaves(c, heaps), automaton.Vars(1+heaps)...); err != nil || !theirs.Equal(ours) {
			return false
		}
	}
	return true
}

// matches says that the parts are the heaps, in some order, and otherwise zeros.
func matches(parts, heaps []automaton.Var) *automaton.Formula {
	if len(parts) == 0 {
		return automaton.Truth(len(heaps) == 0)
	}
	first := parts[0].Linear()
	cases := []*automaton.Formula{automaton.All(automaton.Equal(first, automaton.Int(0)), matches(parts[1:], heaps))}
	for i, heap := range heaps {
		cases = append(cases, automaton.All(automaton.Equal(first, heap.Linear()), matches(parts[1:], slices.Delete(slices.Clone(heaps), i, i+1))))
	}
	return automaton.Any(cases...)
}

// inOrder says that heaps are positive and in order.
func inOrder(heaps []automaton.Var) *automaton.Formula {
	all, before := automaton.Truth(true), automaton.Int(1)
	for _, heap := range heaps {
		all, before = automaton.All(all, automaton.AtMost(before, heap.Linear())), heap.Linear()
	}
	return all
}

// leaves says that a code lets variable 0 become the heaps that follow it.
func leaves(c code.Code, heaps int) *automaton.Formula {
	left, take := automaton.VarsFrom(1, heaps), automaton.Var(0).Linear()
	for _, heap := range left {
		take = take.Minus(heap.Linear())
	}
	var cases []*automaton.Formula
	for takes := c.Takes(code.None << heaps); len(takes) > 0; {
		first, run := takes[0], 1
		for run < len(takes) && takes[run] == first+run && takes[run] < len(c.Digits) {
			run++
		}
		rest := automaton.AtMost(take, automaton.Int(first+run-1))
		if first >= len(c.Digits) {
			rest = automaton.Divides(big.NewInt(int64(len(c.Cycle))), take.Minus(automaton.Int(first)))
		}
		cases, takes = append(cases, automaton.All(automaton.AtMost(automaton.Int(first), take), rest)), takes[run:]
	}
	if c.Unequal && heaps == 2 {
		return automaton.All(automaton.Any(cases...), inOrder(left), automaton.Less(left[0].Linear(), left[1].Linear()))
	}
	return automaton.All(automaton.Any(cases...), inOrder(left))
}
