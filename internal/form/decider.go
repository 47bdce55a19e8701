package form

import (
	"context"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// A decider is how editorials put many folds: one number only passes the turn, and the
// first other number decides.
type decider struct {
	passes int64
	wins   bool // for whoever gets to that other number
}

// decider returns nil unless the fold's winner can be put so.
//
// A step that only compares x, g and constants, and adds constants to them, sees nothing but
// their order and their small differences. A grid of a few times its constants has every such case.
func (f *Fold) decider() *decider {
	offsets, plain := f.Step.offsets()
	if !plain || len(f.Numbers) > 0 || f.Letters != nil || f.leastItem(f.Over) < 0 {
		return nil
	}
	side, mostG := 3*offsets+8, int64(1)
	if f.Step.Of == game.Values {
		mostG = side
	}
	d, decided := &decider{passes: -1}, false
	for x := f.leastItem(f.Over); x <= side; x++ {
		var wins [2]bool // with a loss behind x, and with a win
		for g := range mostG + 1 {
			next, err := f.Step.Value(context.Background(), game.PartOf(x, g))
			if err != nil || next.Sign() < 0 || g > 1 && wins[1] != (next.Sign() > 0) {
				return nil
			}
			wins[min(g, 1)] = next.Sign() > 0
		}
		switch {
		case wins[0] && !wins[1] && d.passes < 0 && x <= offsets+1:
			d.passes = x
		case wins[0] != wins[1] || decided && d.wins != wins[0]:
			return nil
		default:
			d.wins, decided = wins[0], true
		}
	}
	if d.passes < 0 || !decided {
		return nil
	}
	return d
}

// offsets returns the sum of a formula's constants, if they are small and it does no more than add them.
func (f Formula) offsets() (sum int64, plain bool) {
	const most = 16
	other := func(e *expr.Expr) bool {
		switch e.Op {
		case expr.Const:
			sum += int64(min(nat.Float(new(big.Int).Abs(e.Value)), most+1))
			return false
		case expr.Add, expr.Sub:
			return e.Args[1].Op != expr.Const
		}
		return e.Op != expr.Var
	}
	for _, c := range f.Cases {
		for _, t := range c.When {
			if t.Left.Contains(other) || t.Right.Contains(other) {
				return 0, false
			}
		}
		if c.Then.Contains(other) {
			return 0, false
		}
	}
	return sum, sum <= most
}

// leastItem returns a number that no item of a list is below. It is negative if there may be none.
func (f *Fold) leastItem(list *expr.Expr) int64 {
	switch list.Op {
	case expr.Input:
		if f.Holds == Row || f.Holds == Set {
			return f.Least
		}
	case expr.Reversed, expr.Sorted, expr.Distinct:
		return f.leastItem(list.Args[0])
	case expr.Gaps:
		if list.Args[0].Op == expr.Distinct {
			return min(f.leastItem(list.Args[0]), 1)
		}
	case expr.Runs, expr.Counts:
		return 1
	}
	return -1
}

// say takes the end that decides, and whether the empty list wins.
func (d *decider) say(fromLast, emptyWins bool) string {
	end, side, parity := "first", "before", map[bool]string{true: "even", false: "odd"}
	if fromLast {
		end, side = "last", "after"
	}
	return fmt.Sprintf("the %s that is not %d decides. The player to move wins exactly when the count of those %s it is %s "+
		"or, if all are %[2]d, when their count is %[5]s", end, d.passes, side, parity[d.wins], parity[emptyWins])
}
