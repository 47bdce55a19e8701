package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

// A cell is one variable of one call.
type cell struct {
	frame *frame
	name  *syntax.Binding
}

func (t *translator) lookup(f *frame, name *syntax.Name) value {
	if name.Binding.Owner == nil {
		return t.global(name.ID)
	}
	for f.owner != name.Binding.Owner && f.captured == nil {
		f = f.parent
	}
	if f.captured != nil {
		return t.kept(name.ID, f.captured[name.Binding])
	}
	v, ok := f.vars[name.Binding]
	if !ok || f.over {
		t.outside("a use of " + name.ID + ", which may be unset or is carried round a loop")
	}
	t.noteRead(cell{f, name.Binding})
	return v
}

// bind sets a variable, or unsets it if v is nil.
func (t *translator) bind(f *frame, name *syntax.Binding, v value) {
	if name.Owner != f.owner {
		t.outside("an assignment to " + name.Name + ", which belongs to another function")
	}
	t.noteChange(cell{f, name})
	if f.vars[name] = v; v == nil {
		delete(f.vars, name)
	}
}

func (t *translator) assign(f *frame, target syntax.Expr, v value) {
	switch target := target.(type) {
	case *syntax.Name:
		t.bind(f, target.Binding, v)
	case *syntax.Index:
		t.setElement(t.eval(f, target.X), t.eval(f, target.Index), v)
	case *syntax.Tuple:
		t.unpack(f, target.Elems, v)
	case *syntax.List:
		t.unpack(f, target.Elems, v)
	}
}

func (t *translator) unpack(f *frame, targets []syntax.Expr, v value) {
	star := slices.IndexFunc(targets, isStarred)
	if row := t.rowOf(v); row != nil && star >= 0 && len(targets) == 2 {
		before, end, after := t.pick(row, expr.Int(int64(star-1)))
		rest := after
		if star == 0 {
			rest = before
		}
		for i, target := range targets {
			if i == star {
				t.assign(f, target.(*syntax.Starred).X, t.newList(rest))
			} else {
				t.assign(f, target, end)
			}
		}
		return
	}
	values := t.values(v)
	if end := len(values) - (len(targets) - 1 - star); star >= 0 && end >= star {
		values = slices.Concat(values[:star], []value{t.newList(plain(values[star:end]))}, values[end:])
	}
	if len(values) != len(targets) {
		t.outside("an error")
	}
	for i, target := range targets {
		if i == star {
			target = target.(*syntax.Starred).X
		}
		t.assign(f, target, values[i])
	}
}

func isStarred(e syntax.Expr) bool {
	_, is := e.(*syntax.Starred)
	return is
}

// update runs x += y and the like, which change a list or a set in place.
func (t *translator) update(f *frame, s *syntax.AugAssign) {
	var old value
	store := func(v value) { t.assign(f, s.Target, v) }
	if element, ok := s.Target.(*syntax.Index); ok {
		of, index := t.eval(f, element.X), t.eval(f, element.Index)
		old, store = t.element(of, t.integer(index)), func(v value) { t.setElement(of, index, v) }
	} else {
		old = t.eval(f, s.Target)
	}
	operand := t.eval(f, s.Value)
	updated := t.spread(old, func(old value) value {
		switch kind := t.kindOf(old); {
		case kind == aList && s.Op == syntax.Add:
			t.extend(old, operand, aList)
		case kind == aSet && s.Op == syntax.BitOr && t.kindOf(operand) == aSet:
			t.extend(old, operand, aSet)
		case kind == aList || kind == aSet:
			t.outside("the operator " + string(s.Op) + "= on a list or a set")
		default:
			return t.binary(s.Op, old, operand)
		}
		return old
	})
	if kind := t.kindOf(old); kind != aList && kind != aSet || !isLocal(f, s.Target) {
		store(updated)
	}
}

func isLocal(f *frame, e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.Binding.Owner == f.owner
}

// walrus binds a variable of the enclosing function. The guards of an expression merge
// no variables, so [translator.perhaps] unsets it again.
func (t *translator) walrus(f *frame, e *syntax.Walrus) value {
	v := t.eval(f, e.Value)
	for f.owner != e.Target.Binding.Owner {
		if _, inner := f.owner.(*syntax.Comprehension); !inner {
			break
		}
		f = f.parent
	}
	t.bind(f, e.Target.Binding, v)
	t.walruses = append(t.walruses, cell{f, e.Target.Binding})
	return v
}

// perhaps evaluates a part of an expression that some positions skip or repeat.
func (t *translator) perhaps(run func()) {
	before := len(t.walruses)
	run()
	for _, c := range t.walruses[before:] {
		t.bind(c.frame, c.name, nil)
	}
	t.walruses = t.walruses[:before]
}

// forget unsets the variables that some code assigns.
func (t *translator) forget(f *frame, code syntax.Node) {
	unset := func(name *syntax.Name) {
		for g := f; g != nil; g = g.parent {
			if g.owner == name.Binding.Owner && g.captured == nil {
				t.bind(g, name.Binding, nil)
				return
			}
		}
	}
	syntax.Walk(code, func(n syntax.Node) bool {
		t.spend(1)
		switch n := n.(type) {
		case *syntax.Function:
			return false
		case *syntax.For:
			syntax.TargetNames(n.Target, unset)
		case *syntax.Def:
			unset(n.Target)
		case *syntax.Import:
			unset(n.Target)
		case *syntax.Walrus:
			unset(n.Target)
		case *syntax.Assign:
			for _, target := range n.Targets {
				syntax.TargetNames(target, unset)
			}
		case *syntax.AugAssign:
			// A list or a set changes in place, and its name stays as it is.
			if name, ok := n.Target.(*syntax.Name); ok && t.kindOf(f.vars[name.Binding]) != aList && t.kindOf(f.vars[name.Binding]) != aSet {
				unset(name)
			}
		}
		return true
	})
}
