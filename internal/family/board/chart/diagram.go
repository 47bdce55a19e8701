package chart

import (
	"math"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// Diagram draws the graph with some vertices gone, and with the edges that are kept.
func (c *Chart) Diagram(picks int, gone func(v int32) bool, kept func(edge int) bool) *game.Diagram {
	if c.Vertices > game.MostSpots || c.Edges > 8*game.MostSpots {
		return nil
	}
	d := &game.Diagram{Picks: picks, Spots: []game.Spot{}}
	for v := range c.Vertices {
		x, y := onCircle(v, c.Vertices, 0.5)
		if c.place != nil {
			x, y = c.place(v)
		}
		d.Spots = append(d.Spots, game.Spot{Name: c.Name(int32(v)), X: math.Round(x*1e4) / 1e4, Y: math.Round(y*1e4) / 1e4, Gone: gone(int32(v))})
	}
	for i, e := range c.Graph().Edges {
		if kept(i) {
			d.Edges = append(d.Edges, [2]int{int(e[0]), int(e[1])})
		}
	}
	return d
}

// Cells draws a board, whose cells are named as a spreadsheet's are.
func Cells(rows, columns int64, picks int, gone func(row, column int64) bool) *game.Diagram {
	if float64(max(rows, 1))*float64(max(columns, 1)) > game.MostSpots {
		return nil
	}
	d := &game.Diagram{Picks: picks, Spots: []game.Spot{}}
	for column := range columns {
		d.Columns = append(d.Columns, letters(column))
	}
	for row := range rows {
		d.Rows = append(d.Rows, strconv.FormatInt(row+1, 10))
		for column := range columns {
			d.Spots = append(d.Spots, game.Spot{Name: CellName(row, column), X: float64(column), Y: float64(row), Gone: gone(row, column)})
		}
	}
	return d
}

// CellName returns "a1" for the top left cell, which is in row 0 and column 0.
func CellName(row, column int64) string { return letters(column) + strconv.FormatInt(row+1, 10) }

func letters(column int64) (name string) {
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('a'+column%26)) + name
	}
	return name
}

// Cell reads the name of a cell of a board: "c2", or its row and column from 1, "2,3".
func Cell(name string, rows, columns int64) (row, column int64, err error) {
	lower := strings.ToLower(name)
	down, across, paired := strings.Cut(lower, ",")
	if paired {
		column, _ = strconv.ParseInt(across, 10, 64)
	} else if down = strings.TrimLeft(lower, "abcdefghijklmnopqrstuvwxyz"); len(lower)-len(down) <= 13 { // which fit a word
		for _, letter := range lower[:len(lower)-len(down)] {
			column = 26*column + int64(letter-'a'+1)
		}
	}
	if row, _ = strconv.ParseInt(down, 10, 64); row < 1 || row > rows || column < 1 || column > columns {
		return 0, 0, game.BadInput("the board has no cell %s; its cells are a1 to %s", game.Quote(name), CellName(rows-1, columns-1))
	}
	return row - 1, column - 1, nil
}

// Picked refuses a move that does not have one name, or two, of a cell or a vertex.
func Picked(names []string, count int, noun string) error {
	if len(names) == count {
		return nil
	} else if count == 1 {
		return game.BadInput("a move names one %s", noun)
	}
	return game.BadInput("a move names one %s and one that is adjacent", noun)
}
