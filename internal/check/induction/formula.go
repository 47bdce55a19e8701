package induction

import (
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
)

// state says that a position is legal, and that a condition holds of it and of its value,
// which is the next variable. The error is a *clause.Outside.
func state(legal *automaton.DFA, cond *expr.Expr) (*automaton.Formula, error) {
	t := &translator{rules: &Rules{Name: "the formula", Largest: new(big.Int)}, next: automaton.Var(legal.Tracks + 1)}
	f := t.condition(cond, newScope(automaton.Vars(legal.Tracks+1)))
	if t.outside != nil {
		return nil, t.outside
	}
	return automaton.All(legal.On(automaton.Vars(legal.Tracks)...), f), nil
}

// Graph returns what a linear expression claims, as a set for [Model.Check]: the positions
// with its values, or those at which it is 0.
func (m *Model) Graph(e *automaton.Engine, value *expr.Expr, of game.Of) (*automaton.DFA, error) {
	result, tracks := expr.Int(0), m.Arity
	if of == game.Values {
		result, tracks = expr.Variable(m.Arity), m.Arity+1
	}
	f, err := state(m.Legal, expr.Equal.Of(value, result))
	if err != nil {
		return nil, err
	}
	return e.Compile(m.System, f, automaton.Vars(tracks)...)
}

// Agrees checks that a linear expression gives what has been proved wherever a condition
// holds: the value, or else 0 for a loss and 1 for a win. The game has no openings.
func (p *Proof) Agrees(e *automaton.Engine, of game.Of, value, where *expr.Expr) error {
	if of != p.Of {
		return refuted(nil, "the automaton gives %s, and not %s", p.Of, of)
	}
	arity := p.Domain.Tracks
	differs, err := state(p.Domain, expr.And.Of(where, expr.Not.Of(expr.Equal.Of(value, expr.Variable(arity)))))
	if err != nil {
		return refuted(nil, "%s", err.Error())
	}
	truth := p.Set.On(automaton.Vars(p.Set.Tracks)...)
	if p.Of == game.Outcomes {
		is := func(n int) *automaton.Formula {
			return automaton.Equal(automaton.Var(arity).Linear(), automaton.Int(n))
		}
		truth = automaton.Any(automaton.All(truth, is(0)), automaton.All(automaton.Not(truth), is(1)))
	}
	at, err := e.Satisfy(p.Set.System, automaton.All(truth, differs), automaton.Vars(arity)...)
	if at != nil {
		return refuted(at, "the formula and the automaton differ at %s", game.Part(at).Brief())
	}
	return err
}
