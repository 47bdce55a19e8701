package induction

import (
	"fmt"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A Refutation is the error of a claim that is false, or does not follow.
type Refutation struct {
	At  game.Part // the counterexample, or nil
	Why string
}

func (r *Refutation) Error() string { return r.Why }
func (r *Refutation) Unwrap() error { return game.ErrRefuted }

func refuted(at game.Part, format string, args ...any) error {
	return &Refutation{at, fmt.Sprintf(format, args...)}
}

// Check decides whether set is the losing positions or, with one more track, the
// positions with their values. It returns the proof, or a *Refutation. The set
// must be well formed and in the model's system, and each rank must have a weight
// for each number.
//
// When play ends, the outcomes and the values are defined by induction on it, so
// whatever obeys their definition at every position is them.
func (m *Model) Check(e *automaton.Engine, set *automaton.DFA, ranks []Rank) (*Proof, error) {
	set, ok, err := e.Canonical(set)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, refuted(nil, "the automaton is no set of numbers: it heeds leading zeros, or accepts an invalid word")
	case set.Tracks != m.Arity && set.Tracks != m.Arity+1:
		return nil, refuted(nil, "the automaton reads %d numbers, and a position has %d", set.Tracks, m.Arity)
	case set.Tracks == m.Arity && m.Splits:
		return nil, refuted(nil, "the game splits, so its outcomes follow only from its values")
	}
	p := &Proof{Of: game.Outcomes, Set: set, Ranks: ranks}
	obeys := m.obeysOutcomes
	if set.Tracks > m.Arity {
		p.Of, obeys = game.Values, m.obeysMex
	}
	if err := m.Faultless(e); err != nil {
		return nil, err
	}
	if err := obeys(e, set); err != nil {
		return nil, err
	}
	if err := m.Ends(e, ranks); err != nil {
		return nil, err
	}
	if p.Given, err = m.Given(e, set); err != nil {
		return nil, err
	}
	p.Domain, err = m.Given(e, m.Legal)
	p.Opens = m.Opening > 0
	return p, err
}

// A flaw is a formula that no position may satisfy, and what it would mean.
type flaw struct {
	formula *automaton.Formula
	meaning string
}

// flawless returns the refutation that the first flaw to occur gives.
func (m *Model) flawless(e *automaton.Engine, flaws ...flaw) error {
	for _, f := range flaws {
		at, err := e.Satisfy(m.System, f.formula, m.Position()...)
		if err != nil {
			return err
		}
		if at != nil {
			return refuted(at, "%s %s", game.Part(at).Brief(), f.meaning)
		}
	}
	return nil
}

// stuck says that the position has no move, where that wins.
func (m *Model) stuck() *automaton.Formula {
	if m.Play == game.Normal {
		return automaton.Truth(false)
	}
	return automaton.Not(m.Movable())
}

// obeysOutcomes checks that a position loses exactly when it has no move to one
// that loses, and under misère play has a move.
func (m *Model) obeysOutcomes(e *automaton.Engine, set *automaton.DFA) error {
	legal, loses := m.Legal.On(m.Position()...), set.On(m.Position()...)
	flaws := []flaw{
		{automaton.All(loses, automaton.Not(legal)), "is said to lose, but is no position"},
		{automaton.All(loses, m.stuck()), "is said to lose, but has no move under misère play"},
	}
	helpless := []*automaton.Formula{legal, automaton.Not(loses), automaton.Not(m.stuck())}
	for i := range m.Moves {
		flaws = append(flaws, flaw{automaton.All(loses, m.Leads(i, set, false)), "is said to lose, but has a move to another position that is said to lose"})
		helpless = append(helpless, automaton.Not(m.Leads(i, set, true)))
	}
	return m.flawless(e, append(flaws, flaw{automaton.All(helpless...), "is said to win, but has no move to a position that is said to lose"})...)
}

// obeysMex checks that each position has a value, that no option has it, and that
// each smaller one is an option's. No position can then have two. Under misère
// play a position with no move counts as having an option of value 0.
func (m *Model) obeysMex(e *automaton.Engine, set *automaton.DFA) error {
	value, larger := m.Value(), m.Value()+1
	tracks := append(m.Position(), value)
	legal, has := m.Legal.On(m.Position()...), set.On(tracks...)
	err := m.flawless(e,
		flaw{automaton.All(has, automaton.Not(legal)), "is given a value, but is no position"},
		flaw{automaton.All(legal, automaton.Not(automaton.Exists([]automaton.Var{value}, has))), "is given no value"})
	if err != nil {
		return err
	}
	options := []*automaton.Formula{automaton.All(m.stuck(), automaton.Equal(value.Linear(), automaton.Linear{}))}
	for i := range m.Moves {
		options = append(options, m.Leads(i, set, true))
	}
	missed := []*automaton.Formula{set.On(append(m.Position(), larger)...), automaton.Less(value.Linear(), larger.Linear())}
	for _, f := range options {
		reached, err := e.Compile(m.System, f, tracks...)
		if err != nil {
			return err
		}
		if err := m.flawless(e, flaw{automaton.All(has, reached.On(tracks...)), "is given the same value as one of its options"}); err != nil {
			return err
		}
		missed = append(missed, automaton.Not(reached.On(tracks...)))
	}
	return m.flawless(e, flaw{automaton.All(missed...), "is given a value larger than the least one that its options lack"})
}
