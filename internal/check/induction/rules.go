// Package induction checks that an automaton gives the outcomes or the values of a
// game at every size. It holds no learner, so a certificate's checker may trust it.
//
// [Translate] turns a rule into formulas, [Rules.In] compiles those in one
// numeration system, and [Model.Check] decides the claim.
package induction

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// Rules is a game in linear arithmetic. Variables 0..Arity-1 are the position.
type Rules struct {
	Name    string
	Arity   int
	Opening int // numbers in an opening, or 0
	Play    game.Play
	Moves   []Move
	Splits  bool // some move leaves other than one part

	Bases   []*big.Int // of the powers that the rule takes
	Largest *big.Int   // the largest size of a constant in the rule

	legal  *automaton.Formula
	start  *automaton.Formula // of the opening's variables, and the Arity that follow
	faults []fault
	unused automaton.Var // and every variable after it
}

// A Move is one clause of the rule: a relation between a position and an option.
type Move struct {
	// Tracks are the position, then the numbers that the move changes, and last
	// the number of copies if that varies.
	Tracks []automaton.Var
	Parts  [][]automaton.Var // a number that stays as it is has the position's variable

	Copies  *big.Int // nil means once, unless Counted
	Counted bool     // the last track is the number of copies
	Cancels bool     // the copies are even in number, so the option has value 0

	relation *automaton.Formula
}

// A fault is where the rule stops with an error.
type fault struct {
	line    int
	reached *automaton.Formula
}

// Translate states a rule in linear arithmetic, or returns *clause.Outside.
func Translate(rule *clause.Rule, play game.Play) (*Rules, error) {
	if rule.Misere {
		play = game.Misere
	}
	r := &Rules{Name: rule.Name, Arity: rule.Arity, Opening: rule.Opening, Play: play, Largest: new(big.Int)}
	t := &translator{rules: r, legal: rule.Legal, next: automaton.Var(rule.Opening + rule.Arity)}
	r.legal = t.position(automaton.Vars(r.Arity))
	for _, clause := range rule.Moves {
		t.clause(clause)
	}
	if rule.Start != nil {
		opening, state := newScope(automaton.Vars(r.Opening)), automaton.VarsFrom(automaton.Var(r.Opening), r.Arity)
		r.start = t.position(state)
		for i, e := range rule.Start {
			r.start = automaton.All(r.start, t.equals(state[i], e, opening))
		}
	}
	r.unused = t.next
	if t.outside != nil {
		return nil, t.outside
	}
	if r.Splits && play == game.Misere {
		return nil, game.OutOfReach("a game that splits has no values to combine under misère play")
	}
	return r, nil
}

// position says that the variables are a position.
func (t *translator) position(vars []automaton.Var) *automaton.Formula {
	return t.condition(t.legal, newScope(vars))
}

// clause adds one path through the rule to the moves or the faults.
func (t *translator) clause(c clause.Clause) {
	r := t.rules
	state := automaton.Vars(r.Arity)
	scope, conditions := newScope(state), []*automaton.Formula{r.legal}
	var hidden []automaton.Var
	for _, loop := range c.Loops {
		counter := t.fresh()
		hidden, conditions = append(hidden, counter), append(conditions, t.loop(loop, counter, scope))
	}
	for _, guard := range c.Guards {
		conditions = append(conditions, t.condition(guard, scope))
	}
	if c.Yield == nil {
		r.faults = append(r.faults, fault{c.Line, automaton.Exists(hidden, conditions...)})
		return
	}
	move := Move{Tracks: slices.Clone(state)}
	track := func(e *expr.Expr) automaton.Var {
		v := t.fresh()
		move.Tracks, conditions = append(move.Tracks, v), append(conditions, t.equals(v, e, scope))
		return v
	}
	for _, numbers := range c.Yield.Parts {
		part := slices.Clone(state)
		for i, e := range numbers {
			if e.Op != expr.Var || e.Index != i {
				part[i] = track(e)
			}
		}
		move.Parts, conditions = append(move.Parts, part), append(conditions, t.position(part))
	}
	add := func(m Move, more ...*automaton.Formula) {
		if m.relation = automaton.Exists(hidden, slices.Concat(conditions, more)...); !m.relation.False() {
			r.Moves, r.Splits = append(r.Moves, m), r.Splits || len(m.Parts) != 1 || c.Yield.Copies != nil
		}
	}
	switch copies := c.Yield.Copies; {
	case copies == nil:
		add(move)
	case copies.Op == expr.Const:
		move.Copies, move.Cancels = copies.Value, copies.Value.Bit(0) == 0
		add(move, automaton.Truth(copies.Value.Sign() >= 0))
	default:
		even := automaton.Divides(big.NewInt(2), track(copies).Linear())
		move.Counted = true
		add(move, automaton.Not(even))
		move.Cancels = true
		add(move, even)
	}
}

// loop binds the variable of a loop in terms of a counter, and returns the
// condition on the counter.
func (t *translator) loop(loop *clause.For, counter automaton.Var, s scope) *automaton.Formula {
	over, v := loop.Over, expr.Variable(loop.Var)
	switch {
	case over.Kind == clause.Divisors:
		return t.refuse(over.Line, "a loop over divisors")
	case over.Step.Op != expr.Const:
		return t.refuse(over.Line, "a loop whose step or base is not a constant")
	case over.Kind == clause.Powers:
		s[loop.Var] = binding{offset: counter.Linear()}
		t.rules.Bases = append(t.rules.Bases, over.Step.Value)
		return automaton.All(automaton.Power(counter, over.Step.Value), automaton.Not(t.compare(automaton.Less, over.To, v, s)))
	}
	s[loop.Var] = binding{over.From, counter.Linear().Times(over.Step.Value)}
	if over.Step.Value.Sign() < 0 {
		return t.compare(automaton.Less, over.To, v, s)
	}
	return t.compare(automaton.Less, v, over.To, s)
}
