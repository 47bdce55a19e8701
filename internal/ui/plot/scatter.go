package plot

import (
	"fmt"
	"image"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/grundy/grundy/internal/game"
)

const (
	scatterWidth = 660 // in points, and the most columns of bins
	valueBins    = 512 // for the values from 1 up
)

// The bins of a column that follow those of the values.
const (
	lossBin = valueBins + iota
	drawBin
	unvaluedBin
	binCount
)

// A scatter is values, or outcomes, against heap size.
type scatter struct {
	of      game.Of
	x       axis
	across  int64             // the heaps in a column
	columns [][binCount]int64 // how many heaps fall in each bin
	shift   int               // value v is in bin v>>shift; it grows with the largest
	next    int64
	largest game.Cell
}

func newScatter(of game.Of, x axis) *scatter {
	s := &scatter{of: of, x: x, across: (x.count-1)/scatterWidth + 1}
	s.columns = make([][binCount]int64, (x.count-1)/s.across+1)
	return s
}

func (s *scatter) add(cells []game.Cell) {
	for len(cells) > 0 {
		column := &s.columns[s.next/s.across]
		run := min(int64(len(cells)), s.across-s.next%s.across)
		for _, cell := range cells[:run] {
			switch cell {
			case game.Illegal:
			case 0:
				column[lossBin]++
			case game.Drawn:
				column[drawBin]++
			case game.Unvalued:
				column[unvaluedBin]++
			default:
				for s.largest = max(s.largest, cell); cell>>s.shift >= valueBins; {
					s.widenBins()
				}
				column[cell>>s.shift]++
			}
		}
		s.next, cells = s.next+run, cells[run:]
	}
}

func (s *scatter) widenBins() {
	s.shift++
	for i := range s.columns {
		bins := s.columns[i][:valueBins]
		for j := range valueBins / 2 {
			bins[j] = bins[2*j] + bins[2*j+1]
		}
		clear(bins[valueBins/2:])
	}
}

func (s *scatter) has(bin int) bool {
	for i := range s.columns {
		if s.columns[i][bin] > 0 {
			return true
		}
	}
	return false
}

// below is how far under value 0 the rows of heaps with no value lie.
func (s *scatter) below(bin int) int64 { return int64(bin-lossBin) * (int64(s.largest)/12 + 1) }

func (s *scatter) frame() frame {
	f := frame{x: s.x, width: scatterWidth, height: min(320, 60+40*vg.Length(max(1, s.largest)+1))}
	f.y = axis{label: "value", step: 1}
	f.legend = []key{lossShade.key("the player to move loses"), dotRamp.along(0.5).key("wins")}
	if s.across > 1 {
		f.legend[1] = dotRamp.rampKey("wins")
		f.notes = []string{fmt.Sprintf("a column is %d heaps, and darker where more of them fall", s.across)}
	}
	if s.has(drawBin) {
		f.y.first = -s.below(drawBin)
		f.legend = append(f.legend, drawShade.key("draw"))
	}
	if s.has(unvaluedBin) {
		f.y.first = -s.below(unvaluedBin)
		f.y.named = append(f.y.named, tick{0, "win"})
	}
	if s.has(drawBin) {
		f.y.named = append(f.y.named, tick{-s.below(drawBin) - f.y.first, "draw"})
	}
	if s.of == game.Outcomes {
		f.y.label, f.y.unnumbered = "outcome", true
		f.y.named = append(f.y.named, tick{-f.y.first, "lose"}, tick{1 - f.y.first, "win"})
	}
	// Room is left above the data for the marks of a period.
	top := int64(max(1, s.largest))
	f.y.count = top + top/12 + 1 - f.y.first
	if s.of == game.Values {
		f.y.count++
	}
	return f
}

func (s *scatter) draw(c *canvas, p *period) {
	if p != nil && !s.x.shifted {
		markPeriod(c, p)
	}
	for _, t := range c.yTicks() {
		y := c.yAt(float64(t.slot) + 0.5)
		c.line(rule(), 0, y, c.width, y)
	}
	if s.across == 1 {
		s.drawDots(c)
	} else {
		s.drawDensity(c)
	}
}

