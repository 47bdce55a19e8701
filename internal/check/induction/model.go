package induction

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A Model is the rules as automata in one numeration system.
type Model struct {
	*Rules
	System    automaton.System
	Legal     *automaton.DFA
	Relations []*automaton.DFA // over the tracks of each of the moves
}

// In compiles the rules in a numeration system.
func (r *Rules) In(e *automaton.Engine, s automaton.System) (*Model, error) {
	legal, err := e.Compile(s, r.legal, r.Position()...)
	if err != nil {
		return nil, err
	}
	m := &Model{Rules: r, System: s, Legal: legal}
	for _, move := range r.Moves {
		relation, err := e.Compile(s, move.relation, move.Tracks...)
		if err != nil {
			return nil, err
		}
		m.Relations = append(m.Relations, relation)
	}
	return m, nil
}

// Position returns the variables of a position.
func (r *Rules) Position() []automaton.Var { return automaton.Vars(r.Arity) }

// Value returns the variable of a value. The one after it is free for any use.
func (r *Rules) Value() automaton.Var { return r.unused }

// Relation returns move i as a formula over its tracks.
func (m *Model) Relation(i int) *automaton.Formula { return m.Relations[i].On(m.Moves[i].Tracks...) }

// Movable says that the position has a move.
func (r *Rules) Movable() *automaton.Formula {
	var cases []*automaton.Formula
	for _, move := range r.Moves {
		cases = append(cases, automaton.Exists(move.Tracks[r.Arity:], move.relation))
	}
	return automaton.Any(cases...)
}

// Leads says that move i leads to an option in set: one that loses or, if set has
// a track for values, one that has the value m.Value(). With hide, the option's
// own numbers are bound, each as early as it can be.
func (m *Model) Leads(i int, set *automaton.DFA, hide bool) *automaton.Formula {
	move, f := m.Moves[i], m.Relation(i)
	bind := func(vars []automaton.Var) []automaton.Var {
		return slices.DeleteFunc(slices.Clone(vars), func(v automaton.Var) bool { return !hide || int(v) < m.Arity })
	}
	if set.Tracks == m.Arity {
		return automaton.Exists(bind(move.Tracks), f, set.On(move.Parts[0]...))
	}
	if move.Cancels || len(move.Parts) == 0 {
		return automaton.Exists(bind(move.Tracks), f, automaton.Equal(m.Value().Linear(), automaton.Linear{}))
	}
	// By the Sprague–Grundy theorem the value of a sum is the XOR over its parts.
	next := m.Value() + 2
	var total automaton.Var
	for j, part := range move.Parts {
		value, sum := next, next+1
		if next += 2; j == len(move.Parts)-1 {
			sum = m.Value()
		}
		if j == 0 {
			f = automaton.Exists(bind(part), f, set.On(append(slices.Clone(part), sum)...))
		} else {
			f = automaton.Exists(append(bind(part), value, total), f, set.On(append(slices.Clone(part), value)...), automaton.Xor(total, value, sum))
		}
		total = sum
	}
	return automaton.Exists(bind(move.Tracks), f)
}

// Given returns a set of positions, or of positions with their values, as a set of
// what a user gives: the openings, if the game has them.
func (m *Model) Given(e *automaton.Engine, set *automaton.DFA) (*automaton.DFA, error) {
	if m.start == nil {
		return set, nil
	}
	opening, state := automaton.Vars(m.Opening), automaton.VarsFrom(automaton.Var(m.Opening), m.Arity)
	if set.Tracks > m.Arity {
		opening, state = append(opening, m.Value()), append(state, m.Value())
	}
	return e.Compile(m.System, automaton.All(m.start, set.On(state...)), opening...)
}

// Faultless checks that no position makes the rule stop with an error.
func (m *Model) Faultless(e *automaton.Engine) error {
	for _, f := range m.faults {
		at, err := e.Satisfy(m.System, f.reached, m.Position()...)
		if err != nil {
			return err
		}
		if at != nil {
			return refuted(at, "%s:%d stops with an error at position %s", m.Name, f.line, game.Part(at).Brief())
		}
	}
	return nil
}
