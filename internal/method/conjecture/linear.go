package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// Linear is the form that is a linear function on each residue class, in one or
// more dimensions. Each number of a part has an index and a quotient on its axis.
// The indices choose a class, and the value is its Base plus each of its Slopes
// times the quotient on that axis.
type Linear struct {
	Of      game.Of
	Axes    []Axis
	Classes []Class // in row-major order: the last axis runs fastest
}

// An Axis has Preperiod+Period indices. A number x below Preperiod has index x
// and quotient 0. Any other has index Preperiod + x mod Period and quotient
// x div Period.
type Axis struct{ Preperiod, Period int64 }

// A Class is one linear function. Slopes is nil if the table had no position in it.
type Class struct {
	Base   int64
	Slopes []int64
}

// Kind implements game.Form.
func (Linear) Kind() string { return "linear" }

func (a Axis) size() int64 { return a.Preperiod + a.Period }

func (a Axis) place(x int64) (index, quotient int64) {
	if x < a.Preperiod {
		return x, 0
	}
	return a.Preperiod + x%a.Period, x / a.Period
}

func (f Linear) at(_ context.Context, _ memo, p game.Part) (*big.Int, error) {
	class, quotients := int64(0), make([]*big.Int, len(p))
	for i, a := range f.Axes {
		q, r := new(big.Int).QuoRem(p[i], big.NewInt(a.Period), new(big.Int))
		index := a.Preperiod + r.Int64()
		if p[i].Cmp(big.NewInt(a.Preperiod)) < 0 {
			index, q = p[i].Int64(), new(big.Int)
		}
		class, quotients[i] = class*a.size()+index, q
	}
	c := f.Classes[class]
	if c.Slopes == nil {
		return nil, uncovered(p)
	}
	value := big.NewInt(c.Base)
	for i, q := range quotients {
		value.Add(value, q.Mul(q, big.NewInt(c.Slopes[i])))
	}
	return value, nil
}

// Explain implements game.Explainer.
func (f Linear) Explain(p game.Part) []string {
	var lines []string
	for i, a := range f.Axes {
		q, r := new(big.Int).QuoRem(p[i], big.NewInt(a.Period), new(big.Int))
		line := fmt.Sprintf("%s = %d × %s + %s.", game.Brief(p[i]), a.Period, game.Brief(q), r)
		if p[i].Cmp(big.NewInt(a.Preperiod)) < 0 {
			line = fmt.Sprintf("%s comes before the repeats, which start at %d.", p[i], a.Preperiod)
		}
		lines = append(lines, line)
	}
	return append(lines, conclusion(f, f.Of, p))
}

func (f Linear) statement() string {
	const shortList = 8
	level := !slices.ContainsFunc(f.Classes, func(c Class) bool {
		return slices.ContainsFunc(c.Slopes, func(slope int64) bool { return slope != 0 })
	})
	var axes, lines []string
	for i, a := range f.Axes {
		text := fmt.Sprintf("%s mod %d", name(i, len(f.Axes)), a.Period)
		if a.Preperiod > 0 {
			text += fmt.Sprintf(" (from %d on)", a.Preperiod)
		}
		axes = append(axes, text)
	}
	text := "G is a linear function on each class of " + game.List(axes, "and")
	if level {
		text = fmt.Sprintf("The %s depend only on %s", f.Of, game.List(axes, "and"))
	}
	if a := f.Axes[0]; len(f.Axes) == 1 && a.Period <= shortList && f.Of == game.Values {
		for r, c := range f.Classes[a.Preperiod:] {
			if c.Slopes != nil {
				lines = append(lines, fmt.Sprintf("G(%s) = %s",
					sum(addend{a.Period, "q"}, addend{int64(r), ""}), sum(addend{c.Slopes[0], "q"}, addend{c.Base, ""})))
			}
		}
		return text + ": " + game.List(lines, "and") + "."
	}
	if losing := f.losingResidues(); level && len(losing) > 0 && len(losing) <= shortList {
		text += ", and there the losing residues are " + game.List(losing, "and")
	}
	return text + "."
}

// losingResidues lists the repeating classes whose base is 0.
func (f Linear) losingResidues() (list []string) {
	for class, c := range f.Classes {
		residues, rest := make([]string, len(f.Axes)), int64(class)
		repeats := c.Slopes != nil && c.Base == 0
		for i, a := range slices.Backward(f.Axes) {
			r := rest%a.size() - a.Preperiod
			residues[i], rest, repeats = fmt.Sprint(r), rest/a.size(), repeats && r >= 0
		}
		if text := strings.Join(residues, ", "); repeats && len(f.Axes) > 1 {
			list = append(list, "("+text+")")
		} else if repeats {
			list = append(list, text)
		}
	}
	return list
}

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
	g, f, fitted := gridOf(s), Linear{Of: s.of}, int64(0)
	for axis := range s.width {
		a, ok := g.fitAxis(ctx, s, axis)
		if !ok {
			return nil
		}
		f.Axes, fitted = append(f.Axes, a), max(fitted, a.size()+a.Period-1)
	}
	if f.Classes = g.fitClasses(f.Axes, s.of); f.Classes == nil {
		return nil
	}
	return &candidate{f, f.statement(), fitted, 8 + 2*len(f.Classes)}
}

// fitAxis returns the least period with which every line along an axis has a
// second difference of 0.
func (g grid) fitAxis(ctx context.Context, s *sample, axis int) (Axis, bool) {
	allowed := func(a Axis) bool {
		if s.width == 1 {
			return supports(s.reach, a.Preperiod, 2*a.Period)
		}
		return 3*(a.size()+a.Period) <= g.side
	}
	stride, legal, work := g.strides[axis], s.legal(), 0
	for p := int64(1); allowed(Axis{0, p}) && work < scanBudget && ctx.Err() == nil; p++ {
		a, tested := Axis{0, p}, 0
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
	return Axis{}, false
}

// fitClasses takes each class from its first positions, and returns nil if a
// later one disagrees.
func (g grid) fitClasses(axes []Axis, of game.Of) []Class {
	count := int64(1)
	for _, a := range axes {
		count *= a.size()
	}
	classes, quotients := make([]Class, count), make([]int64, len(axes))
	for i, cell := range g.cells {
		if cell == game.Illegal {
			continue
		}
		class := int64(0)
		for axis, a := range axes {
			var index int64
			index, quotients[axis] = a.place(int64(i) / g.strides[axis] % g.side)
			class = class*a.size() + index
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
func (g grid) slopes(axes []Axis, i int64) []int64 {
	slopes := make([]int64, len(axes))
	for axis, a := range axes {
		x, next := i/g.strides[axis]%g.side, i+a.Period*g.strides[axis]
		if x >= a.Preperiod && x+a.Period < g.side && g.cells[next] != game.Illegal {
			slopes[axis] = int64(g.cells[next]) - int64(g.cells[i])
		}
	}
	return slopes
}
