package subtract

import (
	"context"
	"errors"
	"fmt"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// grain divides the length of every stored table, so that a bit set of its heaps
// is whole words.
const grain = 64

// A filler computes and holds the cells of a stored table.
type filler interface {
	// bytes bounds the memory for size heaps and that many amounts, in runs.
	bytes(size, runs, amounts float64) float64
	// steps estimates the time for size heaps, in nanoseconds or so.
	steps(size, runs, amounts float64) float64

	// plan makes room for size heaps, on which the runs are all the moves.
	plan(size int64, runs []run)
	// fill computes some more of the planned heaps.
	fill(ctx context.Context) error
	// restore adds cells that an earlier run computed.
	restore(cells []game.Cell) error

	len() int64
	copy(from int64, cells []game.Cell)
}

// A stored is a table that keeps every heap.
type stored struct {
	rules rules
	env   *game.Env
	filler
	planned int64
	memory  game.Account
	file    *checkpoint.File // may be nil
}

func (t *stored) known() int64 { return t.len() }

// searchCost is low because a search computes heaps that are needed anyway.
func (*stored) searchCost() int64 { return 4 }

func (t *stored) cost(size int64, most float64) (steps, bytes float64) {
	var runs, amounts float64
	for r := range t.rules.runs(size) {
		if runs, amounts = runs+1, amounts+float64(r.high-r.low+1); t.steps(float64(size), runs, amounts) > most {
			break
		}
	}
	return t.steps(float64(size), runs, amounts), t.bytes(float64(size), runs, amounts)
}

func (t *stored) expect(ctx context.Context, size int64) error {
	if size <= t.planned {
		return nil
	}
	// Growing by a share keeps a series of ever larger questions linear.
	if ahead := t.planned + t.planned/4; size < ahead && t.grow(ctx, ahead) == nil {
		return nil
	}
	return t.grow(ctx, size)
}

func (t *stored) grow(ctx context.Context, size int64) error {
	// Listing the amounts of a hopeless size could take long, so the heaps go first.
	if err := t.reserve(size, 0, 0); err != nil {
		return err
	}
	size += -size & (grain - 1)
	var runs []run
	var amounts int64
	for r := range t.rules.runs(size) {
		runs, amounts = append(runs, r), amounts+r.high-r.low+1
		if len(runs)%1024 > 0 {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := t.reserve(size, int64(len(runs)), amounts); err != nil {
			return err
		}
	}
	if err := t.reserve(size, int64(len(runs)), amounts); err != nil {
		return err
	}
	t.plan(size, runs)
	t.planned = size
	return nil
}

func (t *stored) reserve(size, runs, amounts int64) error {
	bytes := max(t.bytes(float64(size), float64(runs), float64(amounts)), float64(t.memory.Held()))
	return t.memory.Resize(bytes, fmt.Sprintf("a table of %d heaps", size))
}

func (t *stored) read(ctx context.Context, from int64, cells []game.Cell) error {
	for t.len() < from+int64(len(cells)) {
		if err := t.fill(ctx); err != nil {
			return err
		}
		t.env.Report("heaps", t.len(), t.planned)
		if t.file != nil && t.file.Due() {
			if err := t.save(); err != nil {
				return err
			}
		}
	}
	t.copy(from, cells)
	return nil
}

func (t *stored) summarize(ctx context.Context, span game.Span) (game.Summary, error) {
	return summarizeByScan(ctx, span, t.read)
}

func (t *stored) resume(ctx context.Context, file *checkpoint.File) error {
	if file.Len()%grain != 0 {
		return errForeign(t.env)
	}
	err := t.expect(ctx, file.Len())
	if err == nil {
		err = file.Read(ctx, t.restore)
	}
	if errors.Is(err, errWide) {
		return errForeign(t.env)
	}
	t.file = file
	return err
}

// errWide says that a restored cell is more than the game can have.
var errWide = errors.New("cell out of range")

func errForeign(env *game.Env) error {
	return game.BadInput("the checkpoint %s does not hold a table of this game; name another file", env.Checkpoint)
}

func (t *stored) save() error {
	const longest = 1 << 22
	for t.file != nil && t.file.Len() < t.len() {
		cells := make([]game.Cell, min(t.len()-t.file.Len(), longest))
		t.copy(t.file.Len(), cells)
		if err := checkpoint.Append(t.file, cells); err != nil {
			return err
		}
	}
	return nil
}

func (t *stored) release() { t.memory.Close() }
