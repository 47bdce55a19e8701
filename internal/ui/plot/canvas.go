package plot

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/grundy/grundy/internal/phrase"
)

// The root package of gonum/plot is not imported. It parses twelve fonts and
// links every back end at initialisation, which every command would pay for.

// pixels is how many pixels make a point, in a PNG and in an SVG's raster.
const pixels = 2

// Sizes of text, and margins, in points.
const (
	titleSize, labelSize, tickSize = 15, 11, 10
	digitWidth                     = 0.56 * tickSize

	topMargin, bottomMargin, rightMargin = 62, 44, 28
	noteHeight                           = 15
	leastWidth                           = 440
)

// A frame is what surrounds the data.
type frame struct {
	title         string
	notes         []string
	legend        []key
	x, y          axis
	width, height vg.Length // of the area between the axes
}

// A key explains a colour, or a ramp of them.
type key struct {
	colours []color.Color
	text    string
}

// A canvas has its origin where the axes meet.
type canvas struct {
	vg.CanvasWriterTo
	frame
	format     Format
	typeface   typeface
	leftMargin vg.Length
	fullWidth  vg.Length
}

func newCanvas(f frame, format Format) (*canvas, error) {
	face, err := newTypeface()
	if err != nil {
		return nil, err
	}
	f.title = phrase.Printable(f.title, "")
	if format == PNG {
		f.title = face.borrow(f.title)
	}
	c := &canvas{frame: f, format: format, typeface: face}
	c.leftMargin = vg.Length(math.Ceil(38 + digitWidth*float64(max(4, f.y.digits()))))
	c.fullWidth = c.leftMargin + max(f.width, leastWidth) + rightMargin
	height := bottomMargin + f.height + topMargin + noteHeight*vg.Length(len(f.notes))
	if format == PNG {
		c.CanvasWriterTo = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(c.fullWidth, height), vgimg.UseDPI(pixels*int(vg.Inch)))}
	} else {
		c.CanvasWriterTo = vgsvg.New(c.fullWidth, height)
	}
	c.box(0, 0, c.fullWidth, height, color.White)
	c.Translate(vg.Point{X: c.leftMargin, Y: bottomMargin})
	return c, nil
}

func (c *canvas) write(w io.Writer) error {
	if c.format == PNG {
		_, err := c.WriteTo(w)
		return err
	}
	var svg bytes.Buffer
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	// vgsvg names one font and no other of the same widths, and calls its PNGs JPEGs.
	// Each pattern has a quotation mark, which the text of a label never has.
	_, err := strings.NewReplacer(
		`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`"data:image/jpg;`, `"data:image/png;`,
	).WriteString(w, svg.String())
	return err
}

func (c *canvas) drawFrame() {
	c.line(ink(), 0, c.height, 0, 0, c.width, 0)
	for _, t := range c.x.ticks(int64(c.width / (digitWidth*vg.Length(c.x.digits()) + 28))) {
		x := c.xAt(float64(t.slot) + 0.5)
		c.line(ink(), x, 0, x, -4)
		c.text(t.text, tickSize, x, -15, centred, ink())
	}
	for _, t := range c.yTicks() {
		y := c.yAt(float64(t.slot) + 0.5)
		c.line(ink(), 0, y, -4, y)
		c.text(t.text, tickSize, -7, y-3.5, flushRight, ink())
	}
	c.text(c.x.label, labelSize, c.width/2, -33, centred, ink())
	c.Push()
	c.Rotate(math.Pi / 2)
	c.text(c.y.label, labelSize, c.height/2, c.leftMargin-20, centred, ink())
	c.Pop()

	room := c.fullWidth - c.leftMargin - 8
	y := c.height + 36 + noteHeight*vg.Length(len(c.notes))
	c.text(c.fit(c.title, titleSize, room), titleSize, 0, y, flushLeft, ink())
	for _, note := range c.notes {
		y -= noteHeight
		c.text(c.fit(note, labelSize, room), labelSize, 0, y-2, flushLeft, faint())
	}
	legendY := c.height + 14
	var x vg.Length
	for _, k := range c.legend {
		swatch := max(3, 9/vg.Length(len(k.colours)))
		for _, colour := range k.colours {
			c.box(x, legendY-1, swatch, 9, colour)
			x += swatch
		}
		x += 20 + c.text(k.text, tickSize, x+5, legendY, flushLeft, ink())
	}
}

func (c *canvas) yTicks() []tick { return c.y.ticks(int64(min(10, c.height/26))) }

func (c *canvas) xAt(point float64) vg.Length { return c.x.at(point, c.width) }
func (c *canvas) yAt(point float64) vg.Length { return c.y.at(point, c.height) }

// The alignments: how much of a text lies to the left of its anchor.
const flushLeft, centred, flushRight = 0, 0.5, 1

// text draws one line, and returns its width.
func (c *canvas) text(text string, size, x, y, alignment vg.Length, colour color.Color) vg.Length {
	runs, width := c.typeface.runs(text, size)
	c.SetColor(colour)
	x -= alignment * width
	for _, r := range runs {
		c.FillString(r.face, vg.Point{X: x, Y: y}, r.text)
		x += r.width
	}
	return width
}

// fit cuts out the middle of a text that is too wide.
func (c *canvas) fit(text string, size, room vg.Length) string {
	const mostKept = 100
	letters := []rune(text)
	for kept := min(len(letters)/2, mostKept); kept > 0 && (len(text) > 8*mostKept || c.typeface.width(text, size) > room); kept-- {
		text = string(letters[:kept]) + "…" + string(letters[len(letters)-kept:])
	}
	return text
}

// line joins the points x, y, x, y…
func (c *canvas) line(colour color.Color, points ...vg.Length) {
	var path vg.Path
	path.Move(vg.Point{X: points[0], Y: points[1]})
	for i := 2; i < len(points); i += 2 {
		path.Line(vg.Point{X: points[i], Y: points[i+1]})
	}
	c.SetColor(colour)
	c.SetLineWidth(0.75)
	c.Stroke(path)
}

func (c *canvas) box(x, y, width, height vg.Length, colour color.Color) {
	c.SetColor(colour)
	c.Fill(vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + width, Y: y + height}}.Path())
}

// raster returns an image with a pixel for each pixel between the axes.
func (c *canvas) raster() *image.Paletted {
	return image.NewPaletted(image.Rect(0, 0, int(c.width*pixels), int(c.height*pixels)), palette())
}

func (c *canvas) drawRaster(raster image.Image) {
	c.DrawImage(vg.Rectangle{Max: vg.Point{X: c.width, Y: c.height}}, raster)
}

func paint(raster *image.Paletted, area image.Rectangle, s shade) {
	area = area.Intersect(raster.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			raster.SetColorIndex(x, y, uint8(s))
		}
	}
}
