package conjecture

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// A vocabulary is what a formula of one kind may speak of. Keeping the kinds
// apart keeps each search short, and leaves chance little to work with.
type vocabulary struct {
	terms    []*expr.Expr    // may be a value, or be tested against a constant or a residue
	values   []*expr.Expr    // may be a value, or be tested against 0
	compared []*expr.Expr    // may be compared with one another
	pairs    [][2]*expr.Expr // more comparisons
}

// The bounds on a formula, and on the search for it.
const (
	mostTaught = 1536 // positions
	mostCases  = 6
	mostTests  = 3 // in one case
	mostSize   = 44
	beam       = 6 // partial cases that are tried with one more test
)

// A lesson names one search for formulas, whose result a larger table with the
// same first positions can use again.
type lesson struct {
	topic        string
	taught, size int
}

// formulas returns the detector of formulas over one vocabulary. They are learnt
// from the first eighth of the positions, or the first quarter of a short table.
func formulas(topic string, words func(context.Context, *sample) vocabulary) detector {
	return func(ctx context.Context, s *sample) *candidate {
		// Values say more than outcomes, so they need a shorter table.
		legal := s.legal()
		fewest, share := 24, legal/8
		if s.of == game.Values {
			fewest, share = 16, max(share, min(legal/4, 32))
		}
		var taught []int
		for i := 0; len(taught) < min(share, mostTaught); i++ {
			if s.cells[i] != game.Illegal {
				taught = append(taught, i)
			}
		}
		v := words(ctx, s)
		key := lesson{topic, len(taught), len(v.terms) + len(v.values) + len(v.pairs)}
		if len(taught) < fewest || key.size == 0 {
			return nil
		}
		lists, known := s.learnt[key]
		if !known && promising(ctx, s, taught, v) {
			lists = newLearner(ctx, s, taught, v, true).learn(ctx)
		}
		var fitted int64
		for _, i := range taught {
			fitted = max(fitted, s.extent(i))
		}
		for ; len(lists) > 0; lists = lists[1:] {
			if f := (form.Formula{Of: s.of, Topic: topic, Width: s.width, Cases: lists[0]}); 5*f.Cost() <= legal && s.agrees(ctx, f) {
				s.learnt[key] = lists
				return &candidate{f, f.Statement(), fitted, f.Cost()}
			}
		}
		s.learnt[key] = nil
		return nil
	}
}

// promising reports whether a few of the vocabulary's values could, under some
// tests or other, give the first cells. A chaotic table fails this at little cost.
func promising(ctx context.Context, s *sample, taught []int, v vocabulary) bool {
	const glance = 128
	l := newLearner(ctx, s, taught[:min(len(taught), glance)], v, false)
	open := l.all
	for i := 0; i <= mostCases && len(l.leaves) > 0; i++ {
		open = open.without(slices.MaxFunc(l.leaves, func(a, b leaf) int { return open.common(a.right) - open.common(b.right) }).right)
	}
	return open.count() == 0
}

// agrees reports whether a form gives every cell of the sample.
func (s *sample) agrees(ctx context.Context, f form.Function) bool {
	for i, cell := range slices.Backward(s.cells) {
		if cell == game.Illegal {
			continue
		}
		value, err := f.Value(ctx, s.part(i))
		if err != nil || ctx.Err() != nil || value.Cmp(big.NewInt(int64(cell))) != 0 {
			return false
		}
	}
	return true
}

// A learner finds short lists of cases that give the cells it is taught. It is a
// greedy search for decision lists (Rivest, 1987), on sets of positions.
type learner struct {
	of     game.Of
	all    set
	atoms  []atom
	leaves []leaf

	overhead int // what any case costs, beside its length
}

// An atom is a test, with the positions that pass it.
type atom struct {
	form.Test
	size   int
	passed set
}

// A leaf is a value, with the positions that have it.
type leaf struct {
	value *expr.Expr
	right set
}

// A draft is a case, with the open positions that it takes rightly and wrongly.
type draft struct {
	form.Case
	taken        set
	size         int
	right, wrong int
}

