package recognise

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// codeTwin guesses a code, and has automata decide whether it has the rule's moves at every heap.
func codeTwin(ctx context.Context, env *game.Env, file *rule.Game, r *clause.Rule) *Twin {
	const mostTransitions = 1 << 22
	l := newListing(ctx, file)
	if !l.agrees(takebreak.New(digitsOf(glance+1, l.allows)), upTo(glance)) {
		return nil
	}
	normal := *r
	normal.Misere = false // which has no bearing on the moves
	rules, err := induction.Translate(&normal, game.Normal)
	if err != nil || !nat.AtMost(rules.Largest, mostDigits) {
		return nil
	}
	e := automaton.NewEngine(context.Background(), env.Memory, mostTransitions)
	defer e.Close()
	m, err := rules.In(e, automaton.Base(2))
	if err != nil || m.Faultless(e) != nil {
		return nil
	}
	moves, ok := movesOf(e, m)
	if !ok {
		return nil
	}
	c, ok := continued(digitsOf(4*int(rules.Largest.Int64())+32, func(heap int64, l leaving) bool {
		in, _ := moves[l.heaps()].Contains(context.Background(), game.PartOf(append([]int64{heap}, l[:l.heaps()]...)...))
		return in
	}))
	if !ok || gameOf(c) == nil {
		return nil
	}
	for heaps, ours := range moves {
		if theirs, err := e.Compile(m.System, leaves(c, heaps), automaton.Vars(1+heaps)...); err != nil || !theirs.Equal(ours) {
			return nil
		}
	}
	if file.CheckTranslation(context.Background(), r) != nil {
		return nil
	}
	return heapTwin(gameOf(c), file, nil)
}

// movesOf returns, for each number of heaps, the set of a heap and what a move leaves of it
// as a leaving. It fails if some number is no position, or an option is no leaving.
func movesOf(e *automaton.Engine, m *induction.Model) (sets [mostHeaps + 1]*automaton.DFA, ok bool) {
	if illegal, err := e.Satisfy(m.System, automaton.Not(m.Legal.On(0)), 0); err != nil || illegal != nil {
		return sets, false
	}
	left := automaton.VarsFrom(m.Value(), mostHeaps)
	for heaps := range sets {
		var cases []*automaton.Formula
		for i, move := range m.Moves {
			if move.Copies != nil || move.Counted || len(move.Parts) > mostHeaps {
				return sets, false
			}
			cases = append(cases, automaton.Exists(move.Tracks[1:], m.Relation(i), matches(slices.Concat(move.Parts...), left[:heaps])))
		}
		var err error
		if sets[heaps], err = e.Compile(m.System, automaton.All(automaton.Any(cases...), inOrder(left[:heaps])), append([]automaton.Var{0}, left[:heaps]...)...); err != nil {
			return sets, false
		}
	}
	return sets, true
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
