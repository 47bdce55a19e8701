package recognise

import (
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python/syntax"
)

// same reports whether two expressions are one piece of arithmetic, which has no effects.
func same(a, b syntax.Expr) bool {
	switch a := a.(type) {
	case *syntax.Name:
		return a.Binding == syntax.BindingOf(b)
	case *syntax.Int:
		b, ok := b.(*syntax.Int)
		return ok && nat.Equal(a.Value, b.Value)
	case *syntax.Binary:
		b, ok := b.(*syntax.Binary)
		return ok && a.Op == b.Op && same(a.X, b.X) && same(a.Y, b.Y)
	case *syntax.Index:
		b, ok := b.(*syntax.Index)
		return ok && syntax.BindingOf(a.X) != nil && syntax.BindingOf(a.X).Owner == nil && same(a.X, b.X) && same(a.Index, b.Index)
	}
	return false
}
