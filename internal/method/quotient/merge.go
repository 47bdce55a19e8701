package quotient

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// merge finds the elements that have the same value beside every sum, by Moore's refinement.
// It returns the class of each element, and the first element of each class.
func (b *builder) merge(ctx context.Context, actions [][]int32, values []index) (class []index, first []int32, err error) {
	// Each round numbers the classes in the order of their first elements.
	class, first = slices.Clone(values), make([]int32, 1+slices.Max(values))
	next := make([]index, len(class))
	// A class splits into few, so each keeps a chain of what it has split into.
	type piece struct {
		target index
		before int32
	}
	var pieces []piece
	for i, calm := 0, -1; calm < len(actions); i = (i + 1) % len(actions) {
		if ctx.Err() != nil {
			return nil, nil, context.Cause(ctx)
		}
		b.work += game.Steps(8 * len(class))
		heads, classes := slices.Repeat([]int32{-1}, len(first)), len(first)
		pieces, first = pieces[:0], first[:0]
		for at, to := range actions[i] {
			k := heads[class[at]]
			for k >= 0 && pieces[k].target != class[to] {
				k = pieces[k].before
			}
			if k < 0 {
				k = int32(len(pieces))
				pieces, first = append(pieces, piece{class[to], heads[class[at]]}), append(first, int32(at))
				heads[class[at]] = k
			}
			next[at] = index(k)
		}
		if len(first) > algebra.MaxOrder {
			return nil, nil, errTooLarge()
		}
		class, next = next, class
		if calm++; len(first) > classes {
			calm = 0
		}
	}
	return class, first, nil
}
