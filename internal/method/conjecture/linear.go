package conjecture

import (
	"context"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A grid is a sample in row-major order.
type grid struct {
	cells   []game.Cell
	side    int64
	strides []int64
}

func gridOf(s *sample) grid {
	g := grid{s.cells, s.reach + 1, make([]int64, s.width)}
	for i, stride := s.width-1, int64(1); i >= 0; i, stride = i-1, stride*g.side {
		g.strides[i] = stride
	}
	if s.points != nil {
		g.cells = make([]game.Cell, len(s.cells))
		for i, x := range s.points {
			at := int64(0)
			for axis, n := range x {
				at += n * g.strides[axis]
			}
			g.cells[at] = s.cells[i]
		}
	}
	return g
}

// findLinear fits a period on each axis, and then a linear function to each class.
func findLinear(ctx context.Context, s *sample) *candidate {
	g, f, fitted := gridOf(s), form.Linear{Of: s.of}, int64(0)
	for axis := range s.width {
		a, ok := g.fitAxis(ctx, s, axis)
		if !ok {
			return nil
		}
		f.Axes, fitted = append(f.Axes, a), max(fitted, a.Len()+a.Period-1)
	}
	if f.Classes = g.fitClasses(f.Axes, s.of); f.Classes == nil {
		return nil
	}
	return &candidate{f, f.Statement(), fitted, 8 + 2*len(f.Classes)}
}

// fitAxis returns the least period with which every line along an axis has a
// second difference of 0.
func (g grid) fitAxis(ctx context.Context, s *sample, axis int) (form.Axis, bool) {
	allowed := func(a form.Axis) bool {
		if s.width == 1 {
			return supports(s.reach, a.Preperiod, 2*a.Period)
		}
		return 3*(a.Len()+a.Period) <= g.side
	}
	stride, legal, work := g.strides[axis], s.legal(), 0
	for p := int64(1); allowed(form.Axis{Period: p}) && work < scanBudget && ctx.Err() == nil; p++ {
		a, tested := form.Axis{Period: p}, 0
		for i := int64(len(g.cells)) - 1 - 2*p*stride; i >= 0 && allowed(a); i-- {
			work++
			u, v, w := g.cells[i], g.cells[i+p*stride], g.cells[i+2*p*stride]
			x := i / stride % g.side
			if u == game.Illegal || v == game.Illegal || w == game.Illegal || x+2*p >= g.side {
				continue
			}
			if tested++; int64(u)+int64(w) != 2*int64(v) {
				a.Preperiod = max(a.Preperiod, x+1)
			}
		}
		// Holes can leave a wrong period with almost nothing to contradict it.
		if allowed(a) && 16*tested >= legal {
			return a, true
		}
	}
	return form.Axis{}, false
}

// fitClasses takes each class from its first positions, and returns nil if a
// later one disagrees.
func (g grid) fitClasses(axes []form.Axis, of game.Of) []form.Class {
	count := int64(1)
	for _, a := range axes {
		count *= a.Len()
	}
	classes, quotients := make([]form.Class, count), make([]int64, len(axes))
	for i, cell := range g.cells {
		if cell == game.Illegal {
			continue
		}
		class := int64(0)
		for axis, a := range axes {
			var index int64
			index, quotients[axis] = a.Place(int64(i) / g.strides[axis] % g.side)
			class = class*a.Len() + index
		}
		c, rest := &classes[class], int64(cell)
		fresh := c.Slopes == nil
		if fresh {
			c.Slopes = g.slopes(axes, int64(i))
		}
		for axis, slope := range c.Slopes {
			if rest -= slope * quotients[axis]; slope != 0 && of == game.Outcomes {
				return nil
			}
		}
		if fresh {
			c.Base = rest
		} else if rest != c.Base {
			return nil
		}
	}
	return classes
}

// slopes returns how much a cell rises over one period along each axis.
func (g grid) slopes(axes []form.Axis, i int64) []int64 {
	slopes := make([]int64, len(axes))
	for axis, a := range axes {
		x, next := i/g.strides[axis]%g.side, i+a.Period*g.strides[axis]
		if x >= a.Preperiod && x+a.Period < g.side && g.cells[next] != game.Illegal {
			slopes[axis] = int64(g.cells[next]) - int64(g.cells[i])
		}
	}
	return slopes
}
