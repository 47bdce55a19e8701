package clause

import (
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/python/syntax"
)

func (t *translator) eval(f *frame, e syntax.Expr) value {
	t.at(e)
	switch e := e.(type) {
	case *syntax.Name:
		return t.lookup(f, e)
	case *syntax.Int:
		return expr.Number(e.Value)
	case *syntax.Bool:
		return expr.Truth(e.Value)
	case *syntax.None:
		return none{}
	case *syntax.Float:
		return e.Value
	case *syntax.String:
		if !e.Bytes {
			return e.Value
		}
	case *syntax.FString:
		return t.join(t.display(f, e.Parts))
	case *syntax.Field:
		if e.Conversion == 0 && e.Spec == nil {
			return t.eval(f, e.X)
		}
	case *syntax.Tuple:
		return t.gather(aTuple, t.display(f, e.Elems))
	case *syntax.List:
		return t.gather(aList, t.display(f, e.Elems))
	case *syntax.Set:
		return t.gather(aSet, t.display(f, e.Elems))
	case *syntax.Comprehension:
		return t.comprehension(f, e)
	case *syntax.Lambda:
		return t.define(f, e.Function)
	case *syntax.Call:
		return t.callExpr(f, e)
	case *syntax.Attribute:
		of := t.eval(f, e.X)
		if name, ok := of.(builtin); ok { // a module
			return name + "." + builtin(e.Name)
		}
		return method{of, e.Name}
	case *syntax.Cond:
		return t.either(t.truth(t.eval(f, e.If)), func() value { return t.eval(f, e.Then) }, func() value { return t.eval(f, e.Else) })
	case *syntax.Unary:
		return t.unary(e.Op, t.eval(f, e.X))
	case *syntax.Binary:
		return t.binaryExpr(f, e)
	case *syntax.Compare:
		return t.chain(f, t.eval(f, e.Operands[0]), e.Ops, e.Operands[1:])
	case *syntax.Index:
		return t.indexExpr(f, e)
	case *syntax.Walrus:
		return t.walrus(f, e)
	case *syntax.Yield:
		return t.yield(f, e)
	}
	return t.outside("a dict, a format or the like")
}

// display returns the members of a tuple, a list, a set or a call's arguments.
func (t *translator) display(f *frame, members []syntax.Expr) (items []item) {
	for _, e := range members {
		if star, ok := e.(*syntax.Starred); ok {
			items = append(items, t.items(t.eval(f, star.X))...)
		} else {
			items = append(items, item{value: t.eval(f, e)})
		}
	}
	return items
}

func (t *translator) indexExpr(f *frame, e *syntax.Index) value {
	of := t.eval(f, e.X)
	s, ok := e.Index.(*syntax.Slice)
	if !ok {
		index := t.integer(t.eval(f, e.Index))
		return t.spread(of, func(of value) value { return t.element(of, index) })
	}
	var ends [3]value
	for i, end := range []syntax.Expr{s.Lo, s.Hi, s.Step} {
		if end != nil {
			ends[i] = t.eval(f, end)
		}
	}
	return t.spread(of, func(of value) value { return t.slice(of, ends[0], ends[1], ends[2]) })
}

func (t *translator) yield(f *frame, e *syntax.Yield) value {
	var v value = none{}
	if e.X != nil {
		v = t.eval(f, e.X)
	}
	if !e.From {
		t.freeze(v) // its user sees it as it is now
		v = &tuple{[]value{v}}
	}
	t.extend(f.yielded, v, aList)
	return unknown{}
}

func (t *translator) comprehension(f *frame, e *syntax.Comprehension) value {
	first := t.eval(f, e.Clauses[0].Iter)
	fill := func(into *list) {
		inner := newFrame(f, e)
		t.forget(f, e) // nothing may pass from one turn to the next
		t.comprehend(inner, e, first, e.Clauses, into)
		inner.over, into.items = true, t.withoutOne(into.items)
	}
	switch e.Kind {
	case syntax.DictComp:
		return t.outside("a dict")
	case syntax.Generator:
		return t.iterator(fill)
	}
	result := t.newList(nil)
	if fill(result); e.Kind == syntax.SetComp {
		return t.gather(aSet, result.items)
	}
	return result
}

// comprehend runs some clauses of a comprehension, of which the first is over the given value.
func (t *translator) comprehend(f *frame, e *syntax.Comprehension, over value, clauses []*syntax.Clause, into *list) {
	var filter func(conds []syntax.Expr)
	filter = func(conds []syntax.Expr) {
		switch {
		case len(conds) > 0:
			t.when(t.truth(t.eval(f, conds[0])), func() { filter(conds[1:]) })
		case len(clauses) > 1:
			t.comprehend(f, e, t.eval(f, clauses[1].Iter), clauses[1:], into)
		default:
			t.extend(into, &tuple{[]value{t.eval(f, e.Elem)}}, aList)
		}
	}
	t.eachItem(over, func(it item) {
		t.enter(it.path, func() {
			t.perhaps(func() {
				t.assign(f, clauses[0].Target, it.value)
				filter(clauses[0].Ifs)
			})
			t.forget(f, &syntax.Assign{Targets: []syntax.Expr{clauses[0].Target}, Value: &syntax.None{}})
		})
	})
}

func (t *translator) binaryExpr(f *frame, e *syntax.Binary) value {
	x := t.eval(f, e.X)
	if e.Op != syntax.And && e.Op != syntax.Or {
		y := t.eval(f, e.Y)
		t.line = e.OpPos.Line
		return t.binary(e.Op, x, y)
	}
	cond, right := t.truth(x), func() value { return t.eval(f, e.Y) }
	left := func() value {
		if x == cond {
			return expr.Truth(e.Op == syntax.Or)
		}
		return x
	}
	if e.Op == syntax.And {
		return t.either(cond, right, left)
	}
	return t.either(cond, left, right)
}

// chain evaluates x < y <= z and the like, as far as it holds.
func (t *translator) chain(f *frame, x value, ops []syntax.Op, operands []syntax.Expr) value {
	y := t.eval(f, operands[0])
	holds := t.spread(x, func(x value) value {
		if slices.Contains([]syntax.Op{syntax.In, syntax.NotIn}, ops[0]) {
			return t.compare(ops[0], x, y)
		}
		return t.spread(y, func(y value) value { return t.compare(ops[0], x, y) })
	}).(*expr.Expr)
	if len(ops) == 1 {
		return holds
	}
	return t.either(holds, func() value { return t.chain(f, y, ops[1:], operands[1:]) }, func() value { return expr.Truth(false) })
}
