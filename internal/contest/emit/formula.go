package emit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

const (
	mostItems      = 1_000_000 // in a list that is summed
	factoredDigits = 12        // trial division then takes a million steps
	sievedDigits   = 7
)

// A term is an expression in the subset of Python.
type term struct {
	code    string
	loose   bool // it needs parentheses as an operand
	natural bool // it is never negative, nor is any of its items
	size    func(n float64) float64
}

func (t term) operand() string {
	if t.loose {
		return parenthesised(t.code)
	}
	return t.code
}

// A formulaWriter writes expressions, and the lines that must come before them.
type formulaWriter struct {
	*draft
	body   []string
	sizes  []func(float64) float64
	item   term
	folds  int
	nested map[string]term // by the form, written out
	err    error
}

func (d *draft) formula(ctx context.Context, f form.Formula) error {
	d.arity = f.Width
	w := &formulaWriter{draft: d, nested: map[string]term{}}
	if f.Width == game.AnyArity && d.open && (d.Function || !d.Layout.ByLines()) {
		w.body = []string{"if len(heaps) == 0:", "    return " + map[bool]string{false: "0", true: "1"}[d.misere]}
	}
	for _, c := range f.Cases {
		var tests []string
		for _, t := range c.When {
			tests = append(tests, fmt.Sprint(w.term(ctx, t.Left).operand(), " ", t.Relation, " ", w.term(ctx, t.Right).operand()))
		}
		before := w.body
		w.body = nil
		result := w.term(ctx, c.Then).code
		then := slices.Concat(w.body, []string{"return " + result})
		if len(tests) > 0 {
			then = []string{"if " + strings.Join(tests, " and ") + ":", indented(then...)}
		}
		w.body = slices.Concat(before, then)
	}
	d.peak = func(n float64) (peak float64) {
		for _, size := range w.sizes {
			peak = max(peak, size(n))
		}
		return peak
	}
	d.function(w.body...)
	return w.err
}

func atMost(bound float64) func(float64) float64 { return func(float64) float64 { return bound } }

func itself(n float64) float64 { return n }

func (w *formulaWriter) term(ctx context.Context, e *expr.Expr) term {
	var t term
	switch e.Op {
	case expr.Const:
		t = term{e.Value.String(), e.Value.Sign() < 0, e.Value.Sign() >= 0, atMost(size(e.Value.Int64()))}
	case expr.Var:
		t = term{w.parameter(e.Index), false, true, itself}
	case expr.Item:
		t = w.item
	case expr.Heaps:
		t = w.heaps()
	case expr.XorOf, expr.SumOf, expr.MinOf, expr.MaxOf, expr.ColumnsOf, expr.Count:
		t = w.fold(ctx, e)
	case expr.Apply, expr.LeastTerm:
		t = w.apply(ctx, e)
	case expr.Surd:
		x, y, z := w.term(ctx, e.Args[0]), e.Args[1].Value.Int64(), e.Args[2].Value.Int64()
		w.sizes = append(w.sizes, func(n float64) float64 { return x.size(n) * (2*size(z) + 4*math.Sqrt(size(z)) + size(y)) })
		root := sum(phrase.Times(1, fmt.Sprintf("times_root(%s, %d)", x.code, z)), phrase.Times(y, x.operand()))
		t = term{fmt.Sprintf("quotient(%s, %d)", root, e.Args[3].Value), false, y >= 0, func(n float64) float64 { return x.size(n) * (math.Sqrt(size(z)) + size(y)) }}
	default:
		if x := w.term(ctx, e.Args[0]); len(e.Args) == 1 {
			t = w.unary(e, x)
		} else {
			t = w.binary(e, x, w.term(ctx, e.Args[1]))
		}
	}
	w.sizes = append(w.sizes, t.size)
	return t
}

// heaps returns the numbers of the part as a list.
func (w *formulaWriter) heaps() term {
	name := "heaps"
	if w.arity != game.AnyArity {
		w.folds++
		name = fmt.Sprint("heaps", w.folds)
		w.body = append(w.body, name+": List = []")
		for i := range w.arity {
			w.body = append(w.body, fmt.Sprintf("%s.append(%s)", name, w.parameter(i)))
		}
	}
	return term{name, false, true, itself}
}

func (w *formulaWriter) unary(e *expr.Expr, x term) term {
	const mostDigits = 64
	call := func(name string, natural bool, size func(float64) float64, more ...int64) term {
		code := name + "(" + x.code
		for _, n := range more {
			code += fmt.Sprint(", ", n)
		}
		return term{code + ")", false, natural, size}
	}
	switch e.Op {
	case expr.Abs:
		return call("abs", true, x.size)
	case expr.Root:
		return call("isqrt", true, x.size)
	case expr.Digits:
		return call("digit_count", true, atMost(mostDigits), e.N)
	case expr.DigitSum:
		return call("digit_sum", true, atMost(mostDigits*size(e.N)), e.N)
	case expr.Valuation:
		return call("valuation", true, atMost(mostDigits), e.N)
	case expr.Strip:
		return call("stripped", true, x.size, e.N)
	case expr.PrimeRank:
		w.bound(nat.Pow10(sievedDigits))
		return call("prime_rank", true, x.size)
	case expr.Primes:
		w.bound(nat.Pow10(factoredDigits))
		return call("primes_of", true, x.size)
	case expr.Exponents:
		w.bound(nat.Pow10(factoredDigits))
		return call("exponents_of", true, atMost(mostDigits))
	case expr.Nth:
		return call("nth", x.natural, x.size, e.N)
	case expr.Len:
		return call("len", true, atMost(math.MaxInt32))
	case expr.Sorted:
		return call("sorted", x.natural, x.size)
	case expr.Reversed:
		return call("backwards", x.natural, x.size)
	case expr.Alternate:
		return call("every_second", x.natural, x.size, e.N)
	}
	return w.unknown(e)
}

