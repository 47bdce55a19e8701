package emit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file writes the expressions that give lists or take them.

// mostItems bounds a list that is summed in machine words.
const mostItems = 1_000_000

func (w *writer) listed(ctx context.Context, e *expr.Expr) term {
	switch e.Op {
	case expr.Item:
		return w.item
	case expr.Given:
		return w.given
	case expr.Place:
		return term{"index", false, true, atMost(math.MaxInt32)}
	case expr.Heaps:
		return w.heaps()
	case expr.Input:
		return w.input(e.N)
	}
	x, length := w.term(ctx, e.Args[0]), atMost(math.MaxInt32)
	switch e.Op {
	case expr.Primes:
		w.limitTo(nat.Pow10(factoredDigits))
		return applied("primes_of", x, true, x.size)
	case expr.Exponents:
		w.limitTo(nat.Pow10(factoredDigits))
		return applied("exponents_of", x, true, atMost(mostDigits))
	case expr.Nth:
		return applied("nth", x, x.natural, x.size, e.N)
	case expr.Alternate:
		return applied("every_second", x, x.natural, x.size, e.N)
	case expr.Totals:
		return applied("totals_of", x, x.natural, w.summed(e.Args[0], x))
	case expr.Count:
		x.code += ", " + w.number(ctx, e.Args[1]).code
		return applied("count_of", x, true, length)
	case expr.Gaps:
		y := w.number(ctx, e.Args[1])
		x.code += ", " + y.code
		return applied("gaps", x, false, func(n float64) float64 { return 2*x.size(n) + y.size(n) + size(e.N) }, e.N)
	case expr.Map, expr.Filter, expr.Places, expr.While:
		return w.loop(ctx, e, x)
	case expr.XorOf, expr.SumOf, expr.MinOf, expr.MaxOf, expr.GCDOf, expr.ColumnsOf:
		return w.fold(ctx, e, x)
	}
	if name, ok := map[expr.Op]string{
		expr.Last: "last_of", expr.Sorted: "sorted", expr.Reversed: "backwards", expr.Distinct: "distinct_of", expr.Rest: "rest_of", expr.Front: "front_of",
	}[e.Op]; ok {
		return applied(name, x, x.natural, x.size)
	}
	if name, ok := map[expr.Op]string{
		expr.Len: "length_of", expr.MexOf: "mex_of", expr.Counts: "counts_of", expr.Runs: "runs_of", expr.Conjugate: "conjugate_of",
	}[e.Op]; ok {
		return applied(name, x, true, length)
	}
	return w.unknown(e)
}

// heaps returns the numbers of the part as a list.
func (w *writer) heaps() term {
	name := "heaps"
	if w.arity != game.AnyArity {
		name = w.local("heaps")
		w.body = append(w.body, name+": List = []")
		for i := range w.arity {
			w.body = append(w.body, fmt.Sprintf("%s.append(%s)", name, w.parameter(i)))
		}
	}
	return term{name, false, true, itself}
}

func (w *writer) fold(ctx context.Context, e *expr.Expr, items term) term {
	if e.Args[1].Op != expr.Item {
		items = w.loop(ctx, e, items)
	}
	twice := func(n float64) float64 { return 2 * items.size(n) }
	switch e.Op {
	case expr.SumOf:
		return applied("sum_of", items, items.natural, w.summed(e.Args[0], items))
	case expr.ColumnsOf:
		return applied("columns", items, true, twice, e.N)
	case expr.XorOf:
		return applied("xor_of", items, items.natural, twice)
	}
	return applied(map[expr.Op]string{expr.MinOf: "least_of", expr.MaxOf: "greatest_of", expr.GCDOf: "gcd_of"}[e.Op], items, items.natural, items.size)
}

// loop adds a loop over items, and returns the list that it makes: for a fold, that of its y.
func (w *writer) loop(ctx context.Context, e *expr.Expr, items term) term {
	if len(e.Args) > 2 {
		given := w.number(ctx, e.Args[2])
		w.given = term{w.local("given"), false, given.natural, given.size}
		w.body = append(w.body, w.given.code+" = "+given.code)
	}
	w.item = term{"item", false, items.natural, items.size}
	made := term{w.local("list"), false, items.natural, items.size}
	add := func(code string) string { return made.code + ".append(" + code + ")" }
	var step []string
	switch e.Op {
	case expr.Filter:
		step = []string{"if " + w.condition(ctx, e.Args[1]).code + ":", indented(add("item"))}
	case expr.Places:
		step, made.natural, made.size = []string{"if " + w.condition(ctx, e.Args[1]).code + ":", indented(add("index"))}, true, atMost(math.MaxInt32)
	case expr.While:
		step = []string{"if not " + w.condition(ctx, e.Args[1]).operand() + ":", "    break", add("item")}
	default:
		y := w.number(ctx, e.Args[1])
		step, made.natural, made.size = []string{add(y.code)}, y.natural, y.size
	}
	head := "for item in " + items.code + ":"
	if e.Op == expr.Places || e.Args[1].Contains(func(e *expr.Expr) bool { return e.Op == expr.Place }) {
		from := w.local("list")
		w.body, head = append(w.body, from+" = "+items.code), "for index in range(len("+from+")):"
		if e.Args[1].Contains(func(e *expr.Expr) bool { return e.Op == expr.Item }) || e.Op == expr.Filter || e.Op == expr.While {
			step = slices.Insert(step, 0, "item = "+from+"[index]")
		}
	}
	w.body = append(w.body, made.code+": List = []", head, indented(step...))
	return made
}

// summed bounds the sum of items, which are as many as a list has at most.
func (w *writer) summed(list *expr.Expr, items term) bound {
	const mostPrimes = 15 // that divide a word
	for len(list.Args) > 0 && list.Op != expr.Primes && list.Op != expr.Exponents {
		list = list.Args[0]
	}
	longest := float64(w.arity)
	if len(list.Args) > 0 {
		longest = mostPrimes
	} else if list.Op == expr.Input || w.arity == game.AnyArity {
		longest = mostItems + 1 // a tree has a vertex more than edges
		if limit := fmt.Sprintf("A case has at most %d numbers.", mostItems); w.Language != Python && !slices.Contains(w.limits, limit) {
			w.limits = append(w.limits, limit)
			w.guards = append(w.guards, fmt.Sprint("if len(heaps) > ", mostItems, ":"), `    fail("a case has too many numbers")`)
		}
	}
	return func(n float64) float64 { return longest * items.size(n) }
}
