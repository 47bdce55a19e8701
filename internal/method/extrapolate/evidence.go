package extrapolate

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// The standard of evidence.
const (
	fewestRare   = 200 // untaught positions whose result is not the commonest
	fewestProbes = 200 // positions past the table that obey the mex rule
	fewestPast   = 12  // positions past each constant of the rule, in length and in size
	mostRounds   = 4   // of a larger table and more probes, to reach those numbers
)

// evidence counts the positions at which a form has been seen to hold.
type evidence struct {
	results        map[int64]int // of the untaught ones of which the form says something
	lengths, sizes []int64       // of them all: the members of the collection, and the largest number
	probes         int
	solved         int // how many entries of the table have been counted
}

func (e *evidence) note(r *form.Reading, result int64, counts bool) {
	if counts {
		e.results[result]++
	}
	if e.lengths = append(e.lengths, int64(r.Size)); len(r.Sizes) > 0 {
		e.sizes = append(e.sizes, int64(min(nat.Float(slices.MaxFunc(r.Sizes, compareNumbers)), math.MaxInt64/2)))
	}
}

func (e *evidence) rare() (count int) {
	commonest := 0
	for _, n := range e.results {
		count, commonest = count+n, max(commonest, n)
	}
	return count - commonest
}

// passed returns the largest number that enough of some measures exceed.
func passed(measures []int64) int64 {
	if slices.Sort(measures); len(measures) < fewestPast {
		return 0
	}
	return measures[len(measures)-fewestPast] - 1
}

// examine holds a form to the standard. If that refutes it, there may be entries to learn from.
func (t *table) examine(ctx context.Context, p *pattern) (accepted bool, wrong []*entry) {
	e := &evidence{results: map[int64]int{}}
	probes := t.newProber(p, e)
	for round := 1; ; round++ {
		if wrong = t.wrong(ctx, p, mostCounterexamples); wrong != nil {
			return false, wrong
		}
		for ; e.solved < len(t.entries); e.solved++ {
			entry := t.entries[e.solved]
			e.note(entry.Reading, entry.as(p.claim.Of), !entry.taught && p.tells(ctx, entry.position))
		}
		if !t.opens && (!probes.run(ctx) || round == 1 && !probes.passConstants(ctx)) {
			t.refuted++
			return false, probes.counterexamples(ctx)
		}
		if e.rare() >= fewestRare && (t.opens || e.probes >= fewestProbes) {
			break
		}
		// The rounds that are left must be able to bring what is missing.
		if round == mostRounds || e.rare()*mostRounds < fewestRare*round/2 || t.grow(ctx, tableSize, tableSteps) != nil {
			t.doubted = game.OutOfReach("a pattern fits %d small positions, but too few of them have the rarer result to trust it", len(t.entries))
			t.refuted += mostRefuted
			return false, nil
		}
	}
	t.bound(p.shape, e)
	p.claim.Statement, p.claim.Reason = p.claim.Form.(form.Shaped).Statement(), t.reason(e)
	p.claim.CheckedTo = slices.Max(append(e.sizes, slices.Max(e.lengths)))
	return ctx.Err() == nil, nil
}

// bound ends a shape's domain at the least constant that the evidence has not passed.
func (t *table) bound(s *form.Shape, e *evidence) {
	length, size := passed(e.lengths), passed(e.sizes)
	for _, c := range slices.Backward(t.constants) {
		if c > length && s.Holds != form.Nothing {
			s.Longest = c
		}
		if c > size && len(e.sizes) > 0 {
			s.Largest = c
		}
	}
}

func (t *table) reason(e *evidence) string {
	text := fmt.Sprintf("It holds at all %d positions of a table%s", e.solved, t.reliance())
	if e.probes > 0 {
		text += fmt.Sprintf(", and obeys the mex rule at %d more", e.probes)
	}
	if t.shape.Holds != form.Nothing {
		text += fmt.Sprintf("; the longest has %d members", slices.Max(e.lengths))
	}
	if len(e.sizes) > 0 {
		text += fmt.Sprintf("; the largest number is %d", slices.Max(e.sizes))
	}
	return text + fmt.Sprintf(". Of those that it was not fitted to, %d have a result other than the commonest. It has no proof.", e.rare())
}

// constantsOf returns the sizes of the numbers in a rule at which play may change, in increasing order.
func constantsOf(info game.Info) (sizes []int64) {
	for _, c := range info.Constants {
		if size := int64(min(math.Abs(nat.Float(c)), math.MaxInt64/32)); size > 2 {
			sizes = append(sizes, size)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(sizes)))
}
