package emit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule/clause"
)

// This file finds winning moves. The function moves_to looks for the options of one
// part that have a wanted value. It counts them in found, and keeps the first in chosen.
// In a misère quotient it is given the image of the other parts, in place of a value.

// mostTries bounds the options of one part that a program evaluates.
const mostTries = 200_000_000

// addMoves adds moves_to, after value.
func (d *draft) addMoves(ctx context.Context) error {
	switch {
	case d.info.Opening != 0:
		return game.OutOfReach("a move of %s leaves a state that is no opening, and a program knows only openings; batch prints such moves", d.info.Name)
	case d.shape != nil && d.params() != nil:
		return game.UpperBound.To(game.OutOfReach("with params from the input, a program prints moves only from a table"))
	case d.draws || d.arity == game.AnyArity || d.info.Width() != game.AnyArity && d.arity != d.info.Width():
		return game.OutOfReach("a program prints moves only where play ends, a part has a fixed number of heaps, and the parts add up; batch prints any")
	}
	d.constant("WIDTH", d.arity)
	d.constant("MOST_FOUND", map[layout.Print]int64{layout.Move: 1, layout.MoveCount: 1 << 62}[d.Layout.Print])
	d.use("winning moves")
	if d.Layout.Print == layout.Move {
		d.use("print position")
	}
	w := d.newWriter()
	body, err := w.movesTo(ctx)
	if err != nil {
		return err
	}
	if values := d.peak; values != nil {
		w.sizes = append(w.sizes, func(n float64) float64 { return 2 * values(n) })
	}
	d.peak, d.mover = w.highest, body
	return w.err
}

func (w *writer) movesTo(ctx context.Context) ([]string, error) {
	if lines, err := w.codeMoves(ctx); lines != nil || err != nil {
		return lines, err
	}
	var takes []string
	switch _, isGolden := w.claim.Form.(form.GoldenPairs); {
	case isGolden:
		w.sizes = append(w.sizes, func(n float64) float64 { return 4 * n })
		w.use("golden moves")
		return []string{"golden_moves(a, b)"}, nil
	case w.ranged:
		w.use("range moves")
		return []string{"values_between(max(0, n - high), n - low, wanted, low, low + high)"}, nil
	case w.family.Takes != nil:
		takes = []string{"for move in moves:"}
	case w.limit != nil && w.limit.IsInt64() && w.moves(w.limit.Int64()+1) != nil:
		takes, w.err = []string{"for move in TAKES:"}, w.table("TAKES", w.moves(w.limit.Int64()+1))
	}
	if takes != nil {
		return append(takes, "    if move <= n:", indented(indented(w.offer(option{parts: [][]string{{"n - move"}}})...))), nil
	}
	r, err := w.rule(ctx, w.arity)
	switch {
	case err != nil:
		return nil, err
	case r.Splits() && !w.addsUp():
		return nil, game.OutOfReach("a move can split a part, and only win and lose are known of the pieces")
	case slices.ContainsFunc(r.Moves, func(c clause.Clause) bool { return c.Yield != nil && c.Yield.Copies != nil }):
		return nil, game.OutOfReach("a program cannot list the moves of a rule that makes copies")
	}
	if lines := w.bySpan(ctx, r); lines != nil {
		return lines, nil
	}
	w.limits = append(w.limits, fmt.Sprintf("The program tries at most %d moves of a part.", mostTries))
	return append([]string{"tries = 0"}, w.options(ctx, r, func(o option) []string {
		return append([]string{"tries += 1", fmt.Sprint("if tries > ", mostTries, ":"), `    fail("a part has too many moves to try")`}, w.offer(o)...)
	})...), nil
}

