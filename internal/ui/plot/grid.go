package plot

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/grundy/grundy/internal/game"
)

// mostSquares bounds each side of a grid, and with it the size of the file.
const mostSquares = 640

// A grid is a heat map of values, or a map of who wins.
type grid struct {
	of            game.Of
	x, y          axis
	across, down  int64 // the positions that one square covers
	columns, rows int
	squares       []square
	column, row   int64 // of the next cell
	largest       game.Cell
	seen          square  // the whole grid
	densest       float64 // the largest share of losses in a square, once the frame is made
}

// A square sums up the positions that it covers.
type square struct {
	losses, draws, unvalued, valued int64
	total                           float64 // of the values
}

func newGrid(of game.Of, x, y axis) *grid {
	g := &grid{of: of, x: x, y: y, across: (x.count-1)/mostSquares + 1, down: (y.count-1)/mostSquares + 1}
	g.columns, g.rows = int((x.count-1)/g.across+1), int((y.count-1)/g.down+1)
	g.squares = make([]square, g.columns*g.rows)
	return g
}

func (g *grid) add(cells []game.Cell) {
	for _, cell := range cells {
		g.squares[int(g.row/g.down)*g.columns+int(g.column/g.across)].add(cell)
		g.seen.add(cell)
		if cell <= game.MaxValue {
			g.largest = max(g.largest, cell)
		}
		if g.column++; g.column == g.x.count {
			g.column, g.row = 0, g.row+1
		}
	}
}

func (s *square) add(cell game.Cell) {
	switch cell {
	case game.Illegal:
	case 0:
		s.losses++
	case game.Drawn:
		s.draws++
	case game.Unvalued:
		s.unvalued++
	default:
		s.valued++
		s.total += float64(cell)
	}
}

func (s square) positions() int64 { return s.losses + s.draws + s.valued + s.unvalued }

func (s square) lostShare() float64 { return float64(s.losses) / float64(max(1, s.positions())) }

// shade is, in a map of who wins, as red as its share of losses. The densest square
// sets the scale, so that rare losses can be seen and a common one floods nothing.
func (g *grid) shade(s square) shade {
	switch all := s.positions(); {
	case all == 0:
		return blank
	case s.losses > 0 && g.of == game.Outcomes:
		return shareRamp.along(min(1, s.lostShare()/g.densest))
	case 2*s.losses >= all:
		return lossShade
	case s.draws >= s.valued+s.unvalued:
		return drawShade
	case g.of == game.Outcomes || s.valued == 0:
		return winShade
	}
	return valueRamp.along((s.total/float64(s.valued) - 1) / max(1, float64(g.largest)-1))
}

// squareSize returns the pixels of a square. They are whole, so that no square
// is wider than its neighbour and no false stripes appear.
func (g *grid) squareSize() (width, height int) {
	const side, wide, largest = 840, 1320, 72
	fit := func(length, squares int) int { return min(largest, max(2, (length+squares/2)/squares)) }
	if !g.y.reversed {
		size := fit(side, g.columns)
		return size, size
	}
	width = fit(wide, g.columns)
	return width, min(fit(side, g.rows), max(width, fit(side/4, g.rows)))
}

func (g *grid) frame() frame {
	width, height := g.squareSize()
	f := frame{x: g.x, y: g.y, width: vg.Length(width*g.columns) / pixels, height: vg.Length(height*g.rows) / pixels}
	// The last square of a side may reach past the last position.
	f.x.count, f.y.count = int64(g.columns)*g.across, int64(g.rows)*g.down
	for _, s := range g.squares { // one at the edge may hold a single position
		g.densest = max(g.densest, float64(s.losses)/float64(g.across*g.down))
	}
	binned := g.across*g.down > 1
	if binned {
		meaning := "is redder the more of them lose; in all, " + percent(g.seen.lostShare()) + " lose"
		if g.of == game.Values {
			meaning = "has their mean value, or is red if most lose"
		}
		f.notes = []string{fmt.Sprintf("a dot is %d positions, and %s", g.across*g.down, meaning)}
	}
	if g.of == game.Outcomes && binned && g.densest > 0 {
		f.legend = []key{shareRamp.rampKey("the player to move loses in up to " + percent(g.densest)), winShade.key("wins in all")}
	} else if g.of == game.Outcomes {
		f.legend = []key{lossShade.key("the player to move loses"), winShade.key("wins")}
	} else if f.legend = []key{lossShade.key("value 0: the player to move loses")}; g.largest == 1 {
		f.legend = append(f.legend, valueRamp.key("value 1"))
	} else if g.largest > 1 {
		f.legend = append(f.legend, valueRamp.rampKey(fmt.Sprintf("1 to %d", g.largest)))
	}
	if g.of == game.Values && g.seen.unvalued > 0 {
		f.legend = append(f.legend, winShade.key("wins, with no value"))
	}
	if g.seen.draws > 0 {
		f.legend = append(f.legend, drawShade.key("draw"))
	}
	return f
}

func percent(share float64) string {
	const figures = 3
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'g', figures, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
}

func (g *grid) draw(c *canvas, _ *period) {
	width, height := g.squareSize()
	gap := 0
	if min(width, height) >= 12 {
		gap = 1
	}
	raster := c.raster()
	for i, s := range g.squares {
		x, y := i%g.columns*width, i/g.columns*height
		if !g.y.reversed {
			y = raster.Rect.Dy() - y - height
		}
		paint(raster, image.Rect(x, y, x+width-gap, y+height-gap), g.shade(s))
	}
	c.drawRaster(raster)
	digits := len(strconv.Itoa(int(g.largest)))
	if g.of == game.Values && g.across*g.down == 1 && height >= 12*pixels && width >= (6*digits+5)*pixels {
		g.writeValues(c)
	}
}

func (g *grid) writeValues(c *canvas) {
	for i, s := range g.squares {
		if s.losses+s.valued == 0 {
			continue
		}
		colour := ink()
		if shade := g.shade(s); shade == lossShade || shade > valueRamp.along(0.6) {
			colour = color.White
		}
		x, y := c.xAt(float64(i%g.columns)+0.5), c.yAt(float64(i/g.columns)+0.5)
		c.text(strconv.FormatFloat(s.total, 'f', 0, 64), 9, x, y-3, centred, colour)
	}
}
