package learn

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
)

func TestAFormulaOnListsUnrollsToTheSameNumbers(t *testing.T) {
	row, item := expr.Input.Of(), expr.Item.Of()
	odd, large := expr.Equal.Of(item.By(expr.Residue, 2), expr.Int(1)), expr.Less.Of(expr.Int(1), item)
	random := rand.New(rand.NewPCG(1, 1))
	for _, e := range []*expr.Expr{
		expr.XorOf.Over(expr.Alternate.With(1, row)),
		expr.SumOf.Over(expr.Gaps.Of(expr.Sorted.Of(row), expr.Int(0))),
		expr.Len.Of(expr.While.Of(row, expr.Not.Of(large))),
		expr.Nth.Of(expr.Places.Of(row, large)),
		expr.Last.Of(expr.Filter.Of(expr.Totals.Of(row), odd)),
		expr.MinOf.Over(expr.Filter.Of(expr.Rest.Of(row), large)),
		expr.MaxOf.Over(expr.Map.Of(expr.Reversed.Of(expr.Front.Of(row)), expr.Add.Of(item, expr.Place.Of()))),
		expr.Count.Of(row, expr.MinOf.Over(row)),
	} {
		f := &form.Listed{Shape: form.Shape{Like: shape.TupleOf(), Holds: form.Row}, Formula: form.Formula{Cases: []form.Case{{Then: e}}}}
		unrolled := Linear(f, 4)
		if unrolled == nil {
			t.Fatalf("%s is not unrolled", e)
		}
		for range 100 {
			p := game.PartOf(random.Int64N(5), random.Int64N(5), random.Int64N(5), random.Int64N(5))
			want := (&expr.Scope{Ctx: t.Context(), Lists: [][]*big.Int{p}}).Number(e)
			if got, err := unrolled.Eval(p); err != nil || got.Cmp(want) != 0 {
				t.Fatalf("%s at %s: got %v, %v; want %v", e, p, got, err, want)
			}
		}
	}
}
