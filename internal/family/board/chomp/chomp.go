// Package chomp is Chomp: a move eats a cell, with all to its right and below, and
// the top left cell cannot be eaten.
package chomp

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// New returns the game.
func New() game.Game { return chomp{} }

type chomp struct{}

// A bar is its steps from the top down, each shorter than the last. As a part it is
// their numbers, so that a rectangle is its two sides.
type bar []step

// A step is some rows of one length.
type step struct{ rows, length int64 }

// A cell counts from 0.
type cell struct{ row, column int64 }

const (
	longestSide = 1e18
	expected    = "expected a size such as 8x10, or the lengths of the rows from the top, such as 5,5,3"
)

func barOf(p game.Part) (b bar) {
	for pair := range slices.Chunk(p, 2) {
		b = append(b, step{pair[0].Int64(), pair[1].Int64()})
	}
	return b
}

func (b bar) part() (p game.Part) {
	for _, s := range b {
		p = append(p, game.PartOf(s.rows, s.length)...)
	}
	return p
}

// plus adds rows at the bottom.
func (b bar) plus(s step) bar {
	if last := len(b) - 1; last >= 0 && b[last].length == s.length {
		b[last].rows += s.rows
	} else if s.rows > 0 && s.length > 0 {
		b = append(b, s)
	}
	return b
}

func (b bar) height() (rows int64) {
	for _, s := range b {
		rows += s.rows
	}
	return rows
}

func (b bar) length(row int64) int64 {
	for _, s := range b {
		if row -= s.rows; row < 0 {
			return s.length
		}
	}
	return 0
}

// moves yields every cell but the first, from the smallest bites in the last row.
func (b bar) moves() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for row := b.height() - 1; row >= 0; row-- {
			for column := b.length(row) - 1; column >= 0 && row+column > 0; column-- {
				if !yield(cell{row, column}) {
					return
				}
			}
		}
	}
}

func (b bar) eat(c cell) (left bar) {
	for _, s := range b {
		above := min(s.rows, c.row)
		left = left.plus(step{above, s.length}).plus(step{s.rows - above, min(s.length, c.column)})
		c.row -= above
	}
	return left
}

// bite returns the cell to eat, if one move leaves the other bar.
func (b bar) bite(left bar) cell {
	row := int64(0)
	for i, s := range b {
		if i == len(left) || left[i].length != s.length {
			break
		} else if row += min(s.rows, left[i].rows); left[i].rows != s.rows {
			break
		}
	}
	return cell{row, left.length(row)}
}

func (chomp) Info() game.Info {
	return game.Info{Name: "chomp", Rules: "Eat a cell, with all to its right and below. The top left cell cannot be eaten.", Arity: game.AnyArity, Opening: 2, Shaped: true}
}

func (chomp) Open(_ context.Context, sides game.Part) (game.Option, error) {
	return game.To(sides), nil
}

func (chomp) Check(_ context.Context, p game.Part) error {
	height := int64(0)
	for i, n := range p {
		if i%2 == 0 && n.IsInt64() {
			height += min(n.Int64(), longestSide+1)
		}
		switch {
		case !nat.AtMost(n, longestSide) || height > longestSide:
			return tooLarge()
		case n.Sign() == 0 || len(p)%2 != 0 || i > 1 && i%2 == 1 && !nat.Less(n, p[i-2]):
			return game.NoPosition("%s is not a bar of chomp; %s", p.Brief(), expected)
		}
	}
	return nil
}

func tooLarge() error {
	return game.OutOfReach("the bar is too large to hold: the limit is 10^18 rows, and as many columns")
}

func (chomp) Options(_ context.Context, p game.Part, yield func(game.Option) bool) error {
	b := barOf(p)
	for c := range b.moves() {
		if !yield(game.To(b.eat(c).part())) {
			break
		}
	}
	return nil
}

func (chomp) Allows(_ context.Context, from game.Part, to game.Option) (bool, error) {
	if len(to.Parts) != 1 || to.Copies != nil {
		return false, nil
	}
	b, left := barOf(from), barOf(to.Parts[0])
	return !slices.Equal(b, left) && slices.Equal(b.eat(b.bite(left)), left), nil
}

// ReadPart reads a list in which each item is the length of a row, or so many rows by their length.
func (chomp) ReadPart(word string) (game.Part, bool, error) {
	if word == "+" {
		return nil, false, nil
	}
	var b bar
	height, above := int64(0), int64(longestSide)
	for item := range strings.SplitSeq(strings.Trim(word, "[]()"), ",") {
		if item = strings.TrimSpace(item); game.IsNumber(item) {
			item = "1x" + item
		}
		sides, found, err := chart.Sides(item)
		switch {
		case err != nil:
			return nil, true, err
		case !found:
			return nil, true, game.BadInput("row %d of %s is %s; %s", height+1, game.Quote(word), game.Quote(item), expected)
		case !nat.AtMost(sides[0], longestSide-height) || !nat.AtMost(sides[1], longestSide):
			return nil, true, tooLarge()
		case sides[1].Int64() > above:
			return nil, true, game.BadInput("row %d of %s is longer than the row above it; %s", height+1, game.Quote(word), expected)
		}
		b, height, above = b.plus(step{sides[0].Int64(), sides[1].Int64()}), height+sides[0].Int64(), sides[1].Int64()
	}
	if len(b) == 0 {
		return nil, true, game.BadInput("%s has no cell, not even the top left one; %s", game.Quote(word), expected)
	}
	return b.part(), true, nil
}

// Joined implements game.Joiner, for two numbers: they may be the sides, or two rows.
func (chomp) Joined(first, second string) []string {
	a, errA := game.ParseNumber(first)
	b, errB := game.ParseNumber(second)
	switch {
	case errA != nil || errB != nil:
		return nil
	case nat.Less(a, b):
		return []string{first + "x" + second}
	}
	return []string{first + "x" + second, first + "," + second}
}

func (chomp) WritePart(p game.Part) (string, bool) {
	const mostListed = 20 // rows of one length
	var items []string
	for _, s := range barOf(p) {
		if len(p) == 2 || s.rows > mostListed {
			items = append(items, fmt.Sprintf("%dx%d", s.rows, s.length))
		} else {
			items = append(items, slices.Repeat([]string{strconv.FormatInt(s.length, 10)}, int(s.rows))...)
		}
	}
	return strings.Join(items, ","), true
}

func (chomp) Verb() string { return "eat" }

func (chomp) Picks(from game.Part, to game.Option) []string {
	c := barOf(from).bite(barOf(to.Parts[0]))
	return []string{chart.CellName(c.row, c.column)}
}

func (chomp) Pick(from game.Part, names []string) (game.Option, error) {
	if err := chart.Picked(names, 1, "cell"); err != nil {
		return game.Option{}, err
	}
	b := barOf(from)
	switch row, column, err := chart.Cell(names[0], b.height(), b[0].length); {
	case err != nil:
		return game.Option{}, err
	case column >= b.length(row):
		return game.Option{}, game.BadInput("cell %s is already eaten", names[0])
	case row+column == 0:
		return game.Option{}, game.BadInput("the top left cell cannot be eaten")
	default:
		return game.To(b.eat(cell{row, column}).part()), nil
	}
}

func (chomp) Diagram(p game.Part) *game.Diagram {
	b := barOf(p)
	d := chart.Cells(b.height(), b[0].length, 1, func(row, column int64) bool { return column >= b.length(row) })
	if d != nil {
		d.Spots[0].Role = "poison"
	}
	return d
}
