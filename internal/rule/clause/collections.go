package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// collection translates the builtins that give lists, sets and iterators.
func (t *translator) collection(name builtin, args []value) value {
	kind := kindNamed(string(name))
	switch converts := kind != other; {
	case converts && len(args) == 0:
		return t.gather(kind, nil)
	case converts && len(args) == 1 && kind == aTuple:
		return t.spread(args[0], func(arg value) value { return t.gather(kind, t.items(arg)) })
	case converts && len(args) == 1:
		return t.gather(kind, t.items(args[0]))
	case name == "sorted" && len(args) == 1:
		return t.newList(t.sort(t.items(args[0])))
	}
	return t.iterator(func(into *list) { into.items = t.lazily(name, args) })
}

// lazily returns the members of the iterator that a builtin gives.
func (t *translator) lazily(name builtin, args []value) (items []item) {
	switch count := len(args); {
	case name == "iter" && count == 1:
		return t.items(args[0])
	case name == "reversed" && count == 1:
		return t.reversed(args[0])
	case name == "zip" && count > 0:
		return t.zip(args)
	case name == "enumerate" && (count == 1 || count == 2):
		first := t.integer(append(args, expr.Int(0))[1])
		if row := t.rowOf(args[0]); row != nil {
			return t.enumerateRow(row, first)
		}
		for i, member := range t.values(args[0]) {
			items = append(items, item{value: &tuple{[]value{plus(first, expr.Int(int64(i))), member}}})
		}
	case (name == "map" || name == "filter") && count == 2:
		return t.transform(args[0], args[1], name == "filter")
	case name == "itertools.chain":
		for _, arg := range args {
			items = append(items, t.items(arg)...)
		}
	case name == "itertools.product":
		return t.product(args)
	case name == "itertools.combinations" && count == 2 && t.index(args[1]) >= 0:
		return plain(t.combinations(nil, t.values(args[0]), t.index(args[1])))
	default:
		t.outside("this call of " + string(name))
	}
	return items
}

func (t *translator) reversed(v value) []item {
	if s, ok := v.(*Set); ok && (s.Step.Is(1) || s.Step.Is(-1)) {
		return t.members(Set{Range, minus(s.To, s.Step), minus(s.From, s.Step), minus(expr.Int(0), s.Step), s.Line})
	} else if t.mayBe(v, aSet, aFrozenSet, anIterator) {
		t.outside("an error")
	}
	return t.reverse(t.items(v))
}

// reverse is exact where it can be. The order of a list of options does not matter, so
// elsewhere it becomes unknown.
func (t *translator) reverse(items []item) []item {
	if !isListed(items) {
		return prefixed(&scope{}, items)
	}
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func isListed(items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool { return len(it.path) > 0 })
}

// sort is exact for a fixed list of integers, and otherwise leaves the order unknown.
func (t *translator) sort(items []item) []item {
	numbers, fixed := make([]*expr.Expr, 0, len(items)), true
	for _, it := range items {
		if e, ok := numberOf(it.value); ok {
			numbers, fixed = append(numbers, e), fixed && e.Op == expr.Const
		} else if t.kindOf(it.value) != t.kindOf(items[0].value) {
			t.outside("a sort of unlike things")
		} else {
			t.integers(t.sequence(it.value)) // which compare
		}
	}
	switch {
	case len(numbers) > 0 && len(numbers) < len(items):
		t.outside("a sort of unlike things")
	case len(numbers) < len(items) || !isListed(items):
		return prefixed(&scope{sorts: true}, items)
	case fixed:
		slices.SortFunc(numbers, func(a, b *expr.Expr) int { return a.Value.Cmp(b.Value) })
	default:
		for i := range numbers {
			for j := i; j > 0; j-- {
				t.spend(1)
				a, b := t.bounded(numbers[j-1]), numbers[j]
				numbers[j-1], numbers[j] = lesser(a, b), greater(a, b)
			}
		}
	}
	sorted := make([]item, len(numbers))
	for i, e := range numbers {
		sorted[i].value = e
	}
	return sorted
}

// distinct returns the members of a set. Constants are listed once and in ascending
// order, as the interpreter lists them. Of anything else the order and the repeats are unknown.
func (t *translator) distinct(items []item) []item {
	if slices.ContainsFunc(items, func(it item) bool {
		e, ok := numberOf(it.value)
		return len(it.path) > 0 || !ok || e.Op != expr.Const
	}) {
		return prefixed(&scope{}, items)
	}
	return slices.CompactFunc(t.sort(items), func(a, b item) bool { return expr.Same(a.value.(*expr.Expr), b.value.(*expr.Expr)) })
}

func (t *translator) zip(args []value) []item {
	var rows []value
	for i, arg := range args {
		column := t.values(arg)
		for i == 0 && len(rows) < len(column) {
			rows = append(rows, &tuple{})
		}
		rows = rows[:min(len(rows), len(column))]
		for j, row := range rows {
			row.(*tuple).values = append(row.(*tuple).values, column[j])
		}
	}
	return plain(rows)
}

// transform is map, or filter.
func (t *translator) transform(fn, over value, filters bool) (items []item) {
	t.eachItem(over, func(it item) {
		t.enter(it.path, func() {
			result := it.value
			if fn != (none{}) || !filters {
				result = t.call(fn, []value{it.value}, nil)
			}
			if !filters {
				items = append(items, item{it.path, result})
			} else if keeps := t.bounded(t.truth(result)); keeps.Op == expr.True {
				items = append(items, it)
			} else if keeps.Op != expr.False {
				items = append(items, item{append(slices.Clip(it.path), &scope{guard: keeps}), it.value})
			}
		})
	})
	return items
}

func (t *translator) product(args []value) []item {
	rows := []item{{value: &tuple{}}}
	for _, arg := range args {
		column, longer := t.items(arg), []item(nil)
		for _, row := range rows {
			for _, it := range column {
				t.spend(1 + len(args))
				longer = append(longer, item{t.nest(row.path, it.path), &tuple{append(slices.Clip(row.value.(*tuple).values), it.value)}})
			}
		}
		rows = longer
	}
	return rows
}

// combinations returns the ways to add so many of some values to those that are chosen.
func (t *translator) combinations(chosen, values []value, count int) (all []value) {
	if t.spend(1 + len(chosen)); count == 0 {
		return []value{&tuple{chosen}}
	}
	for i := 0; i+count <= len(values); i++ {
		all = append(all, t.combinations(append(slices.Clip(chosen), values[i]), values[i+1:], count-1)...)
	}
	return all
}
