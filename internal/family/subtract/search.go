package subtract

import (
	"context"
	"fmt"
	"math"
	"math/big"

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
		if err := try(ctx, size); err != nil {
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
	if err := q.env.Memory.Reserve(size, 4, fmt.Sprintf("the search for a period in %d heaps", size)); err != nil {
		return err
	}
	defer q.env.Memory.Release(4 * size)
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
	form := game.Periodic{Preperiod: int64(fit.Preperiod), Period: int64(fit.Period), Saltus: fit.Saltus}
	return q.accept(ctx, form, size, q.reason(fit, size))
}

func (q *sequence) accept(ctx context.Context, form game.Periodic, size int64, reason string) error {
	if count := form.Preperiod + form.Period; count <= game.MaxCells {
		form.Cells = make([]game.Cell, count)
		if err := q.table.read(ctx, 0, form.Cells); err != nil {
			return err
		}
	}
	q.form = form
	q.claim = &game.Claim{Of: q.of, Basis: game.Proved, Statement: form.Statement(q.of), Reason: reason, CheckedTo: size - 1, Form: form}
	return nil
}

// cheapSize returns how many heaps can be searched in a few seconds.
func (q *sequence) cheapSize() int64 {
	size := int64(quickSize)
	limit := q.residueLimit()
	if q.rules.set.Finite() {
		limit = 1 << 27
	}
	for q.rules.mayRepeat() && size < limit && q.table.cheap(2*size) {
		size *= 2
	}
	return size
}
