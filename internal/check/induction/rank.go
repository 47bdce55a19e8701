package induction

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A Rank is a weighted sum of a position's numbers, of the largest and of the
// least of them, plus a constant.
//
// A list of ranks shows that play ends when each step, from a position to a part
// of an option, lowers some rank from a value that is not negative and raises
// none before it. For in endless play take the first rank that is so lowered
// endlessly often: from some step on it never rises, so it passes below 0.
type Rank struct {
	Weights        []int
	Largest, Least int
	Constant       *big.Int
}

// A Descent is the steps that no rank so far has lowered.
type Descent struct {
	model *Model
	steps []step
}

type step struct {
	tracks, part []automaton.Var
	relation     *automaton.DFA
}

// An Edge is one step.
type Edge struct{ From, To game.Part }

// Descent returns all the steps of the game.
func (m *Model) Descent() Descent {
	d := Descent{model: m}
	for i, move := range m.Moves {
		for _, part := range move.Parts {
			if !m.Relations[i].Empty() {
				d.steps = append(d.steps, step{move.Tracks, part, m.Relations[i]})
			}
		}
	}
	return d
}

// Done reports whether no step is left.
func (d Descent) Done() bool { return len(d.steps) == 0 }

// Find returns a step for which a condition holds, or nil.
func (d Descent) Find(e *automaton.Engine, condition func(from, to []automaton.Var) *automaton.Formula) (*Edge, error) {
	position := d.model.Position()
	for _, s := range d.steps {
		numbers, err := e.Satisfy(d.model.System, automaton.All(s.relation.On(s.tracks...), condition(position, s.part)), s.tracks...)
		if err != nil {
			return nil, err
		}
		if numbers != nil {
			edge := &Edge{From: numbers[:len(position)]}
			for _, v := range s.part {
				edge.To = append(edge.To, numbers[slices.Index(s.tracks, v)])
			}
			return edge, nil
		}
	}
	return nil, nil
}

// Rises says that a step raises r.
func (r Rank) Rises(from, to []automaton.Var) *automaton.Formula {
	return r.relate(from, to, automaton.Less)
}

// Falls says that a step lowers r from a value that is not negative.
func (r Rank) Falls(from, to []automaton.Var) *automaton.Formula {
	return r.relate(from, to, func(before, after automaton.Linear) *automaton.Formula {
		return automaton.All(automaton.Less(after, before), automaton.AtMost(automaton.Linear{}, before))
	})
}

// relate says that a relation holds between the rank before a step and after it.
// The extremes are variables below 0, which no rule has.
func (r Rank) relate(from, to []automaton.Var, relation func(before, after automaton.Linear) *automaton.Formula) *automaton.Formula {
	var hidden []automaton.Var
	var conditions []*automaton.Formula
	at := func(position []automaton.Var) automaton.Linear {
		sum := automaton.Sum(r.Weights, position).Plus(automaton.Number(r.Constant))
		for _, extreme := range []struct{ weight, sign int }{{r.Largest, 1}, {r.Least, -1}} {
			if extreme.weight == 0 {
				continue
			}
			v := automaton.Var(-1 - len(hidden))
			var reached []*automaton.Formula
			for _, n := range position {
				gap := automaton.Sum([]int{extreme.sign, -extreme.sign}, []automaton.Var{v, n})
				conditions, reached = append(conditions, automaton.AtMost(automaton.Linear{}, gap)), append(reached, automaton.Equal(gap, automaton.Linear{}))
			}
			hidden, conditions = append(hidden, v), append(conditions, automaton.Any(reached...))
			sum = sum.Plus(automaton.Sum([]int{extreme.weight}, []automaton.Var{v}))
		}
		return sum
	}
	holds := relation(at(from), at(to))
	return automaton.Exists(hidden, append(conditions, holds)...)
}

// Without returns the steps at which r does not fall.
func (d Descent) Without(e *automaton.Engine, r Rank) (Descent, error) {
	rest := Descent{model: d.model}
	for _, s := range d.steps {
		var err error
		stays := automaton.All(s.relation.On(s.tracks...), automaton.Not(r.Falls(d.model.Position(), s.part)))
		if s.relation, err = e.Compile(d.model.System, stays, s.tracks...); err != nil {
			return rest, err
		}
		if !s.relation.Empty() {
			rest.steps = append(rest.steps, s)
		}
	}
	return rest, nil
}

// Ends checks that the ranks show that play ends.
func (m *Model) Ends(e *automaton.Engine, ranks []Rank) error {
	d := m.Descent()
	for i, r := range ranks {
		edge, err := d.Find(e, r.Rises)
		if edge != nil {
			return refuted(edge.From, "the move from %s to %s raises rank %d, so play is not shown to end", edge.From.Brief(), edge.To.Brief(), i+1)
		}
		if err != nil {
			return err
		}
		if d, err = d.Without(e, r); err != nil {
			return err
		}
	}
	edge, err := d.Find(e, func(_, _ []automaton.Var) *automaton.Formula { return automaton.Truth(true) })
	if edge != nil {
		return refuted(edge.From, "the move from %s to %s lowers no rank that is still 0 or more, so play is not shown to end", edge.From.Brief(), edge.To.Brief())
	}
	return err
}
