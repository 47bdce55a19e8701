package classic

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// wythoffValues is the table of G(a, b) for a < rows ≤ columns and b < columns.
// No formula for these values is known.
type wythoffValues struct {
	env           *game.Env
	memory        game.Account
	rows, columns int64
	cells         []game.Cell // by column
}

func (t *wythoffValues) close() {
	t.memory.Close()
	t.rows, t.columns, t.cells = 0, 0, nil
}

// cheap reports whether the table for a ≤ b takes a moment.
func (*wythoffValues) cheap(a, b *big.Int) bool { return nat.Float(a)*nat.Float(b) <= 1<<21 }

func (t *wythoffValues) at(a, b int64) int64 { return int64(t.cells[max(a, b)*t.rows+min(a, b)]) }

// find returns the options of a,b that have a value.
func (t *wythoffValues) find(ctx context.Context, a, b int64, value *big.Int) (options []game.Part, err error) {
	for take := int64(1); take <= max(a, b); take++ {
		if take%(1<<16) == 1 && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for _, left := range [][2]int64{{a - take, b}, {a, b - take}, {a - take, b - take}} {
			if min(left[0], left[1]) >= 0 && nat.Is(value, t.at(left[0], left[1])) {
				options = append(options, game.PartOf(left[0], left[1]))
			}
		}
	}
	return options, nil
}

// cover makes the table hold the pair a ≤ b. A side that is too short doubles
// while the table stays near the size of the question, so that a run of growing
// questions rebuilds it only a few times.
func (t *wythoffValues) cover(ctx context.Context, a, b *big.Int) error {
	rows, columns := nat.Float(a)+1, nat.Float(b)+1
	if rows <= float64(t.rows) && columns <= float64(t.columns) {
		return nil
	}
	grow := func(have int64, need float64) float64 {
		if need <= float64(have) {
			return float64(have)
		}
		return max(need, 2*float64(have))
	}
	what := fmt.Sprintf("a table of values up to %s", game.Part{a, b}.Brief())
	wide := grow(t.columns, columns)
	tall := min(grow(t.rows, rows), wide)
	modest := tall*wide <= 4*(rows*columns+float64(len(t.cells)))+1<<16
	if modest && t.reserve(tall, wide, what) == nil {
		rows, columns = tall, wide
	} else if err := t.reserve(rows, columns, what); err != nil {
		return err
	}
	err := t.build(ctx, int(rows), int(columns))
	if err != nil {
		t.close()
	}
	return err
}

func (t *wythoffValues) reserve(rows, columns float64, what string) error {
	if rows+columns > float64(game.MaxValue) {
		return game.OutOfReach("%s is too large; a single pair needs no value, and is solved at any size", what)
	}
	return t.memory.Resize(4*rows*columns+(2*rows+1)*((rows+columns)/8+16), what)
}

// build fills the table column by column. The values seen along each row, the
// column and each live diagonal are bit sets, so a mex reads 64 values a step.
// A value is at most a+b.
func (t *wythoffValues) build(ctx context.Context, rows, columns int) error {
	words := (rows+columns)/64 + 1
	sets := make([]uint64, (2*rows+1)*words)
	set := func(i int) []uint64 { return sets[i*words:][:words] }
	full := make([]int, rows) // how many words at the start of each row's set are full
	t.rows, t.columns, t.cells = int64(rows), int64(columns), make([]game.Cell, rows*columns)
	for b := range columns {
		if b%16 == 0 {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			t.env.Report("heaps", int64(b), int64(columns))
		}
		// Only words that some row has not filled will be read again.
		column, low, high := set(2*rows), slices.Min(full), (rows+b)/64+1
		clear(column[low:high])
		clear(set(rows + b%rows)[low:high])
		for a := range rows {
			row, diagonal := set(a), set(rows+(b+rows-a)%rows)
			for row[full[a]] == math.MaxUint64 {
				full[a]++
			}
			w := full[a]
			for row[w]|column[w]|diagonal[w] == math.MaxUint64 {
				w++
			}
			bit := bits.TrailingZeros64(^(row[w] | column[w] | diagonal[w]))
			row[w], column[w], diagonal[w] = row[w]|1<<bit, column[w]|1<<bit, diagonal[w]|1<<bit
			t.cells[b*rows+a] = game.Cell(64*w + bit)
		}
	}
	return nil
}
