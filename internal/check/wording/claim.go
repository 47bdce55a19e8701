// Package wording says what a proved automaton means, as a person would where it has
// a simple form. A form is used only once it is shown to be the very same set.
package wording

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/phrase"
)

// Of returns the claim that a proof makes about the values or the outcomes. The
// words depend on the automaton alone, so a checker arrives at the same.
func Of(ctx context.Context, memory *game.Budget, p *induction.Proof, of game.Of) (*game.Claim, error) {
	const steps = 1 << 28
	e := automaton.NewEngine(ctx, memory, steps)
	defer e.Close()
	w := &writer{engine: e, system: p.Set.System, of: of, set: p.Given, domain: p.Domain, vars: automaton.Vars(p.Domain.Tracks)}
	if of != p.Of {
		// The outcomes are read off the values, and the form must be one of outcomes too.
		losing := *p
		losing.Of = of
		var err error
		if losing.Set, err = w.losing(p.Set); err != nil {
			return nil, err
		}
		if losing.Given, err = w.losing(p.Given); err != nil {
			return nil, err
		}
		w.set, w.form = losing.Given, &losing
	} else {
		w.form = p
	}
	statement, err := w.simple()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if errors.As(err, new(automaton.MemoryError)) || err != nil && !errors.Is(err, automaton.ErrSteps) && !errors.Is(err, game.ErrOutOfReach) {
		return nil, err
	}
	if statement == "" {
		statement = w.plain()
	}
	if p.Opens && statement == noneLoses {
		statement = "No opening loses."
	} else if p.Opens {
		statement = form.OfOpenings(statement)
	}
	return &game.Claim{Of: of, Basis: game.Proved, Statement: statement, Reason: reason(p), Form: w.form, Proof: p}, nil
}

const noneLoses = "No position loses."

// A writer looks for the words of one claim.
type writer struct {
	engine      *automaton.Engine
	system      automaton.System
	of          game.Of
	set, domain *automaton.DFA
	vars        []automaton.Var
	form        game.Form
	first       string // a few members, to end a statement that has no simple form
}

// losing returns the positions that have value 0.
func (w *writer) losing(values *automaton.DFA) (*automaton.DFA, error) {
	vars := automaton.Vars(values.Tracks)
	zero := automaton.Equal(vars[len(vars)-1].Linear(), automaton.Linear{})
	return w.engine.Compile(w.system, automaton.All(values.On(vars...), zero), vars[:len(vars)-1]...)
}

// simple returns the first simple statement that holds, or "". It tries larger
// and larger samples, up to numbers a little longer than the automaton is deep.
func (w *writer) simple() (string, error) {
	mostCells := 1 << 17
	if len(w.vars) == 1 {
		mostCells = 2 * form.MaxCells
	}
	b, depth := box.Origin(len(w.vars)), depth(w.set)
	for cells := 1 << 8; ; cells = 4 * b.Cells() {
		for b.Cells() < cells && !b.Whole() {
			var err error
			if b, err = b.Grow(w.engine, w.domain, 2); err != nil {
				return "", err
			}
		}
		s, err := w.sample(b)
		if err != nil {
			return "", err
		}
		if w.first == "" {
			w.first = w.examples(s)
		}
		for _, shape := range []func(*sample) (string, error){w.oneHeap, w.listed, w.sums, w.xors, w.places, w.shifts, w.repeating} {
			if statement, err := shape(s); statement != "" || err != nil {
				return statement, err
			}
		}
		if b.Whole() || b.Cells() >= mostCells || !w.system.IsBase() || w.system.Length(int64(b.Side())) > depth+3 {
			return "", nil
		}
	}
}

// depth returns how many letters it takes to reach every state.
func depth(d *automaton.DFA) int {
	// An engine numbers states breadth first.
	depths := []int{0}
	for state := range d.States() {
		for _, next := range d.Row(state) {
			if int(next) == len(depths) {
				depths = append(depths, depths[state]+1)
			}
		}
	}
	return depths[len(depths)-1]
}

