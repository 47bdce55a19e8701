package ask

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// A Table says how a box is printed.
type Table struct {
	engine.Box
	Format string // text, csv, json or bfile
	Losing bool   // list the losing positions alone
}

// An entry is one cell, with its numbers in decimal.
type entry struct {
	numbers [][]byte
	cell    game.Cell
	text    []byte // the cell for a reader: "3", "win", "draw"; empty if it is illegal
	column  int64  // from 0 along the last number
}

// A layout prints the entries of a table, which come in order.
type layout interface {
	begin(w *bufio.Writer)
	entry(w *bufio.Writer, e *entry)
	end(w *bufio.Writer, basis game.Basis)
}

// Write streams the table. Nothing is written if it is refused at the start.
func (t Table) Write(ctx context.Context, e *engine.Engine, out io.Writer) (game.Basis, error) {
	if t.Losing {
		t.Of = game.Outcomes
	}
	l, err := t.layout()
	if err != nil {
		return 0, err
	}
	w, begun, current := bufio.NewWriterSize(out, 64<<10), false, entry{}
	basis, err := e.Table(ctx, t.Box, func(b engine.Block) error {
		if !begun {
			l.begin(w)
			begun = true
		}
		return t.writeBlock(ctx, w, l, b, &current)
	})
	if err == nil {
		l.end(w, basis)
	} else if _, isGrid := l.(*grid); isGrid && begun {
		w.WriteByte('\n')
	}
	if flushed := w.Flush(); err == nil {
		err = flushed
	}
	return basis, err
}

func (t Table) writeBlock(ctx context.Context, w *bufio.Writer, l layout, b engine.Block, e *entry) error {
	e.numbers = slices.Grow(e.numbers[:0], len(b.First))[:len(b.First)]
	for i, n := range b.First {
		e.numbers[i] = n.Append(e.numbers[i][:0], 10)
	}
	last := len(b.First) - 1
	if b.First[last].Cmp(t.From) == 0 {
		e.column = 0
	}
	const long = 1 << 10 // digits, at which a whole block is slow to write
	for _, e.cell = range b.Cells {
		if len(e.numbers[last]) > long && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !t.Losing || e.cell == 0 {
			if e.text = appendCell(e.text[:0], e.cell, t.Of); b.Large != nil {
				e.text = b.Large.Append(e.text[:0], 10)
			} else if b.Symbol != "" {
				e.text = append(e.text[:0], b.Symbol...)
			}
			l.entry(w, e)
		}
		e.numbers[last] = increment(e.numbers[last])
		e.column++
	}
	_, err := w.Write(nil) // a bufio.Writer keeps its first error
	return err
}

// increment adds 1 to a decimal number of any length.
func increment(digits []byte) []byte {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i]++; digits[i] <= '9' {
			return digits
		}
		digits[i] = '0'
	}
	return slices.Insert(digits, 0, '1')
}

func appendCell(text []byte, cell game.Cell, of game.Of) []byte {
	switch {
	case cell == game.Illegal:
		return text
	case cell == game.Drawn:
		return append(text, "draw"...)
	case cell == game.Unvalued || of == game.Outcomes:
		return append(text, game.LoseIf(cell == 0).String()...)
	}
	return strconv.AppendUint(text, uint64(cell), 10)
}

func (t Table) layout() (layout, error) {
	switch strings.ToLower(t.Format) {
	case "", "text":
		if t.Numbers() == 2 && !t.Losing && !t.Genus {
			return &grid{table: t}, nil
		}
		return &list{joint: ',', gap: ' ', bare: t.Losing}, nil
	case "csv":
		return &list{header: t.csvHeader(), joint: ',', gap: ',', bare: t.Losing}, nil
	case "json":
		return &jsonTable{table: t}, nil
	case "bfile":
		if t.Genus {
			return nil, game.BadInput("--format bfile holds integers, and a genus is none; use csv")
		} else if t.Numbers() > 1 {
			return nil, game.BadInput("--format bfile holds a sequence, and this table has %d numbers to a position; use csv", t.Numbers())
		}
		return &bfile{losing: t.Losing}, nil
	}
	return nil, game.BadInput("--format %s: expected text, csv, json or bfile", game.Quote(t.Format))
}

func (t Table) csvHeader() string {
	names := []string{"n"}
	if t.Numbers() > 1 {
		names = nil
		for i := range t.Numbers() {
			names = append(names, fmt.Sprint("n", i+1))
		}
	}
	if t.Genus {
		names = append(names, t.Holds())
	} else if !t.Losing {
		names = append(names, strings.TrimSuffix(t.Holds(), "s"))
	}
	return strings.Join(names, ",") + "\n"
}
