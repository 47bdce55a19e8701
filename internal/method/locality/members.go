package locality

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// memberMoves yields the moves of a row that give the member at a place some value.
func (s *sum) memberMoves(ctx context.Context, row []*big.Int, place int, value *big.Int, yield func(game.Option) bool) error {
	var failure error
	err := s.heaps.Moves(ctx, row[place:place+1], value, func(o game.Option) (more bool) {
		more, failure = s.replace(ctx, row, place, spellings(slices.Concat(o.Parts...)), yield)
		return more
	})
	return cmp.Or(failure, err)
}

// replace yields the moves that put any of some lists in place of a member, and reports whether to go on.
func (r Rows) replace(ctx context.Context, row []*big.Int, place int, lists [][]*big.Int, yield func(game.Option) bool) (bool, error) {
	for _, members := range lists {
		edits, err := r.Law.Replacing(ctx, row, place, members)
		if err != nil {
			return false, err
		}
		for _, e := range edits {
			if !yield(game.To(r.part(e.After(row)))) {
				return false, nil
			}
		}
	}
	return true, nil
}

// spellings returns what a move of the member's game may stand for in the row. There the
// order of parts matters, and a heap of 0 may be no member at all.
func spellings(parts []*big.Int) (all [][]*big.Int) {
	const mostPermuted = 3 // a solver that reorders parts has no more
	switch {
	case len(parts) == 1 && parts[0].Sign() == 0:
		return [][]*big.Int{parts, nil}
	case len(parts) <= 1 || len(parts) > mostPermuted:
		return [][]*big.Int{parts}
	}
	for i := range parts {
		rest := slices.Delete(slices.Clone(parts), i, i+1)
		all = append(all, slices.Concat(parts[i:i+1], rest))
		if slices.Reverse(rest); len(rest) > 1 {
			all = append(all, slices.Concat(parts[i:i+1], rest))
		}
	}
	return all
}