// is reports whether a formula is the set, on every position.
func (w *writer) is(f *automaton.Formula) (bool, error) {
	d, err := w.engine.Compile(w.system, automaton.All(f, w.domain.On(w.vars...)), automaton.Vars(w.set.Tracks)...)
	return err == nil && d.Equal(w.set), err
}

// say returns the statement if its formula is the set, or else "".
func (w *writer) say(f *automaton.Formula, format string, args ...any) (string, error) {
	if same, err := w.is(f); !same {
		return "", err
	}
	return fmt.Sprintf(format, args...), nil
}

// name returns the letter that stands for a number of the position.
func (w *writer) name(axis int) string {
	if len(w.vars) == 1 {
		return "n"
	}
	return string(rune('a' + axis))
}

// names returns "n" or "a, b".
func (w *writer) names() string {
	names := make([]string, len(w.vars))
	for axis := range names {
		names[axis] = w.name(axis)
	}
	return strings.Join(names, ", ")
}

// subject returns "A heap n" or "A position (a, b)".
func (w *writer) subject() string {
	if len(w.vars) == 1 {
		return "A heap n"
	}
	return "A position (" + w.names() + ")"
}

func (w *writer) plain() string {
	if w.of == game.Values {
		return fmt.Sprintf("G(%s) = v exactly when an automaton of %s accepts the digits of (%s, v) in %s%s.", w.names(), states(w.set), w.names(), w.system, w.first)
	}
	return fmt.Sprintf("%s loses exactly when an automaton of %s accepts its digits in %s%s.", w.subject(), states(w.set), w.system, w.first)
}

// examples writes the first values of single heaps, or the smallest losing positions.
func (w *writer) examples(s *sample) string {
	members := s.members.Sorted()
	if w.of == game.Outcomes {
		slices.SortStableFunc(members, func(a, b []int) int { return slices.Max(a) - slices.Max(b) })
		if members = members[:min(len(members), max(shortList/len(w.vars), 3))]; len(members) > 0 {
			return ", as it does for " + phrase.List(tuples(members), "and")
		}
	} else if len(w.vars) == 1 && len(members) == s.members.Cells() && len(members) > shortList {
		values := make([]int, shortList)
		for n := range values {
			values[n] = members[n][1]
		}
		return "; from heap 0 the values run " + strings.Join(numerals(values), ", ") + " and so on"
	}
	return ""
}

func states(d *automaton.DFA) string {
	if d.States() == 1 {
		return "1 state"
	}
	return fmt.Sprintf("%d states", d.States())
}

func reason(p *induction.Proof) string {
	law := "a position loses exactly when it has no move to one that loses"
	if p.Of == game.Values {
		law = "each value is the least that no option has"
	}
	w := writer{vars: automaton.Vars(p.Set.Tracks)}
	if p.Of == game.Values {
		w.vars = w.vars[1:]
	}
	var ranks []string
	for _, r := range p.Ranks {
		ranks = append(ranks, w.sum(append(slices.Clip(r.Weights), r.Largest, r.Least)))
	}
	ends := "no position has a move"
	if len(ranks) == 1 {
		ends = "every move lowers " + ranks[0]
	} else if len(ranks) > 1 {
		ends = "every move lowers (" + strings.Join(ranks, ", ") + ") in lexicographic order"
	}
	return fmt.Sprintf("An automaton of %s in %s was checked against the rules for all sizes: %s, and play ends because %s.",
		states(p.Set), p.Set.System, law, ends)
}

// sum writes a weighted sum of the position's numbers. Two more weights are those of their extremes.
func (w *writer) sum(weights []int) string {
	addends := make([]phrase.Addend, len(weights))
	for axis, weight := range weights {
		if addends[axis] = phrase.Times(int64(weight), w.name(axis)); axis >= len(w.vars) {
			addends[axis].Text = []string{"max", "min"}[axis-len(w.vars)] + "(" + w.names() + ")"
		}
	}
	return phrase.Style{Minus: "−"}.Sum(addends...)
}
