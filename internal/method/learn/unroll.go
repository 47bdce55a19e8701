package learn

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// An entry is an item of a list whose length is known, but for those that a filter drops.
type entry struct{ value, present *expr.Expr }

func entries(values []*expr.Expr) (all []entry) {
	for _, value := range values {
		all = append(all, entry{value, expr.Truth(true)})
	}
	return all
}

// each returns what the body of a fold or a loop makes of each item.
func (u *unroller) each(e *expr.Expr, items []entry) (results []*expr.Expr) {
	if len(e.Args) > 2 {
		u.given = u.number(e.Args[2])
	}
	for i, item := range items {
		u.item, u.place = item.value, expr.Int(int64(i))
		results = append(results, u.number(e.Args[1]))
	}
	return results
}

func (u *unroller) fold(e *expr.Expr, items []entry) *expr.Expr {
	zero, one := expr.Int(0), expr.Int(1)
	terms := make([]*expr.Expr, len(items))
	combine := expr.Add.On
	switch e.Op {
	case expr.Len, expr.Count:
		for i, item := range items {
			if terms[i] = one; e.Op == expr.Count {
				terms[i] = expr.Choose.On(expr.Equal.On(item.value, u.number(e.Args[1])), one, zero)
			}
		}
	case expr.Nth, expr.Last:
		if items = slices.Clone(items[min(int(e.N), len(items)):]); e.Op == expr.Nth {
			slices.Reverse(items)
		}
		for i, item := range items {
			terms[i] = item.value
		}
		combine = func(args ...*expr.Expr) *expr.Expr { return args[1] }
	case expr.XorOf:
		terms, combine = u.each(e, items), expr.BitXor.On
	case expr.SumOf:
		terms = u.each(e, items)
	case expr.MinOf:
		terms, combine = u.each(e, items), func(args ...*expr.Expr) *expr.Expr { return expr.Lesser(args[0], args[1]) }
	case expr.MaxOf:
		terms, combine = u.each(e, items), func(args ...*expr.Expr) *expr.Expr { return expr.Greater(args[0], args[1]) }
	default:
		return u.fail()
	}
	total, some := zero, expr.Truth(false)
	for i, item := range items {
		total = expr.Choose.On(item.present, expr.Choose.On(some, combine(total, terms[i]), terms[i]), total)
		some = expr.Or.On(some, item.present)
	}
	return total
}

// list need not be exact, since the guess is checked. It counts places before any filter.
func (u *unroller) list(e *expr.Expr) []entry {
	switch e.Op {
	case expr.Heaps:
		return entries(u.numbers)
	case expr.Input:
		return entries(u.row)
	case expr.Primes, expr.Exponents:
		u.fail()
		return nil
	}
	items := u.list(e.Args[0])
	if e.Op < expr.Map {
		return entries(u.view(e, items))
	}
	present := expr.Truth(true)
	for i, result := range u.each(e, items) {
		if e.Op == expr.Map {
			items[i].value = result
			continue
		} else if !result.IsCondition() {
			u.fail()
			return nil
		}
		if e.Op != expr.While {
			present = expr.Truth(true)
		}
		present = expr.And.On(present, result)
		if items[i].present = expr.And.On(items[i].present, present); e.Op == expr.Places {
			items[i].value = expr.Int(int64(i))
		}
	}
	return items
}

// view rearranges a list that has all its items.
func (u *unroller) view(e *expr.Expr, items []entry) (values []*expr.Expr) {
	for i, item := range items {
		value, last := item.value, len(values)-1
		switch {
		case item.present.Op != expr.True:
			u.fail()
		case e.Op == expr.Gaps && i == 0:
			value = expr.Sub.On(value, u.number(e.Args[1])).Plus(-e.N)
		case e.Op == expr.Gaps:
			value = expr.Sub.On(value, items[i-1].value).Plus(-e.N)
		case e.Op == expr.Totals && i > 0:
			value = expr.Add.On(values[last], value)
		case e.Op == expr.Reversed:
			value = items[len(items)-1-i].value
		case e.Op == expr.Alternate && (i < int(e.N) || (i-int(e.N))%2 != 0), e.Op == expr.Rest && i == 0, e.Op == expr.Front && i == len(items)-1:
			continue
		case !slices.Contains([]expr.Op{expr.Sorted, expr.Totals, expr.Alternate, expr.Rest, expr.Front}, e.Op):
			u.fail()
		}
		values = append(values, value)
		for j := len(values) - 1; e.Op == expr.Sorted && j > 0; j-- {
			values[j-1], values[j] = expr.Lesser(values[j-1], values[j]), expr.Greater(values[j-1], values[j])
		}
	}
	return values
}
