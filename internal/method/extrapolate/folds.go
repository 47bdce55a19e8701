package extrapolate

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/method/enumerate"
)

// A recurrence is the step of a fold, as far as the table shows it. It is learnt from the
// shortest positions up: each shows one step, if the steps before that one are known.
type recurrence struct {
	steps    []enumerate.Example
	sources  []*entry // where each was first seen
	results  map[string]int64
	observed int
}

// observe reports whether a step agrees with what was seen before.
func (r *recurrence) observe(key string, step enumerate.Example, source *entry) bool {
	r.observed++
	known, seen := r.results[key]
	if !seen {
		r.results[key], r.steps, r.sources = step.Result, append(r.steps, step), append(r.sources, source)
	}
	return !seen || known == step.Result
}

// credible asks for four observations of each step, and for most of the table.
func (r *recurrence) credible(entries int) bool {
	return r.observed >= 4*len(r.steps) && 2*r.observed >= entries
}

// fitStep looks for a formula of a recurrence's step, and examines the form that has it.
func (t *table) fitStep(ctx, paid context.Context, r *recurrence, v enumerate.Vocabulary, of game.Of, with func(form.Shape, form.Formula) form.Shaped) *pattern {
	var steps []enumerate.Example
	order := t.schedule.Perm(len(r.steps))
	// The first steps are the special cases, so they are always taught.
	slices.SortStableFunc(order, func(i, j int) int { return min(i, enumerate.MostExamples/4) - min(j, enumerate.MostExamples/4) })
	for _, i := range order[:min(len(order), enumerate.MostExamples)] {
		steps, r.sources[i].taught = append(steps, r.steps[i]), true
	}
	bank := enumerate.New(steps, v)
	for _, cost := range []int{4, 6} {
		if bank.Grow(paid, cost) != nil {
			return nil
		}
		for _, step := range bank.Fit(paid, of) {
			if t.refuted >= mostRefuted {
				return nil
			}
			if p, _ := t.accept(ctx, func(s form.Shape) form.Shaped { return with(s, step) }, of); p != nil {
				return p
			}
		}
	}
	return nil
}

// teachable returns the first entries that fit machine words, shortest first.
func (t *table) teachable(most int) (entries []*entry, examples []enumerate.Example) {
	bySize := func(a, b *entry) int { return a.Size - b.Size }
	for _, e := range slices.SortedStableFunc(slices.Values(t.entries[:min(len(t.entries), most)]), bySize) {
		if x, small := e.example(); small {
			entries, examples = append(entries, e), append(examples, x)
		}
	}
	return entries, examples
}

// listFold tests, for each chain of views, whether the result of x followed by the rest
// depends only on x and the result of the rest.
func (t *table) listFold(ctx, paid context.Context, of game.Of) (found *pattern) {
	const mostFitted = 3
	entries, examples := t.teachable(tableSize)
	if len(entries) == 0 {
		return nil
	}
	v, x, fitted := t.vocabulary(), len(t.shape.Numbers), 0
	v.Variables = append(v.Variables, x, x+1)
	enumerate.Chains(examples, func(chain *expr.Expr, items [][]int32) bool {
		for empty := int64(0); empty <= 1 && found == nil; empty++ {
			if r := alongList(entries, examples, items, empty, of); r != nil && r.credible(len(entries)) {
				fitted++
				found = t.fitStep(ctx, paid, r, v, of, func(s form.Shape, step form.Formula) form.Shaped {
					return &form.Fold{Shape: s, Over: chain, Empty: empty, Step: step}
				})
			}
		}
		return found == nil && fitted < mostFitted && game.Spend(paid, 60*float64(len(entries))) == nil
	})
	return found
}

func alongList(entries []*entry, examples []enumerate.Example, items [][]int32, empty int64, of game.Of) *recurrence {
	r := &recurrence{results: map[string]int64{}}
	for i, e := range entries {
		if len(items[i]) == 0 && e.as(of) != empty {
			return nil
		}
		step, known := append(slices.Clone(examples[i].Numbers), 0, empty), true
		x, g := &step[len(step)-2], &step[len(step)-1]
		for at := len(items[i]) - 1; at >= 0 && known; at-- {
			if *x = int64(items[i][at]); at > 0 {
				*g, known = r.results[wordsKey(step)]
			} else if !r.observe(wordsKey(step), enumerate.Example{Numbers: step, Result: e.as(of)}, e) {
				return nil
			}
		}
	}
	return r
}

// treeFold tests whether the result of a tree depends only on the results of the root's children.
func (t *table) treeFold(ctx, paid context.Context, of game.Of) *pattern {
	entries, examples := t.teachable(len(t.entries))
	for leaf := range int64(2) {
		if r := t.upTree(entries, examples, leaf, of); r != nil && r.credible(len(entries)) {
			p := t.fitStep(ctx, paid, r, t.vocabulary(), of, func(s form.Shape, step form.Formula) form.Shaped { return &form.TreeFold{Shape: s, Step: step} })
			if p != nil {
				return p
			}
		}
	}
	return nil
}

func (t *table) upTree(entries []*entry, examples []enumerate.Example, leaf int64, of game.Of) *recurrence {
	r := &recurrence{results: map[string]int64{}}
	for i, e := range entries {
		numbers, children, known := slices.Clone(examples[i].Numbers), make([][]int64, len(e.Parents)), true
		if t.shape.Root >= 0 {
			numbers[t.shape.Root] = 0
		}
		for vertex := len(e.Parents) - 1; vertex >= 0 && known; vertex-- {
			slices.Sort(children[vertex])
			key := wordsKey(slices.Concat(numbers, children[vertex]))
			step := enumerate.Example{Numbers: numbers, Lists: children[vertex : vertex+1], Result: leaf}
			if vertex == 0 {
				step.Result = e.as(of)
			}
			if _, seen := r.results[key]; (vertex == 0 || children[vertex] == nil && !seen) && !r.observe(key, step, e) {
				return nil
			}
			if parent := e.Parents[vertex]; parent >= 0 {
				step.Result, known = r.results[key]
				children[parent] = append(children[parent], step.Result)
			}
		}
	}
	return r
}

func wordsKey(words []int64) string {
	var key []byte
	for _, w := range words {
		key = binary.AppendVarint(key, w)
	}
	return string(key)
}