func (w *formulaWriter) unknown(e *expr.Expr) term {
	w.err = game.OutOfReach("the operator %s of the pattern cannot be written in a program", e.Op)
	return term{code: "0", size: itself}
}

func (w *formulaWriter) binary(e *expr.Expr, x, y term) term {
	natural := x.natural && y.natural
	both := func(n float64) float64 { return x.size(n) + y.size(n) }
	infix := func(op string, natural bool, size func(float64) float64) term {
		return term{x.operand() + " " + op + " " + y.operand(), true, natural, size}
	}
	call := func(name string, natural bool, size func(float64) float64) term {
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
		return call(e.Op.String(), natural, func(n float64) float64 { return max(x.size(n), y.size(n)) })
	case expr.Gaps:
		y.code += fmt.Sprint(", ", e.N)
		return call("gaps", false, func(n float64) float64 { return x.size(n) + both(n) + size(e.N) })
	case expr.GCD:
		x, y = w.absolute(x), w.absolute(y)
		return call("common_divisor", true, both)
	case expr.Quotient, expr.Residue:
		w.sizes = append(w.sizes, func(n float64) float64 { return both(n) + y.size(n) })
		switch {
		case e.Op == expr.Quotient && plain:
			return infix("//", true, x.size)
		case e.Op == expr.Quotient:
			return call("quotient", natural, x.size)
		case plain:
			return infix("%", true, y.size)
		}
		return call("modulo", true, y.size)
	}
	return w.unknown(e)
}

func (w *formulaWriter) absolute(x term) term {
	if x.natural {
		return x
	}
	return w.unary(expr.Abs.Of(), x)
}

// fold adds a loop, and returns the variable that holds its result.
func (w *formulaWriter) fold(ctx context.Context, e *expr.Expr) term {
	items := w.term(ctx, e.Args[0])
	w.item = term{"item", false, items.natural, items.size}
	y := w.term(ctx, e.Args[1])
	w.folds++
	t := term{fmt.Sprint("fold", w.folds), false, y.natural, func(n float64) float64 { return 2 * y.size(n) }}
	start, step := t.code+" = 0", t.code+" ^= "+y.code
	switch e.Op {
	case expr.Count:
		step, t.natural, t.size = fmt.Sprintf("%s += 1 if item == %s else 0", t.code, y.operand()), true, atMost(math.MaxInt32)
	case expr.SumOf:
		step, t.size = t.code+" += "+y.code, func(n float64) float64 { return w.longest(e.Args[0]) * y.size(n) }
		if limit := fmt.Sprintf("A case has at most %d numbers.", mostItems); w.longest(e.Args[0]) == mostItems && !slices.Contains(w.limits, limit) {
			w.limits = append(w.limits, limit)
			w.body = append(w.body, fmt.Sprint("if len(heaps) > ", mostItems, ":"), `    fail("a case has too many numbers")`)
		}
	case expr.MinOf, expr.MaxOf, expr.ColumnsOf:
		all := fmt.Sprint("all", w.folds)
		w.body = append(w.body, all+": List = []", "for item in "+items.code+":", "    "+all+".append("+y.code+")")
		t.code = map[expr.Op]string{
			expr.MinOf:     "nth(sorted(" + all + "), 0)",
			expr.MaxOf:     "nth(backwards(sorted(" + all + ")), 0)",
			expr.ColumnsOf: fmt.Sprintf("columns(%s, %d)", all, e.N),
		}[e.Op]
		return t
	}
	w.body = append(w.body, start, "for item in "+items.code+":", "    "+step)
	return t
}

// longest bounds the length of a list.
func (w *formulaWriter) longest(e *expr.Expr) float64 {
	const mostPrimes = 15 // that divide a word
	switch {
	case e.Op == expr.Primes || e.Op == expr.Exponents:
		return mostPrimes
	case e.Op != expr.Heaps:
		return w.longest(e.Args[0])
	case w.arity == game.AnyArity:
		return mostItems
	}
	return float64(w.arity)
}

// apply calls a form of one heap, which is added once however often it is used.
func (w *formulaWriter) apply(ctx context.Context, e *expr.Expr) term {
	key := fmt.Sprint(e.Op, e.Fn)
	f, ok := w.nested[key]
	if !ok {
		var err error
		if f.code, f.size, err = w.nest(func(inner *draft) error { return inner.form(ctx, e.Fn) }); err != nil {
			w.err = err
			return term{code: "0", size: itself}
		}
		w.nested[key] = f
	}
	x := w.term(ctx, e.Args[0])
	code := f.code + "(" + x.code + ")"
	if !x.natural {
		code = "(0 if " + x.operand() + " < 0 else " + code + ")"
	}
	return term{code, false, true, func(n float64) float64 { return max(x.size(n), f.size(x.size(n))) }}
}
