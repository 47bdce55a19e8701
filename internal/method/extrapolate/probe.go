package extrapolate

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
)

const (
	probeSteps   = game.Second / 2
	probeCount   = 1200
	oneProbe     = probeSteps / 100
	longestProbe = 1 << 13 // members, where a constant of the rule asks for them
)

// A prober checks the mex rule at positions past the table.
type prober struct {
	*table
	*evidence
	pattern   *pattern
	schedule  *schedule
	seen      map[string]bool
	violation *shape.Value
}

func (t *table) newProber(p *pattern, e *evidence) *prober {
	lengths, reaches := []int{2, 4, 6, 9, 13, 18, 26, 37}, []int64{1, 2, 4, 8, 16, 36, 100, 1000, 1e5, 1e9}
	if t.shape.Holds == form.Nothing {
		reaches = []int64{16, 64, 256, 1000, 4000, 2e4, 1e5, 1e6, 1e7, 1e9, 1e12, 1e15}
	}
	return &prober{table: t, evidence: e, pattern: p, seen: map[string]bool{},
		schedule: newSchedule(t.schedule.drawer, lengths, reaches, probeSteps/probeCount)}
}

// run probes positions of growing size, and reports whether the form survives.
func (t *prober) run(ctx context.Context) bool {
	for count, end := t.probes+probeCount, t.used()+probeSteps; t.probes < count && t.used() < end && t.violation == nil && ctx.Err() == nil; {
		size, position := t.schedule.next()
		if size == nil {
			break
		}
		before := t.used()
		t.schedule.note(size, t.probe(ctx, position, oneProbe), t.used()-before)
	}
	return t.violation == nil
}

// probe checks a position and, if the form calls that a win, the loss to which it moves.
func (t *prober) probe(ctx context.Context, position shape.Value, steps game.Steps) result {
	outcome := barren
	for range 2 {
		t.spent += drawSteps
		key, r := keyOf(position), t.shape.Read(position)
		if _, solved := t.index[key]; solved || t.seen[key] || r == nil {
			break
		}
		t.seen[key] = true
		c := t.pattern.obeysMex(ctx, position, steps)
		switch {
		case c.verdict == broken:
			t.violation = &position
		case c.verdict == obeyed:
			t.probes, outcome = t.probes+1, served
			t.note(r, c.value, t.pattern.tells(ctx, position))
		case c.verdict == undecided && outcome == barren:
			outcome = overrun
		}
		if c.verdict != obeyed || c.losing == nil {
			break
		}
		position = t.valueOf(c.losing)
	}
	return outcome
}

// passConstants probes on both sides of each constant of the rule, in length, in size and in
// both at once. Play may change there. It may also change where no constant shows it, so some
// long collections are probed whatever the rule.
func (t *prober) passConstants(ctx context.Context) bool {
	const tries, few, tabled, short = 4 * fewestPast, 3, 8, 200
	d, holds := t.schedule.drawer, t.shape.Holds != form.Nothing
	constants := t.constants
	if len(constants) > 2*few {
		constants = slices.Concat(constants[:few], constants[len(constants)-few:])
	}
	if holds {
		t.probeSome(ctx, 2*fewestPast, probeSteps/4, func(i int) shape.Value { return d.draw(40<<(i/5)+d.IntN(40<<(i/5)), d.Int64N(3)) })
	}
	for _, c := range constants {
		near := func() int64 {
			return [...]int64{c - 1, c, c, c + 1, c + 2, c + 1 + d.Int64N(c), 2*c + d.Int64N(3)}[d.IntN(7)]
		}
		if holds && c <= longestProbe {
			t.probeSome(ctx, 4, probeSteps, func(i int) shape.Value { return d.draw(int(c)-1+i, 0) })
		}
		if holds && c <= longestProbe && c > tabled {
			t.probeSome(ctx, tries, probeSteps, func(int) shape.Value { return d.draw(int(near()), 1+d.Int64N(3)) })
		}
		if len(t.sizes) == 0 {
			continue
		}
		t.probeSome(ctx, tries, probeSteps, func(int) shape.Value {
			return t.enlarged(d.draw(1+d.IntN(5), [...]int64{3, c / 2, 2 * c}[d.IntN(3)]), near())
		})
		for i := range t.shape.Numbers {
			if i != t.shape.Root && c > tabled {
				t.probeSome(ctx, tries/2, probeSteps/4, func(int) shape.Value { return t.pinned(i, c) })
			}
		}
		for _, length := range constants {
			if holds && length > tabled && length <= short && c > tabled {
				t.probeSome(ctx, tries, probeSteps/4, func(i int) shape.Value { return t.enlarged(d.draw(int(length)+i%2, d.Int64N(3)), c+int64(i/2%2)) })
			}
		}
	}
	return t.violation == nil
}

