package chart

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"sync"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nat"
)

// Sides reads "5x7". It reports false for text that has no such cross.
func Sides(text string) (sides game.Part, found bool, err error) {
	rows, columns, found := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !found || rows == "" || rows[0]-'0' > 9 {
		return nil, false, nil
	}
	if sides, err = numbers(rows, columns); err != nil {
		err = game.BadInput("%s is not a size such as 5x7: %w", game.Quote(text), err)
	}
	return sides, true, err
}

func numbers(texts ...string) (p game.Part, err error) {
	p = make([]*big.Int, len(texts))
	for i := 0; i < len(p) && err == nil; i++ {
		p[i], err = game.ParseNumber(texts[i])
	}
	return p, err
}

// A family is the graphs that have one name and one or two numbers.
type family struct {
	example string
	size    func(n, k float64) (vertices, edges float64)
	build   func(n, k int) *graph.Graph
	place   func(n, k, v int) (x, y float64) // nil for a circle
}

func familyNamed(name string) (f family, known bool) {
	one := func(build func(int) *graph.Graph) func(n, k int) *graph.Graph {
		return func(n, _ int) *graph.Graph { return build(n) }
	}
	switch name {
	case "path":
		f = family{"7", func(n, _ float64) (v, e float64) { return GridSize(1, n) }, one(graph.Path), func(n, _, v int) (x, y float64) { return inRows(1, n, v) }}
	case "cycle":
		f = family{"7", func(n, _ float64) (v, e float64) { return n, n }, one(graph.Cycle), nil}
	case "complete":
		f = family{"5", func(n, _ float64) (v, e float64) { return n, n * (n - 1) / 2 }, one(graph.Complete), nil}
	case "queens":
		f = family{"8", func(n, _ float64) (v, e float64) { return n * n, n * (n - 1) * (5*n - 1) / 3 }, one(graph.Queens), inRows}
	case "grid":
		f = family{"3x9", GridSize, graph.Grid, inRows}
	case "petersen":
		f = family{"13,2", func(n, _ float64) (v, e float64) { return 2 * n, 3 * n }, graph.Petersen,
			func(n, _, v int) (x, y float64) { return onCircle(v, n, 0.5-0.2*float64(v/n)) }}
	}
	return f, f.build != nil
}

// GridSize returns how many cells a board has, and how many pairs of them are adjacent.
func GridSize(rows, columns float64) (vertices, edges float64) {
	if rows == 0 || columns == 0 {
		return 0, 0
	}
	return rows * columns, rows*(columns-1) + columns*(rows-1)
}

func parseFamily(name, argument string) (*Chart, error) {
	text := game.Quote(name + ":" + argument)
	f, known := familyNamed(name)
	if !known {
		return nil, game.BadInput("%s is no family of graphs; %s", text, Expected)
	}
	p, found, err := Sides(argument)
	if !found {
		p, err = numbers(strings.Split(argument, ",")...)
	}
	joint := strings.Trim(f.example, "0123456789")
	if err != nil {
		return nil, game.BadInput("%s: %w", text, err)
	} else if len(p) != 1+len(joint) {
		return nil, game.BadInput("%s is not like %s:%s", text, name, f.example)
	}
	n, k := nat.Float(p[0]), nat.Float(p[len(p)-1])
	vertices, edges := f.size(n, k)
	switch err := Fit(text, max(vertices, n, k), edges); {
	case err != nil:
		return nil, err
	case name == "cycle" && n < 3:
		return nil, game.BadInput("%s: a cycle has at least 3 vertices", text)
	case name == "petersen" && (k < 1 || 2*k >= n):
		return nil, game.BadInput("%s: petersen:N,K needs K from 1 and below N/2", text)
	}
	return f.chart(name+":"+strings.Replace(p.String(), ",", joint, 1), int(n), int(k)), nil
}

func (f family) chart(text string, n, k int) *Chart {
	vertices, edges := f.size(float64(n), float64(k))
	c := &Chart{Text: text, Vertices: int(vertices), Edges: int(edges), Connected: true, Graph: sync.OnceValue(func() *graph.Graph { return f.build(n, k) })}
	if f.place != nil {
		c.place = func(v int) (x, y float64) { return f.place(n, k, v) }
	}
	return c
}

// Grid returns the chart of a board that fits.
func Grid(rows, columns int) *Chart {
	f, _ := familyNamed("grid")
	return f.chart(fmt.Sprintf("grid:%dx%d", rows, columns), rows, columns)
}

func inRows(rows, columns, v int) (x, y float64) {
	side := float64(max(rows, columns, 2) - 1)
	return 0.5 + float64(2*(v%columns)+1-columns)/2/side, 0.5 + float64(2*(v/columns)+1-rows)/2/side
}

// onCircle starts from the bottom, where the ground of Hackenbush belongs.
func onCircle(v, n int, radius float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(n))
	return 0.5 - radius*sin, 0.5 + radius*cos
}
