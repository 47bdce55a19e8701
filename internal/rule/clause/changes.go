package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// since returns the scopes that were entered after a list was made.
func (t *translator) since(l *list) []*scope {
	return slices.DeleteFunc(slices.Clone(t.path), func(s *scope) bool { return slices.Contains(l.born, s) })
}

// touch notes a use of a list in the loops around it.
func (t *translator) touch(l *list, changes bool) {
	switch {
	case slices.ContainsFunc(l.within, func(s *scope) bool { return !slices.Contains(t.path, s) }):
		t.outside("a row that is changed only sometimes")
	case !changes:
		t.noteRead(l)
	case l.busy > 0 || l.frozen:
		t.outside("a change to a list that may not be changed")
	default:
		t.noteChange(l)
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

// extend adds the members of a value to a list or a set.
func (t *translator) extend(target, members value, kind kind) {
	var items []item
	add := func(v value) {
		l, ok := v.(*list)
		if !ok || l.kind != kind {
			t.outside("an addition to something that is no list")
		}
		t.touch(l, true)
		path := t.since(l)
		for _, it := range items {
			if t.spend(1 + len(path) + len(it.path)); kind == aSet {
				t.mustHash(it.value)
			}
			l.items = append(l.items, item{t.nest(path, it.path), t.snapshot(it.value)})
		}
	}
	t.using(members, func() {
		items = t.items(members)
		t.spread(target, func(v value) value {
			add(v)
			return none{}
		})
	})
}

// nest returns one path inside another.
func (t *translator) nest(outer, inner []*scope) []*scope {
	if slices.ContainsFunc(inner, func(s *scope) bool { return s.loop != nil && slices.Contains(outer, s) }) {
		t.outside("a loop over a list inside a loop over the same list")
	}
	return slices.Concat(outer, inner)
}

// rewrite replaces the members of a fixed list with as many others.
func (t *translator) rewrite(target value, change func(values []value) []value) {
	l, ok := target.(*list)
	if !ok || l.kind != aList {
		t.outside("a change to something that is no list")
	}
	old := t.values(l)
	values := change(slices.Clone(old))
	t.touch(l, true)
	if cond := t.guards(t.since(l)); cond.Op != expr.True {
		for i := range values {
			values[i] = t.merge(cond, values[i], old[i])
		}
	}
	l.items = plain(values) // others may hold the old items
}

func (t *translator) setElement(of, index, v value) {
	if row := t.rowOf(of); row != nil {
		before, _, after := t.pick(row, t.integer(index))
		t.replace(of, slices.Concat(before, []item{{value: v}}, after))
		return
	}
	t.rewrite(of, func(values []value) []value {
		values[t.place(index, len(values))] = v
		return values
	})
}

// eachList visits the lists in a value, however deep.
func (t *translator) eachList(v value, depth int, visit func(*list)) {
	if t.spend(1); depth > widest {
		t.outside("a list that holds itself")
	}
	switch v := v.(type) {
	case *choice:
		t.eachList(v.yes, depth+1, visit)
		t.eachList(v.no, depth+1, visit)
	case *tuple:
		for _, member := range v.values {
			t.eachList(member, depth+1, visit)
		}
	case *split:
		t.eachList(&tuple{v.parts}, depth+1, visit)
	case *list:
		visit(v)
		for _, it := range v.items {
			t.eachList(it.value, depth+1, visit)
		}
	}
}

// freeze refuses any later change to the lists in a value.
func (t *translator) freeze(v value) {
	t.eachList(v, 0, func(l *list) {
		if !l.frozen { // as a global one is, which translations share
			l.frozen = true
		}
	})
}

// mustHash refuses what a set cannot hold.
func (t *translator) mustHash(v value) {
	t.eachList(v, 0, func(l *list) {
		if l.kind != aTuple && l.kind != aFrozenSet && l.kind != aText {
			t.outside("a list where a set's member or a key is needed")
		}
	})
}
