package enumerate

import (
	"cmp"
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// The bounds on a formula, and on the search for it.
const (
	mostCases   = 4
	mostCost    = 30
	mostFound   = 24
	cheapTests  = 300  // may stand before any leaf
	cheapLeaves = 6000 // are tried after each of those
	bestLeaves  = 24   // the ones that are most often right, which are tried after every test
	mostDrafts  = 32   // first cases after which every leaf is tried
)

// A rule is one case of a decision list (Rivest, 1987). The last has no test.
type rule struct {
	when *test
	then leaf
}

type decisions struct {
	rules []rule
	cost  int
}

func (d decisions) then(r rule) decisions {
	if d.cost += r.then.cost; r.when != nil {
		d.cost += int(r.when.cost)
	}
	return decisions{append(slices.Clip(d.rules), r), d.cost}
}

// A fitter looks for decision lists that give one column of results.
type fitter struct {
	*Bank
	ctx       context.Context
	tests     []test // in order of cost
	leaves    []leaf // likewise
	constants []leaf
	limit     int // on the cost
	found     []decisions
}

// Fit returns formulas that give the results of all the examples, the cheapest first. For
// outcomes, any result but 0 counts as 1.
func (b *Bank) Fit(ctx context.Context, of game.Of) (formulas []form.Formula) {
	f := fitter{Bank: b, ctx: ctx, tests: slices.Clone(b.tests), limit: min(mostCost, 3+len(b.examples)/3)}
	slices.SortStableFunc(f.tests, func(s, t test) int { return cmp.Compare(s.cost, t.cost) })
	if of == game.Outcomes || slices.Max(b.results) <= 1 {
		f.prepareTruths()
	} else {
		f.prepareTerms()
	}
	for _, l := range f.leaves {
		if l.term != nil && l.term.Op == expr.Const && l.cost == 1 {
			f.constants = append(f.constants, l)
		}
	}
	b.work += 200 * float64(len(f.tests))
	f.finish(decisions{}, b.all)
	f.extend(decisions{}, b.all)
	slices.SortStableFunc(f.found, func(a, b decisions) int { return a.cost - b.cost })
	for _, d := range f.found[:min(len(f.found), mostFound)] {
		formulas = append(formulas, d.formula(of))
	}
	return formulas
}

// prepareTruths makes a leaf of each test, and looks for two tests that give the results between them.
func (f *fitter) prepareTruths() {
	wins := where(f.results, func(x int32) uint64 { return bit(x != 0) })
	f.leaves = append(make([]leaf, 0, 2*len(f.tests)+2), leaf{f.all.without(wins), 1, expr.Int(0), nil}, leaf{wins, 1, expr.Int(1), nil})
	truth := func(t *test) leaf { return leaf{right: f.all.without(wins.xor(t.passed)), cost: int(t.cost), test: t} }
	opposites := make([]test, len(f.tests))
	for i := range f.tests {
		opposites[i] = f.tests[i].not(f.all)
		f.leaves = append(f.leaves, truth(&f.tests[i]), truth(&opposites[i]))
	}
	for i, p := range f.tests[:min(len(f.tests), cheapLeaves)] {
		j, known := f.passed[f.oriented(wins.xor(p.passed))]
		if !known || len(f.found) >= mostFound/4 {
			continue
		}
		q := f.Bank.tests[j]
		if q.passed != wins.xor(p.passed) {
			q = q.not(f.all)
		}
		d := decisions{}.then(rule{&f.tests[i], truth(new(q.not(f.all)))}).then(rule{then: truth(&q)})
		if p.modulus == 2 && q.modulus == 2 {
			sum := test{term: expr.Add.Of(q.term, p.term), modulus: 2, number: 1, negated: q.negated, cost: p.cost + q.cost}
			d = decisions{}.then(rule{then: truth(&sum)})
		}
		f.keep(d)
	}
}

// prepareTerms also solves for the second operand of a last operator, which reaches twice the cost.
func (f *fitter) prepareTerms() {
	f.leaves = slices.Clone(f.Bank.leaves)
	for cost, terms := range f.terms {
		for _, t := range terms {
			for _, ops := range [][2]expr.Op{{expr.BitXor, expr.BitXor}, {expr.Sub, expr.Add}, {expr.Add, expr.Sub}} {
				f.work += 2 * float64(len(f.column))
				applyBinary(ops[0], f.column, f.results, t.values)
				if other := f.known[hash(f.column)]; other != nil && len(f.found) < mostFound/4 && !t.Is(0) {
					f.keep(decisions{}.then(rule{then: leaf{cost: len(f.terms) + cost, term: ops[1].Of(other, t.Expr)}}))
				}
			}
		}
	}
}

// keep notes a whole list. From then on only those that are about as cheap are wanted.
func (f *fitter) keep(d decisions) {
	const slack = 4
	if d.cost <= f.limit {
		f.found, f.limit = append(f.found, d), min(f.limit, d.cost+slack)
	}
}

// cheapest returns the first of some leaves that is right on some examples, or nil.
func (f *fitter) cheapest(leaves []leaf, on set, limit int) *leaf {
	for i := range leaves {
		if l := &leaves[i]; l.cost > limit || on.within(&l.right) {
			if f.work += 2 * float64(i); l.cost > limit {
				return nil
			}
			return l
		}
	}
	f.work += 2 * float64(len(leaves))
	return nil
}

// finish ends a list with one leaf for the examples that are open, if there is one.
func (f *fitter) finish(d decisions, open set) {
	if l := f.cheapest(f.leaves, open, f.affordable(d, open)); l != nil {
		f.keep(d.then(rule{then: *l}))
	}
}

// affordable is the most that a leaf may cost. A dear one can fit a few examples by chance.
func (f *fitter) affordable(d decisions, on set) int { return min(f.limit-d.cost, 2+on.count()/2) }

// A draft is a list with one more case, and the examples that are then open.
type draft struct {
	decisions
	open  set
	merit float64
}

// extend tries the most promising next cases, each with a last leaf or with more cases.
func (f *fitter) extend(d decisions, open set) {
	beam := [mostCases - 1]int{5, 3, 0}[len(d.rules)]
	if f.pay(f.ctx) != nil || d.cost+3 > f.limit {
		return
	}
	drafts := f.drafts(d, open)
	slices.SortStableFunc(drafts, func(a, b draft) int { return cmp.Compare(b.merit, a.merit) })
	seen := map[set]bool{{}: true}
	drafts = slices.DeleteFunc(drafts, func(a draft) bool {
		repeated := seen[a.open]
		seen[a.open] = true
		return repeated
	})
	for _, next := range drafts[:min(len(drafts), mostDrafts>>len(d.rules))] {
		f.finish(next.decisions, next.open)
	}
	for _, next := range drafts[:min(len(drafts), beam)] {
		f.extend(next.decisions, next.open)
	}
}

// drafts returns the cases that are right on all the open examples that they take: any test
// before a constant or a likely leaf, and a cheap test before a cheap leaf.
func (f *fitter) drafts(d decisions, open set) (drafts []draft) {
	const overhead = 6 // what any case costs, beside its length
	likely := f.likely(open)
	cheap := slices.Concat(f.leaves[:min(len(f.leaves), cheapLeaves)], likely)
	add := func(t test, l *leaf, taken set) {
		next := draft{open: open.without(taken), merit: float64(taken.count()) / float64(int(t.cost)+l.cost+overhead)}
		if last := f.cheapest(likely, next.open, f.limit); last != nil || len(drafts) < cheapLeaves {
			next.decisions = d.then(rule{&t, *l})
			if drafts = append(drafts, next); last != nil && next.open != (set{}) && last.cost <= f.affordable(next.decisions, next.open) {
				f.keep(next.then(rule{then: *last}))
			}
		}
	}
	for i := range f.tests {
		t := &f.tests[i]
		if d.cost+int(t.cost)+2 > f.limit {
			break
		}
		leaves := f.constants
		if i < cheapTests {
			leaves = cheap
		}
		for side, taken := range [2]set{open.and(t.passed), open.without(t.passed)} {
			l := f.cheapest(leaves, taken, mostCost)
			if f.work += 8; l == nil || taken.count() < max(int(t.cost)-3, 2*l.cost-4, 1) {
				continue
			} else if side == 0 {
				add(*t, l, taken)
			} else {
				add(t.not(f.all), l, taken)
			}
		}
	}
	return drafts
}

// likely returns the leaves that are right on the most open examples, for their cost, in order of cost.
func (f *fitter) likely(open set) (best []leaf) {
	var scores []int
	for i := range f.leaves {
		l := &f.leaves[i]
		if score := open.common(&l.right) - 2*l.cost; len(best) < bestLeaves || score > scores[bestLeaves-1] {
			at, _ := slices.BinarySearchFunc(scores, score, func(a, b int) int { return cmp.Or(b-a, -1) })
			best, scores = slices.Insert(best, at, *l), slices.Insert(scores, at, score)
			best, scores = best[:min(len(best), bestLeaves)], scores[:min(len(best), bestLeaves)]
		}
	}
	f.work += 4 * float64(len(f.leaves))
	slices.SortStableFunc(best, func(a, b leaf) int { return a.cost - b.cost })
	return best
}

// formula writes the list as cases. A leaf that is a test takes two.
func (d decisions) formula(of game.Of) form.Formula {
	f := form.Formula{Of: of, Topic: "formula"}
	for _, r := range d.rules {
		var when []form.Test
		if r.when != nil {
			when = []form.Test{r.when.written()}
		}
		if r.then.test == nil {
			f.Cases = append(f.Cases, form.Case{When: when, Then: r.then.term})
			continue
		}
		// A list reads best if its cases all give one result.
		inner, result := r.then.test.written(), int64(1)
		if len(f.Cases) > 0 && f.Cases[0].Then.Is(0) || len(f.Cases) == 0 && inner.Relation == form.Unequal {
			inner, result = inner.Negated(), 0
		}
		f.Cases = append(f.Cases, form.Case{When: append(slices.Clip(when), inner), Then: expr.Int(result)}, form.Case{When: when, Then: expr.Int(1 - result)})
	}
	return f
}
