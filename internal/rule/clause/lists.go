package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

func (t *translator) newList(items []item) *list {
	t.spend(1 + len(items))
	return &list{items: items, born: t.path, frozen: t.loading}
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
		items = slices.Clip(v.items)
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
	if t.loading {
		t.outside("a very long list")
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
func (t *translator) values(v value) []value {
	items := t.items(v)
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
func (t *translator) fold(v value, visit func(present *expr.Expr, member value)) {
	for _, it := range t.items(v) {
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
	found := expr.Truth(false)
	t.fold(v, func(present *expr.Expr, member value) { found = or(found, and(present, test(member))) })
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
	hold := func(by int) {
		t.spread(v, func(v value) value {
			if l, ok := v.(*list); ok && (!l.frozen || t.loading) {
				l.busy += by
			}
			return none{}
		})
	}
	hold(1)
	for _, it := range t.items(v) {
		visit(it)
	}
	hold(-1)
}

// since returns the scopes that were entered after a list was made.
func (t *translator) since(l *list) []*scope {
	return slices.DeleteFunc(slices.Clone(t.path), func(s *scope) bool { return slices.Contains(l.born, s) })
}

// touch notes a use of a list in the loops around it.
func (t *translator) touch(l *list, changes bool) {
	if changes && (l.busy > 0 || l.frozen && !t.loading) {
		t.outside("a change to a list that may not be changed")
	}
	for _, s := range t.since(l) {
		mine, others := &s.read, s.changed
		if changes {
			mine, others = &s.changed, s.read
		}
		if s.guard == nil && slices.Contains(others, l) {
			t.outside("a loop that reads the list that it builds")
		} else if !slices.Contains(*mine, l) {
			*mine = append(*mine, l)
		}
	}
}

// extend appends items to a list, or adds them to a set.
func (t *translator) extend(target value, items []item, isSet bool) {
	t.spread(target, func(v value) value {
		l, ok := v.(*list)
		if !ok || l.isSet != isSet {
			t.outside("an addition to something that is no list")
		}
		t.touch(l, true)
		path := t.since(l)
		for _, it := range items {
			t.spend(1 + len(path) + len(it.path))
			if slices.ContainsFunc(it.path, func(s *scope) bool { return s.loop != nil && slices.Contains(path, s) }) {
				t.outside("a loop over a list inside a loop over the same list")
			}
			l.items = append(l.items, item{slices.Concat(path, it.path), it.value})
		}
		return none{}
	})
}

// isList reports whether v is a list at every position.
func (t *translator) isList(v value) bool {
	t.spend(1)
	if c, ok := v.(*choice); ok {
		return t.isList(c.yes) && t.isList(c.no)
	}
	l, ok := v.(*list)
	return ok && !l.isSet
}

// sequence returns the members of something that can be indexed.
func (t *translator) sequence(v value) []value {
	if l, ok := v.(*list); ok && l.isSet {
		t.outside("an index into a set")
	}
	return t.values(v)
}

// like returns a tuple if model is one, and otherwise a list.
func (t *translator) like(model value, values []value) value {
	switch model.(type) {
	case *tuple:
		return &tuple{values}
	case *Set:
		t.outside("a slice or a repeat of a range")
	}
	return t.newList(plain(values))
}

// place returns where a constant index points, counting from the end if it is negative.
func (t *translator) place(index value, length int) int {
	i := t.index(index)
	if i < -length || i >= length {
		t.outside("an index out of range")
	}
	return (i + length) % length
}

func (t *translator) element(of value, index *expr.Expr) value {
	const longestTable = 64
	values := t.sequence(of)
	length := int64(len(values))
	if index.Op == expr.Const {
		return values[t.place(index, len(values))]
	} else if length == 0 || length > longestTable {
		t.outside("an index that depends on the position, into a long list")
	}
	t.fault(less(index, expr.Int(-length)))
	t.fault(less(expr.Int(length-1), index))
	residue, result := expr.New(expr.Mod, t.line, index, expr.Int(length)), values[length-1]
	for i := length - 2; i >= 0; i-- {
		result = t.merge(equal(residue, expr.Int(i)), values[i], result)
	}
	return result
}

func (t *translator) setElement(of, index, v value) {
	l, ok := of.(*list)
	if !ok {
		t.outside("an assignment into something that is no list")
	}
	i := t.place(index, len(t.sequence(l)))
	t.touch(l, true)
	if cond := t.guards(t.since(l)); cond.Op != expr.True {
		v = t.merge(cond, v, l.items[i].value)
	}
	l.items = slices.Clone(l.items) // others may hold the old items
	l.items[i].value = v
}

// slice is of[low:high:step]. A nil bound is absent.
func (t *translator) slice(of, low, high, stride value) value {
	values, step := t.sequence(of), 1
	if stride != nil {
		step = t.index(stride)
	}
	first, last := 0, len(values)
	if step < 0 {
		first, last = -1, len(values)-1
	} else if step == 0 {
		t.outside("an error")
	}
	bound := func(v value, atFirst bool) int {
		switch {
		case v == nil && atFirst:
			return first
		case v == nil:
			return last
		case t.index(v) < 0:
			return max(t.index(v)+len(values), first)
		}
		return min(t.index(v), last)
	}
	var result []value
	for i, end := bound(low, step > 0), bound(high, step < 0); step > 0 && i < end || step < 0 && i > end; i += step {
		result = append(result, values[i])
	}
	return t.like(of, result)
}
