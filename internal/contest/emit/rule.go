package emit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

// This file writes a game's rules as loops over the options of a part.

// rule returns the translated rules, for parts of so many numbers.
func (j *job) rule(ctx context.Context, width int) (*clause.Rule, error) {
	g, text := j.game, ""
	if splitting, ok := g.(*takebreak.Game); ok {
		text = splitting.MovesText()
	} else if statable, ok := g.(game.Statable); ok {
		text = statable.RuleText()
	}
	if text != "" {
		var err error
		if g, err = j.Parser.RuleText(ctx, j.info.Name, text, nil); err != nil {
			return nil, err
		}
	}
	file, ok := g.(*rule.Game)
	if !ok || width == game.AnyArity || j.info.Shaped {
		return nil, game.OutOfReach("the moves of %s cannot be written as loops over a fixed number of heaps", j.info.Name)
	}
	r, err := file.Rule(width)
	if params := j.params(); params != nil {
		r, err = file.OpenRule(ctx, map[bool]int{false: j.info.Arity, true: width}[j.info.Opening == 0], params)
	}
	if err != nil {
		return nil, game.OutOfReach("the rule cannot be written in a program, because %w", err)
	}
	return r, nil
}

// An option is what a move leaves, in the innermost loop.
type option struct {
	parts  [][]string // the numbers of each, which are not negative
	copies string     // the condition that it has an odd number of copies, or ""
}

// value returns the XOR of what a function gives for each part.
func (o option) value(of func(numbers ...string) string) string {
	terms := []string{"0"}
	for i, part := range o.parts {
		terms = append(terms[:i], of(part...))
	}
	if o.copies != "" {
		return parenthesised(strings.Join(terms, " ^ ")) + " if " + o.copies + " else 0"
	}
	return strings.Join(terms, " ^ ")
}

// options returns the lines that run those of visit at every option.
func (w *writer) options(ctx context.Context, r *clause.Rule, visit func(option) []string) (lines []string) {
	w.nameParams(r.Arity - len(w.params()))
	for i, p := range r.Plans() {
		lines = append(lines, w.plan(ctx, p, r.Moves[i].Line, visit)...)
	}
	return lines
}

func (w *writer) plan(ctx context.Context, p *clause.Plan, line int, visit func(option) []string) []string {
	var tests, lines []string
	for _, guard := range p.Guards {
		tests = append(tests, w.term(ctx, guard).operand())
	}
	switch {
	case p.Loop != nil:
		head, first := w.loopHead(ctx, p.Loop)
		lines = slices.Concat(head, []string{indented(append(first, w.plan(ctx, p.Body, line, visit)...)...)})
	case p.Yield != nil:
		lines = w.yield(ctx, p.Yield, visit)
	default:
		lines = []string{fmt.Sprintf(`fail("the rule fails at its line %d")`, line)}
	}
	return provided(tests, lines)
}

// provided puts lines under the tests, if there are any.
func provided(tests, lines []string) []string {
	if len(tests) == 1 && strings.HasPrefix(tests[0], "(") && strings.Count(tests[0], "(") == 1 {
		tests = []string{strings.Trim(tests[0], "()")}
	}
	if len(tests) == 0 {
		return lines
	}
	return []string{"if " + strings.Join(tests, " and ") + ":", indented(lines...)}
}

// loopHead returns the lines that start a loop, and the first lines of its body.
func (w *writer) loopHead(ctx context.Context, loop *clause.For) (head, first []string) {
	from, to, step := w.term(ctx, loop.Over.From), w.term(ctx, loop.Over.To), w.term(ctx, loop.Over.Step)
	name, isConstant := w.local("t"), loop.Over.Step.Op == expr.Const
	w.variables[loop.Var] = term{name, false, from.natural && step.natural, larger(from, to)}
	w.sizes = append(w.sizes, func(n float64) float64 { return from.size(n) + to.size(n) + step.size(n) })
	switch {
	case loop.Over.Kind == clause.Powers:
		return []string{fmt.Sprintf("for %s in powers_of(%s, %s):", name, step.code, to.code)}, nil
	case loop.Over.Kind == clause.Divisors:
		return []string{fmt.Sprintf("for %s in divisors_of(%s):", name, to.code)}, nil
	case loop.Over.Step.Is(1):
		return []string{fmt.Sprintf("for %s in range(%s, %s):", name, from.code, to.code)}, nil
	case isConstant && step.natural || loop.Over.Step.Is(-1):
		return []string{fmt.Sprintf("for %s in range(%s, %s, %s):", name, from.code, to.code, step.code)}, nil
	}
	turn := w.local("turn")
	return []string{fmt.Sprintf("for %s in range(turns_of(%s, %s, %s)):", turn, from.code, to.code, step.code)},
		[]string{fmt.Sprintf("%s = %s + %s * %s", name, from.operand(), turn, step.operand())}
}

func (w *writer) yield(ctx context.Context, y *clause.Yield, visit func(option) []string) (lines []string) {
	var o option
	var tests []string
	number := func(e *expr.Expr) string {
		t := w.term(ctx, e)
		if e.Op != expr.Var && e.Op != expr.Const {
			name := w.local("to")
			lines, t.code = append(lines, name+" = "+t.code), name
		}
		if test := t.code + " >= 0"; !t.natural && !slices.Contains(tests, test) {
			tests = append(tests, test)
		}
		return t.code
	}
	for _, part := range y.Parts {
		numbers := make([]string, len(part)-len(w.params())) // no move changes those
		for i, e := range part[:len(numbers)] {
			numbers[i] = number(e)
		}
		o.parts = append(o.parts, numbers)
	}
	if y.Copies != nil {
		o.copies = number(y.Copies) + " % 2 == 1"
	}
	return append(lines, provided(tests, visit(o))...)
}
