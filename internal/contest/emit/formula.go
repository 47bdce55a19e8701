package emit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/conjecture"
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
	nested map[string]term // by the statement of the form
	err    error
}

func (d *draft) formula(ctx context.Context, f conjecture.Formula) error {
	d.arity = f.Width
	w := &formulaWriter{draft: d, nested: map[string]term{}}
	if f.Width == game.AnyArity && d.Layout.Sized {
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

func (w *formulaWriter) term(ctx context.Context, e *conjecture.Expr) term {
	var t term
	switch e.Op {
	case conjecture.Const:
		t = term{fmt.Sprint(e.N), e.N < 0, e.N >= 0, atMost(size(e.N))}
	case conjecture.Var:
		t = term{w.parameter(int(e.N)), false, true, itself}
	case conjecture.Item:
		t = w.item
	case conjecture.Heaps:
		t = w.heaps()
	case conjecture.XorOf, conjecture.SumOf, conjecture.MinOf, conjecture.MaxOf, conjecture.ColumnsOf, conjecture.Count:
		t = w.fold(ctx, e)
	case conjecture.Apply, conjecture.LeastTerm:
		t = w.apply(ctx, e)
	case conjecture.Surd:
		x, y, z := w.term(ctx, e.Args[0]), e.Args[1].N, e.Args[2].N
		w.sizes = append(w.sizes, func(n float64) float64 { return x.size(n) * (2*size(z) + 4*math.Sqrt(size(z)) + size(y)) })
		root := sum(addend{1, fmt.Sprintf("times_root(%s, %d)", x.code, z)}, addend{y, x.operand()})
		t = term{fmt.Sprintf("quotient(%s, %d)", root, e.Args[3].N), false, y >= 0, func(n float64) float64 { return x.size(n) * (math.Sqrt(size(z)) + size(y)) }}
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

func (w *formulaWriter) unary(e *conjecture.Expr, x term) term {
	const mostDigits = 64
	call := func(name string, natural bool, size func(float64) float64, more ...int64) term {
		code := name + "(" + x.code
		for _, n := range more {
			code += fmt.Sprint(", ", n)
		}
		return term{code + ")", false, natural, size}
	}
	switch e.Op {
	case conjecture.Abs:
		return call("abs", true, x.size)
	case conjecture.Isqrt:
		return call("isqrt", true, x.size)
	case conjecture.Digits:
		return call("digit_count", true, atMost(mostDigits), e.N)
	case conjecture.DigitSum:
		return call("digit_sum", true, atMost(mostDigits*size(e.N)), e.N)
	case conjecture.Valuation:
		return call("valuation", true, atMost(mostDigits), e.N)
	case conjecture.Strip:
		return call("stripped", true, x.size, e.N)
	case conjecture.PrimeRank:
		w.bound(powerOfTen(sievedDigits))
		return call("prime_rank", true, x.size)
	case conjecture.Primes:
		w.bound(powerOfTen(factoredDigits))
		return call("primes_of", true, x.size)
	case conjecture.Exponents:
		w.bound(powerOfTen(factoredDigits))
		return call("exponents_of", true, atMost(mostDigits))
	case conjecture.Nth:
		return call("nth", x.natural, x.size, e.N)
	case conjecture.Len:
		return call("len", true, atMost(math.MaxInt32))
	case conjecture.Sorted:
		return call("sorted", x.natural, x.size)
	case conjecture.Reversed:
		return call("backwards", x.natural, x.size)
	case conjecture.Alternate:
		return call("every_second", x.natural, x.size, e.N)
	}
	return w.unknown(e)
}

func (w *formulaWriter) unknown(e *conjecture.Expr) term {
	w.err = game.OutOfReach("the operator %s of the pattern cannot be written in a program", e.Op)
	return term{code: "0", size: itself}
}

func (w *formulaWriter) binary(e *conjecture.Expr, x, y term) term {
	natural := x.natural && y.natural
	both := func(n float64) float64 { return x.size(n) + y.size(n) }
	infix := func(op string, natural bool, size func(float64) float64) term {
		return term{x.operand() + " " + op + " " + y.operand(), true, natural, size}
	}
	call := func(name string, natural bool, size func(float64) float64) term {
		return term{name + "(" + x.code + ", " + y.code + ")", false, natural, size}
	}
	plain := x.natural && e.Args[1].Op == conjecture.Const && e.Args[1].N > 0 // the languages agree on such a division
	switch e.Op {
	case conjecture.Add, conjecture.Sub:
		return infix(string(e.Op), natural && e.Op == conjecture.Add, both)
	case conjecture.Mul:
		return infix("*", natural, func(n float64) float64 { return x.size(n) * y.size(n) })
	case conjecture.Xor, conjecture.And, conjecture.Or:
		return infix(map[conjecture.Op]string{conjecture.Xor: "^", conjecture.And: "&", conjecture.Or: "|"}[e.Op], natural, both)
	case conjecture.Min, conjecture.Max:
		return call(string(e.Op), natural, func(n float64) float64 { return max(x.size(n), y.size(n)) })
	case conjecture.Gaps:
		y.code += fmt.Sprint(", ", e.N)
		return call("gaps", false, func(n float64) float64 { return x.size(n) + both(n) + size(e.N) })
	case conjecture.Gcd:
		x, y = w.absolute(x), w.absolute(y)
		return call("common_divisor", true, both)
	case conjecture.Div, conjecture.Mod:
		w.sizes = append(w.sizes, func(n float64) float64 { return both(n) + y.size(n) })
		switch {
		case e.Op == conjecture.Div && plain:
			return infix("//", true, x.size)
		case e.Op == conjecture.Div:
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
	return w.unary(&conjecture.Expr{Op: conjecture.Abs}, x)
}

// fold adds a loop, and returns the variable that holds its result.
func (w *formulaWriter) fold(ctx context.Context, e *conjecture.Expr) term {
	items := w.term(ctx, e.Args[0])
	w.item = term{"item", false, items.natural, items.size}
	y := w.term(ctx, e.Args[1])
	w.folds++
	t := term{fmt.Sprint("fold", w.folds), false, y.natural, func(n float64) float64 { return 2 * y.size(n) }}
	start, step := t.code+" = 0", t.code+" ^= "+y.code
	switch e.Op {
	case conjecture.Count:
		step, t.natural, t.size = fmt.Sprintf("%s += 1 if item == %s else 0", t.code, y.operand()), true, atMost(math.MaxInt32)
	case conjecture.SumOf:
		step, t.size = t.code+" += "+y.code, func(n float64) float64 { return w.longest(e.Args[0]) * y.size(n) }
		if limit := fmt.Sprintf("A case has at most %d numbers.", mostItems); w.longest(e.Args[0]) == mostItems && !slices.Contains(w.limits, limit) {
			w.limits = append(w.limits, limit)
			w.body = append(w.body, fmt.Sprint("if len(heaps) > ", mostItems, ":"), `    fail("a case has too many numbers")`)
		}
	case conjecture.MinOf, conjecture.MaxOf, conjecture.ColumnsOf:
		all := fmt.Sprint("all", w.folds)
		w.body = append(w.body, all+": List = []", "for item in "+items.code+":", "    "+all+".append("+y.code+")")
		t.code = map[conjecture.Op]string{
			conjecture.MinOf:     "nth(sorted(" + all + "), 0)",
			conjecture.MaxOf:     "nth(backwards(sorted(" + all + ")), 0)",
			conjecture.ColumnsOf: fmt.Sprintf("columns(%s, %d)", all, e.N),
		}[e.Op]
		return t
	}
	w.body = append(w.body, start, "for item in "+items.code+":", "    "+step)
	return t
}

// longest bounds the length of a list.
func (w *formulaWriter) longest(e *conjecture.Expr) float64 {
	const mostPrimes = 15 // that divide a word
	switch {
	case e.Op == conjecture.Primes || e.Op == conjecture.Exponents:
		return mostPrimes
	case e.Op != conjecture.Heaps:
		return w.longest(e.Args[0])
	case w.arity == game.AnyArity:
		return mostItems
	}
	return float64(w.arity)
}

// apply calls a form of one heap, which is added once however often it is used.
func (w *formulaWriter) apply(ctx context.Context, e *conjecture.Expr) term {
	key, define := e.Says, func(inner *draft) error { return inner.form(ctx, e.Form) }
	if f, ok := e.Form.(conjecture.Numeration); ok && e.Op == conjecture.LeastTerm {
		key, define = f.Terms.String(), func(inner *draft) error {
			err := inner.sequence(f.Terms)
			inner.use("least term")
			return err
		}
	}
	key += fmt.Sprint(e.Form) // a statement may cut its lists
	f, ok := w.nested[key]
	if !ok {
		var err error
		if f.code, f.size, err = w.nest(define); err != nil {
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
