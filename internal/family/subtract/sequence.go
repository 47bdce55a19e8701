package subtract

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A sequence is the values of a game in normal play, or its outcomes: a table,
// and its period once that is proved.
type sequence struct {
	rules rules
	of    game.Of
	env   *game.Env
	table table

	searched int64       // how many heaps showed no period
	claim    *game.Claim // nil until there is a period
	form     form.Periodic
}

// reach makes heap n readable, through a period or the table. It first spends on
// a period a share of what the table would cost, and all it can if that cannot fit.
func (q *sequence) reach(ctx context.Context, n *big.Int) error {
	if q.claim != nil {
		return nil
	}
	var tooLarge error
	if nat.AtMost(n, unlimited) {
		// Powers of two, so that ever larger questions do not each search again.
		err := q.search(ctx, 1<<big.NewInt(n.Int64()/q.table.searchCost()).BitLen()/2)
		if q.claim != nil || fatal(ctx, err) {
			return err
		}
		if tooLarge = q.table.expect(ctx, n.Int64()+1); tooLarge == nil && n.Int64() < q.table.known() {
			return nil
		} else if tooLarge == nil {
			return q.pay(ctx, n.Int64()+1, 0)
		}
	}
	err := q.search(ctx, unlimited)
	switch {
	case q.claim != nil || err != nil && !errors.Is(err, game.ErrOutOfReach):
		return err
	case tooLarge != nil && ctx.Err() == nil:
		return tooLarge
	case err != nil:
		return game.OutOfReach("heap %s needs a period, and none shows in the first %d heaps: %w", game.Brief(n), q.searched, err)
	}
	return game.Limited(game.MoreMemory, "heap %s is beyond any table that memory could hold, and no period of the %s is proved", game.Brief(n), q.of)
}

// read gives the cells from a heap on, which reach has made readable.
func (q *sequence) read(ctx context.Context, from int64, cells []game.Cell) error {
	if q.claim == nil {
		return q.table.read(ctx, from, cells)
	}
	for heap, laps := q.form.Fold(from); len(cells) > 0; heap, laps = q.form.Preperiod, laps+1 {
		part := cells[:min(int64(len(cells)), q.form.Preperiod+q.form.Period-heap)]
		if q.form.Cells != nil {
			copy(part, q.form.Cells[heap:])
		} else if err := q.table.read(ctx, heap, part); err != nil {
			return err
		}
		for i := 0; q.form.Saltus > 0 && i < len(part); i++ {
			if laps > int64(game.MaxValue-part[i])/q.form.Saltus {
				return errWideValue()
			}
			part[i] += game.Cell(laps * q.form.Saltus)
		}
		cells = cells[len(part):]
	}
	return nil
}

func (q *sequence) cell(ctx context.Context, heap int64) (game.Cell, error) {
	if heap < int64(len(q.form.Cells)) {
		return q.form.Cells[heap], nil
	}
	var cell [1]game.Cell
	err := q.read(ctx, heap, cell[:])
	return cell[0], err
}

// Evaluate gives the verdict on a heap that reach has made readable.
func (q *sequence) Evaluate(ctx context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	heap, value, basis := p[0].Int64(), new(big.Int), game.Computed
	if q.claim != nil {
		heap, value = q.form.Reduce(p[0])
		value, basis = value.Mul(value, big.NewInt(q.form.Saltus)), game.Proved
	}
	cell, err := q.cell(ctx, heap)
	v := game.Valued(value.Add(value, big.NewInt(int64(cell))), basis)
	if v.Claim = q.claim; q.of == game.Outcomes {
		v.Value = nil
	}
	return v, err
}

// summarize sums up a span that reach has made readable, reading a period at
// most a few times.
func (q *sequence) summarize(ctx context.Context, span game.Span) (game.Summary, error) {
	if q.claim == nil {
		return q.table.summarize(ctx, span)
	}
	// The head ends a lap into the periodic part, and whole laps are left out after it.
	period := q.form.Period
	start := max(span.From, q.form.Preperiod)
	laps := max((span.To-start)/period-1, 0)
	sum, err := summarizeByScan(ctx, game.Span{From: span.From, To: span.To - laps*period}, q.read)
	if err != nil || laps == 0 {
		return sum, err
	}
	// With a saltus the laps that are left out have no losing heap, and nor has the last.
	err = sum.Read(ctx, game.Span{From: span.To - period + 1, To: span.To}, laps, q.read)
	return sum, err
}