// marks yields the bins that are not empty, with the losses last and so on top.
func (s *scatter) marks(c *canvas) iter.Seq[mark] {
	return func(yield func(mark) bool) {
		for bin := range binCount {
			value, ramp := float64(bin<<s.shift)+float64(int(1)<<s.shift-1)/2, dotRamp
			if bin >= lossBin {
				value = -float64(s.below(bin))
			}
			if bin == lossBin {
				ramp = lossRamp
			}
			y := c.yAt(min(value, float64(s.largest)) - float64(c.y.first) + 0.5)
			for i := range s.columns {
				if count := s.columns[i][bin]; count > 0 && !yield(mark{int64(i), y, count, ramp, bin == drawBin}) {
					return
				}
			}
		}
	}
}

type mark struct {
	column int64
	y      vg.Length
	count  int64
	ramp   shade
	drawn  bool
}

func (m mark) shade(strength float64) shade {
	if m.drawn {
		return drawShade
	}
	return m.ramp.along(strength)
}

func (s *scatter) drawDots(c *canvas) {
	colours, radius := palette(), min(4, max(1.5, 0.45*c.width/vg.Length(s.x.count)))
	for m := range s.marks(c) {
		strength := 0.5
		if m.ramp == lossRamp {
			strength = 1
		}
		centre := vg.Point{X: c.xAt(float64(m.column) + 0.5), Y: m.y}
		var dot vg.Path
		dot.Move(vg.Point{X: centre.X + radius, Y: centre.Y})
		dot.Arc(centre, radius, 0, 2*math.Pi)
		dot.Close()
		c.SetColor(colours[m.shade(strength)])
		c.Fill(dot)
	}
}

func (s *scatter) drawDensity(c *canvas) {
	var most int64 = 2
	for i := range s.columns {
		most = max(most, slices.Max(s.columns[i][:]))
	}
	raster := c.raster()
	half := min(6, raster.Rect.Dy()/int(c.y.count>>s.shift)/2+1)
	for m := range s.marks(c) {
		left := int(c.xAt(float64(m.column*s.across)) * pixels)
		right := int(c.xAt(float64((m.column+1)*s.across)) * pixels)
		y := int((c.height - m.y) * pixels)
		strength := math.Log(float64(m.count)) / math.Log(float64(most))
		area := image.Rect(left, y-half, right, y+half)
		if m.ramp == lossRamp {
			// Losses are few and matter most, so they stand out.
			strength, area = 1, image.Rect(left, y-6, right, y+6)
		}
		paint(raster, area, m.shade(strength))
	}
	c.drawRaster(raster)
}

// markPeriod shades the preperiod and the first period, and rules off the later
// periods if they are far enough apart to be seen.
func markPeriod(c *canvas, p *period) {
	at := func(heap float64) vg.Length { return min(c.width, max(0, c.xAt(heap-float64(c.x.first)))) }
	band := func(from, to float64, hex uint32, text string) {
		left, right := at(from), at(to)
		if left == right {
			return
		}
		c.box(left, 0, max(right-left, 0.5), c.height, rgb(hex))
		if c.typeface.width(text, tickSize) < right-left {
			c.text(text, tickSize, (left+right)/2, c.height-10, centred, faint())
		}
	}
	start, length := float64(p.Preperiod), float64(p.Period)
	band(0, start, 0xf1f2f5, "preperiod")
	band(start, start+length, 0xfdf3d0, "period")
	if length/float64(c.x.count)*float64(c.width) < 8 {
		return
	}
	laps := max(0, math.Ceil((float64(c.x.first)-start)/length))
	for heap := start + laps*length; at(heap) < c.width; heap += length {
		c.line(rgb(0xcdb872), at(heap), 0, at(heap), c.height)
	}
}
