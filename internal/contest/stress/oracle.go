package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// An example is a case with the engine's answer.
type example struct {
	row
	outcome game.Outcome
	answer  string // as batch prints it
}

// An input is cases that have one header.
type input []example

// An oracle knows which rows are cases of a test, and answers them.
type oracle struct {
	Test
	binding *batch.Binding
	rows
	width int // of a part, or game.AnyArity
	basis game.Basis
}

// usualParam is the largest number that makes a game, unless --range says otherwise.
// The time to find a period can grow quickly with the moves.
const usualParam = 30

func newOracle(ctx context.Context, t Test) (*oracle, error) {
	binding, err := t.Bind(ctx)
	if err != nil {
		return nil, err
	}
	o := &oracle{Test: t, binding: binding, basis: game.Proved}
	params := Range{big.NewInt(1), big.NewInt(usualParam)}
	if _, ok := binding.Range(); ok && t.Heaps.Max.Cmp(params.Max) > 0 {
		params.Max = t.Heaps.Max // one range has a formula
	}
	if o.rows, err = newRows(binding.Layout, t.Limits, params); err != nil {
		return nil, err
	}
	fixed, _ := o.Size()
	if o.width, err = o.findWidth(ctx); err == nil && o.width > 1 && fixed%o.width != 0 {
		err = game.BadInput("a part of %s has %d numbers, and --header and --case name %d", t.Game, o.width, fixed)
	}
	return o, err
}

// findWidth builds one of the games, which also shows a fault in the notation.
func (o *oracle) findWidth(ctx context.Context) (int, error) {
	ctx, cancel := engine.WithTimeout(ctx, o.Timeout)
	defer cancel()
	var failure error
	for _, end := range []func(i int) *big.Int{
		func(i int) *big.Int { return o.named[i].Min },
		func(i int) *big.Int { return o.named[i].Max },
		func(i int) *big.Int { return []*big.Int{o.named[i].Min, o.named[i].Max}[i%2] },
	} {
		numbers := make(row, len(o.named))
		for i := range numbers {
			numbers[i] = end(i)
		}
		g, _, err := o.binding.Case(ctx, o.record(numbers, 1))
		if err == nil {
			_, err = o.Engine.Solver(g)
			return g.Info().Width(), cmp.Or(err, game.NeedsNumbers(g))
		}
		failure = err
	}
	return 0, failure
}

// step is how many numbers a row grows by.
func (o *oracle) step() int {
	width := max(1, o.width)
	if last := o.Last(); last.Span == layout.List && last.Times%width == 0 {
		return last.Times
	} else if last.Span == layout.List {
		return last.Times * width
	}
	return width
}

// lengths returns the fewest and the most numbers in a row.
func (o *oracle) lengths() (fewest, most int) {
	switch named, step := len(o.named), o.step(); {
	case !o.open:
		return named, named
	case o.lengthy.Max != nil:
		steps := func(length int64, up int) int { return ((int(length)-o.Last().Less)*o.Last().Times + up) / step }
		return named + step*max(1, steps(o.lengthy.Min.Int64(), step-1)), named + step*max(1, steps(o.lengthy.Max.Int64(), 0))
	case !o.ByLines() || o.width == game.AnyArity:
		return named + step, named + step*o.Parts
	default:
		return named + step, named + step
	}
}

// fits reports whether a row keeps the limits.
func (o *oracle) fits(r row) bool {
	if fewest, most := o.lengths(); len(r) < fewest || len(r) > most {
		return false
	}
	for i, n := range r {
		if !o.rangeOf(i).has(n) {
			return false
		}
	}
	rules := o.rules
	for k := 1; k < len(rules) && o.increasing; k++ {
		if r[rules[k-1]].Cmp(r[rules[k]]) >= 0 {
			return false
		}
	}
	return !o.endsInput(r)
}

// endsInput reports whether a row would be read as the end marker.
func (o *oracle) endsInput(r row) bool {
	if o.Until == nil {
		return false
	}
	numbers := slices.Concat(o.record(r, o.step())[o.Header:]...)
	return len(numbers) >= len(o.Until) && numbers[:len(o.Until)].Compare(o.Until) == 0
}

// solve returns nil for a row that is no case: it breaks the limits, makes no game
// or is no position.
func (o *oracle) solve(ctx context.Context, r row, q engine.Question) (*engine.Answer, error) {
	if err := context.Cause(ctx); err != nil || !o.fits(r) {
		return nil, err
	}
	ctx, cancel := engine.WithTimeout(ctx, o.Timeout)
	defer cancel()
	g, heaps, err := o.binding.Case(ctx, o.record(r, o.step()))
	if errors.Is(err, game.ErrBadInput) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	position, err := notation.Group(ctx, g, heaps)
	if errors.Is(err, game.ErrNoPosition) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	a, err := o.Engine.Solve(ctx, position, q)
	if err == nil && (q.Count || q.Moves == math.MaxInt || q.Moves > 0 && len(a.Moves) == 0) {
		err = a.Unfinished
	}
	if errors.Is(err, game.ErrOutOfReach) {
		err = fmt.Errorf("%s %s has no answer to compare with, so lower --max: %w", g.Info().Name, game.Part(heaps[:min(len(heaps), 8)]).Brief(), err)
	}
	return a, err
}

// example returns nil for a row that is no case.
func (o *oracle) example(ctx context.Context, r row) (*example, error) {
	a, err := o.solve(ctx, r, o.Question())
	if a == nil || err != nil {
		return nil, err
	}
	o.basis = min(o.basis, a.Basis)
	ctx, cancel := engine.WithTimeout(ctx, o.Timeout)
	defer cancel()
	text, err := o.Text(ctx, a)
	return &example{r, a.Outcome, text}, err
}

// accepts reports whether a line names some winning move of a case.
func (o *oracle) accepts(ctx context.Context, r row, line string) (bool, error) {
	a, err := o.solve(ctx, r, engine.Question{Moves: math.MaxInt})
	if err != nil {
		return false, err
	}
	for ; len(a.Moves) > 0; a.Moves = a.Moves[1:] {
		if text, err := o.Text(ctx, a); err != nil || slices.Equal(strings.Fields(text), strings.Fields(line)) {
			return err == nil, err
		}
	}
	return false, nil
}

// padded returns an input with as many cases as it must have.
func (o *oracle) padded(in input) input {
	for in = slices.Clip(in); o.exact && len(in) < o.Cases; {
		in = append(in, in[len(in)-1])
	}
	return in
}

// texts returns an input as the layout has it, and its answers.
func (o *oracle) texts(in input) (question, answers string) {
	var q, a strings.Builder
	in = o.padded(in)
	o.write(&q, o.record(in[0].row, o.step()), 0, o.Header)
	if o.Counted {
		fmt.Fprintln(&q, len(in))
	}
	for i, e := range in {
		o.write(&q, o.record(e.row, o.step()), o.Header, len(o.Fields))
		a.WriteString(layout.Numbered(e.answer, uint64(i+1)) + "\n")
	}
	if o.Until != nil {
		q.WriteString(strings.Join(o.Marker(), " ") + "\n")
	}
	return q.String(), a.String()
}
