package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

// This file has what a rule does to a row as a whole: it adds it up, copies all but one member,
// or changes it only sometimes.

// An Overall is a variable for the sum of a term over every place of the row.
type Overall struct {
	Var, Place int
	Term       *expr.Expr
}

// overRow returns the one item of a list that has something for each place of the row.
func (t *translator) overRow(items []item) (it item, ok bool) {
	if t.stretches == nil || len(items) != 1 || len(items[0].path) == 0 || items[0].path[0].loop == nil {
		return it, false
	}
	over := items[0].path[0].loop.Over
	return items[0], over.Kind == Range && over.From.Is(0) && over.Step.Is(1) && expr.Same(over.To, expr.Variable(Length))
}

// overall returns a new variable for the sum of what a function gives for such an item.
func (t *translator) overall(it item, term func(member value) value) *expr.Expr {
	sum, o := t.fresh(), Overall{Place: it.path[0].loop.Var}
	present := t.guards(it.path[1:])
	t.enter(it.path, func() { o.Term = choose(present, t.integer(term(it.value)), expr.Int(0)) })
	// The term is taken to be the same wherever the sum is used.
	if o.Term.Contains(func(e *expr.Expr) bool { return e.Op == expr.Var && e.Index != o.Place && e.Index != Length }) {
		t.outside("a sum over the row that depends on a loop")
	}
	o.Var = sum.Index
	t.overalls = append(t.overalls, o)
	return sum
}

// withoutOne reads [x for j, x in enumerate(row) if j != i] as the stretches on either side of
// place i. It returns any other items as they are.
func (t *translator) withoutOne(items []item) []item {
	it, ok := t.overRow(items)
	if !ok || len(it.path) != 2 || it.path[1].guard == nil || t.untils[it.path[0].loop] != nil {
		return items
	}
	k, test := expr.Variable(it.path[0].loop.Var), it.path[1].guard
	if code := t.codeOf(it.value); code == nil || !expr.Same(code, Member(k)) || test.Op != expr.Not || test.Args[0].Op != expr.Equal {
		return items
	}
	for side, place := range test.Args[0].Args {
		if expr.Same(test.Args[0].Args[1-side], k) && !place.Uses(k.Index) {
			t.doubt(less(place, expr.Int(0))) // which is no index from the end
			before, _, after := t.pick([]item{t.stretch(expr.Int(0), expr.Variable(Length))}, place)
			return slices.Concat(before, after)
		}
	}
	return items
}

// remove takes one of its members out of a copy of the row. Python takes the first that is equal,
// so the order of the others is then unknown.
func (t *translator) remove(from value, member *expr.Expr) {
	row := t.rowOf(from)
	if _, whole := t.overRow(row); !whole || !IsMember(member) {
		t.outside("a remove of what may not be there")
	}
	before, _, after := t.pick(row, member.Args[1])
	t.replace(from, prefixed(&scope{shuffles: true}, slices.Concat(before, after)))
}

// A version is what a row was before a change.
type version struct {
	of     *list
	items  []item
	within []*scope
}

// snapshot returns a value as it is now, for keeping in a list. A row may not change after that,
// so a copy of it is as good, and outlasts a [translator.fork].
func (t *translator) snapshot(v value) value {
	row, ok := v.(*list)
	if !ok || t.stretches == nil || row.kind != aList || len(t.replaced) == 0 {
		return v
	}
	kept := t.newList(t.items(row))
	t.freeze(row)
	t.freeze(kept)
	return kept
}

// changesRow reports whether a statement may change a list in a way that two versions cannot be merged from.
func changesRow(s syntax.Stmt) bool {
	return syntax.Contains(s, func(n syntax.Node) bool {
		var target syntax.Expr
		switch n := n.(type) {
		case *syntax.Attribute:
			return n.Name == "pop" || n.Name == "remove" || n.Name == "sort"
		case *syntax.Del:
			return true
		case *syntax.Assign:
			target = n.Targets[0]
		case *syntax.AugAssign:
			target = n.Target
		}
		_, isMember := target.(*syntax.Index)
		return isMember
	})
}

// fork runs an if statement with the rest of its block on each side, so that each has its own
// version of the rows that were there before. A row that either changes cannot be used afterwards.
func (t *translator) fork(f *frame, s *syntax.If, rest []syntax.Stmt) {
	t.at(s)
	cond, older := t.truth(t.eval(f, s.Cond)), t.lists
	var changed []*list
	side := func(block []syntax.Stmt) func() {
		return func() {
			before := len(t.replaced)
			t.block(f, slices.Concat(block, rest))
			for _, v := range slices.Backward(t.replaced[before:]) {
				if v.of.number <= older && !cond.IsFixed() {
					v.of.items, v.of.within, v.of.frozen, changed = v.items, v.within, false, append(changed, v.of)
				}
			}
		}
	}
	t.branch(f, cond, side(s.Body), side(s.Else))
	for _, l := range changed {
		l.within = []*scope{{}} // which no code runs under
	}
}
