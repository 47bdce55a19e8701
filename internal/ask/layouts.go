package ask

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// A list has one legal position to a line.
type list struct {
	header     string
	joint, gap byte // between numbers, and before the cell
	bare       bool // the position alone
}

func (l *list) begin(w *bufio.Writer) { w.WriteString(l.header) }

func (l *list) entry(w *bufio.Writer, e *entry) {
	if e.cell == game.Illegal {
		return
	}
	line := appendJoined(w.AvailableBuffer(), e.numbers, l.joint)
	if !l.bare {
		line = append(append(line, l.gap), e.text...)
	}
	w.Write(append(line, '\n'))
}

func (l *list) end(*bufio.Writer, game.Basis) {}

func appendJoined(text []byte, numbers [][]byte, joint byte) []byte {
	for i, n := range numbers {
		if i > 0 {
			text = append(text, joint)
		}
		text = append(text, n...)
	}
	return text
}

// A bfile is OEIS's format, which has only integers: a win is 1 and a loss is 0.
// Losing heaps are numbered from 1.
type bfile struct {
	losing bool
	terms  int64
}

func (b *bfile) begin(*bufio.Writer) {}

func (b *bfile) entry(w *bufio.Writer, e *entry) {
	line, term := w.AvailableBuffer(), e.text
	switch {
	case e.cell == game.Illegal:
		return
	case e.cell > game.MaxValue:
		fmt.Fprintf(w, "# %s %s\n", e.numbers[0], e.text)
		return
	case b.losing:
		b.terms++
		line, term = strconv.AppendInt(line, b.terms, 10), e.numbers[0]
	default:
		if line = append(line, e.numbers[0]...); term[0] > '9' {
			term = append(term[:0], '0'+byte(e.cell))
		}
	}
	w.Write(append(append(append(line, ' '), term...), '\n'))
}

func (b *bfile) end(*bufio.Writer, game.Basis) {}

// A grid has the first number down the side and the second along the top.
type grid struct {
	table        Table
	margin, cell int // the widths of a row's label and of a cell
}

func (g *grid) begin(w *bufio.Writer) {
	t := g.table
	g.margin = len(t.To.String())
	labels := func(yield func(string) bool) {
		for n := new(big.Int).Set(t.From); n.Cmp(t.To) <= 0 && yield(n.String()); {
			n.Add(n, big.NewInt(1))
		}
	}
	if t.Of == game.Values {
		// Few games have values past the sum of their two numbers.
		g.cell = len(new(big.Int).Lsh(t.To, 1).String())
		w.WriteString(strings.Repeat(" ", g.margin+1))
		for label := range labels {
			fmt.Fprintf(w, " %*s", g.cell, label)
		}
		return
	}
	// Cells are one letter wide, so each label runs downwards.
	for place := range g.margin {
		if place > 0 {
			w.WriteByte('\n')
		}
		w.WriteString(strings.Repeat(" ", g.margin+2))
		for label := range labels {
			w.WriteByte(fmt.Sprintf("%*s", g.margin, label)[place])
		}
	}
}

func (g *grid) entry(w *bufio.Writer, e *entry) {
	if e.column == 0 {
		fmt.Fprintf(w, "\n%*s:", g.margin, e.numbers[0])
		if g.table.Of == game.Outcomes {
			w.WriteByte(' ')
		}
	}
	switch {
	case g.table.Of == game.Outcomes:
		w.WriteByte(letter(e.cell))
	case e.cell > game.MaxValue:
		fmt.Fprintf(w, " %*c", g.cell, letter(e.cell))
	default:
		w.WriteString(strings.Repeat(" ", max(0, g.cell-len(e.text))+1))
		w.Write(e.text)
	}
}

func (g *grid) end(w *bufio.Writer, _ game.Basis) { w.WriteByte('\n') }

func letter(cell game.Cell) byte {
	switch cell {
	case 0:
		return 'X'
	case game.Drawn:
		return 'D'
	case game.Illegal:
		return '.'
	}
	return 'O'
}

// A jsonTable is one object. Its cells are a list under "values" or "outcomes",
// or lists along the last number under "rows"; or it lists positions under "losing".
type jsonTable struct {
	table   Table
	nested  bool
	started bool
}

func (j *jsonTable) begin(w *bufio.Writer) {
	t, key := j.table, j.table.Holds()
	if j.nested = t.Numbers() > 1 && !t.Losing; j.nested {
		key = "rows"
	} else if t.Losing {
		key = "losing"
	}
	name, _ := json.Marshal(t.Game.Info().Name) // a string always marshals
	fmt.Fprintf(w, `{"game":%s,"of":"%s","from":"%s","to":"%s","%s":[`, name, t.Holds(), t.From, t.To, key)
}

func (j *jsonTable) entry(w *bufio.Writer, e *entry) {
	text := w.AvailableBuffer()
	switch {
	case j.nested && !j.started:
		text = append(text, '[')
	case j.nested && e.column == 0:
		text = append(text, "],["...)
	case j.started:
		text = append(text, ',')
	}
	j.started = true
	switch {
	case j.table.Losing:
		text = append(appendJoined(append(text, '"'), e.numbers, ','), '"')
	case e.cell == game.Illegal:
		text = append(text, "null"...)
	default:
		text = append(append(append(text, '"'), e.text...), '"')
	}
	w.Write(text)
}

func (j *jsonTable) end(w *bufio.Writer, basis game.Basis) {
	if j.nested {
		w.WriteByte(']')
	}
	fmt.Fprintf(w, "],\"basis\":\"%s\"}\n", basis)
}
