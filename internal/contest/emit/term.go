package emit

import (
	"context"
	"fmt"
	"math"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// This file writes the expressions of formulas and of rules. It also bounds each,
// so that a program in machine words can refuse numbers that might overflow.

const (
	factoredDigits = 12 // trial division then takes a million steps
	sievedDigits   = 7
	largestPower   = 1 << 61 // the function power stops past it
)

// A bound says how far from 0 a number can be when none of the input is above n.
type bound func(n float64) float64

func atMost(most float64) bound { return func(float64) float64 { return most } }

func itself(n float64) float64 { return n }

// A term is a number, a list or a condition in the subset of Python.
type term struct {
	code    string
	loose   bool  // it needs parentheses as an operand
	natural bool  // it is never negative, nor is any of its items
	size    bound // of it, or of each item
}

func (t term) operand() string {
	if t.loose {
		return parenthesised(t.code)
	}
	return t.code
}

// A writer writes expressions, and the lines that must come before them.
type writer struct {
	*draft
	variables   map[int]term // those that are not the numbers of the part
	input       func(n int64) term
	item, given term
	guards      []string // lines with which the function must start
	body        []string
	sizes       []bound
	locals      int             // that have been named
	nested      map[string]term // by the form, written out
	err         error
}

func (d *draft) newWriter() *writer {
	return &writer{draft: d, variables: map[int]term{}, nested: map[string]term{}}
}

// highest bounds all that has been written.
func (w *writer) highest(n float64) (peak float64) {
	for _, size := range w.sizes {
		peak = max(peak, size(n))
	}
	return peak
}

// local returns a new name for a variable.
func (w *writer) local(stem string) string {
	w.locals++
	return fmt.Sprint(stem, w.locals)
}

// number is term, with a condition as 1 or 0.
func (w *writer) number(ctx context.Context, e *expr.Expr) term {
	t := w.term(ctx, e)
	if e.IsCondition() {
		t = term{"1 if " + t.code + " else 0", true, true, t.size}
	}
	return t
}

// condition is term, with a number as whether it differs from 0.
func (w *writer) condition(ctx context.Context, e *expr.Expr) term {
	t := w.term(ctx, e)
	if !e.IsCondition() {
		t = term{t.operand() + " != 0", true, true, atMost(1)}
	}
	return t
}

func (w *writer) term(ctx context.Context, e *expr.Expr) term {
	var t term
	switch op := e.Op; {
	case op == expr.Const:
		most, _ := e.Value.Float64()
		t = term{e.Value.String(), most < 0, most >= 0, atMost(math.Abs(most))}
	case op == expr.Var && w.variables[e.Index].code != "":
		t = w.variables[e.Index]
	case op == expr.Var:
		t = term{w.parameter(e.Index), false, true, itself}
	case e.IsCondition():
		t = w.logic(ctx, e)
	case op == expr.Choose && extreme(e) != nil:
		t = w.term(ctx, extreme(e))
	case op == expr.Choose:
		test, x, y := w.term(ctx, e.Args[0]), w.number(ctx, e.Args[1]), w.number(ctx, e.Args[2])
		t = term{x.operand() + " if " + test.code + " else " + y.operand(), true, x.natural && y.natural, larger(x, y)}
	case op == expr.Apply || op == expr.LeastTerm:
		t = w.apply(ctx, e)
	case op >= expr.Item:
		t = w.listed(ctx, e)
	case op == expr.Surd:
		x, y, z := w.term(ctx, e.Args[0]), e.Args[1].Value.Int64(), e.Args[2].Value.Int64()
		w.sizes = append(w.sizes, func(n float64) float64 { return x.size(n) * (2*size(z) + 4*math.Sqrt(size(z)) + size(y)) })
		root := sum(phrase.Times(1, fmt.Sprintf("times_root(%s, %d)", x.code, z)), phrase.Times(y, x.operand()))
		t = term{fmt.Sprintf("quotient(%s, %d)", root, e.Args[3].Value), false, y >= 0, func(n float64) float64 { return x.size(n) * (math.Sqrt(size(z)) + size(y)) }}
	case len(e.Args) == 1:
		t = w.unary(e, w.number(ctx, e.Args[0]))
	default:
		t = w.binary(e, w.number(ctx, e.Args[0]), w.number(ctx, e.Args[1]))
	}
	w.sizes = append(w.sizes, t.size)
	return t
}

// extreme returns the min or the max that a choice is, or nil.
func extreme(choice *expr.Expr) *expr.Expr {
	test, results := choice.Args[0], choice.Args[1:]
	switch {
	case test.Op != expr.Less:
	case expr.Same(test.Args[0], results[0]) && expr.Same(test.Args[1], results[1]):
		return expr.Min.Of(results...)
	case expr.Same(test.Args[0], results[1]) && expr.Same(test.Args[1], results[0]):
		return expr.Max.Of(results...)
	}
	return nil
}

func larger(x, y term) bound { return func(n float64) float64 { return max(x.size(n), y.size(n)) } }

func (w *writer) logic(ctx context.Context, e *expr.Expr) term {
	infix := func(read func(context.Context, *expr.Expr) term, e *expr.Expr, op string) term {
		return term{read(ctx, e.Args[0]).operand() + " " + op + " " + read(ctx, e.Args[1]).operand(), true, true, atMost(1)}
	}
	switch e.Op {
	case expr.True, expr.False:
		return term{e.Op.String(), false, true, atMost(1)}
	case expr.IsPrime:
		w.limitTo(nat.Pow10(factoredDigits))
		return term{"is_prime(" + w.number(ctx, e.Args[0]).code + ")", false, true, atMost(1)}
	case expr.Equal, expr.Less:
		return infix(w.number, e, e.Op.String())
	case expr.And, expr.Or:
		return infix(w.condition, e, e.Op.String())
	}
	if opposite, ok := map[expr.Op]string{expr.Equal: "!=", expr.Less: ">="}[e.Args[0].Op]; ok {
		return infix(w.number, e.Args[0], opposite)
	}
	return term{"not " + w.condition(ctx, e.Args[0]).operand(), true, true, atMost(1)}
}

// applied calls a function on x and some constants.
func applied(name string, x term, natural bool, size bound, more ...int64) term {
	code := name + "(" + x.code
	for _, n := range more {
		code += fmt.Sprint(", ", n)
	}
	return term{code + ")", false, natural, size}
}

const mostDigits = 64

func (w *writer) unary(e *expr.Expr, x term) term {
	switch e.Op {
	case expr.Abs:
		return applied("abs", x, true, x.size)
	case expr.Root, expr.Isqrt:
		return applied("isqrt", x, true, func(n float64) float64 { return math.Sqrt(x.size(n)) })
	case expr.Popcount:
		return applied("digit_sum", x, true, atMost(mostDigits), 2)
	case expr.Digits:
		return applied("digit_count", x, true, atMost(mostDigits), e.N)
	case expr.DigitSum:
		return applied("digit_sum", x, true, atMost(mostDigits*size(e.N)), e.N)
	case expr.Valuation:
		return applied("valuation", x, true, atMost(mostDigits), e.N)
	case expr.Strip:
		return applied("stripped", x, true, x.size, e.N)
	case expr.XorBelow:
		return applied("xor_below", x, true, func(n float64) float64 { return x.size(n) + 1 })
	case expr.PrimeRank:
		w.limitTo(nat.Pow10(sievedDigits))
		return applied("prime_rank", x, true, x.size)
	}
	return w.unknown(e)
}

func (w *writer) unknown(e *expr.Expr) term {
	w.err = game.OutOfReach("the operator %s cannot be written in a program", e.Op)
	return term{code: "0", size: itself}
}

func (w *writer) binary(e *expr.Expr, x, y term) term {
	natural := x.natural && y.natural
	both := func(n float64) float64 { return x.size(n) + y.size(n) }
	infix := func(op string, natural bool, size bound) term {
		return term{x.operand() + " " + op + " " + y.operand(), true, natural, size}
	}
	call := func(name string, natural bool, size bound) term {
		return term{name + "(" + x.code + ", " + y.code + ")", false, natural, size}
	}
	plain := x.natural && e.Args[1].Op == expr.Const && e.Args[1].Value.Sign() > 0 // the languages agree on such a division
	switch e.Op {
	case expr.Add, expr.Sub:
		return infix(e.Op.String(), natural && e.Op == expr.Add, both)
	case expr.Mul:
		return infix("*", natural, func(n float64) float64 { return x.size(n) * y.size(n) })
	case expr.BitXor, expr.BitAnd, expr.BitOr:
		return infix(e.Op.String(), natural, both)
	case expr.Min, expr.Max:
		return call(e.Op.String(), natural || e.Op == expr.Max && (x.natural || y.natural), larger(x, y))
	case expr.GCD:
		x, y = absolute(x), absolute(y)
		return call("common_divisor", true, both)
	case expr.Pow:
		return call("power", x.natural, func(n float64) float64 { return min(largestPower, math.Pow(max(1, x.size(n)), y.size(n))) })
	case expr.ShiftLeft:
		return call("shifted_up", x.natural, func(n float64) float64 { return min(largestPower, x.size(n)*math.Exp2(min(mostDigits, y.size(n)))) })
	case expr.ShiftRight:
		return call("shifted_down", x.natural, x.size)
	case expr.Quotient, expr.Div, expr.Residue, expr.Mod: // where a rule would divide by 0, it has stopped at a fault
		w.sizes = append(w.sizes, func(n float64) float64 { return both(n) + y.size(n) })
		switch divides := e.Op == expr.Quotient || e.Op == expr.Div; {
		case divides && plain:
			return infix("//", true, x.size)
		case divides:
			return call("quotient", natural, x.size)
		case plain:
			return infix("%", true, y.size)
		}
		return call("modulo", y.natural, y.size)
	}
	return w.unknown(e)
}

func absolute(x term) term {
	if x.natural {
		return x
	}
	return applied("abs", x, true, x.size)
}
