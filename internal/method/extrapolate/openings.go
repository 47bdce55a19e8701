package extrapolate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/method/conjecture"
)

// open returns the states that an opening stands for, with copies cancelled in pairs.
func (r *rules) open(ctx context.Context, opening game.Part, steps game.Steps) ([]game.Part, error) {
	limited, end := game.WithSteps(ctx, steps)
	defer end()
	o, err := r.game.(game.Opener).Open(limited, opening)
	for i := 0; i < len(o.Parts) && err == nil; i++ {
		r.spent += 100 + 8*game.Steps(o.Parts[i].Bits()+8*len(o.Parts[i]))
		err = r.game.Check(limited, o.Parts[i])
	}
	switch {
	case err == nil && r.play == game.Misere && (len(o.Parts) != 1 || o.Copies != nil):
		return nil, errSum
	case o.Copies != nil && o.Copies.Bit(0) == 0:
		return nil, err
	}
	return o.Parts, err
}

// solveOpening searches the states of an opening. Where a few numbers open as a large
// collection, a pattern of those collections carries the table further.
func (t *table) solveOpening(ctx context.Context, opening game.Part, steps game.Steps) (sum int64, err error) {
	states, err := t.open(ctx, opening, steps)
	for i, end := 0, t.used()+steps; i < len(states) && err == nil; i++ {
		var result int64
		if t.relied == nil {
			result, err = t.search(ctx, states[i], max(end-t.used(), 0))
		}
		if t.relied == nil && errors.Is(err, game.ErrSteps) && t.shape.Holds == form.Nothing && !t.leaned {
			t.leaned = true
			t.relied = t.patternOfStates(ctx, states[i])
		}
		if t.relied != nil {
			result, err = t.lean(ctx, states[i], steps)
		}
		sum ^= result
	}
	return sum, err
}

func (t *table) patternOfStates(ctx context.Context, state game.Part) *pattern {
	states := New(Query{Game: t.game, Play: t.play, Params: t.params, Width: t.info.Arity}, t.env)
	t.closers = append(t.closers, states.release)
	states.collectionsOnly = true
	if _, err := states.Find(ctx, []game.Part{state}, t.kinds()[:1], Quick); err != nil {
		return nil
	}
	return states.found[0].pattern
}

// lean takes the result of a state from the pattern of states, or from a search if that does not cover it.
func (t *table) lean(ctx context.Context, state game.Part, steps game.Steps) (int64, error) {
	before := t.relied.used()
	defer func() { t.spent += t.relied.used() - before }()
	j := t.relied.newJudge(4 * steps)
	j.each = 4 * steps
	return j.part(ctx, state)
}

// sequence looks for a period or the like in the openings 0, 1, 2… of one number. Such a
// pattern may have one result almost everywhere, so its evidence is the length of the table.
func (t *table) sequence(ctx context.Context, kinds []game.Of) *pattern {
	const shortest, longest, margin = 64, 1 << 12, 4
	if !t.opens || t.shape.Holds != form.Nothing || len(t.shape.Numbers) != 1 {
		return nil
	}
	var entries []*entry
	for n, end := t.shape.Numbers[0].Least, t.used()+tableSteps/2; n < longest && t.used() < end; n++ {
		e, _, _ := t.add(ctx, t.shape.WithNumber(t.shape.Like, 0, shape.Int(n)), 4*positionSteps)
		if e == nil || e.result >= int64(game.MaxValue) {
			break
		}
		entries = append(entries, e)
	}
	if len(entries) < shortest || len(t.constants) > 0 && int64(len(entries)) < margin*slices.Max(t.constants) {
		return nil
	}
	for _, of := range kinds {
		cells := slices.Repeat([]game.Cell{game.Illegal}, int(t.shape.Numbers[0].Least))
		for _, e := range entries {
			cells = append(cells, game.Cell(e.as(of)))
		}
		if line := conjecture.OfSequence(ctx, of, cells, expr.Variable(0)); line != nil {
			f := &form.Listed{Shape: *t.shape, Formula: form.Plain(1, line)}
			p := t.newPattern(f, of)
			p.claim.Statement, p.claim.CheckedTo = line.Says, int64(len(cells)-1)
			if p.claim.Reason = fmt.Sprintf("It holds at every opening up to %d%s. It has no proof.", len(cells)-1, t.reliance()); t.wrong(ctx, p, 1) == nil {
				return p
			}
		}
	}
	return nil
}

// reliance says on what the table rests, if not on search alone.
func (t *table) reliance() string {
	if t.relied == nil {
		return ""
	}
	return ", the larger of which were solved by the conjecture “" + strings.TrimSuffix(t.relied.claim.Statement, ".") + "”"
}
