package induction

import (
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
)

// state returns a condition on the position and its value, which is the next variable,
// as a formula. The error is a *clause.Outside.
func (m *Model) state(cond *expr.Expr) (*automaton.Formula, error) {
	rules := *m.Rules
	t := &translator{rules: &rules, next: m.Value() + 1}
	f := t.condition(cond, newScope(append(m.Position(), m.Value())))
	if t.outside != nil {
		return nil, t.outside
	}
	return automaton.All(m.Legal.On(m.Position()...), f), nil
}

// Graph returns what a linear expression claims, as a set for [Model.Check]: the positions
// with its values, or those at which it is 0.
func (m *Model) Graph(e *automaton.Engine, value *expr.Expr, of game.Of) (*automaton.DFA, error) {
	result, tracks := expr.Int(0), m.Position()
	if of == game.Values {
		result, tracks = expr.Variable(m.Arity), append(tracks, m.Value())
	}
	f, err := m.state(expr.Equal.Of(value, result))
	if err != nil {
		return nil, err
	}
	return e.Compile(m.System, f, tracks...)
}

// Agrees checks that a linear expression gives what a proved set does wherever a condition
// holds: the value, or else 0 for a loss and 1 for a win.
func (m *Model) Agrees(e *automaton.Engine, set *automaton.DFA, value, where *expr.Expr) error {
	differs, err := m.state(expr.And.Of(where, expr.Not.Of(expr.Equal.Of(value, expr.Variable(m.Arity)))))
	if err != nil {
		return refuted(nil, "%s", err.Error())
	}
	result := m.Value().Linear()
	var truth *automaton.Formula
	if set.Tracks > m.Arity {
		truth = set.On(append(m.Position(), m.Value())...)
	} else {
		loses := set.On(m.Position()...)
		truth = automaton.Any(automaton.All(loses, automaton.Equal(result, automaton.Int(0))), automaton.All(automaton.Not(loses), automaton.Equal(result, automaton.Int(1))))
	}
	return m.flawless(e, flaw{automaton.All(truth, differs), "is given another result by the formula"})
}
