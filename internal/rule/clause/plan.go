package clause

import (
	"math/big"
	"slices"
)

// A Plan is a clause arranged to be run. Legal is among its guards, each guard
// is tested as soon as its variables are known, and those that bound a range have
// become its ends. What is left to do is to drop options with a negative number.
type Plan struct {
	Guards []*Expr // tested first
	Loop   *For    // nil in the innermost plan
	Body   *Plan
	Yield  *Yield // in the innermost plan; nil at a fault
}

// Plans returns the plan of each clause.
func (r *Rule) Plans() []*Plan {
	plans := make([]*Plan, len(r.Moves))
	for i, c := range r.Moves {
		plans[i] = r.plan(c)
	}
	return plans
}

func (r *Rule) plan(c Clause) *Plan {
	guards, hints := slices.Clone(c.Guards), []*Expr(nil)
	if c.Yield != nil {
		for _, part := range c.Yield.Parts {
			guards = conjuncts(guards, r.Legal.substitute(func(i int) *Expr { return part[i] }))
			for _, e := range part {
				hints = append(hints, not(less(e, Int(0))))
			}
		}
	}
	p := &Plan{Yield: c.Yield}
	for _, loop := range slices.Backward(c.Loops) {
		over := loop.Over
		take := func(from *[]*Expr, keep bool) {
			*from = slices.DeleteFunc(*from, func(cond *Expr) bool {
				if !cond.uses(loop.Var) {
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
func (s *Set) narrow(cond *Expr, variable int) bool {
	if s.Kind != Range || s.Step.Op != Const || s.Step.is(0) ||
		s.From.size+s.To.size > largestExpr/16 || cond.size > largestExpr/16 || cond.contains((*Expr).isNonlinear) {
		return false
	}
	from, to, exact := bounds(cond, variable)
	if from != nil && from.size > largestExpr || to != nil && to.size > largestExpr {
		return false
	}
	upwards := s.Step.Value.Sign() > 0
	switch {
	case to != nil && upwards:
		s.To = lesser(s.To, to)
	case to != nil:
		s.skipTo(minus(to, Int(1)))
	}
	switch {
	case from != nil && upwards:
		s.skipTo(from)
	case from != nil:
		s.To = greater(s.To, minus(from, Int(1)))
	}
	return exact
}

// skipTo drops the members of a range that come before a number.
func (s *Set) skipTo(first *Expr) {
	if s.Step.is(1) {
		s.From = greater(s.From, first)
		return
	}
	back := lesser(New(Div, s.Line, minus(s.From, first), s.Step), Int(0)) // minus the steps that reach it
	s.From = minus(s.From, New(Mul, s.Line, s.Step, back))
}

// bounds returns from and to such that cond implies from ≤ variable < to, and
// whether the converse holds. A nil end is open.
func bounds(cond *Expr, variable int) (from, to *Expr, exact bool) {
	switch cond.Op {
	case Less:
		return solve(minus(minus(cond.Args[1], cond.Args[0]), Int(1)), variable)
	case Equal:
		a, b := cond.Args[0], cond.Args[1]
		return bounds(and(not(less(a, b)), not(less(b, a))), variable)
	case Not:
		if inner := cond.Args[0]; inner.Op == Less {
			return solve(minus(inner.Args[0], inner.Args[1]), variable)
		}
	case And, Or:
		from, to, exact := bounds(cond.Args[0], variable)
		otherFrom, otherTo, otherExact := bounds(cond.Args[1], variable)
		if cond.Op == And {
			return join(from, otherFrom, greater, true), join(to, otherTo, lesser, true), exact && otherExact
		}
		return join(from, otherFrom, lesser, false), join(to, otherTo, greater, false), false
	}
	return nil, nil, false
}

// join combines two ends. Where one is open, so is a union; an intersection has the other.
func join(a, b *Expr, combine func(a, b *Expr) *Expr, intersect bool) *Expr {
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
func solve(e *Expr, variable int) (from, to *Expr, exact bool) {
	slope := e.slope(variable)
	if slope == nil || slope.Sign() == 0 {
		return nil, nil, false
	}
	quotient := New(Div, e.Line, e.with(variable, Int(0)), Number(new(big.Int).Abs(slope)))
	if slope.Sign() > 0 {
		return minus(Int(0), quotient), nil, true
	}
	return nil, plus(quotient, Int(1)), true
}

// slope returns how much e grows with a variable, or nil if that is no constant.
func (e *Expr) slope(variable int) *big.Int {
	switch {
	case e.Op == Var:
		return bit(e.Index == variable)
	case e.Op == Mul && e.Args[0].Op == Const:
		if slope := e.Args[1].slope(variable); slope != nil {
			return slope.Mul(slope, e.Args[0].Value)
		}
	case e.Op == Add || e.Op == Sub:
		if a, b := e.Args[0].slope(variable), e.Args[1].slope(variable); a != nil && b != nil {
			sum, _ := e.Op.binary(a, b)
			return sum
		}
	case !e.uses(variable):
		return new(big.Int)
	}
	return nil
}

// IsProgression reports whether a plan is a range whose options, with no further
// test, change by equal steps.
func (p *Plan) IsProgression() bool {
	if p.Loop == nil || p.Loop.Over.Kind != Range || p.Body.Yield == nil || len(p.Body.Guards) > 0 || p.Body.Yield.Copies != nil {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(p.Body.Yield.Parts...), func(e *Expr) bool { return !e.isAffine(p.Loop.Var) })
}

func (e *Expr) isAffine(variable int) bool {
	switch e.Op {
	case Var:
		return true
	case Add, Sub:
		return e.Args[0].isAffine(variable) && e.Args[1].isAffine(variable)
	case Mul:
		a, b := e.Args[0], e.Args[1]
		return !a.uses(variable) && b.isAffine(variable) || !b.uses(variable) && a.isAffine(variable)
	case Choose:
		return !e.Args[0].uses(variable) && e.Args[1].isAffine(variable) && e.Args[2].isAffine(variable)
	}
	return !e.uses(variable)
}
