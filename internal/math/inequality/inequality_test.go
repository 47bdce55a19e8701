package inequality

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/math/expr"
)

func number(r *rand.Rand, depth int) *expr.Expr {
	switch choice := r.IntN(2 + 7*min(depth, 1)); choice {
	case 0:
		return expr.Int(r.Int64N(7) - 3)
	case 1:
		return expr.Variable(r.IntN(2))
	case 2:
		return expr.New(expr.Choose, 0, condition(r, depth-1), number(r, depth-1), number(r, depth-1))
	case 7, 8:
		return expr.New([]expr.Op{expr.Div, expr.Mod}[choice-7], 0, number(r, depth-1), expr.Int(2+r.Int64N(3)))
	default:
		return expr.New([]expr.Op{expr.Add, expr.Sub, expr.Mul, expr.BitXor}[choice-3], 0, number(r, depth-1), number(r, depth-1))
	}
}

func condition(r *rand.Rand, depth int) *expr.Expr {
	switch choice := r.IntN(2 + 3*min(depth, 1)); choice {
	case 0, 1:
		return expr.New([]expr.Op{expr.Less, expr.Equal}[choice], 0, number(r, depth), number(r, depth))
	case 2:
		return not(condition(r, depth-1))
	default:
		return expr.New([]expr.Op{expr.And, expr.Or}[choice-3], 0, condition(r, depth-1), condition(r, depth-1))
	}
}

func TestWhatIsShownHasNoCounterexample(t *testing.T) {
	r, shown := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		fact, goal := condition(r, 2), condition(r, 2)
		if !Implies([]*expr.Expr{fact}, goal) {
			continue
		}
		shown++
		for i := range int64(15 * 15) {
			at := []*big.Int{big.NewInt(i/15 - 7), big.NewInt(i%15 - 7)}
			if fails, _ := expr.And.Of(fact, not(goal)).Eval(at); fails.Sign() != 0 {
				t.Fatalf("%s does not imply %s at %v", fact, goal, at)
			}
		}
	}
	if shown < 300 {
		t.Errorf("only %d implications were shown", shown)
	}
}
