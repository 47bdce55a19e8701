package learn

import (
	"errors"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

const (
	leastBudget = 1 << 22 // the steps that the first checks may take
	trust       = 16      // how many times the budget a guess gets when it comes up again
)

// A prover goes in rounds. Each tabulates a larger box, guesses from the table in
// every numeration system, and checks the guesses. A check may take as many steps
// as all the rounds before, so no system starves another.
type prover struct {
	engine *automaton.Engine
	env    *game.Env
	limit  int64
	to     int64

	native   *induction.Model // in the base that the rules call for
	models   map[automaton.System]*induction.Model
	ranks    []induction.Rank
	tabulate func(box.Box) (*box.Table, error)

	table   *box.Table
	budget  int64
	pending []*automaton.DFA // guesses from the table whose checks ran out of steps
	waited  []*automaton.DFA // and those from any table
	failed  []*automaton.DFA
}

func (s *prover) checkedTo() int64 {
	if s.table == nil {
		return 0
	}
	return int64(s.table.Side() - 1)
}

// prepare compiles the rules, and shows that play ends.
func (s *prover) prepare(rules *induction.Rules) error {
	e, base := s.engine, nativeBase(rules)
	m, err := rules.In(e, base)
	if errors.Is(err, automaton.ErrSystem) || rules.Splits && base != automaton.Base(2) {
		return game.OutOfReach("no one numeration system suits all the powers, bits and splits of the rule")
	} else if err != nil {
		return err
	}
	s.native, s.models = m, map[automaton.System]*induction.Model{base: m}
	if err := m.Faultless(e); errors.Is(err, game.ErrRefuted) {
		return game.OutOfReach("%s", err.Error())
	} else if err != nil {
		return err
	}
	s.ranks, err = findRanks(e, m)
	return err
}

// chooseTable chooses how to tabulate.
func (s *prover) chooseTable(of game.Of) error {
	e, m := s.engine, s.native
	rise, err := m.Descent().Find(e, func(from, to []automaton.Var) *automaton.Formula {
		var rises []*automaton.Formula
		for i := range from {
			rises = append(rises, automaton.Less(from[i].Linear(), to[i].Linear()))
		}
		return automaton.Any(rises...)
	})
	if err != nil {
		return err
	}
	if rise == nil && of == game.Outcomes {
		sieve, err := newSieve(e, m)
		s.tabulate = sieve.tabulate
		return err
	}
	mexer, err := newMexer(e, m, of)
	s.tabulate = mexer.tabulate
	return err
}

// nativeBase returns the least base of which the rule's first base is a power, or 2.
func nativeBase(rules *induction.Rules) automaton.System {
	for base := 2; base <= automaton.MaxRadix && len(rules.Bases) > 0; base++ {
		power := big.NewInt(int64(base))
		for power.Cmp(rules.Bases[0]) < 0 && power.BitLen() < 1024 {
			power.Mul(power, big.NewInt(int64(base)))
		}
		if power.Cmp(rules.Bases[0]) == 0 {
			return automaton.Base(base)
		}
	}
	return automaton.Base(2)
}

func (s *prover) run() (*induction.Proof, error) {
	e, b := s.engine, box.Origin(s.native.Arity)
	for {
		s.budget = max(leastBudget, e.Steps())
		steps := int64(automaton.Unlimited)
		if len(s.pending) > 0 {
			steps = s.budget
		}
		var found *induction.Proof
		grown, err := s.grow(b)
		if err == nil {
			err = e.Within(automaton.Unlimited, func() (err error) {
				found, err = s.round(grown, steps)
				return err
			})
		}
		if s.table != nil {
			b = s.table.Box
		}
		if err != nil && len(s.pending) > 0 && s.survivable(err) {
			guesses := s.pending
			s.pending, err = nil, nil
			for i := 0; i < len(guesses) && found == nil && err == nil; i++ {
				found, err = s.check(guesses[i])
			}
		}
		if found != nil || err != nil {
			return found, err
		}
	}
}

// survivable reports whether an error ended one attempt only.
func (s *prover) survivable(err error) bool {
	return s.engine.Context().Err() == nil && s.engine.Steps() <= s.limit &&
		(errors.Is(err, automaton.ErrSteps) || errors.Is(err, automaton.ErrSystem) || errors.Is(err, game.ErrOutOfReach))
}

// grow returns the next box that is worth a table.
func (s *prover) grow(b box.Box) (box.Box, error) {
	const leastSide, leastCells = 4, 64
	if b.Whole() {
		return b, game.Limited(game.MoreMemory, "the automaton of the whole table outgrew the limits")
	}
	for {
		grown, err := b.Grow(s.engine, s.native.Legal, s.native.System.Radix())
		if err == nil && s.to > 0 && int64(grown.Side()-1) > s.to {
			err = game.Limited(game.LargerRange, "no guess from these could be proved")
		}
		if b = grown; err != nil || b.Whole() || b.Side() >= leastSide && b.Cells() >= leastCells {
			return b, err
		}
	}
}

// round tabulates a box within so many steps, and checks what the table suggests.
func (s *prover) round(b box.Box, steps int64) (*induction.Proof, error) {
	e := s.engine
	var table *box.Table
	err := e.Within(steps, func() (err error) {
		table, err = s.tabulate(b)
		return err
	})
	if err == nil {
		err = e.Hold(table.Len() * table.Tracks)
	}
	if err != nil {
		return nil, err
	}
	s.table, s.pending = table, nil
	s.env.Report("positions", int64(b.Cells()), 0)
	for _, guess := range []func() (*automaton.DFA, error){s.periodic, s.pairs} {
		// So simple a guess is likely right, and no other form of it is easier to check.
		if found, err := s.try(guess); found != nil || err != nil || len(s.pending) > 0 {
			return found, err
		}
	}
	for _, system := range s.systems() {
		if found, err := s.try(func() (*automaton.DFA, error) { return s.learn(system) }); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// try checks the guess that a function makes, if it makes one.
func (s *prover) try(guess func() (*automaton.DFA, error)) (*induction.Proof, error) {
	var set *automaton.DFA
	err := s.engine.Within(max(s.budget, s.engine.Steps()), func() (err error) {
		set, err = guess()
		return err
	})
	if s.survivable(err) {
		set, err = nil, nil
	}
	if err != nil {
		return nil, err
	}
	if set == nil || slices.ContainsFunc(s.failed, set.Equal) {
		return nil, nil
	}
	return s.check(set)
}

// check returns the proof of a guess, or nil if it is refuted or must wait.
func (s *prover) check(guess *automaton.DFA) (found *induction.Proof, err error) {
	e, budget := s.engine, s.budget
	if slices.ContainsFunc(s.waited, guess.Equal) {
		budget *= trust
	}
	err = e.Within(budget, func() (err error) {
		m := s.models[guess.System]
		if m == nil {
			if m, err = s.native.In(e, guess.System); err != nil {
				return err
			}
			s.models[guess.System] = m
		}
		found, err = m.Check(e, guess, s.ranks)
		return err
	})
	var refutation *induction.Refutation
	switch {
	case err == nil:
		return found, nil
	case errors.As(err, &refutation):
		if slices.ContainsFunc(refutation.At, func(n *big.Int) bool { return n.BitLen() > 31 }) {
			return nil, game.OutOfReach("the pattern of the small positions breaks at %s, which no table reaches", refutation.At.Brief())
		}
	case !s.survivable(err):
		return nil, err
	case errors.Is(err, automaton.ErrSteps):
		s.pending, s.waited = append(s.pending, guess), append(s.waited, guess)
		return nil, nil
	}
	s.failed = append(s.failed, guess)
	return nil, nil
}
