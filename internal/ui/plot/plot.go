// Package plot draws a table as a picture: values against heap size, or a grid.
//
// The table is streamed into a fixed number of bins, so neither the memory nor
// the size of the file grows with it.
package plot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A Format is a kind of image file.
type Format string

// The formats, named as their files' extensions are.
const (
	SVG Format = "svg"
	PNG Format = "png"
)

// ParseFormat reads the name of a format.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); f == SVG || f == PNG {
		return f, nil
	}
	return "", game.BadInput("%s is not a format of plots; expected svg or png", game.Quote(name))
}

// A Query says what to draw.
type Query struct {
	engine.Box
	Wrap int64 // fold a sequence into rows of this many heaps; 0 does not
}

// A Picture is a plot that is ready to be written, and the result of plot.
type Picture struct {
	Game      string  `json:"game"`
	Of        string  `json:"of"`
	From      string  `json:"from"`
	To        string  `json:"to"`
	Basis     string  `json:"basis"`
	Period    *string `json:"period"` // that the picture states
	Preperiod *string `json:"preperiod"`
	File      string  `json:"file,omitempty"`

	title  string
	period *period
	chart  chart
}

// A chart takes the cells of a table in order, and then draws them.
type chart interface {
	add(cells []game.Cell)
	frame() frame
	draw(c *canvas, p *period)
}

// Make computes what a query shows.
func Make(ctx context.Context, e *engine.Engine, q Query) (*Picture, error) {
	drawn, err := q.chart()
	if err != nil {
		return nil, err
	}
	basis, err := e.Table(ctx, q.Box, func(b engine.Block) error {
		if b.Large != nil {
			return game.Limited(game.WinnerAlone, "the value at %s is too large to plot", b.First.Brief())
		}
		drawn.add(b.Cells)
		return nil
	})
	if err != nil {
		return nil, err
	}
	p := &Picture{Game: q.Game.Info().Name, Of: q.Of.String(), From: q.From.String(), To: q.To.String(), chart: drawn}
	p.title = cmp.Or(q.Game.Info().Alias, p.Game) + ": " + q.subject(e.Play(q.Game))
	if basis == game.Conjectured {
		p.title += " (conjectured)"
	}
	if p.period, err = findPeriod(ctx, e, q.Box); err != nil {
		return nil, err
	} else if p.period != nil {
		p.Period, p.Preperiod = new(fmt.Sprint(p.period.Period)), new(fmt.Sprint(p.period.Preperiod))
		basis = min(basis, p.period.basis)
	}
	p.Basis = basis.String()
	return p, nil
}

func (q Query) chart() (chart, error) {
	// The engine refuses a box that is empty or too long, before any cell is added.
	heaps := max(1, new(big.Int).Sub(q.To, q.From).Int64()+1)
	switch numbers := q.Numbers(); {
	case q.Wrap < 0:
		return nil, game.BadInput("--wrap %d: expected a number from 1 up", q.Wrap)
	case numbers > 2:
		return nil, game.BadInput("a position here has %d numbers, and a plot shows one or two; try table", numbers)
	case numbers == 2 && q.Wrap > 0:
		return nil, game.BadInput("--wrap folds a sequence, and this plot is a grid of two numbers")
	case numbers == 2:
		noun := "number"
		if q.Game.Info().Width() == 1 {
			noun = "heap"
		}
		return newGrid(q.Of, q.heapAxis("second "+noun, heaps), q.heapAxis("first "+noun, heaps)), nil
	case q.Wrap > 0:
		width := min(q.Wrap, heaps)
		rows := q.heapAxis("first heap of the row", (heaps-1)/width+1)
		rows.step, rows.reversed = width, true
		return newGrid(q.Of, axis{label: fmt.Sprintf("place in a row of %d heaps", width), count: width, step: 1}, rows), nil
	}
	return newScatter(q.Of, q.heapAxis("heap", heaps)), nil
}

// heapAxis counts from the first heap where the heaps are too long for labels.
func (q Query) heapAxis(label string, count int64) axis {
	if q.To.BitLen() > 40 {
		return axis{label: label + " − " + game.Brief(q.From), count: count, step: 1, shifted: true}
	}
	return axis{label: label, first: q.From.Int64(), count: count, step: 1}
}

func (q Query) subject(play game.Play) string {
	return [...][2]string{
		game.Values:   {game.Normal: "Grundy values", game.Misere: "misère values"},
		game.Outcomes: {game.Normal: "who wins", game.Misere: "who wins under misère play"},
	}[q.Of][play]
}

// A period is what a picture says of its sequence.
type period struct {
	form.Periodic
	basis game.Basis
}

// findPeriod returns nil unless a period comes cheaply: it only adorns the table.
func findPeriod(ctx context.Context, e *engine.Engine, box engine.Box) (*period, error) {
	// A proof needs a table of twice the heaps that it speaks of.
	const leastHeaps = 1 << 13
	if box.Numbers() != 1 || box.Game.Info().Width() != 1 {
		return nil, nil
	}
	q := engine.PatternQuery{Game: box.Game, Of: box.Of, Proved: !e.Options().Conjecture, Effort: engine.Brief}
	if box.To.IsInt64() {
		q.To = max(box.To.Int64(), leastHeaps)
	}
	found, err := e.Pattern(ctx, q)
	if engine.MayGoOn(ctx, err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if start, length, saltus := form.RepeatOf(found.Claim().Form); length != nil && length.IsInt64() {
		return &period{form.Periodic{Preperiod: start.Int64(), Period: length.Int64(), Saltus: saltus.Int64()}, found.Claim().Basis}, nil
	}
	return nil, nil
}

func (p *period) String() string {
	text := fmt.Sprintf("period %d", p.Period)
	if p.Saltus != 0 {
		text += fmt.Sprintf(" with saltus %d", p.Saltus)
	}
	return fmt.Sprintf("%s from heap %d on, %s", text, p.Preperiod, p.basis)
}

// Write writes the picture as an image file.
func (p *Picture) Write(w io.Writer, format Format) error {
	f := p.chart.frame()
	if f.title = p.title; p.period != nil {
		f.notes = append([]string{p.period.String()}, f.notes...)
	}
	c, err := newCanvas(f, format)
	if err != nil {
		return err
	}
	p.chart.draw(c, p.period)
	c.drawFrame()
	var encoded bytes.Buffer
	if err := c.write(&encoded); err != nil {
		return err
	}
	_, err = w.Write(marked(encoded.Bytes(), format))
	return err
}

// Text implements ask.Result.
func (p *Picture) Text() string {
	var f ask.Fields
	f.Add("file", "%s", p.File)
	if p.period != nil {
		f.Add("pattern", "%s", p.period)
	}
	f.Add("basis", "%s", p.Basis)
	return f.String()
}
