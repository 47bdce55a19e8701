package form

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

func TestADeciderNamesTheWinnerOfItsFold(t *testing.T) {
	r, found := rand.New(rand.NewPCG(1, 1)), 0
	term := func() *expr.Expr {
		n := expr.Int(r.Int64N(4))
		return []*expr.Expr{n, expr.Variable(0), expr.Variable(1), expr.Sub.Of(expr.Variable(r.IntN(2)), expr.Int(1)), expr.Add.Of(expr.Variable(r.IntN(2)), n)}[r.IntN(5)]
	}
	for range 4000 {
		test := Test{term(), []Relation{Equal, Unequal, AtMost, Above}[r.IntN(4)], term()}
		f := &Fold{Shape: Shape{Holds: Row, Least: r.Int64N(3)}, Over: &expr.Expr{Op: expr.Input}, Empty: r.Int64N(2),
			Step: Formula{Of: game.Values, Cases: []Case{{[]Test{test}, term()}, {nil, term()}}}}
		d := f.decider()
		if d == nil {
			continue
		}
		found++
		for range 50 {
			row := make([]int64, r.IntN(7))
			for i := range row {
				row[i] = f.Least + r.Int64N([]int64{1, 3, 200}[r.IntN(3)])
			}
			at, wins := slices.IndexFunc(row, func(x int64) bool { return x != d.passes }), d.wins
			if at < 0 {
				at, wins = len(row), f.Empty != 0
			}
			g, err := f.At(t.Context(), &Reading{Lists: [][]*big.Int{game.PartOf(row...)}})
			if err != nil || (g.Sign() != 0) != (wins == (at%2 == 0)) {
				t.Fatalf("%v has the value %v, %v, against: %s", row, g, err, f.Statement())
			}
		}
	}
	if found < 5 {
		t.Errorf("only %d folds had a decider", found)
	}
}
