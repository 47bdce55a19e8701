package extrapolate

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/enumerate"
)

const (
	mostCounterexamples = 12
	mostLessons         = 5 // at one cost
	mostRefuted         = 3 // after that a search only patches its formula with nonsense
)

func compareNumbers(a, b *big.Int) int { return a.Cmp(b) }

// example returns an entry in machine words, unless it is too large to teach.
func (e *entry) example() (x enumerate.Example, small bool) {
	const largest, longest = 1 << 14, 64
	small = e.result < enumerate.Largest && e.Size <= longest
	words := func(numbers []*big.Int) (list []int64) {
		for _, n := range numbers {
			list, small = append(list, n.Int64()), small && nat.AtMost(n, largest)
		}
		return list
	}
	x = enumerate.Example{Numbers: words(e.Numbers), Result: e.result}
	for _, l := range e.Lists {
		x.Lists = append(x.Lists, words(l))
	}
	return x, small
}

func (t *table) vocabulary() (v enumerate.Vocabulary) {
	const mostConstants, largest = 3, 1000
	for i := range t.shape.Numbers {
		if i != t.shape.Root {
			v.Variables = append(v.Variables, i)
		}
	}
	for _, c := range t.constants {
		if c <= largest && len(v.Constants) < mostConstants {
			v.Constants = append(v.Constants, c)
		}
	}
	return v
}

// A lesson is the entries that formulas are fitted to, and the terms that have been built on them.
type lesson struct {
	*table
	taught []*entry
	bank   *enumerate.Bank
	tried  map[string]bool
}

// newLesson takes as many losses as wins, and leaves most of each as evidence.
func (t *table) newLesson() *lesson {
	l := &lesson{table: t, tried: map[string]bool{}}
	var byOutcome [2][]*entry
	for _, i := range t.schedule.Perm(len(t.entries)) {
		e := t.entries[i]
		byOutcome[e.as(game.Outcomes)] = append(byOutcome[e.as(game.Outcomes)], e)
	}
	rare, common := byOutcome[0], byOutcome[1]
	if len(rare) > len(common) {
		rare, common = common, rare
	}
	rare = rare[:min(len(rare)/2, enumerate.MostExamples/2)]
	first := slices.Concat(rare, common[:min(len(common)/2, enumerate.MostExamples-len(rare))])
	t.schedule.Shuffle(len(first), func(i, j int) { first[i], first[j] = first[j], first[i] })
	l.teach(first)
	return l
}

// teach adds entries, in place of the oldest if there is no room.
func (l *lesson) teach(entries []*entry) (news bool) {
	for _, e := range entries {
		if _, small := e.example(); small && !slices.Contains(l.taught, e) {
			l.taught, l.bank, e.taught, news = append(l.taught, e), nil, true, true
		}
	}
	l.taught = l.taught[max(len(l.taught)-enumerate.MostExamples, 0):]
	return news
}

// formula looks for a formula whose terms cost at most so much, and learns from each failure.
// The context's steps pay for the enumeration.
func (l *lesson) formula(ctx, paid context.Context, cost int, kinds []game.Of) *pattern {
	for range mostLessons {
		if len(l.taught) == 0 || len(kinds) == 0 || l.refuted >= mostRefuted {
			return nil
		}
		if l.bank == nil {
			examples := make([]enumerate.Example, len(l.taught))
			for i, e := range l.taught {
				examples[i], _ = e.example()
			}
			l.bank = enumerate.New(examples, l.vocabulary())
		}
		if l.bank.Grow(paid, cost) != nil {
			return nil
		}
		var wrong []*entry
		for _, of := range kinds {
			p, more := l.choose(ctx, l.bank.Fit(paid, of))
			if wrong = append(wrong, more...); p != nil {
				return p
			}
		}
		if !l.teach(wrong) {
			return nil
		}
	}
	return nil
}

// choose returns the first of some formulas that meets the standard, or else their counterexamples.
func (l *lesson) choose(ctx context.Context, formulas []form.Formula) (_ *pattern, wrong []*entry) {
	for _, formula := range formulas {
		statement := (&form.Listed{Shape: *l.shape, Formula: formula}).Statement()
		if l.refuted >= mostRefuted || l.tried[statement] {
			continue
		}
		before := l.refuted
		p, more := l.accept(ctx, func(s form.Shape) form.Shaped { return &form.Listed{Shape: s, Formula: formula} }, formula.Of)
		if l.tried[statement] = true; p != nil {
			return p, nil
		}
		// The cheapest formula is the nearest to the truth, so its faults teach most.
		if wrong != nil {
			more = more[:min(len(more), 1)]
		}
		if wrong = append(wrong, more...); l.refuted > before {
			break
		}
	}
	return nil, wrong
}
