package python

import (
	"github.com/grundy/grundy/internal/python/syntax"
)

// An operand is a compiled expression. A local variable that surely has a value is read in place, with no call.
type operand struct {
	slot  int
	eval  expr   // or nil for the variable in the slot
	fixed *Value // if it is a constant
}

func (x operand) get(fr *frame) Value { return get(fr, x.slot, x.eval) }

// get is apart from the method because a call of a parameter is cheap enough for Go to inline.
func get(fr *frame, slot int, eval expr) Value {
	if eval == nil {
		return fr.locals[slot]
	}
	return eval(fr)
}

func computed(eval expr) operand { return operand{eval: eval} }

func constant(v Value) operand { return operand{eval: func(*frame) Value { return v }, fixed: &v} }

// word returns the int that x always is, if there is one.
func (x operand) word() (int64, bool) {
	if x.fixed == nil || x.fixed.o != nil {
		return 0, false
	}
	return x.fixed.n, true
}

func (c *compiler) operands(xs []syntax.Expr) []operand {
	operands := make([]operand, len(xs))
	for i, x := range xs {
		operands[i] = c.operand(x)
	}
	return operands
}

// optional compiles an expression that may be left out.
func (c *compiler) optional(x syntax.Expr, otherwise Value) operand {
	if x == nil {
		return constant(otherwise)
	}
	return c.operand(x)
}

func (c *compiler) operand(x syntax.Expr) operand {
	defer c.enter(x)()
	switch x := x.(type) {
	case *syntax.Name:
		return c.read(x)
	case *syntax.Int:
		return constant(Big(x.Value))
	case *syntax.Float:
		return constant(float(x.Value))
	case *syntax.Bool:
		return constant(Bool(x.Value))
	case *syntax.None:
		return constant(None())
	case *syntax.Ellipsis:
		return constant(hint())
	case *syntax.String:
		if x.Bytes {
			return constant(constantText(bytesKind, x.Value))
		}
		return constant(Text(x.Value))
	case *syntax.Tuple:
		return c.tuple(x.Elems)
	case *syntax.Unary:
		return c.unary(x)
	case *syntax.Binary:
		return c.binary(x)
	}
	return computed(c.expr(x))
}

func (c *compiler) expr(x syntax.Expr) expr {
	switch x := x.(type) {
	case *syntax.List:
		return c.list(x.Elems)
	case *syntax.Set:
		row, at := c.row(x.Elems), placeOf(x)
		return func(fr *frame) Value {
			members := row(fr)
			return fr.at(at).setOf(setKind, members)
		}
	case *syntax.Dict:
		return c.dict(x)
	case *syntax.FString:
		return c.fString(x)
	case *syntax.Field:
		return c.field(x)
	case *syntax.Comprehension:
		return c.comprehension(x)
	case *syntax.Compare:
		return asValue(c.compare(x))
	case *syntax.Cond:
		test, then, otherwise := c.cond(x.If), c.operand(x.Then), c.operand(x.Else)
		return func(fr *frame) Value {
			if test(fr) {
				return then.get(fr)
			}
			return otherwise.get(fr)
		}
	case *syntax.Lambda:
		return c.function(x.Function)
	case *syntax.Call:
		return c.call(x)
	case *syntax.Attribute:
		of, a, at := c.operand(x.X), c.attribute(x), placeOf(x)
		if member, ok := a.members[c.modules[syntax.BindingOf(x.X)]]; ok {
			return func(fr *frame) Value {
				of.get(fr) // which fails before the import
				return member
			}
		}
		return func(fr *frame) Value {
			v := of.get(fr)
			return fr.at(at).attribute(v, a)
		}
	case *syntax.Index:
		if s, ok := x.Index.(*syntax.Slice); ok {
			return sliceOf(placeOf(x), c.operand(x.X), c.bounds(s))
		}
		return itemOf(placeOf(x), c.operand(x.X), c.operand(x.Index))
	case *syntax.Walrus:
		value, assign := c.operand(x.Value), c.write(x.Target)
		return func(fr *frame) Value {
			v := value.get(fr)
			assign(fr, v)
			return v
		}
	case *syntax.Yield:
		refuse(x, "write it as a statement of its own", "the value of a yield is not supported")
	}
	refuse(x, "for a list of lists write a[i][j]", "a slice in a tuple is not supported")
	return nil
}
