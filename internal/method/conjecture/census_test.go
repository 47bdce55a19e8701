package conjecture

import (
	"math/big"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

func TestClassesOfHeapsCountLikeTheFormItself(t *testing.T) {
	n := expr.Variable(0)
	when := func(left *expr.Expr, relation form.Relation, right int64, then, otherwise *expr.Expr) form.Formula {
		tests := []form.Test{{Left: left, Relation: relation, Right: expr.Int(right)}}
		return form.Formula{Width: 1, Cases: []form.Case{{When: tests, Then: then}, {Then: otherwise}}}
	}
	zero, one := expr.Int(0), expr.Int(1)
	for _, f := range []form.Function{
		when(n, form.Unequal, 0, expr.Valuation.With(2, n).Plus(1), zero),
		when(expr.Strip.With(4, n), form.Equal, 2, zero, expr.Valuation.With(2, n.Plus(-1))),
		when(expr.Strip.With(3, n.Plus(2)).By(expr.Residue, 5), form.AtMost, 2, expr.Digits.With(3, n), n.By(expr.Quotient, 4).By(expr.Residue, 3)),
		when(expr.DigitSum.With(10, n).By(expr.Residue, 3), form.Equal, 1, zero, one),
		form.Plain(1, expr.Strip.With(2, n.Plus(1)).By(expr.Quotient, 2)),
		form.Recurrence{Base: 2, First: []game.Cell{0, 1, 0, 2, 1}, Digits: []form.Digit{{Scale: 1, Shift: -1, Map: []game.Cell{1, 2, 0}}, {Scale: 1, Shift: 1, Times: 1}}},
	} {
		if _, ok := readingOf(f); !ok {
			t.Fatalf("%v has no reading", f)
		}
		for _, ends := range [][2]int64{{0, 0}, {1, 100}, {37, 3001}} {
			want := map[int64]int64{}
			for heap := ends[0]; heap <= ends[1]; heap++ {
				value, err := f.Value(t.Context(), game.PartOf(heap))
				if err != nil {
					t.Fatal(err)
				}
				want[value.Int64()]++
			}
			c := &census{form: f}
			for value := int64(0); value < 12 && (value == 0 || !c.open); value++ {
				if got, err := c.Count(t.Context(), game.PartOf(ends[0]), game.PartOf(ends[1]), big.NewInt(value)); err != nil || !nat.Is(got, want[value]) {
					t.Errorf("%v in %v: %v heaps of value %d (%v), want %d", f, ends, got, value, err, want[value])
				}
			}
		}
	}
	for _, e := range []*expr.Expr{expr.Root.Of(n), expr.Add.Of(expr.Valuation.With(2, n), expr.Valuation.With(3, n)), expr.BitXor.Of(n, one)} {
		if _, ok := readingOf(form.Plain(1, e)); ok {
			t.Errorf("%v is taken to have a reading", e)
		}
	}
}
