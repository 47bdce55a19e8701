package clause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/math/expr"
)

// Text returns a rule file that has the rule's moves. The rule has no faults and no start.
func (r *Rule) Text() string {
	var text strings.Builder
	state := make([]*expr.Expr, r.Arity)
	for i := range state {
		state[i] = expr.Variable(i)
	}
	if r.Legal.Op != expr.True {
		fmt.Fprintf(&text, "def legal(%s):\n    return %s\n\n", sources(state), source(r.Legal))
	}
	fmt.Fprintf(&text, "def moves(%s):\n    options = []\n", sources(state))
	for _, c := range r.Moves {
		for depth, line := range c.lines() {
			fmt.Fprintf(&text, "%s%s\n", strings.Repeat("    ", 1+depth), line)
		}
	}
	return text.String() + "    return options\n"
}

// lines returns the statements of a clause, each of which is inside the one before.
// A guard comes as soon as it can, because it may be what gives a loop's bound a value.
func (c Clause) lines() (lines []string) {
	guards := slices.Clone(c.Guards)
	for i := 0; ; i++ {
		test := expr.Truth(true)
		guards = slices.DeleteFunc(guards, func(guard *expr.Expr) bool {
			waits := slices.ContainsFunc(c.Loops[i:], func(loop *For) bool { return guard.Uses(loop.Var) })
			if !waits {
				test = and(test, guard)
			}
			return !waits
		})
		if test.Op != expr.True {
			lines = append(lines, "if "+source(test)+":")
		}
		if i == len(c.Loops) {
			break
		}
		over := c.Loops[i].Over
		members := [...]string{
			Range:    "range(" + sources([]*expr.Expr{over.From, over.To, over.Step}) + ")",
			Powers:   "powers(" + sources([]*expr.Expr{over.Step, over.To}) + ")",
			Divisors: "divisors(" + source(over.To) + ")",
		}[over.Kind]
		lines = append(lines, fmt.Sprintf("for x%d in %s:", c.Loops[i].Var, members))
	}
	var parts []string
	for _, part := range c.Yield.Parts {
		parts = append(parts, "("+sources(part)+")")
	}
	option := strings.Join(parts, ", ")
	if len(parts) != 1 {
		option = "parts(" + option + ")"
	}
	return append(lines, "options.append("+option+")")
}

func sources(all []*expr.Expr) string {
	texts := make([]string, len(all))
	for i, e := range all {
		texts[i] = source(e)
	}
	return strings.Join(texts, ", ")
}

func source(e *expr.Expr) string { return Source(e, nil) }

// Source writes an expression of a rule in Python. A variable that has no name is x0, x1, ….
func Source(e *expr.Expr, names []string) string {
	text, _ := spell(e, names)
	return text
}

// How tightly Python's operators bind.
const (
	conditional = iota
	disjunction
	conjunction
	comparison
	bitwise
	additive
	multiplicative
	atomic
)

func spell(e *expr.Expr, names []string) (text string, binds int) {
	operand := func(e *expr.Expr, least int) string {
		text, binds := spell(e, names)
		if binds < least {
			return "(" + text + ")"
		}
		return text
	}
	infix := func(a *expr.Expr, symbol string, b *expr.Expr, binds, left, right int) (string, int) {
		return operand(a, left) + " " + symbol + " " + operand(b, right), binds
	}
	call := func(name string, args []*expr.Expr) (string, int) {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = operand(arg, conditional)
		}
		return name + "(" + strings.Join(texts, ", ") + ")", atomic
	}
	switch isMin, isMax := e.Extreme(); {
	case e.Op == expr.Var && e.Index < len(names):
		return names[e.Index], atomic
	case len(e.Args) == 0:
		return e.String(), atomic // a minus sign binds more tightly than any operator here
	case isMin:
		return call("min", e.Args[0].Args)
	case isMax:
		return call("max", e.Args[0].Args)
	case e.Op >= expr.Pow:
		return call(e.Op.String(), e.Args)
	}
	a, b := e.Args[0], e.Args[len(e.Args)-1]
	switch e.Op {
	case expr.Choose:
		return operand(e.Args[1], disjunction) + " if " + operand(a, disjunction) + " else " + operand(b, conditional), conditional
	case expr.Not:
		switch a.Op {
		case expr.Less:
			return infix(a.Args[1], "<=", a.Args[0], comparison, bitwise, bitwise)
		case expr.Equal:
			return infix(a.Args[0], "!=", a.Args[1], comparison, bitwise, bitwise)
		}
		return "not " + operand(a, bitwise), conjunction
	case expr.Or:
		return infix(a, "or", b, disjunction, disjunction, disjunction)
	case expr.And:
		return infix(a, "and", b, conjunction, conjunction, conjunction)
	case expr.Less, expr.Equal:
		return infix(a, e.Op.String(), b, comparison, bitwise, bitwise)
	case expr.Add, expr.Sub:
		return infix(a, e.Op.String(), b, additive, additive, multiplicative)
	case expr.Mul, expr.Div, expr.Mod:
		return infix(a, e.Op.String(), b, multiplicative, multiplicative, atomic)
	}
	return infix(a, e.Op.String(), b, bitwise, atomic, atomic)
}
