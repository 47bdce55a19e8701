package induction

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// Shared subexpressions and nested choices can both grow exponentially.
const (
	maxNodes = 1 << 18
	maxCases = 256
)

// A translator turns expressions into formulas. After the first line that is
// outside the fragment its results mean nothing.
type translator struct {
	rules   *Rules
	legal   *expr.Expr
	next    automaton.Var
	nodes   int
	outside *clause.Outside
}

// A scope says what each variable of the rule stands for.
type scope map[int]binding

// A binding is from + offset. From is translated again at each use, so that no
// two quantifiers share a variable.
type binding struct {
	from   *expr.Expr // may be nil
	offset automaton.Linear
}

func newScope(vars []automaton.Var) scope {
	s := scope{}
	for i, v := range vars {
		s[i] = binding{offset: v.Linear()}
	}
	return s
}

// A piece is one case of an integer expression: it has this value when the
// conditions hold. Exactly one piece applies, for exactly one choice of its
// hidden numbers, so a comparison of pieces may be negated freely.
type piece struct {
	hidden []automaton.Var
	when   []*automaton.Formula
	value  automaton.Linear
}

// with returns a case of p.
func (p piece) with(value automaton.Linear, hidden []automaton.Var, when ...*automaton.Formula) piece {
	return piece{slices.Concat(p.hidden, hidden), slices.Concat(p.when, when), value}
}

func (t *translator) fresh() automaton.Var {
	t.next++
	return t.next - 1
}

func (t *translator) refuse(line int, what string) *automaton.Formula {
	if t.outside == nil {
		t.outside = &clause.Outside{File: t.rules.Name, Line: line, What: what}
	}
	return automaton.Truth(false)
}

// stopped counts a node, and reports whether the translation has failed.
func (t *translator) stopped(e *expr.Expr) bool {
	if t.nodes++; t.nodes > maxNodes {
		t.refuse(e.Line, "an expression too large to prove anything about")
	}
	return t.outside != nil
}

func (t *translator) condition(e *expr.Expr, s scope) *automaton.Formula {
	if t.stopped(e) {
		return automaton.Truth(false)
	}
	switch e.Op {
	case expr.True, expr.False:
		return automaton.Truth(e.Op == expr.True)
	case expr.Not:
		return automaton.Not(t.condition(e.Args[0], s))
	case expr.And:
		return automaton.All(t.condition(e.Args[0], s), t.condition(e.Args[1], s))
	case expr.Or:
		return automaton.Any(t.condition(e.Args[0], s), t.condition(e.Args[1], s))
	case expr.Equal:
		return t.compare(automaton.Equal, e.Args[0], e.Args[1], s)
	case expr.Less:
		return t.compare(automaton.Less, e.Args[0], e.Args[1], s)
	}
	return t.refuse(e.Line, "a test that is not linear ("+e.Op.String()+")")
}

func (t *translator) compare(relation func(a, b automaton.Linear) *automaton.Formula, a, b *expr.Expr, s scope) *automaton.Formula {
	return holds(t.pairs(a, b, s, func(both piece, a, b automaton.Linear) []piece {
		return []piece{both.with(a, nil, relation(a, b))}
	}))
}

// equals says that v is the value of e, which is therefore not negative.
func (t *translator) equals(v automaton.Var, e *expr.Expr, s scope) *automaton.Formula {
	pieces := t.integer(e, s)
	for i, p := range pieces {
		pieces[i] = p.with(p.value, nil, automaton.Equal(v.Linear(), p.value))
	}
	return holds(pieces)
}

// holds says that one of the pieces applies.
func holds(pieces []piece) *automaton.Formula {
	cases := make([]*automaton.Formula, len(pieces))
	for i, p := range pieces {
		cases[i] = automaton.Exists(p.hidden, p.when...)
	}
	return automaton.Any(cases...)
}

// pairs combines each case of a with each case of b.
func (t *translator) pairs(a, b *expr.Expr, s scope, combine func(both piece, a, b automaton.Linear) []piece) []piece {
	var pieces []piece
	right := t.integer(b, s)
	for _, p := range t.integer(a, s) {
		for _, q := range right {
			if pieces = append(pieces, combine(p.with(p.value, q.hidden, q.when...), p.value, q.value)...); len(pieces) > maxCases {
				t.refuse(max(a.Line, b.Line), "an expression with too many cases")
				return nil
			}
		}
	}
	return pieces
}

