package subtract

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

// unlimited is a size that no search reaches.
const unlimited = math.MaxInt64 / 4

// search looks for a period within the first limit heaps, in tables that double.
// Finding none is no error.
func (q *sequence) search(ctx context.Context, limit int64) error {
	for q.claim == nil && q.rules.mayRepeat() {
		size := min(q.nextSize(), limit)
		if size <= q.searched {
			break
		}
		try := q.tryCells
		if q.windowFits(size) {
			try = q.tryWindow
		} else if !q.cellsMayProve(size) {
			break // the limit falls short of the first size that could show a period
		}
		if err := q.pay(ctx, size, 1); err != nil {
			return err
		} else if err := try(ctx, size); err != nil {
			return err
		}
		q.searched = size
	}
	return nil
}

func (q *sequence) windowFits(size int64) bool {
	return !q.rules.except && q.rules.set.Finite() && nat.AtMost(q.rules.set.Largest(), size-1)
}

func (q *sequence) cellsMayProve(size int64) bool {
	if q.rules.except {
		return nat.AtMost(q.rules.set.Largest(), size)
	}
	return size <= q.residueLimit()
}

// nextSize returns the next length of table that is worth a search, or the last
// if there is none.
func (q *sequence) nextSize() int64 {
	const first = 64
	size := max(first, 2*q.searched)
	switch {
	case q.cellsMayProve(size) || q.windowFits(size):
		return size
	case !q.rules.set.Finite():
		return q.searched
	}
	return max(size, 2*nat.Min(q.rules.set.Largest(), big.NewInt(unlimited/2)).Int64())
}

// residueLimit bounds the search for a period by residues. Those that exist show
// within a few times the numbers that the set is built on.
func (q *sequence) residueLimit() int64 {
	const usual, largestBase = 1 << 16, 1 << 22
	limit := int64(usual)
	bases, _ := q.rules.set.Bases()
	for _, base := range bases {
		if nat.AtMost(base, largestBase) {
			limit = max(limit, 16*base.Int64())
		}
	}
	return limit
}

// tryCells takes the period that the second half of the table suggests, if it
// can be proved.
func (q *sequence) tryCells(ctx context.Context, size int64) error {
	memory := q.env.Memory.Account()
	defer memory.Close()
	if err := memory.Take(size, 4, fmt.Sprintf("the search for a period in %d heaps", size)); err != nil {
		return err
	}
	if err := q.table.expect(ctx, size); err != nil {
		return err
	}
	cells := make([]game.Cell, size)
	if err := q.table.read(ctx, 0, cells); err != nil {
		return err
	}
	find, proves := period.Find[game.Cell], q.rules.set.ProvesTake
	if q.rules.except {
		proves = q.rules.set.ProvesAllBut
	}
	if q.rules.except && q.of == game.Values {
		find = period.FindSaltus[game.Cell]
	}
	fit, ok := find(cells, len(cells)/2)
	if !ok || !proves(q.of, cells, fit) {
		return nil
	}
	fit = period.Reduce(cells, fit)
	return q.accept(ctx, form.Repeating(fit, nil), size, q.reason(fit, size))
}

func (q *sequence) accept(ctx context.Context, shape form.Periodic, size int64, reason string) error {
	if count := shape.Preperiod + shape.Period; count <= form.MaxCells {
		shape.Cells = make([]game.Cell, count)
		if err := q.table.read(ctx, 0, shape.Cells); err != nil {
			return err
		}
	}
	q.form = shape
	q.claim = &game.Claim{Of: q.of, Basis: game.Proved, Statement: shape.Statement(q.of), Reason: reason, CheckedTo: size - 1, Form: shape}
	return nil
}

// pay spends the steps of the first size heaps, and so many more for each.
func (q *sequence) pay(ctx context.Context, size int64, each float64) error {
	steps, _ := q.table.cost(size, float64(100*game.Second))
	return game.Spend(ctx, steps+each*float64(size))
}

// cheap reports whether the first size heaps take a few seconds at most.
func (q *sequence) cheap(size int64) bool {
	const fewSeconds = 3e9
	steps, bytes := q.table.cost(size, fewSeconds)
	return steps <= fewSeconds && bytes <= float64(q.env.Memory.Limit()/2)
}

// cheapSize returns how many heaps can be searched in a few seconds.
func (q *sequence) cheapSize() int64 {
	size := int64(quickSize)
	limit := q.residueLimit()
	if q.rules.set.Finite() {
		limit = 1 << 27
	}
	for q.rules.mayRepeat() && size < limit && q.cheap(2*size) {
		size *= 2
	}
	return size
}