// learn returns the lists that it finds, the shortest first. It tries a free
// choice of values and, for outcomes, a list of losing cases and one of winning ones.
func (l *learner) learn(ctx context.Context) (lists [][]form.Case) {
	choices := [][]leaf{l.leaves}
	if l.of == game.Outcomes && len(l.leaves) == 2 {
		choices = [][]leaf{l.leaves[:1], l.leaves[1:], l.leaves}
	}
	// Short cases are mostly right, but the widest can save a case later on.
	for _, l.overhead = range []int{24, 2400} {
		for _, leaves := range choices {
			if cases := l.list(ctx, leaves); cases != nil {
				lists = append(lists, cases)
			}
		}
		if lists == nil {
			break
		}
	}
	slices.SortStableFunc(lists, func(a, b []form.Case) int { return form.Formula{Cases: a}.Cost() - form.Formula{Cases: b}.Cost() })
	return lists
}

// list adds cases with the given values until one value serves for all the rest.
func (l *learner) list(ctx context.Context, leaves []leaf) (cases []form.Case) {
	const likely = 4
	for open, size := l.all, 0; len(cases) < mostCases && size <= mostSize && ctx.Err() == nil; {
		if i := slices.IndexFunc(l.leaves, func(f leaf) bool { return open.without(f.right).count() == 0 }); i >= 0 {
			return append(cases, form.Case{Then: l.leaves[i].value})
		}
		leaves = slices.Clone(leaves)
		slices.SortStableFunc(leaves, func(a, b leaf) int { return open.common(b.right) - open.common(a.right) })
		var best draft
		var bestScore float64
		for _, f := range leaves[:min(len(leaves), likely)] {
			d := l.widest(open, f)
			score := l.merit(d.right, d.size+f.value.Cost())
			if l.of == game.Outcomes { // the rarer outcome counts for as much as the other
				score /= float64(open.common(f.right))
			}
			if score > bestScore {
				best, bestScore = d, score
			}
		}
		if best.right == 0 {
			return nil
		}
		cases, open, size = append(cases, best.Case), open.without(best.taken), size+best.Cost()
	}
	return nil
}

// merit weighs the positions that a case takes against its length.
func (l *learner) merit(right, size int) float64 { return float64(right) / float64(size+l.overhead) }

// widest returns the case for a leaf that takes the most open positions, and none
// wrongly. It adds one test at a time to the most promising drafts.
func (l *learner) widest(open set, f leaf) (best draft) {
	promise := func(d draft) float64 {
		return l.merit(d.right, d.size) * float64(d.right) / float64(d.right+2*d.wrong)
	}
	drafts := []draft{{Case: form.Case{Then: f.value}, taken: open, right: open.common(f.right), wrong: open.without(f.right).count()}}
	for range mostTests {
		var next []draft
		for _, from := range drafts {
			good, bad := from.taken.within(f.right), from.taken.without(f.right)
			for _, a := range l.atoms {
				d := draft{size: from.size + a.size}
				if l.merit(from.right, d.size) <= l.merit(best.right, best.size) {
					break // the atoms are in order of size
				}
				if d.right = good.common(a.passed); l.merit(d.right, d.size) <= l.merit(best.right, best.size) {
					continue
				}
				d.wrong = bad.common(a.passed)
				if d.wrong == from.wrong || d.wrong > 0 && len(next) == beam && promise(d) <= promise(next[beam-1]) {
					continue
				}
				d.Case, d.taken = form.Case{When: append(slices.Clip(from.When), a.Test), Then: f.value}, from.taken.within(a.passed)
				if d.wrong == 0 {
					best = d
				} else if !slices.ContainsFunc(next, func(e draft) bool { return slices.Equal(d.taken, e.taken) }) {
					at := 0
					for at < len(next) && promise(next[at]) >= promise(d) {
						at++
					}
					next = slices.Insert(next, at, d)
					next = next[:min(len(next), beam)]
				}
			}
		}
		drafts = next
	}
	return best
}
