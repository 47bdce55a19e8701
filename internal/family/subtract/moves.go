package subtract

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Moves yields the moves to a value from a heap that reach has made readable.
func (q *sequence) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	n := p[0]
	switch {
	case q.claim != nil && q.rules.except:
		return q.movesByHeap(ctx, n, value, yield)
	case !nat.AtMost(value, int64(game.MaxValue)):
		return nil
	}
	target, longest := game.Cell(value.Int64()), n
	if q.claim != nil && !q.windowFits(q.claim.CheckedTo+1) {
		// The long amounts may be countless, and their residues tell whether any will do.
		may, err := q.longMoveMayReach(ctx, n, target)
		if err != nil {
			return err
		}
		if !may {
			longest = nat.Min(n, big.NewInt(q.claim.CheckedTo))
		}
	}
	optionOf := q.options(n)
	var failed error
	err := q.rules.eachAmount(ctx, longest, func(amount *big.Int) bool {
		var cell game.Cell
		cell, failed = q.cell(ctx, optionOf(amount))
		return failed == nil && (cell != target || yield(taking(n, amount)))
	})
	if failed != nil {
		return failed
	}
	return err
}

// options returns a function that gives the heap of the table that stands for
// n less an amount, with no arithmetic on n itself where a period allows.
func (q *sequence) options(n *big.Int) func(amount *big.Int) int64 {
	if q.claim == nil {
		return func(amount *big.Int) int64 { return n.Int64() - amount.Int64() }
	}
	start, period := q.form.Preperiod, q.form.Period
	inside := nat.Plus(n, -start) // the largest amount that stays in the periodic part
	residue := nat.Mod(inside, period)
	return func(amount *big.Int) int64 {
		if amount.Cmp(inside) > 0 {
			return nat.Sub(n, amount).Int64()
		}
		return start + (residue-nat.Mod(amount, period)+period)%period
	}
}

// longMoveMayReach reports whether an amount past the checked heaps can have a
// residue that takes heap n to the target.
func (q *sequence) longMoveMayReach(ctx context.Context, n *big.Int, target game.Cell) (bool, error) {
	period := q.form.Period
	_, long, _ := q.rules.set.Residues(q.claim.CheckedTo, int(period))
	may, heap, residue := false, int64(0), nat.Mod(n, period)
	err := game.Blocks(ctx, game.Span{To: q.form.Preperiod + period - 1}, q.read, func(block []game.Cell) error {
		for _, cell := range block {
			if cell == target && !may {
				_, may = slices.BinarySearch(long, int((residue-heap%period+period)%period))
				// Before the period starts, a heap stands only for itself.
				may = may && (heap >= q.form.Preperiod || q.rules.allows(nat.Plus(n, -heap)))
			}
			heap++
		}
		return nil
	})
	return may, err
}

// movesByHeap serves a game of all but a few amounts. There the moves are
// countless, but each value has few heaps: at most one for each cell of a lap.
func (q *sequence) movesByHeap(ctx context.Context, n, value *big.Int, yield func(game.Option) bool) error {
	laps, rest := new(big.Int), value
	if q.form.Saltus > 0 {
		laps, rest = laps.QuoRem(value, big.NewInt(q.form.Saltus), new(big.Int))
	}
	var heaps []*big.Int
	var heap int64
	err := game.Blocks(ctx, game.Span{To: q.form.Preperiod + q.form.Period - 1}, q.read, func(block []game.Cell) error {
		for _, cell := range block {
			switch c := int64(cell); {
			case heap < q.form.Preperiod || q.form.Saltus == 0:
				if value.IsInt64() && value.Int64() == c {
					heaps = append(heaps, big.NewInt(heap))
				}
			case c%q.form.Saltus == rest.Int64():
				if later := nat.Plus(laps, -c/q.form.Saltus); later.Sign() >= 0 {
					heaps = append(heaps, nat.Plus(later.Mul(later, big.NewInt(q.form.Period)), heap))
				}
			}
			heap++
		}
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortFunc(heaps, func(a, b *big.Int) int { return b.Cmp(a) })
	for _, left := range heaps {
		if q.rules.allows(nat.Sub(n, left)) && !yield(game.To(game.Part{left})) {
			break
		}
	}
	return nil
}
