// Package board holds the games on boards and graphs in which a move removes cells or
// vertices: Cram, Node Kayles and Arc Kayles. The packages under it have their solver
// and the other games on boards.
package board

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/family/board/removal"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// Cram returns the game in which a move covers two adjacent free cells.
func Cram() game.Game {
	c := &cram{}
	c.remover = remover{removal.Game{Arcs: true, Chart: c.chart}}
	return c
}

// A part of Cram is its rows, its columns, and a bit for each covered cell.
type cram struct {
	remover
	last atomic.Pointer[grid]
}

type grid struct {
	rows, columns int64
	*chart.Chart
}

func (*cram) Info() game.Info {
	return game.Info{Name: "cram", Rules: "Cover two adjacent free cells.", Arity: 3, Opening: 2, Shaped: true}
}

func (*cram) Open(_ context.Context, sides game.Part) (game.Option, error) {
	return game.To(game.Part{sides[0], sides[1], new(big.Int)}), nil
}

func (*cram) Check(_ context.Context, p game.Part) error {
	rows, columns := nat.Float(p[0]), nat.Float(p[1])
	cells, pairs := chart.GridSize(rows, columns)
	if err := chart.Fit("a board of "+game.Brief(p[0])+"x"+game.Brief(p[1]), max(cells, rows, columns), pairs); err != nil {
		return err
	} else if float64(p[2].BitLen()) > cells {
		return game.NoPosition("%s is not a board; %s", p.Brief(), cramExpected)
	}
	return nil
}

const cramExpected = "expected a size such as 5x7, or a picture such as ..#/... in which # is covered"

func sides(p game.Part) (rows, columns int64) { return p[0].Int64(), p[1].Int64() }

func (c *cram) chart(p game.Part) *chart.Chart {
	rows, columns := sides(p)
	g := c.last.Load()
	if g == nil || g.rows != rows || g.columns != columns {
		g = &grid{rows, columns, chart.Grid(int(rows), int(columns))}
		c.last.Store(g)
	}
	return g.Chart
}

// ReadPart leaves to the reader of numbers the two sides of a board, as in "5 7".
func (*cram) ReadPart(word string) (game.Part, bool, error) {
	if size, found, err := chart.Sides(word); found {
		return append(size, new(big.Int)), true, err
	} else if word == "+" || word != "" && strings.ContainsAny(word[:1], "0123456789([") && strings.Count(word, ",") < 2 {
		return nil, false, nil
	}
	var covered []int32
	rows := strings.Split(strings.TrimSuffix(word, "/"), "/")
	for i, row := range rows {
		if at := strings.IndexFunc(row, func(r rune) bool { return r != '.' && r != '#' }); at >= 0 {
			r, _ := utf8.DecodeRuneInString(row[at:])
			return nil, true, game.BadInput("row %d, column %d of %s is %+q; %s", i+1, at+1, game.Quote(word), r, cramExpected)
		} else if len(row) != len(rows[0]) || row == "" {
			return nil, true, game.BadInput("row %d of %s has length %d, and row 1 has length %d; %s", i+1, game.Quote(word), len(row), len(rows[0]), cramExpected)
		}
		for j := range len(row) {
			if row[j] == '#' {
				covered = append(covered, int32(i*len(row)+j))
			}
		}
	}
	return append(game.PartOf(int64(len(rows)), int64(len(rows[0]))), chart.With(new(big.Int), covered)), true, nil
}

// Joined implements game.Joiner, for two rows of one length.
func (*cram) Joined(first, second string) []string {
	if len(first) != len(second) || strings.Trim(first+second, ".#") != "" {
		return nil
	}
	return []string{first + "/" + second}
}

func (*cram) WritePart(p game.Part) (string, bool) {
	rows, columns := sides(p)
	if p[2].Sign() == 0 {
		return fmt.Sprintf("%dx%d", rows, columns), true
	}
	picture := make([]byte, 0, rows*(columns+1))
	for cell := range rows * columns {
		if cell > 0 && cell%columns == 0 {
			picture = append(picture, '/')
		}
		picture = append(picture, ".#"[p[2].Bit(int(cell))])
	}
	return string(picture), true
}

func (*cram) Verb() string { return "cover" }

func (c *cram) Picks(from game.Part, to game.Option) []string {
	_, columns := sides(from)
	return c.picks(from, to, func(v int32) string { return chart.CellName(int64(v)/columns, int64(v)%columns) })
}

func (c *cram) Pick(from game.Part, names []string) (game.Option, error) {
	rows, columns := sides(from)
	return c.pick(from, names, "cell", "covered", func(name string) (int32, error) {
		row, column, err := chart.Cell(name, rows, columns)
		return int32(row*columns + column), err
	})
}

func (*cram) Diagram(p game.Part) *game.Diagram {
	rows, columns := sides(p)
	return chart.Cells(rows, columns, 2, func(row, column int64) bool { return p[2].Bit(int(row*columns+column)) == 1 })
}