// offer returns the lines that keep an option if it has the wanted value. Until the
// limits are known, the name worth_of stands for a call of value that checks them.
func (w *writer) offer(o option) []string {
	lines := []string{"leaves.clear()"}
	for _, number := range slices.Concat(o.parts...) {
		lines = append(lines, "leaves.append("+number+")")
	}
	worth := func(numbers ...string) string { return "worth_of(" + strings.Join(numbers, ", ") + ")" }
	test := o.value(worth) + " == wanted"
	if w.quotient() != nil {
		image := "wanted"
		for _, part := range o.parts {
			image = productOf(image, worth(part...))
		}
		test = "LOSES[" + image + "] == 1"
	} else if len(o.parts) > 1 {
		test = parenthesised(o.value(worth)) + " == wanted"
	}
	return []string{"if " + test + ":", indented(append(lines, "if is_enough():", "    return")...)}
}

// bySpan returns a formula for the moves, if the options are all the heaps between two
// and the values rise by steps, as in Nim. Otherwise it returns nil.
func (w *writer) bySpan(ctx context.Context, r *clause.Rule) []string {
	plans := r.Plans()
	if w.arity != 1 || r.Splits() || len(plans) != 1 || !plans[0].IsProgression() || len(plans[0].Guards) > 0 || !plans[0].Loop.Over.Step.Is(1) {
		return nil
	}
	loop, heap := plans[0].Loop, plans[0].Body.Yield.Parts[0][0]
	slope := heap.Slope(loop.Var)
	step, period, ok := stairs(w.claim)
	if !ok || slope == nil || slope.BitLen() != 1 {
		return nil
	}
	low := w.term(ctx, heap.Replace(loop.Var, loop.Over.From))
	high := w.term(ctx, heap.Replace(loop.Var, expr.New(expr.Sub, 0, loop.Over.To, expr.Int(1))))
	if slope.Sign() < 0 {
		low, high = high, low
	}
	w.use("range moves")
	return []string{fmt.Sprintf("values_between(max(0, %s), %s, wanted, %d, %d)", low.code, high.code, step, period)}
}

// stairs reports whether a claim is that G(n) = (n mod period) div step. A period of 0 is endless.
func stairs(claim game.Claim) (step, period int64, ok bool) {
	switch f := claim.Form.(type) {
	case form.Interval:
		return f.Low.Int64(), f.Period().Int64(), f.Period().BitLen() < 62
	case form.Periodic:
		return 1, 0, isIdentity(f)
	}
	return 0, 0, false
}

// addMover adds the lines that addMoves has prepared, now that the limits are known.
func (d *draft) addMover(checked func(number string) string) {
	var typed, numbers []string
	for _, name := range d.parameters() {
		typed, numbers = append(typed, name+": int"), append(numbers, checked(name))
	}
	given := ""
	if d.ranged {
		given = ", low: int, high: int"
	}
	if slices.ContainsFunc(d.mover, func(line string) bool { return strings.Contains(line, "worth_of(") }) {
		d.add("def worth_of("+strings.Join(typed, ", ")+") -> int:", "    return "+d.call(numbers...))
	}
	d.add("def moves_to("+strings.Join(typed, ", ")+", wanted: int"+given+"):", indented(d.mover...))
}

// printMoves returns the lines that follow the sum of the list heaps.
func (d *draft) printMoves() []string {
	var before []string
	step := []string{"wanted = total ^ " + d.call(d.partAt()...)}
	if d.quotient() != nil {
		before, step = d.othersImage()
	} else if d.tame {
		// If no other part has a value above 1, the XOR to leave is 1.
		step = append(step, "if large == (1 if (wanted ^ total) > 1 else 0):", "    wanted ^= 1")
	}
	step = append(step, "start_part()", "moves_to("+strings.Join(slices.Concat(d.partAt(), []string{"wanted"}, d.given), ", ")+")")
	last := []string{"print(moves_found())"}
	if d.Layout.Print == layout.Move {
		step = append(step, "if moves_found() > 0:", "    print_position(heaps, place)", "    break")
		last = []string{"if moves_found() == 0:", `    print("none")`}
	}
	return slices.Concat([]string{"start_position()", "if " + d.wins("total") + ":", indented(append(before, d.eachPart(), indented(step...))...)}, last)
}
