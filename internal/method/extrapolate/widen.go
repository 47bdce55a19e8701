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
