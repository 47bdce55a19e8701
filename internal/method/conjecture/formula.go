package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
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
	Then *Expr
}

// A Test compares two expressions.
type Test struct {
	Left     *Expr
	Relation Relation
	Right    *Expr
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

// Kind implements game.Form.
func (f Formula) Kind() string { return f.Topic }

func (t Test) negated() Test {
	opposite := map[Relation]Relation{Equal: Unequal, Unequal: Equal, AtMost: Above, Above: AtMost}
	t.Relation = opposite[t.Relation]
	return t
}

func (t Test) size() int { return t.Left.size() + t.Right.size() }

func (c Case) size() int {
	size := c.Then.size()
	for _, t := range c.When {
		size += t.size()
	}
	return size
}

func (f Formula) size() (size int) {
	for _, c := range f.Cases {
		size += c.size()
	}
	return size
}

func (v *evaluation) fails(t Test) bool {
	order := v.number(t.Left).Cmp(v.number(t.Right))
	if t.Relation == Equal || t.Relation == Unequal {
		return (order == 0) != (t.Relation == Equal)
	}
	return (order <= 0) != (t.Relation == AtMost)
}

// deciding returns the index of the first case that applies.
func (f Formula) deciding(v *evaluation) int {
	return slices.IndexFunc(f.Cases, func(c Case) bool { return !slices.ContainsFunc(c.When, v.fails) })
}

func (f Formula) at(ctx context.Context, known memo, p game.Part) (*big.Int, error) {
	v := &evaluation{ctx: ctx, known: known, part: p}
	value := v.number(f.Cases[f.deciding(v)].Then)
	return new(big.Int).Set(value), v.err
}

// Explain implements game.Explainer.
func (f Formula) Explain(p game.Part) []string {
	v, w := &evaluation{ctx: context.Background(), known: memo{}, part: p}, &writer{width: f.Width}
	var facts []string
	note := func(e *Expr) {
		fact := w.write(e, 0) + " = " + game.Brief(v.number(e))
		if e.Op != Const && !slices.Contains(facts, fact) {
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
	if note(f.Cases[last].Then); len(facts) == 0 || v.err != nil {
		return []string{conclusion(f, f.Of, p)}
	}
	return []string{"Here " + game.List(facts, "and") + ".", conclusion(f, f.Of, p)}
}

func (f Formula) statement() string {
	w := &writer{width: f.Width}
	subject := "A position (" + names(f.Width) + ")"
	switch f.Width {
	case 1:
		subject = "A heap n"
	case game.AnyArity:
		subject = "A position"
	}
	tested, last := f.Cases[:len(f.Cases)-1], f.Cases[len(f.Cases)-1].Then
	verb := func(e *Expr) string { return game.LoseIf(e.N == 0).String() + "s" }
	var texts []string
	switch {
	case f.Of == game.Values:
		for _, c := range tested {
			texts = append(texts, w.write(c.Then, 0)+" if "+w.tests(c.When))
		}
		return w.sentence(fmt.Sprintf("G(%s) = %s", names(f.Width), strings.Join(append(texts, w.write(last, 0)), ", else ")))
	case len(tested) == 0:
		return subject + " always " + verb(last) + "."
	case !slices.ContainsFunc(tested, func(c Case) bool { return c.Then.N == last.N }):
		for _, c := range tested {
			texts = append(texts, w.tests(c.When))
		}
		return w.sentence(fmt.Sprintf("%s %s exactly when %s", subject, verb(tested[0].Then), strings.Join(texts, ", or ")))
	}
	for _, c := range tested {
		texts = append(texts, verb(c.Then)+" if "+w.tests(c.When))
	}
	return w.sentence(subject + " " + strings.Join(append(texts, verb(last)), ", else "))
}
