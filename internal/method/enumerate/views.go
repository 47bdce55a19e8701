package enumerate

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// A view is an operator from a list to a list, in both evaluators. Its apply changes
// a copy of the items, which is not empty, and returns what is left of it.
type view struct {
	build func(*expr.Expr) *expr.Expr
	apply func(items []int32, e *Example) []int32
}

func plain(op expr.Op, n int64, apply func(items []int32) []int32) view {
	return view{func(l *expr.Expr) *expr.Expr { return op.With(n, l) }, func(items []int32, _ *Example) []int32 { return apply(items) }}
}

func sorted(items []int32) []int32   { slices.Sort(items); return items }
func reversed(items []int32) []int32 { slices.Reverse(items); return items }

func runs(items []int32) []int32 {
	lengths, start := items[:0], 0
	for i := range items {
		if i+1 == len(items) || items[i] != items[i+1] {
			lengths, start = append(lengths, int32(i+1-start)), i+1
		}
	}
	return lengths
}

func alternate(from int) view {
	return plain(expr.Alternate, int64(from), func(items []int32) []int32 {
		kept := items[:0]
		for i := from; i < len(items); i += 2 {
			kept = append(kept, items[i])
		}
		return kept
	})
}

func conjugate(items []int32) []int32 {
	counts := make([]int32, len(items), 64)
	for _, x := range items {
		for i := range min(int(x), len(items)) {
			counts[i]++
		}
	}
	return append(items[:0], counts...)
}

// rearrangements are the views that have no condition or arithmetic in them.
func rearrangements() []view {
	return []view{
		plain(expr.Sorted, 0, sorted),
		{func(l *expr.Expr) *expr.Expr { return expr.Reversed.Of(expr.Sorted.Of(l)) }, func(items []int32, _ *Example) []int32 { return reversed(sorted(items)) }},
		plain(expr.Reversed, 0, reversed),
		plain(expr.Distinct, 0, func(items []int32) []int32 { return slices.Compact(sorted(items)) }),
		plain(expr.Counts, 0, func(items []int32) []int32 { return runs(sorted(items)) }),
		plain(expr.Runs, 0, runs),
		{func(l *expr.Expr) *expr.Expr { return expr.Gaps.Of(l, expr.Int(0)) }, func(items []int32, _ *Example) []int32 {
			for i := len(items) - 1; i > 0; i-- {
				items[i] -= items[i-1]
			}
			return items
		}},
		alternate(0), alternate(1),
		plain(expr.Rest, 0, func(items []int32) []int32 { return items[:copy(items, items[1:])] }),
		plain(expr.Front, 0, func(items []int32) []int32 { return items[:len(items)-1] }),
		plain(expr.Totals, 0, func(items []int32) []int32 {
			for i := 1; i < len(items); i++ {
				items[i] += items[i-1]
			}
			return items
		}),
	}
}

// A given is the z of a loop, in both evaluators.
type given struct {
	build func(list *expr.Expr) *expr.Expr
	of    func(items []int32, e *Example) int32
}

// loop returns the view that is a loop over y, which is f in machine words. z may be nil.
func loop(op expr.Op, y *expr.Expr, z *given, f func(x, i, z int32) int32) view {
	build := func(l *expr.Expr) *expr.Expr {
		if z == nil {
			return op.Of(l, y)
		}
		return op.Of(l, y, z.build(l))
	}
	return view{build, func(items []int32, e *Example) []int32 {
		var value int32
		if z != nil {
			value = z.of(items, e)
		}
		kept := items[:0]
		for i, x := range items {
			switch result := f(x, int32(i), value); {
			case op == expr.Map:
				kept = append(kept, result)
			case result != 0 && op == expr.Places:
				kept = append(kept, int32(i))
			case result != 0:
				kept = append(kept, x)
			case op == expr.While:
				return kept
			}
		}
		return kept
	}}
}

func residue(x, m int32) int32 {
	if m <= 0 {
		return 0
	}
	return (x%m + m) % m
}

