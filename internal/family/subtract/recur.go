package subtract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// tryWindow finds the period of a finite set if the last window of the table has
// occurred before, which is the condition of provesWindow. It needs memory for
// windows alone.
//
// A window decides the next, so none occurs twice before the cycle and each
// occurs once a lap: two neighbouring occurrences are the least period apart.
func (q *sequence) tryWindow(ctx context.Context, size int64) error {
	length := q.rules.set.Largest().Int64()
	memory := q.env.Memory.Account()
	defer memory.Close()
	if err := memory.Take(length, 16, fmt.Sprintf("a window of %d heaps", length)); err != nil {
		return err
	}
	if err := q.table.expect(ctx, size); err != nil {
		return err
	}
	window := make([]game.Cell, length)
	if err := q.table.read(ctx, size-length, window); err != nil {
		return err
	}
	starts, err := q.firstTwo(ctx, window, size)
	if err != nil || len(starts) < 2 {
		return err
	}
	shape := form.Periodic{Period: starts[1] - starts[0]}
	if shape.Preperiod, err = q.preperiod(ctx, window, shape.Period, starts[0]); err != nil {
		return err
	}
	return q.accept(ctx, shape, shape.Preperiod+shape.Period+length, fmt.Sprintf(
		"No move takes more than %[1]d, so the %[2]s of any %[1]d heaps in a row decide all later ones, and those from heap %[3]d recur from heap %[4]d.",
		length, q.of, shape.Preperiod, shape.Preperiod+shape.Period))
}

// firstTwo returns where a window first starts among size heaps, and where next.
// It is the search of Knuth, Morris and Pratt, which reads each heap once.
func (q *sequence) firstTwo(ctx context.Context, window []game.Cell, size int64) ([]int64, error) {
	// border[k] is the longest start of the window that also ends its first k cells.
	border := make([]int, len(window)+1)
	for k, matched := 1, 0; k < len(window); k++ {
		for matched > 0 && window[k] != window[matched] {
			matched = border[matched]
		}
		if window[k] == window[matched] {
			matched++
		}
		border[k+1] = matched
	}
	var starts []int64
	var heap int64
	var carried int
	enough := errors.New("found twice")
	err := game.Blocks(ctx, game.Span{To: size - 1}, q.table.read, func(block []game.Cell) error {
		matched := carried
		for i, cell := range block {
			for matched > 0 && cell != window[matched] {
				matched = border[matched]
			}
			if cell != window[matched] {
				continue
			}
			if matched++; matched == len(window) {
				if starts = append(starts, heap+int64(i+1-matched)); len(starts) == 2 {
					return enough
				}
				matched = border[matched]
			}
		}
		heap, carried = heap+int64(len(block)), matched
		return nil
	})
	if errors.Is(err, enough) {
		err = nil
	}
	return starts, err
}

// preperiod returns the first heap whose window recurs a period later. The one
// at start does, and is the first of its kind, so the cycle is less than a lap old.
func (q *sequence) preperiod(ctx context.Context, window []game.Cell, period, start int64) (int64, error) {
	later := make([]game.Cell, len(window))
	low := max(start-period+1, 0)
	// Most periods start at once, so the lowest heap is tried first.
	for heap := low; low < start; heap = low + (start-low)/2 {
		if err := cmp.Or(q.table.read(ctx, heap, window), q.table.read(ctx, heap+period, later)); err != nil {
			return 0, err
		}
		if slices.Equal(window, later) {
			start = heap
		} else {
			low = heap + 1
		}
	}
	return start, nil
}
