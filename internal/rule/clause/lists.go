package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

func (t *translator) newList(items []item) *list {
	t.spend(1 + len(items))
	t.lists++
	return &list{kind: aList, items: items, born: t.path, number: t.lists}
}

// gather returns a collection of some kind.
func (t *translator) gather(kind kind, items []item) value {
	if kind == aTuple && isListed(items) {
		t.spend(len(items))
		return &tuple{t.listed(items)}
	}
	if kind == aText && len(items) == 1 && isListed(items) {
		return items[0].value
	}
	l := t.newList(items)
	if l.kind = kind; kind == aSet || kind == aFrozenSet {
		for _, it := range items {
			t.mustHash(it.value)
		}
	}
	return l
}

func plain(values []value) []item {
	items := make([]item, len(values))
	for i, v := range values {
		items[i].value = v
	}
	return items
}

func prefixed(s *scope, items []item) []item {
	result := make([]item, len(items))
	for i, it := range items {
		result[i] = item{append([]*scope{s}, it.path...), it.value}
	}
	return result
}

// items returns the members of anything that a loop can run over.
func (t *translator) items(v value) (items []item) {
	switch v := v.(type) {
	case *tuple:
		items = plain(v.values)
	case *list:
		t.touch(v, false)
		if items = slices.Clip(v.items); v.kind == anIterator {
			t.consume(v)
		} else if v.kind == aSet || v.kind == aFrozenSet {
			items = t.distinct(items)
		}
	case string:
		for _, r := range v {
			items = append(items, item{value: string(r)})
		}
	case letter:
		items = plain([]value{v})
	case *Set:
		items = t.members(*v)
	case *choice:
		items = slices.Concat(prefixed(&scope{guard: v.cond}, t.items(v.yes)), prefixed(&scope{guard: not(v.cond)}, t.items(v.no)))
	default:
		t.outside("a loop over something that is no list, tuple or range")
	}
	t.spend(1 + len(items))
	return items
}

// members lists a short constant set, and makes a loop of any other.
func (t *translator) members(s Set) []item {
	if s.From.Op == expr.Const && s.To.Op == expr.Const && s.Step.Op == expr.Const {
		var values []value
		short := true
		err := s.Each(nil, func(n *big.Int) bool {
			t.spend(1 + len(n.Bits())/8)
			values = append(values, expr.Number(n))
			short = s.Kind != Range || len(values) <= t.unroll
			return short
		})
		if err == nil && short {
			return plain(values)
		}
		t.rolled = true
	}
	variable := t.fresh()
	return []item{looped(variable, s, variable)}
}

func (t *translator) fresh() *expr.Expr {
	t.vars++
	return &expr.Expr{Op: expr.Var, Index: t.vars - 1, Line: t.line}
}

func looped(variable *expr.Expr, over Set, v value) item {
	return item{[]*scope{{loop: &For{variable.Index, over}}}, v}
}

// values returns the members of a list whose length does not depend on the position.
func (t *translator) values(v value) []value { return t.listed(t.items(v)) }

func (t *translator) listed(items []item) []value {
	values := make([]value, len(items))
	for i, it := range items {
		if len(it.path) > 0 {
			t.outside("a list whose length or order depends on the position, where a fixed one is needed")
		}
		values[i] = it.value
	}
	return values
}

// fold visits each member of a list that has no loop, with the condition for its being there.
func (t *translator) fold(items []item, visit func(present *expr.Expr, member value)) {
	for _, it := range items {
		present := t.guards(it.path)
		t.when(present, func() { visit(present, it.value) })
	}
}

func (t *translator) guards(path []*scope) *expr.Expr {
	all := expr.Truth(true)
	for _, s := range path {
		if s.guard == nil {
			t.outside("a test, count or change of a list that a loop over the position makes")
		}
		all = and(all, s.guard)
	}
	return all
}

func (t *translator) exists(v value, test func(member value) *expr.Expr) *expr.Expr {
	found, items := expr.Truth(false), slices.Clone(t.items(v))
	if it, ok := t.overRow(items); ok {
		return less(expr.Int(0), t.overall(it, func(member value) value { return test(member) }))
	}
	for i, it := range items { // whose order and repeats do not matter
		items[i].path = slices.DeleteFunc(slices.Clone(it.path), func(s *scope) bool { return s.guard == nil && s.loop == nil })
	}
	faults := len(t.faults)
	defer func() { t.unsure = t.unsure || len(t.faults) > faults }() // Python stops at the first that it finds
	t.fold(items, func(present *expr.Expr, member value) { found = or(found, and(present, test(member))) })
	return found
}

// enter runs code under the path of an item, for a caller with no variables to merge.
func (t *translator) enter(path []*scope, run func()) {
	if len(path) == 0 {
		run()
		return
	}
	t.reenter(path[0], func() { t.enter(path[1:], run) })
}

func (t *translator) reenter(s *scope, run func()) {
	if s.loop != nil && slices.Contains(t.path, s) {
		t.outside("a loop over a list inside a loop over the same list")
	}
	t.under(s, run)
}

// eachItem visits the items of v, which may not change meanwhile.
func (t *translator) eachItem(v value, visit func(item)) {
	t.using(v, func() {
		for _, it := range t.items(v) {
			visit(it)
		}
	})
}
