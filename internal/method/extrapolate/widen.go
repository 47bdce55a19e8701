package extrapolate

import (
	"context"
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// accept returns a form's pattern if that meets the standard, and otherwise what it gets wrong.
// A large random position has no 0 only by chance, so the pattern covers zeros if it holds there too.
func (t *table) accept(ctx context.Context, with func(form.Shape) form.Shaped, of game.Of) (*pattern, []*entry) {
	p := t.newPattern(with(*t.shape), of)
	if wrong := t.wrong(ctx, p, mostCounterexamples); wrong != nil {
		return nil, wrong
	}
	if zeros := t.withZeros(ctx); zeros != nil {
		wide, doubted := t.newPattern(with(*zeros.shape), of), t.doubted
		accepted, _ := zeros.examine(ctx, wide)
		if t.doubted = doubted; accepted && wide.shape.Read(t.shape.Like) != nil {
			return wide, nil
		}
	}
	if accepted, wrong := t.examine(ctx, p); !accepted {
		return nil, wrong
	}
	return p, nil
}

// withZeros returns the table, and more, for a shape in which every number may be 0. It is nil
// if that is so already, or if the rule has few such positions.
func (t *table) withZeros(ctx context.Context) *table {
	if t.widened {
		return t.zeros
	}
	wider, changed := *t.shape, false
	wider.Numbers, t.widened = slices.Clone(wider.Numbers), true
	for i, slot := range wider.Numbers {
		if slot.Param == "" && slot.Least > 0 && i != wider.Root {
			wider.Numbers[i].Least, changed = 0, true
		}
	}
	if wider.Least > 0 && wider.Holds != form.Tree && wider.Holds != form.Graph {
		wider.Least, changed = 0, true
	}
	if !changed {
		return nil
	}
	zeros := t.newTable(&wider)
	zeros.entries, zeros.index = slices.Clone(t.entries), maps.Clone(t.index)
	err := zeros.grow(ctx, tableSize/4, tableSteps/4)
	if err == nil && len(zeros.entries) > len(t.entries) {
		t.zeros = zeros
	} else {
		zeros.close()
	}
	return t.zeros
}

// tiny is the most members of a collection that may be left out of a pattern. A problem
// often says that n is at least 2 or 3, and then its rule need make no sense below that.
const tiny = 2

// maySkip reports whether the shape may begin after collections of some size.
func (t *table) maySkip(size int) bool {
	if t.shape.Holds == form.Nothing || size > tiny {
		return false
	}
	example := t.shape.Read(t.shape.Like)
	return example != nil && size < example.Size
}

// skip leaves out the collections of up to some size.
func (t *table) skip(size int) {
	longer := *t.shape
	longer.Shortest = size + 1
	t.shape, t.entries = &longer, slices.DeleteFunc(slices.Clone(t.entries), func(e *entry) bool { return e.Size <= size })
}

// withoutShortest looks for a short formula that holds for all but tiny collections.
func (t *table) withoutShortest(ctx, paid context.Context, kinds []game.Of) *pattern {
	if !t.maySkip(tiny) || t.shape.Shortest > tiny || t.refuted > 0 {
		return nil
	}
	longer := t.newTable(t.shape)
	defer longer.close()
	longer.entries, longer.index, longer.schedule = t.entries, maps.Clone(t.index), t.schedule
	longer.skip(tiny)
	return longer.newLesson().formula(ctx, paid, 5, kinds)
}
