package emit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

func (d *draft) formula(ctx context.Context, f form.Formula) error {
	d.arity = f.Width
	w := d.newWriter()
	if f.Width == game.AnyArity && d.open && (d.Function || !d.Layout.ByLines()) {
		w.guards = []string{"if len(heaps) == 0:", "    return " + map[bool]string{false: "0", true: "1"}[d.misere]}
	}
	body := w.cases(ctx, f)
	d.peak = w.highest
	d.function(slices.Concat(w.guards, body)...)
	return w.err
}

// cases returns the lines that return what a formula gives.
func (w *writer) cases(ctx context.Context, f form.Formula) (lines []string) {
	for _, c := range f.Cases {
		var tests []string
		for _, t := range c.When {
			tests = append(tests, fmt.Sprint(w.number(ctx, t.Left).operand(), " ", t.Relation, " ", w.number(ctx, t.Right).operand()))
		}
		lines = append(lines, w.flush()...)
		t := w.number(ctx, c.Then)
		then := append(w.flush(), "return "+t.code)
		if len(tests) > 0 {
			then = []string{"if " + strings.Join(tests, " and ") + ":", indented(then...)}
		}
		lines = append(lines, then...)
	}
	return lines
}

// flush returns the lines that the terms so far need before them.
func (w *writer) flush() []string {
	lines := w.body
	w.body = nil
	return lines
}

// apply calls a form of one heap, which is added once however often it is used.
func (w *writer) apply(ctx context.Context, e *expr.Expr) term {
	key := fmt.Sprint(e.Op, e.Fn)
	f, ok := w.nested[key]
	if !ok {
		var err error
		if f.code, f.size, err = w.nest(func(inner *draft) error { return inner.form(ctx, e.Fn) }); err != nil {
			w.err = err
			return term{code: "0", size: itself}
		}
		w.nested[key] = f
	}
	x := w.number(ctx, e.Args[0])
	code := f.code + "(" + x.code + ")"
	if !x.natural {
		code = "(0 if " + x.operand() + " < 0 else " + code + ")"
	}
	return term{code, false, true, func(n float64) float64 { return max(x.size(n), f.size(x.size(n))) }}
}