// views returns every view, the plainest first.
func (v Vocabulary) views() []view {
	x, i, z := expr.Item.Of(), expr.Place.Of(), expr.Given.Of()
	least := &given{expr.MinOf.Over, func(items []int32, _ *Example) int32 { return slices.Min(items) }}
	largest := &given{expr.MaxOf.Over, func(items []int32, _ *Example) int32 { return slices.Max(items) }}
	length := &given{func(l *expr.Expr) *expr.Expr { return expr.Len.Of(l) }, func(items []int32, _ *Example) int32 { return int32(len(items)) }}
	views := rearrangements()
	each := func(y *expr.Expr, z *given, f func(x, i, z int32) int32) {
		views = append(views, loop(expr.Map, y, z, f))
	}
	where := func(y *expr.Expr, z *given, f func(x, z int32) bool) {
		for _, op := range []expr.Op{expr.Filter, expr.Places, expr.While} {
			views = append(views, loop(op, y, z, func(x, _, z int32) int32 { return int32(bit(f(x, z))) }))
		}
	}
	for n := range int32(2) {
		where(x.By(expr.Equal, int64(n)), nil, func(x, _ int32) bool { return x == n })
		where(expr.Less.Of(expr.Int(int64(n)), x), nil, func(x, _ int32) bool { return x > n })
		where(x.By(expr.Residue, 2).By(expr.Equal, int64(n)), nil, func(x, _ int32) bool { return x&1 == n })
		each(x.Plus(int64(1-2*n)), nil, func(x, _, _ int32) int32 { return x + 1 - 2*n })
		each(x.By(expr.Residue, int64(2+n)), nil, func(x, _, _ int32) int32 { return residue(x, 2+n) })
	}
	where(expr.Equal.Of(x, z), least, func(x, z int32) bool { return x == z })
	where(expr.Not.Of(expr.Equal.Of(x, z)), least, func(x, z int32) bool { return x != z })
	where(expr.Equal.Of(x, z), largest, func(x, z int32) bool { return x == z })
	views = append(views, loop(expr.Filter, expr.IsPrime.Of(x), nil, func(x, _, _ int32) int32 { return int32(bit(nat.Prime(int64(x)))) }))
	each(x.By(expr.Quotient, 2), nil, func(x, _, _ int32) int32 { return x >> 1 })
	each(expr.Add.Of(x, i), nil, func(x, i, _ int32) int32 { return x + i })
	each(expr.Sub.Of(x, i), nil, func(x, i, _ int32) int32 { return x - i })
	each(expr.Sub.Of(expr.Add.Of(x, z), i).Plus(-1), length, func(x, i, z int32) int32 { return x + z - i - 1 })
	each(expr.Sub.Of(x, z), least, func(x, _, z int32) int32 { return x - z })
	for _, z0 := range v.givens() {
		where(expr.Less.Of(z, x), z0, func(x, z int32) bool { return x > z })
		each(expr.Residue.Of(x, z), z0, func(x, _, z int32) int32 { return residue(x, z) })
		each(expr.Residue.Of(x, z.Plus(1)), z0, func(x, _, z int32) int32 { return residue(x, z+1) })
		each(expr.Quotient.Of(x, z), z0, func(x, _, z int32) int32 { return (x - residue(x, z)) / max(z, 1) * min(z, 1) })
	}
	return append(views, plain(expr.Conjugate, 0, conjugate))
}

// givens returns the numbers of the vocabulary, as a loop takes them.
func (v Vocabulary) givens() (all []*given) {
	for _, index := range v.Variables {
		all = append(all, &given{func(*expr.Expr) *expr.Expr { return expr.Variable(index) }, func(_ []int32, e *Example) int32 { return int32(e.Numbers[index]) }})
	}
	for _, n := range v.Constants {
		all = append(all, &given{func(*expr.Expr) *expr.Expr { return expr.Int(n) }, func([]int32, *Example) int32 { return int32(n) }})
	}
	return all
}