// probeSome probes up to so many positions, until the steps are used or a few have proved too dear.
func (t *prober) probeSome(ctx context.Context, count int, steps game.Steps, draw func(i int) shape.Value) {
	const mostOverruns = 3
	overruns, end := 0, t.used()+steps
	for i := 0; i < count && overruns < mostOverruns && t.used() < end && t.violation == nil && ctx.Err() == nil; i++ {
		if t.probe(ctx, draw(i), game.Instant) == overrun {
			overruns++
		}
	}
}

// pinned returns a position whose i-th number is c. Half of the others are at or beside a multiple of it.
func (t *prober) pinned(i int, c int64) shape.Value {
	d := t.schedule.drawer
	position := d.draw(1+d.IntN(5), 4*c)
	for j := range t.shape.Numbers {
		if j != t.shape.Root && d.IntN(2) == 0 {
			position = t.shape.WithNumber(position, j, shape.Int(c*(1+d.Int64N(3))+d.Int64N(3)-1))
		}
	}
	return t.shape.WithNumber(position, i, shape.Int(c))
}

// enlarged puts a number in place of one of a position's.
func (t *prober) enlarged(position shape.Value, n int64) shape.Value {
	d, s := t.schedule.drawer, t.shape
	if i := d.IntN(len(s.Numbers) + 1); i < len(s.Numbers) && i != s.Root {
		return s.WithNumber(position, i, shape.Int(n))
	} else if s.Holds != form.Row && s.Holds != form.Set {
		return position
	}
	c, _ := s.Member(position, s.Path)
	members := slices.Clone(c.Members)
	at := [...]int{0, len(members) - 1, d.IntN(len(members))}[d.IntN(3)] // rules single out the ends
	if members[at] = shape.Int(n); s.Order != 0 {
		slices.SortFunc(members, func(a, b shape.Value) int { return s.Order * shape.Compare(a, b) })
	}
	return s.WithCollection(position, form.Holding(c, members))
}

// counterexamples shrinks the violation, and solves it and its options. One of them must be wrong.
func (t *prober) counterexamples(ctx context.Context) (wrong []*entry) {
	position, end := *t.violation, t.used()+probeSteps/2
	for shrunk := true; shrunk; {
		shrunk = false
		for _, smaller := range shrinkings(position) {
			if t.used() < end && t.shape.Read(smaller) != nil && t.pattern.obeysMex(ctx, smaller, oneProbe).verdict == broken {
				position, shrunk = smaller, true
				break
			}
		}
	}
	e, _, _ := t.add(ctx, position, 8*positionSteps) // if it is too large, there is nothing to teach
	if e == nil {
		return nil
	}
	options, _ := t.lister.List(ctx, t.partOf(position), positionSteps)
	for _, o := range options {
		for _, p := range o.Parts {
			_, _, _ = t.add(ctx, t.valueOf(p), positionSteps)
		}
	}
	return t.wrong(ctx, t.pattern, mostCounterexamples)
}

// shrinkings returns the values that lack some members of v, or have a smaller number.
func shrinkings(v shape.Value) (all []shape.Value) {
	const longest = 48 // a longer collection loses only halves, or ends
	if v.Kind == shape.Number && nat.AtMost(v.Number(), 1<<62) && v.Int > 0 {
		return slices.CompactFunc([]shape.Value{shape.Int(v.Int / 2), shape.Int(max(v.Int-2, 0)), shape.Int(v.Int - 1)}, shape.Equal)
	}
	members := form.MembersOf(v)
	without := func(from, to int) { all = append(all, form.Holding(v, slices.Delete(slices.Clone(members), from, to))) }
	if len(members) > 3 {
		without(0, len(members)/2)
		without(len(members)/2, len(members))
	}
	for i := range min(len(members), longest) {
		without(i, min(i+2, len(members)))
		without(i, i+1)
	}
	for i := 0; i < len(members) && i < longest && v.Kind != shape.String; i++ {
		for _, smaller := range shrinkings(members[i]) {
			all = append(all, form.Holding(v, slices.Replace(slices.Clone(members), i, i+1, smaller)))
		}
	}
	return all
}
