package search

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// OwnOption reports whether a move from p leaves p as it is. It looks at as many options
// as so many steps allow, and takes a rule that fails on p to have no such move.
func OwnOption(ctx context.Context, g game.Game, p game.Part, steps game.Steps) (found bool) {
	m, key := &meter{valueEnd: never, listEnd: never, report: func() {}}, AppendKey(nil, p)
	m.limit(steps)
	_ = newLister(g, m).list(ctx, key, func(r *Run) bool {
		found = r.leaves(key)
		return !found && m.spend(ctx, runCost(r)) == nil
	})
	return found
}

// leaves reports whether an option of the run is the one part that has this key.
func (r *Run) leaves(key []int64) bool {
	if r.Count == 0 || r.splits() || len(r.Parts[0]) != len(key) {
		return false
	} else if r.Count == 1 {
		return slices.Equal(r.Parts[0], key)
	}
	first, steps := r.Parts[0], r.Steps[0]
	var k int64 // the only option that can be it
	if i := slices.IndexFunc(steps, func(step int64) bool { return step != 0 }); i >= 0 {
		k = (key[i] - first[i]) / steps[i]
	}
	for i, n := range key {
		if k < 0 || k >= r.Count || first[i]+k*steps[i] != n {
			return false
		}
	}
	return true
}
