package search

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// recall returns the cell of an option from the memo, or 0. A split has one only
// when all its parts have values.
func (g *graph) recall(o *Run) cell {
	if !o.splits() {
		return g.memo.get(o.Parts[0])
	}
	var xor cell
	for _, key := range o.Parts {
		c := g.memo.get(key)
		if c.kind() != valued {
			return 0
		}
		xor ^= c.number()
	}
	return valued | g.total(o, xor)
}

// judge returns the cell of an option, with its outcome at least.
func (g *graph) judge(ctx context.Context, o *Run) (cell, error) {
	for _, key := range o.Parts {
		if _, err := g.solve(ctx, key, o.splits()); err != nil {
			return 0, err
		}
	}
	if c := g.recall(o); c != 0 {
		return c, g.spend(ctx, stepCost)
	}
	return 0, circleInSplit()
}

// pick yields the moves from root to options of the given value. The function
// each lists the moves, as the caller knows them and as the graph does.
func pick[Move any](ctx context.Context, g *graph, root []int64, value *big.Int, yield func(Move) bool,
	each func(visit func(Move, *Run) bool) error,
) error {
	want := game.WantOutcome
	if value.Sign() != 0 {
		want = game.WantValue
	} else if g.loopy {
		want = game.WantBest // a full search gives advice that does not depend on the run
	}
	c, err := g.decide(ctx, root, want)
	switch {
	case err != nil:
		return err
	case want == game.WantValue && c.kind() != valued:
		return noValue()
	case value.Sign() == 0 && c.outcome() != game.Win, value.Cmp(big.NewInt(int64(numberMask))) > 0:
		return nil
	}
	led := -1
	if g.loopy && c.kind() != valued {
		var lead Move
		if lead, led, err = nearestLoss(g, each); err != nil || led >= 0 && !yield(lead) {
			return err
		}
	}
	var stopped error
	place := -1
	err = each(func(m Move, o *Run) bool {
		if place++; place == led {
			return true
		}
		if c, stopped = g.judge(ctx, o); stopped != nil {
			return false
		}
		hit := c == valued|cell(value.Int64()) || value.Sign() == 0 && c.outcome() == game.Lose
		return !hit || yield(m)
	})
	return cmp.Or(stopped, err)
}

// nearestLoss returns the winning move that makes most progress, and its place.
func nearestLoss[Move any](g *graph, each func(visit func(Move, *Run) bool) error) (best Move, at int, err error) {
	nearest, place := cell(math.MaxUint32), 0
	at = -1
	err = each(func(m Move, o *Run) bool {
		if c := g.recall(o); c != 0 && c.outcome() == game.Lose && c.distance() < nearest {
			best, at, nearest = m, place, c.distance()
		}
		place++
		return nearest > 0
	})
	return best, at, err
}