func (t *translator) integer(e *expr.Expr, s scope) []piece {
	if t.stopped(e) {
		return nil
	}
	switch e.Op {
	case expr.Const:
		if e.Value.CmpAbs(t.rules.Largest) > 0 {
			t.rules.Largest = new(big.Int).Abs(e.Value)
		}
		return []piece{{value: automaton.Number(e.Value)}}
	case expr.Var:
		pieces := []piece{{}}
		if from := s[e.Index].from; from != nil {
			pieces = t.integer(from, s)
		}
		for i := range pieces {
			pieces[i].value = pieces[i].value.Plus(s[e.Index].offset)
		}
		return pieces
	case expr.Choose:
		test := t.condition(e.Args[0], s)
		var pieces []piece
		for i, when := range []*automaton.Formula{test, automaton.Not(test)} {
			for _, p := range t.integer(e.Args[1+i], s) {
				pieces = append(pieces, p.with(p.value, nil, when))
			}
		}
		return pieces
	case expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Mod, expr.BitXor, expr.BitAnd, expr.BitOr:
		return t.pairs(e.Args[0], e.Args[1], s, func(both piece, a, b automaton.Linear) []piece { return t.operate(e, both, a, b) })
	}
	t.refuse(e.Line, "an operation that is not linear ("+e.Op.String()+")")
	return nil
}

// operate applies the operator of e to one case of its arguments.
func (t *translator) operate(e *expr.Expr, p piece, a, b automaton.Linear) []piece {
	left, leftConstant := a.Constant()
	right, rightConstant := b.Constant()
	switch {
	case e.Op == expr.Add:
		p.value = a.Plus(b)
	case e.Op == expr.Sub:
		p.value = a.Minus(b)
	case e.Op == expr.BitXor || e.Op == expr.BitAnd || e.Op == expr.BitOr:
		return t.bitwise(e.Op, p, a, b)
	case e.Op == expr.Mul && leftConstant:
		p.value = b.Times(left)
	case e.Op == expr.Mul && rightConstant:
		p.value = a.Times(right)
	case e.Op == expr.Mul:
		t.refuse(e.Line, "a product of two numbers that both vary")
	case !rightConstant || right.Sign() == 0:
		t.refuse(e.Line, "a division by a number that varies")
	case e.Op == expr.Div:
		return t.quotient(p, a.Times(big.NewInt(int64(right.Sign()))), new(big.Int).Abs(right))
	default:
		// A remainder has the sign of the divisor.
		size, divisor := t.fresh(), new(big.Int).Abs(right)
		rest := size.Linear().Times(big.NewInt(int64(right.Sign())))
		p = p.with(rest, []automaton.Var{size}, automaton.Less(size.Linear(), automaton.Number(divisor)), automaton.Divides(divisor, a.Minus(rest)))
	}
	return []piece{p}
}

// signs returns an integer of the sign of l as the natural number v, or as −1−v.
func signs(l automaton.Linear, v automaton.Var) []automaton.Linear {
	if l.Natural() {
		return []automaton.Linear{v.Linear()}
	}
	return []automaton.Linear{v.Linear(), automaton.Int(-1).Minus(v.Linear())}
}

// quotient returns the cases of ⌊a/divisor⌋ for a positive divisor.
func (t *translator) quotient(p piece, a automaton.Linear, divisor *big.Int) []piece {
	var pieces []piece
	size := t.fresh()
	for _, q := range signs(a, size) {
		rest := a.Minus(q.Times(divisor))
		pieces = append(pieces, p.with(q, []automaton.Var{size}, automaton.AtMost(automaton.Linear{}, rest), automaton.Less(rest, automaton.Number(divisor))))
	}
	return pieces
}

// bitwise returns the cases of a bitwise operator. The complement of v is −1−v,
// and a+b is both (a XOR b) + 2·(a AND b) and 2·(a OR b) − (a XOR b).
func (t *translator) bitwise(op expr.Op, p piece, a, b automaton.Linear) []piece {
	var pieces []piece
	x, y, z := t.fresh(), t.fresh(), t.fresh()
	for i, left := range signs(a, x) {
		for j, right := range signs(b, y) {
			xor := z.Linear()
			if i != j {
				xor = automaton.Int(-1).Minus(xor)
			}
			q := p.with(xor, []automaton.Var{x, y, z}, automaton.Equal(left, a), automaton.Equal(right, b), automaton.Xor(x, y, z))
			switch op {
			case expr.BitAnd:
				pieces = append(pieces, t.quotient(q, a.Plus(b).Minus(xor), big.NewInt(2))...)
			case expr.BitOr:
				pieces = append(pieces, t.quotient(q, a.Plus(b).Plus(xor), big.NewInt(2))...)
			default:
				pieces = append(pieces, q)
			}
		}
	}
	return pieces
}
