package extrapolate

import (
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A schedule shares work among the sizes of position, a grid of length by reach. It begins at
// the smallest, and each size that proves affordable opens the next.
type schedule struct {
	*drawer
	sizes [][]size
	fee   game.Steps // what any draw is charged, so that cheap sizes do not get them all
}

type size struct {
	row, column       int
	shortest, longest int
	reach             int64

	spent                     game.Steps
	served, overruns, barrens int
}

// A result is what came of one draw.
type result uint8

const (
	served  result = iota
	barren         // it was no position, or no new one
	overrun        // it took too many steps
)

const mostOverruns, mostBarrens = 2, 16

func newSchedule(d *drawer, lengths []int, reaches []int64, fee game.Steps) *schedule {
	switch {
	case d.Holds == form.Nothing:
		lengths = lengths[:1]
	case len(d.Numbers) > 1 || len(d.Numbers) == 1 && d.Root < 0:
	case d.Holds == form.Tree || d.Holds == form.Graph || d.Holds == form.Bag:
		reaches = reaches[:1]
	case d.Letters != nil || d.Most > 0:
		for most := max(int64(len(d.Letters)-1), d.Most-d.Least); len(reaches) > 1 && reaches[len(reaches)-2] >= most; {
			reaches = reaches[:len(reaches)-1]
		}
	}
	s := &schedule{drawer: d, sizes: make([][]size, len(lengths)), fee: fee}
	shortest := 1
	for i, longest := range lengths {
		for j, reach := range reaches {
			s.sizes[i] = append(s.sizes[i], size{row: i, column: j, shortest: shortest, longest: longest, reach: reach})
		}
		shortest = longest + 1
	}
	return s
}

// passable reports whether the sizes after this one are worth a try.
func (c *size) passable() bool {
	return c.overruns < mostOverruns && (c.served >= 2 || c.barrens >= mostBarrens)
}

// next draws a position of the open size that has had the least work, or returns nil.
func (s *schedule) next() (*size, shape.Value) {
	var best *size
	width := len(s.sizes[0])
	for i, row := range s.sizes {
		for j := 0; j < width; j++ {
			c := &row[j]
			if c.overruns < mostOverruns && c.barrens < mostBarrens && (best == nil || c.spent < best.spent) {
				best = c
			}
			if !s.sizes[i][j].passable() {
				width = j
			}
		}
	}
	if best == nil {
		return nil, shape.Value{}
	}
	return best, s.draw(best.shortest+s.IntN(best.longest-best.shortest+1), best.reach)
}

func (s *schedule) note(c *size, r result, steps game.Steps) {
	switch c.spent += steps + s.fee; r {
	case served:
		c.served, c.barrens = c.served+1, 0
	case barren:
		c.barrens++
	case overrun:
		c.overruns++
	}
}
