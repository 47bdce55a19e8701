package learn

import (
	"slices"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/math/automaton"
)

// Each guess is an automaton that agrees with the table, or nil.

// periodic guesses a threshold and a period on each axis, which is the cheap way to large moduli.
func (s *prover) periodic() (*automaton.DFA, error) {
	periodic, err := s.table.Periodic(s.engine)
	if periodic == nil || err != nil {
		return nil, err
	}
	return periodic.Automaton(s.engine, s.native.System)
}

// pairs guesses the shifted pairs of some system.
func (s *prover) pairs() (*automaton.DFA, error) {
	system, ok := pairSystem(s.table)
	if !ok {
		return nil, nil
	}
	guess, err := box.ShiftedPairs(s.engine, system)
	if err != nil {
		return nil, err
	}
	sample, err := box.Sample(s.engine, guess, s.table.Box)
	if err != nil || !slices.EqualFunc(sample.Sorted(), s.table.Sorted(), slices.Equal) {
		return nil, err
	}
	return guess, nil
}

// pairSystem reads off the only system whose shifted pairs could be the table's
// losing positions: (1, U(1)) and (U(2), U(3)) are among them. The learner would
// need a far larger table to see every one of so many letters.
func pairSystem(t *box.Table) (automaton.System, bool) {
	if t.Tracks != 2 || t.Valued() {
		return automaton.System{}, false
	}
	partner := func(a int) int {
		for i := range t.Len() {
			if member := t.Member(i); member[0] == a {
				return member[1]
			}
		}
		return 0
	}
	s := automaton.System{A: partner(1) - 1}
	for s.B = 1; s.Valid(); s.B++ {
		if partner(s.Place(2)) == s.Place(3) {
			return s, true
		}
	}
	return s, false
}

// learn returns the learner's guess. Any sparse table fits an automaton that only
// lists it, so a guess that would need the rules compiled anew must be smaller than that.
func (s *prover) learn(system automaton.System) (*automaton.DFA, error) {
	guess, err := learn(s.engine, s.table, system)
	if guess == nil || s.models[system] != nil {
		return guess, err
	}
	edges := 0
	for _, next := range guess.Next {
		if next != automaton.Dead {
			edges++
		}
	}
	if 3*edges > 2*s.table.Len() {
		return nil, nil
	}
	return guess, nil
}

// systems returns the systems in which the table is worth reading, likeliest first.
func (s *prover) systems() []automaton.System {
	systems := []automaton.System{s.native.System}
	if s.native.Splits || len(s.native.Bases) > 0 {
		return systems
	}
	systems = append(systems, automaton.Zeckendorf(), automaton.Base(3))
	// Large bases come from divisions of one heap. Other recurrences come from pairs
	// that lose along a few rays, and are costly to try on a table that is dense.
	if s.native.Arity == 1 {
		for _, base := range []int{5, 6, 7, 10, 11, 12, 13, 14, 15, 18, 20} {
			systems = append(systems, automaton.Base(base))
		}
	}
	for a := 2; a <= 9 && s.native.Arity <= 2 && s.table.Len() <= 8*s.table.Side(); a++ {
		for b := 1; b <= a && (s.native.Arity == 2 || a <= 3); b++ {
			systems = append(systems, automaton.System{A: a, B: b})
		}
	}
	return slices.DeleteFunc(systems, func(system automaton.System) bool {
		return system != s.native.System && system.Place(3) > s.table.Side()
	})
}
