package python

import (
	"strings"

	"github.com/grundy/grundy/internal/python/syntax"
)

func operatorModule() []native {
	var natives []native
	for op, name := range [...]string{"add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift", "and_", "or_", "xor"} {
		natives = append(natives,
			native{name + "(a, b)", func(t *Thread, a []Value) Value { return t.binary(operator(op), a[0], a[1]) }},
			native{"i" + strings.TrimSuffix(name, "_") + "(a, b)", func(t *Thread, a []Value) Value { return t.inPlace(operator(op), a[0], a[1]) }})
	}
	for r, name := range [...]string{lt: "lt", eq: "eq", le: "le", gt: "gt", ne: "ne", ge: "ge"} {
		if name != "" {
			natives = append(natives, native{name + "(a, b)", func(t *Thread, a []Value) Value { return Bool(t.compare(relation(r), a[0], a[1])) }})
		}
	}
	return append(natives, []native{
		{"neg(a)", func(t *Thread, a []Value) Value { return t.unary(syntax.Sub, a[0]) }},
		{"pos(a)", func(t *Thread, a []Value) Value { return t.unary(syntax.Add, a[0]) }},
		{"invert(a)", func(t *Thread, a []Value) Value { return t.unary(syntax.Invert, a[0]) }},
		{"abs(a)", func(t *Thread, a []Value) Value { return t.abs(a[0]) }},
		{"not_(a)", func(_ *Thread, a []Value) Value { return Bool(!a[0].Truth()) }},
		{"truth(a)", func(_ *Thread, a []Value) Value { return Bool(a[0].Truth()) }},
		{"contains(a, b)", func(t *Thread, a []Value) Value { return Bool(t.contains(a[0], a[1])) }},
		{"getitem(a, b)", func(t *Thread, a []Value) Value { return t.item(a[0], a[1]) }},
		{"itemgetter(item, /, *items)", func(t *Thread, a []Value) Value {
			first, more := a[0], a[1].elems()
			return t.closure(func(t *Thread, args []Value, _ []string) Value {
				x := t.item(t.soleArg(args), first)
				if len(more) == 0 {
					return x
				}
				v, elems := t.view(tupleKind, 1+len(more))
				elems[0] = x
				for i, index := range more {
					t.spend(10)
					elems[1+i] = t.item(args[0], index)
				}
				return v
			})
		}},
	}...)
}
