package ask

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// picks returns the cells or vertices that make a move, or nil if the game has no board.
func picks(c game.Component, to game.Option) []string {
	if board, ok := c.Game.(game.Board); ok {
		return board.Picks(c.Part, to)
	}
	return nil
}

// boardMove says a move as "cover b2-c2", or returns "" if the game has no board.
func boardMove(c game.Component, to game.Option) string {
	if board, ok := c.Game.(game.Board); ok {
		return board.Verb() + " " + strings.Join(board.Picks(c.Part, to), "-")
	}
	return ""
}

// leftText adds to a move on a board what it leaves, if that is short.
func leftText(c game.Component, to game.Option) string {
	const longest = 100
	if _, ok := c.Game.(game.Board); ok {
		if text := strings.Join(optionParts(c.Game, to, (*big.Int).String), " "); len(text) <= longest {
			return ", leaving " + text
		}
	}
	return ""
}

// moveDrawing draws the board of the first move, or else the only board, if it has cells.
func moveDrawing(a *engine.Answer) []string {
	var c game.Component
	var marked []string
	switch {
	case len(a.Moves) > 0:
		c = a.Position[a.Moves[0].Part]
		marked = picks(c, a.Moves[0].To)
	case len(a.Position) == 1:
		c = a.Position[0]
	}
	if board, ok := c.Game.(game.Board); ok {
		return drawCells(board.Diagram(c.Part), marked)
	}
	return nil
}

// Drawing returns the lines that show a board or a graph in a terminal. There are
// none for any other part, or for one that is too large.
func Drawing(c game.Component) []string {
	board, ok := c.Game.(game.Board)
	if !ok {
		return nil
	}
	d := board.Diagram(c.Part)
	if d == nil || d.Rows != nil {
		return drawCells(d, nil)
	}
	return drawGraph(d)
}

const mostDrawn = 40 // rows or columns

// drawCells shows a free cell as a point, and one that is gone as #.
func drawCells(d *game.Diagram, marked []string) []string {
	if d == nil || len(d.Rows) == 0 || len(d.Columns) == 0 || len(d.Rows) > mostDrawn || len(d.Columns) > mostDrawn {
		return nil
	}
	margin, width := len(d.Rows[len(d.Rows)-1]), len(d.Columns[len(d.Columns)-1])
	line := func(label string, cells []string) string {
		text := fmt.Sprintf("%*s", margin, label)
		for _, cell := range cells {
			text += fmt.Sprintf(" %*s", width, cell)
		}
		return text
	}
	cells := make([]string, len(d.Spots))
	for i, s := range d.Spots {
		switch {
		case slices.Contains(marked, s.Name):
			cells[i] = "*"
		case s.Gone:
			cells[i] = "#"
		default:
			cells[i] = map[string]string{"": ".", "poison": "X", "head": "H"}[s.Role]
		}
	}
	lines := []string{line("", d.Columns)}
	for i, label := range d.Rows {
		lines = append(lines, line(label, cells[i*len(d.Columns):][:len(d.Columns)]))
	}
	return lines
}

// drawGraph lists each vertex that is left with its neighbours.
func drawGraph(d *game.Diagram) []string {
	near, width := make([][]int, len(d.Spots)), 0
	for _, e := range d.Edges {
		if near[e[0]] = append(near[e[0]], e[1]); e[0] != e[1] {
			near[e[1]] = append(near[e[1]], e[0])
		}
	}
	var left []int
	for v, s := range d.Spots {
		if !s.Gone {
			left, width = append(left, v), max(width, len([]rune(s.Name)))
		}
	}
	name := func(v int) string { return d.Spots[v].Name }
	return phrase.Cut(left, mostDrawn, func(v int) string {
		text := fmt.Sprintf("%*s", width, name(v))
		if slices.Sort(near[v]); len(near[v]) > 0 {
			text += " ─ " + strings.Join(phrase.Cut(near[v], mostDrawn/2, name, "…"), " ")
		}
		if role := d.Spots[v].Role; role != "" {
			text += "  (" + role + ")"
		}
		return text
	}, "… and # more vertices")
}
