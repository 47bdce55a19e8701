package emit

import (
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// fit makes the layout give what the function value of a shape takes: params from the
// fields that set them, its other numbers from single fields, and the rest as its collection.
func (d *draft) fit(s *form.Shape) error {
	if d.info.Opening != 0 && !s.Opening {
		return game.OutOfReach("the pattern is of the states that start makes, which only a Python program with the file's own main can build")
	}
	j := *d.job
	d.job, d.leading = &j, nil
	for _, slot := range s.Numbers[:s.Params()] {
		i := slices.IndexFunc(d.Layout.Fields, func(f layout.Field) bool { return f.Param == slot.Param && f.Span == layout.One })
		if i < 0 {
			return game.BadInput("the pattern has the param %s; name it in --header or --case", slot.Param)
		}
		d.leading = append(d.leading, d.variable(i))
	}
	if len(d.leading) < len(d.Layout.With(layout.Rule)) {
		return game.OutOfReach("the pattern does not cover every param that the layout sets")
	}
	singles := len(s.Numbers) - s.Params()
	if d.arity = singles; s.Holds == form.Nothing {
		return nil
	}
	d.arity, d.info.Arity, d.info.Opening = game.AnyArity, game.AnyArity, 0
	fields := d.Layout.With(layout.Position)
	named := slices.IndexFunc(fields, func(i int) bool { return d.Layout.Fields[i].Span != layout.One })
	switch last := d.Layout.Last(); {
	case s.Holds == form.Grid || s.Holds == form.Records && collection(s).Kind == shape.Set:
		return game.OutOfReach("no layout can give the position of this pattern; a Python program with the file's own main can")
	case s.Holds == form.Text && (last.Role != layout.Position || last.Span != layout.One && last.Span != layout.Line || len(fields) != singles+1):
		return game.BadInput("the pattern is of a string; expected it last in --case, after as many numbers as the position has (%d)", singles)
	case s.Holds == form.Text:
		d.Layout.Fields = append(slices.Clone(d.Layout.Fields[:len(d.Layout.Fields)-1]), layout.Field{Name: last.Name, Span: layout.Line})
	case singles > 0 && named != singles && (named != 0 || !d.Layout.ByLines()):
		return game.BadInput("the pattern is of some numbers (%d) and then a list; name them in --case, as in 'n k a[n]'", singles)
	}
	d.fixed, d.open = d.Layout.Size()
	return nil
}

func (d *draft) readsText() bool { return d.shape != nil && d.shape.Holds == form.Text }

// callOnList returns the value of the part that is all of the list heaps.
func (d *draft) callOnList() string {
	var numbers []string
	for d.shape != nil && len(numbers) < len(d.shape.Numbers)-d.shape.Params() {
		numbers = append(numbers, fmt.Sprintf("nth(heaps, %d)", len(numbers)))
	}
	if numbers == nil {
		return d.call("heaps")
	}
	return d.call(append(numbers, fmt.Sprintf("stretch(heaps, %d, len(heaps))", len(numbers)))...)
}
