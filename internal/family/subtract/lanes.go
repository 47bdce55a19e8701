package subtract

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/store/checkpoint"
)

// A lanes is the table of a few short moves, in memory that does not grow with it.
//
// A heap of value v is a lane of 1, 2, 4 or 8 bytes with bit v set. The mex of
// the OR x of some lanes is then (x+1) &^ x, for all the lanes of a vector at
// once, and heaps nearer together than the smallest move are independent.
//
// Only one chunk of heaps is kept, behind the window of heaps that it depends
// on. Any other is computed again from the nearest of a few saved windows.
type lanes struct {
	env    *game.Env
	of     game.Of
	recipe recipe
	width  int64 // bytes in a lane
	window int64 // bytes in a window: the largest move
	length int64 // heaps in a chunk

	buffer []byte // the window, the chunk, and room for the kernels to overshoot
	chunk  int64  // which chunk that is
	filled int64  // how many of its heaps are computed

	marks    []mark // ascending, from chunk 0
	spacing  int64  // chunks between new marks
	expected int64
	memory   game.Account

	file  *checkpoint.File // may be nil
	saved int64            // the last chunk whose window is in the file
}

// longestWindow is in bytes.
const longestWindow = 1 << 21

// newLanes returns nil if the moves are too many or too long.
func newLanes(r rules, of game.Of, env *game.Env) *lanes {
	const chunkBytes, mostMoves = 1 << 14, 63
	if r.except || !r.set.Finite() || !nat.AtMost(r.set.Largest(), longestWindow) {
		return nil
	}
	var moves []int64
	for span := range r.runs(longestWindow + 1) {
		for amount := span.low; amount <= span.high; amount++ {
			if moves = append(moves, amount); len(moves) > mostMoves {
				return nil
			}
		}
	}
	// A value is at most the number of moves, so the top bit of a lane is never
	// needed in an OR with all the others, and x+1 carries into no other lane.
	t := &lanes{env: env, memory: env.Memory.Account(), of: of, width: 1, spacing: 1}
	for of == game.Values && int64(len(moves)) >= 8*t.width {
		t.width *= 2
	}
	t.recipe = recipe{ones: math.MaxUint64 / (math.MaxUint64 >> (64 - 8*t.width)), keep: math.MaxUint64}
	if of == game.Outcomes {
		t.recipe.keep = t.recipe.ones
	}
	for _, amount := range moves {
		t.window = amount * t.width
		t.recipe.back = append(t.recipe.back, t.window)
	}
	if t.window > longestWindow {
		return nil
	}
	t.length = (t.window/chunkBytes + 1) * chunkBytes / t.width
	return t
}

func (t *lanes) known() int64 {
	if t.marks == nil {
		return 0
	}
	return max(t.marks[len(t.marks)-1].chunk*t.length, t.chunk*t.length+t.filled)
}

// searchCost is high because a search reads heaps one by one, and the kernels do not.
func (*lanes) searchCost() int64 { return 512 }

func (t *lanes) cost(size int64, _ float64) (steps, bytes float64) {
	rows := float64(size) * float64(t.width) / float64(min(t.recipe.back[0], 128))
	return rows * float64(len(t.recipe.back)+3), 0
}

func (t *lanes) expect(_ context.Context, size int64) error {
	if t.expected = size; t.buffer != nil {
		return nil
	}
	need := t.window + t.length*t.width + overshoot
	if err := t.memory.Take(need, 1, "a window of heaps"); err != nil {
		return err
	}
	t.buffer, t.marks = make([]byte, need), []mark{{}}
	return nil
}

// lanesAt returns the lanes of the heaps from one on: at least 1 and at most count.
func (t *lanes) lanesAt(ctx context.Context, from, count int64) ([]byte, error) {
	chunk, skip := from/t.length, from%t.length
	if before := (t.length - skip) * t.width; chunk == t.chunk-1 && before <= t.window {
		return t.buffer[t.window-before:][:min(count, t.length-skip)*t.width], nil
	}
	if err := t.seek(ctx, chunk); err != nil {
		return nil, err
	}
	end := skip + min(count, t.length-skip)
	t.fillTo(end)
	return t.buffer[t.window+skip*t.width : t.window+end*t.width], nil
}

func (t *lanes) fillTo(end int64) {
	if end > t.filled {
		fillLanes(t.buffer, t.window+t.filled*t.width, t.window+end*t.width, &t.recipe)
		t.filled = end
	}
}

// seek puts the window before a chunk into the buffer.
func (t *lanes) seek(ctx context.Context, chunk int64) error {
	const chunksBetweenReports = 1 << 8
	if chunk == t.chunk {
		return nil
	}
	after, _ := slices.BinarySearchFunc(t.marks, chunk+1, func(m mark, chunk int64) int { return cmp.Compare(m.chunk, chunk) })
	if m := t.marks[after-1]; chunk < t.chunk || m.chunk > t.chunk+1 {
		clear(t.buffer[copy(t.buffer, m.window):t.window]) // no heap comes before chunk 0
		t.chunk, t.filled = m.chunk, 0
	}
	for t.chunk < chunk {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		t.fillTo(t.length)
		copy(t.buffer[:t.window], t.buffer[t.length*t.width:])
		t.chunk, t.filled = t.chunk+1, 0
		if t.chunk >= t.marks[len(t.marks)-1].chunk+t.spacing {
			t.mark()
		}
		if t.chunk%chunksBetweenReports > 0 {
			continue
		}
		t.env.Report("heaps", t.chunk*t.length, t.expected)
		if t.file != nil && t.file.Due() {
			if err := t.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *lanes) read(ctx context.Context, from int64, cells []game.Cell) error {
	for len(cells) > 0 {
		row, err := t.lanesAt(ctx, from, int64(len(cells)))
		if err != nil {
			return err
		}
		count := int64(len(row)) / t.width
		t.decode(row, cells[:count])
		from, cells = from+count, cells[count:]
	}
	return nil
}

// decode turns lanes into cells. Of outcomes, a heap that wins is an empty lane.
func (t *lanes) decode(row []byte, cells []game.Cell) {
	switch {
	case t.of == game.Outcomes:
		for i, lane := range row {
			cells[i] = game.Cell(lane ^ 1)
		}
	case t.width == 1:
		for i, lane := range row {
			cells[i] = game.Cell(bits.TrailingZeros8(lane))
		}
	default:
		// A lane is never empty, so the lanes after it do not matter.
		for i := range cells {
			cells[i] = game.Cell(bits.TrailingZeros64(load(row[:cap(row)], int64(i)*t.width)))
		}
	}
}

func (t *lanes) summarize(ctx context.Context, span game.Span) (game.Summary, error) {
	sum := game.Summary{LargestAt: span.From}
	for from := span.From; from <= span.To; {
		row, err := t.lanesAt(ctx, from, min(span.To-from, t.length)+1)
		if err != nil {
			return sum, err
		}
		losing, seen := countLanes(row, t.recipe.ones)
		sum.Losing += losing
		count := int64(len(row)) / t.width
		if upToLargest := t.recipe.ones * (2<<sum.Largest - 1); seen&^upToLargest != 0 {
			cells := make([]game.Cell, count)
			t.decode(row, cells)
			sum.Largest = slices.Max(cells)
			sum.LargestAt = from + int64(slices.Index(cells, sum.Largest))
		}
		from += count
	}
	return sum, nil
}

func (t *lanes) release() { t.memory.Close() }
