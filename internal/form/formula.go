package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/phrase"
)

// Formula is the form that is a short list of cases. The first whose tests all
// hold gives the value or, in a form of outcomes, 0 for a loss and 1 for a win.
// The last case has no tests.
type Formula struct {
	Of    game.Of
	Topic string // "xor", "slope", "factors", "numeration" or "formula"
	Width int    // the numbers in a part, or game.AnyArity
	Cases []Case
}

// A Case is one line of a formula.
type Case struct {
	When []Test
	Then *expr.Expr
}

// A Test compares two expressions.
type Test struct {
	Left     *expr.Expr
	Relation Relation
	Right    *expr.Expr
}

// A Relation is written as in C, Java and Python.
type Relation string

// The relations.
const (
	Equal   Relation = "=="
	Unequal Relation = "!="
	AtMost  Relation = "<="
	Above   Relation = ">"
)

// Plain returns the formula of values that has one case.
func Plain(width int, value *expr.Expr) Formula {
	return Formula{Topic: "formula", Width: width, Cases: []Case{{Then: value}}}
}

// Kind implements game.Form.
func (f Formula) Kind() string { return f.Topic }

// Negated returns the opposite test.
func (t Test) Negated() Test {
	opposite := map[Relation]Relation{Equal: Unequal, Unequal: Equal, AtMost: Above, Above: AtMost}
	t.Relation = opposite[t.Relation]
	return t
}

// Cost is how hard a test, a case or a formula is to read.
func (t Test) Cost() int { return t.Left.Cost() + t.Right.Cost() }

func (c Case) Cost() int {
	size := c.Then.Cost()
	for _, t := range c.When {
		size += t.Cost()
	}
	return size
}

func (f Formula) Cost() (size int) {
	for _, c := range f.Cases {
		size += c.Cost()
	}
	return size
}

// Holds evaluates the test.
func (t Test) Holds(v *expr.Scope) bool {
	order := v.Number(t.Left).Cmp(v.Number(t.Right))
	if t.Relation == Equal || t.Relation == Unequal {
		return (order == 0) == (t.Relation == Equal)
	}
	return (order <= 0) == (t.Relation == AtMost)
}

// deciding returns the index of the first case that applies.
func (f Formula) deciding(v *expr.Scope) int {
	return slices.IndexFunc(f.Cases, func(c Case) bool {
		return !slices.ContainsFunc(c.When, func(t Test) bool { return !t.Holds(v) })
	})
}

// Value implements Function.
func (f Formula) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	return f.in(&expr.Scope{Ctx: ctx, Vars: p})
}

func (f Formula) in(v *expr.Scope) (*big.Int, error) {
	value := v.Number(f.Cases[f.deciding(v)].Then)
	return new(big.Int).Set(value), v.Err
}

// Explain implements game.Form.
func (f Formula) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	return conclude(ctx, f, of, p, f.facts(&expr.Scope{Ctx: ctx, Vars: p}, &writer{width: f.Width})...)
}

// facts returns the sentence, if any, that gives the numbers on which the formula turns.
func (f Formula) facts(v *expr.Scope, w *writer) []string {
	var facts []string
	var note func(e *expr.Expr)
	note = func(e *expr.Expr) {
		// Of arithmetic on lists, a reader wants the numbers that the lists give.
		if w.lists != nil && e.Op < expr.Nth && e.Contains((*expr.Expr).IsList) {
			for _, arg := range e.Args {
				note(arg)
			}
		} else if fact := w.write(e, 0) + " = " + game.Brief(v.Number(e)); e.Op != expr.Const && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	last := f.deciding(v)
	for _, c := range f.Cases[:last+1] {
		for _, t := range c.When {
			note(t.Left)
			note(t.Right)
		}
	}
	if note(f.Cases[last].Then); len(facts) == 0 || v.Err != nil {
		return nil
	}
	return []string{"Here " + phrase.List(facts, "and") + "."}
}

// Statement says the form in one sentence.
func (f Formula) Statement() string {
	subject := "A position (" + names(f.Width) + ")"
	switch f.Width {
	case 1:
		subject = "A heap n"
	case game.AnyArity:
		subject = "A position"
	}
	w := &writer{width: f.Width}
	return w.sentence(f.say(w, subject, "G("+names(f.Width)+") ="))
}

// say states the formula of what wins or loses, or of what has a value.
func (f Formula) say(w *writer, subject, valued string) string {
	tested, last := f.Cases[:len(f.Cases)-1], f.Cases[len(f.Cases)-1].Then
	verb := func(e *expr.Expr) string { return game.LoseIf(e.Is(0)).String() + "s" }
	var texts []string
	switch {
	case f.Of == game.Values:
		for _, c := range tested {
			texts = append(texts, w.write(c.Then, 0)+" if "+w.tests(c.When))
		}
		return valued + " " + strings.Join(append(texts, w.write(last, 0)), ", else ")
	case len(tested) == 0:
		return subject + " always " + verb(last)
	case !slices.ContainsFunc(tested, func(c Case) bool { return expr.Same(c.Then, last) }):
		for _, c := range tested {
			texts = append(texts, w.tests(c.When))
		}
		return fmt.Sprintf("%s %s exactly when %s", subject, verb(tested[0].Then), strings.Join(texts, ", or "))
	}
	for _, c := range tested {
		texts = append(texts, verb(c.Then)+" if "+w.tests(c.When))
	}
	return subject + " " + strings.Join(append(texts, verb(last)), ", else ")
}
