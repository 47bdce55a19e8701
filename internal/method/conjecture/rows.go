package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// maxRow is the longest row that is sampled of a game of any number of heaps.
const maxRow = 7

// boxShell lists the points whose largest number is the given one.
func boxShell(width int, shell int64) (points [][]int64) {
	var fill func(x []int64, reached bool)
	fill = func(x []int64, reached bool) {
		if len(x) == width {
			points = append(points, slices.Clone(x))
			return
		}
		n := int64(0)
		if len(x) == width-1 && !reached {
			n = shell
		}
		for ; n <= shell; n++ {
			fill(append(x, n), reached || n == shell)
		}
	}
	fill(nil, false)
	return points
}

// rowShell lists the rows whose total, times a weight, is the given number. Longer
// rows weigh more, so that each length has about as many. Few moves raise a total,
// so search meets few positions outside the sample.
func rowShell(shell int64) (rows [][]int64) {
	var fill func(x []int64, width int, total int64)
	fill = func(x []int64, width int, total int64) {
		if len(x) == width-1 {
			rows = append(rows, append(slices.Clone(x), total))
			return
		}
		for n := range total + 1 {
			fill(append(x, n), width, total-n)
		}
	}
	for i, weight := range [maxRow]int64{1, 4, 12, 20, 28, 40, 48} {
		if shell%weight == 0 {
			fill(nil, i+1, shell/weight)
		}
	}
	return rows
}

// A layout turns any numbers into a row of the shape that a game asks for, such as
// coins on distinct squares from left to right. The zero layout changes nothing.
type layout struct {
	least    int64 // is added to each number, or to the first of an ordered row
	ordered  bool  // the numbers are the gaps of an increasing row
	apart    int64 // is added to each gap
	reversed bool
}

func (l layout) arrange(numbers game.Part) game.Part {
	row := make(game.Part, len(numbers))
	for i, n := range numbers {
		if row[i] = nat.Affine(n, 1, l.least); l.ordered && i > 0 {
			row[i].Add(nat.Affine(n, 1, l.apart), row[i-1])
		}
	}
	if l.reversed {
		slices.Reverse(row)
	}
	return row
}

// chooseLayout returns the first layout under which a few trial rows are positions.
func chooseLayout(ctx context.Context, q Query) layout {
	trials := []game.Part{game.PartOf(0, 0, 0), game.PartOf(2, 0, 1), game.PartOf(0, 3, 0, 1)}
	for _, l := range []layout{{}, {ordered: true}, {ordered: true, reversed: true},
		{ordered: true, apart: 1}, {ordered: true, apart: 1, reversed: true}} {
		for l.least = 0; l.least <= 1; l.least++ {
			if !slices.ContainsFunc(trials, func(p game.Part) bool {
				_, err := q.state(ctx, l.arrange(p))
				return err != nil
			}) {
				return l
			}
		}
	}
	return layout{}
}
