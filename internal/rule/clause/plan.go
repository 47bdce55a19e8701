package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A Plan is a clause arranged to be run. Legal is among its guards, each guard
// is tested as soon as its variables are known, and those that bound a range have
// become its ends. What is left to do is to drop options with a negative number.
type Plan struct {
	Guards []*expr.Expr // tested first
	Loop   *For         // nil in the innermost plan
	Body   *Plan
	Yield  *Yield // in the innermost plan; nil at a fault
}

// Plans returns the plans of the clauses, in their order.
func (r *Rule) Plans() []*Plan {
	var plans []*Plan
	for _, c := range r.Moves {
		for _, c := range c.withoutTrial() {
			plans = append(plans, r.plan(c))
		}
	}
	return plans
}

func (r *Rule) plan(c Clause) *Plan {
	guards, hints := slices.Clone(c.Guards), []*expr.Expr(nil)
	if c.Yield != nil {
		for _, part := range c.Yield.Parts {
			guards = conjuncts(guards, r.Legal.Substitute(func(i int) *expr.Expr { return part[i] }))
			for _, e := range part {
				hints = append(hints, not(less(e, expr.Int(0))))
			}
		}
	}
	p := &Plan{Yield: c.Yield}
	for _, loop := range slices.Backward(c.Loops) {
		over := loop.Over
		take := func(from *[]*expr.Expr, keep bool) {
			*from = slices.DeleteFunc(*from, func(cond *expr.Expr) bool {
				if !cond.Uses(loop.Var) {
					return false
				} else if !over.narrow(cond, loop.Var) && keep {
					p.Guards = append(p.Guards, cond)
				}
				return true
			})
		}
		take(&guards, true)
		take(&hints, false)
		p = &Plan{Loop: &For{loop.Var, over}, Body: p}
	}
	p.Guards = guards
	return p
}

// narrow drops members of a range at which cond fails, and reports whether it
// holds at all the rest.
func (s *Set) narrow(cond *expr.Expr, variable int) bool {
	if s.Kind != Range || s.Step.Op != expr.Const || s.Step.Is(0) ||
		s.From.Size+s.To.Size > expr.Largest/16 || cond.Size > expr.Largest/16 || cond.Contains((*expr.Expr).IsNonlinear) {
		return false
	}
	from, to, exact := bounds(cond, variable)
	if from != nil && from.Size > expr.Largest || to != nil && to.Size > expr.Largest {
		return false
	}
	upwards := s.Step.Value.Sign() > 0
	switch {
	case to != nil && upwards:
		s.To = lesser(s.To, to)
	case to != nil:
		s.skipTo(minus(to, expr.Int(1)))
	}
	switch {
	case from != nil && upwards:
		s.skipTo(from)
	case from != nil:
		s.To = greater(s.To, minus(from, expr.Int(1)))
	}
	return exact
}

// skipTo drops the members of a range that come before a number.
func (s *Set) skipTo(first *expr.Expr) {
	if s.Step.Is(1) {
		s.From = greater(s.From, first)
		return
	} else if s.Step.Is(-1) {
		s.From = lesser(s.From, Affine(first))
		return
	}
	back := lesser(expr.New(expr.Div, s.Line, minus(s.From, first), s.Step), expr.Int(0)) // minus the steps that reach it
	s.From = minus(s.From, expr.New(expr.Mul, s.Line, s.Step, back))
}

// bounds returns from and to such that cond implies from ≤ variable < to, and
// whether the converse holds. A nil end is open.
func bounds(cond *expr.Expr, variable int) (from, to *expr.Expr, exact bool) {
	switch cond.Op {
	case expr.Less:
		return solve(minus(minus(cond.Args[1], cond.Args[0]), expr.Int(1)), variable)
	case expr.Equal:
		a, b := cond.Args[0], cond.Args[1]
		return bounds(and(not(less(a, b)), not(less(b, a))), variable)
	case expr.Not:
		if inner := cond.Args[0]; inner.Op == expr.Less {
			return solve(minus(inner.Args[0], inner.Args[1]), variable)
		}
	case expr.And, expr.Or:
		from, to, exact := bounds(cond.Args[0], variable)
		otherFrom, otherTo, otherExact := bounds(cond.Args[1], variable)
		if cond.Op == expr.And {
			return join(from, otherFrom, greater, true), join(to, otherTo, lesser, true), exact && otherExact
		}
		return join(from, otherFrom, lesser, false), join(to, otherTo, greater, false), false
	}
	return nil, nil, false
}

// join combines two ends. Where one is open, so is a union; an intersection has the other.
func join(a, b *expr.Expr, combine func(a, b *expr.Expr) *expr.Expr, intersect bool) *expr.Expr {
	switch {
	case a != nil && b != nil:
		return combine(a, b)
	case intersect && a != nil:
		return a
	case intersect:
		return b
	}
	return nil
}

// solve returns the bounds that e ≥ 0 puts on a variable.
func solve(e *expr.Expr, variable int) (from, to *expr.Expr, exact bool) {
	slope := e.Slope(variable)
	if slope == nil || slope.Sign() == 0 {
		return nil, nil, false
	}
	quotient := expr.New(expr.Div, e.Line, e.Replace(variable, expr.Int(0)), expr.Number(new(big.Int).Abs(slope)))
	if slope.Sign() > 0 {
		return minus(expr.Int(0), quotient), nil, true
	}
	return nil, plus(quotient, expr.Int(1)), true
}

// IsProgression reports whether a plan is a range whose options, with no further
// test, change by equal steps.
func (p *Plan) IsProgression() bool {
	if p.Loop == nil || p.Loop.Over.Kind != Range || p.Body.Yield == nil || len(p.Body.Guards) > 0 || p.Body.Yield.Copies != nil {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(p.Body.Yield.Parts...), func(e *expr.Expr) bool { return !e.IsAffine(p.Loop.Var) })
}
