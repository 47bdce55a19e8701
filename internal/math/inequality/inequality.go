// Package inequality shows that conditions on a few integers cannot all hold, by
// splitting into cases and by Fourier–Motzkin elimination. Unlike an automaton it
// takes no longer for large constants. It may fail to show what is true, never the
// reverse: a term that is not linear is taken for one more unknown.
package inequality

import (
	"maps"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// Implies reports whether it can show that goal holds wherever the facts do.
func Implies(facts []*expr.Expr, goal *expr.Expr) bool {
	const mostWork = 1 << 16
	s := solver{work: mostWork}
	return s.refutes(nil, slices.Concat(facts, []*expr.Expr{not(goal)}))
}

// A row says that a sum of multiples of variables is at least 0.
type row map[int]*big.Int

// one is the key of a row's constant.
const one = -1

type solver struct {
	work     int
	unknowns []*expr.Expr // quotients and other terms, each of which is a variable below one
}

func not(e *expr.Expr) *expr.Expr { return expr.New(expr.Not, 0, e) }

// refutes reports whether no integers satisfy both the rows and the conditions.
func (s *solver) refutes(rows []row, conds []*expr.Expr) bool {
	if len(conds) == 0 {
		return s.contradicts(rows)
	} else if s.work -= 1 + conds[0].Size/8; s.work < 0 {
		return false
	}
	e, rest := conds[0], conds[1:]
	with := func(more ...*expr.Expr) bool { return s.refutes(rows, slices.Concat(more, rest)) }
	either := func(a, b []*expr.Expr) bool { return s.contradicts(rows) || with(a...) && with(b...) }
	negated := e.Op == expr.Not
	sign := func(e *expr.Expr) *expr.Expr {
		if negated {
			return not(e)
		}
		return e
	}
	if negated {
		e = e.Args[0]
	}
	switch cond := choiceIn(e); {
	case e.Op == expr.False:
		return true
	case e.Op == expr.And && !negated, e.Op == expr.Or && negated:
		return with(sign(e.Args[0]), sign(e.Args[1]))
	case e.Op == expr.And, e.Op == expr.Or:
		return either([]*expr.Expr{sign(e.Args[0])}, []*expr.Expr{sign(e.Args[1])})
	case cond != nil:
		return either([]*expr.Expr{cond, sign(assume(e, cond, true))}, []*expr.Expr{not(cond), sign(assume(e, cond, false))})
	case e.Op == expr.Equal:
		below, above := expr.Less.Of(e.Args[0], e.Args[1]), expr.Less.Of(e.Args[1], e.Args[0])
		if negated {
			return either([]*expr.Expr{below}, []*expr.Expr{above})
		}
		return with(not(below), not(above))
	case e.Op == expr.Less:
		gap := expr.Sub.Of(e.Args[1], e.Args[0]).Plus(-1)
		if negated {
			gap = expr.Sub.Of(e.Args[0], e.Args[1])
		}
		var definitions []*expr.Expr
		if r := (row{}); r.add(s.undivided(gap, &definitions), big.NewInt(1)) {
			rows, rest = append(slices.Clip(rows), r.tightened()), slices.Concat(definitions, rest)
		}
	}
	return with()
}

// unknown returns the variable that stands for a term.
func (s *solver) unknown(term *expr.Expr) *expr.Expr {
	i := slices.IndexFunc(s.unknowns, func(other *expr.Expr) bool { return expr.Same(other, term) })
	if i < 0 {
		i, s.unknowns = len(s.unknowns), append(s.unknowns, term)
	}
	return expr.Variable(one - 1 - i)
}

// undivided returns e with a variable for each term that is not linear, and for each quotient
// by a positive constant. It adds what defines the quotients.
func (s *solver) undivided(e *expr.Expr, definitions *[]*expr.Expr) *expr.Expr {
	if e.IsNonlinear() {
		return s.unknown(e)
	} else if len(e.Args) != 2 {
		return e
	}
	a, b := s.undivided(e.Args[0], definitions), s.undivided(e.Args[1], definitions)
	if e.Op != expr.Div && e.Op != expr.Mod || b.Value.Sign() <= 0 {
		return e.Op.Of(a, b)
	}
	quotient := s.unknown(expr.Div.Of(a, b))
	remainder := expr.Sub.Of(a, expr.Mul.Of(b, quotient))
	*definitions = append(*definitions, not(remainder.By(expr.Less, 0)), expr.Less.Of(remainder, b))
	if e.Op == expr.Mod {
		return remainder
	}
	return quotient
}

// tightened divides a row by the common factor of its multiples. The variables are
// integers, so the constant may be rounded down.
func (r row) tightened() row {
	factor := new(big.Int)
	for v, c := range r {
		if v != one {
			factor.GCD(nil, nil, factor, c)
		}
	}
	if factor.BitLen() <= 1 {
		return r
	}
	for v, c := range r {
		if r[v] = new(big.Int).Div(c, factor); r[v].Sign() == 0 {
			delete(r, v)
		}
	}
	return r
}

// choiceIn returns the condition of an innermost choice in e, or nil.
func choiceIn(e *expr.Expr) *expr.Expr {
	if e.Op == expr.Choose {
		if inner := choiceIn(e.Args[0]); inner != nil {
			return inner
		}
		return e.Args[0]
	}
	for _, arg := range e.Args {
		if cond := choiceIn(arg); cond != nil {
			return cond
		}
	}
	return nil
}

// assume returns e for when it is known whether cond holds.
func assume(e, cond *expr.Expr, holds bool) *expr.Expr {
	if expr.Same(e, cond) {
		return expr.Truth(holds)
	} else if len(e.Args) == 0 {
		return e
	}
	args := make([]*expr.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = assume(arg, cond, holds)
	}
	return expr.New(e.Op, e.Line, args...)
}

// add adds a multiple of e to the row, and reports whether e is linear.
func (r row) add(e *expr.Expr, times *big.Int) bool {
	switch {
	case e.Op == expr.Const:
		r.addTerm(one, times, e.Value)
	case e.Op == expr.Var:
		r.addTerm(e.Index, times, big.NewInt(1))
	case e.Op == expr.Add:
		return r.add(e.Args[0], times) && r.add(e.Args[1], times)
	case e.Op == expr.Sub:
		return r.add(e.Args[0], times) && r.add(e.Args[1], new(big.Int).Neg(times))
	case e.Op == expr.Mul && e.Args[0].Op == expr.Const:
		return r.add(e.Args[1], new(big.Int).Mul(times, e.Args[0].Value))
	default:
		return false
	}
	return true
}

func (r row) addTerm(variable int, a, b *big.Int) {
	sum := new(big.Int).Mul(a, b)
	if old := r[variable]; old != nil {
		sum.Add(sum, old)
	}
	if r[variable] = sum; sum.Sign() == 0 {
		delete(r, variable)
	}
}

// contradicts eliminates one variable after another, and looks for a negative constant.
func (s *solver) contradicts(rows []row) bool {
	variable := one
	for _, r := range rows {
		if len(r) == 1 && r[one] != nil && r[one].Sign() < 0 {
			return true
		}
		for v := range r {
			if v != one && (variable == one || v > variable) {
				variable = v
			}
		}
	}
	if variable == one {
		return false
	}
	var rest, lower, upper []row
	for _, r := range rows {
		switch c := r[variable]; {
		case c == nil:
			rest = append(rest, r)
		case c.Sign() > 0:
			lower = append(lower, r)
		default:
			upper = append(upper, r)
		}
	}
	if s.work -= len(lower) * len(upper); s.work < 0 {
		return false
	}
	for _, a := range lower {
		for _, b := range upper {
			sum, times := row{}, new(big.Int).Neg(b[variable])
			for v, c := range a {
				sum.addTerm(v, c, times)
			}
			for v, c := range b {
				sum.addTerm(v, c, a[variable])
			}
			if sum = sum.tightened(); !slices.ContainsFunc(rest, func(r row) bool { return maps.EqualFunc(r, sum, func(x, y *big.Int) bool { return x.Cmp(y) == 0 }) }) {
				rest = append(rest, sum)
			}
		}
	}
	return s.contradicts(rest)
}
