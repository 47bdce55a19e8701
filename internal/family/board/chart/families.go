package chart

import (
	"fmt"
	"math"
	"math/big"
	"strings"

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

func parseFamily(name, argument string) (*Chart, error) {
	text := game.Quote(name + ":" + argument)
	example, known := map[string]string{"path": "7", "cycle": "7", "complete": "5", "grid": "3x9", "petersen": "13,2", "queens": "8"}[name]
	if !known {
		return nil, game.BadInput("%s is no family of graphs; %s", text, Expected)
	}
	p, found, err := Sides(argument)
	if !found {
		p, err = numbers(strings.Split(argument, ",")...)
	}
	if err != nil {
		return nil, game.BadInput("%s: %w", text, err)
	} else if len(p) == 2 != strings.ContainsAny(example, "x,") || len(p) > 2 {
		return nil, game.BadInput("%s is not like %s:%s", text, name, example)
	}
	n, k := nat.Float(p[0]), nat.Float(p[len(p)-1])
	size := map[string][2]float64{
		"path": {n, n - 1}, "cycle": {n, n}, "complete": {n, n * (n - 1) / 2}, "grid": {max(n*k, n, k), 2*n*k - n - k},
		"petersen": {2 * n, 3 * n}, "queens": {n * n, n * (n - 1) * (5*n - 1) / 3},
	}[name]
	switch err := Fit(text, size[0], size[1]); {
	case name == "cycle" && n < 3:
		return nil, game.BadInput("%s: a cycle has at least 3 vertices", text)
	case name == "petersen" && (k < 1 || 2*k >= n):
		return nil, game.BadInput("%s: petersen:N,K needs K from 1 and below N/2", text)
	case err != nil:
		return nil, err
	}
	return family(name, int(n), int(k)), nil
}

func family(name string, n, k int) *Chart {
	c := &Chart{Text: fmt.Sprintf("%s:%d", name, n)}
	switch name {
	case "path":
		c.Graph, c.place = graph.Path(n), inRows(1, n)
	case "cycle":
		c.Graph = graph.Cycle(n)
	case "complete":
		c.Graph = graph.Complete(n)
	case "queens":
		c.Graph, c.place = graph.Queens(n), inRows(n, n)
	case "grid":
		c.Graph, c.place, c.Text = graph.Grid(n, k), inRows(n, k), fmt.Sprintf("%sx%d", c.Text, k)
	case "petersen":
		c.Graph, c.Text = graph.Petersen(n, k), fmt.Sprintf("%s,%d", c.Text, k)
		c.place = func(v int) (x, y float64) { return onCircle(v, n, 0.5-0.2*float64(v/n)) }
	}
	return c
}

func inRows(rows, columns int) func(int) (x, y float64) {
	side := float64(max(rows, columns, 2) - 1)
	return func(v int) (x, y float64) {
		return 0.5 + float64(2*(v%columns)+1-columns)/2/side, 0.5 + float64(2*(v/columns)+1-rows)/2/side
	}
}

// onCircle starts from the bottom, where the ground of Hackenbush belongs.
func onCircle(v, n int, radius float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(n))
	return 0.5 - radius*sin, 0.5 + radius*cos
}
