package takebreak

import (
	"iter"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// endless stands for every number that no counter and no table will reach.
const endless = math.MaxInt64 / 8

// clamp returns n, or endless if that is less.
func clamp(n *big.Int) int64 {
	if n.IsInt64() {
		return min(n.Int64(), endless)
	}
	return endless
}

// sizeFor returns the size of the table that ends at a heap.
func sizeFor(heap int64) int { return int(min(heap, endless)) + 1 }

// takes yields each amount that c lets a player take from a heap, the smallest
// first, with what is left.
func takes(c code.Code, heap *big.Int) iter.Seq2[int, *big.Int] {
	return func(yield func(int, *big.Int) bool) {
		most := clamp(heap)
		if c.Finite() {
			most = min(most, int64(c.Last()))
		}
		for take := 0; int64(take) <= most; take++ {
			if c.Digit(take) != 0 && !yield(take, nat.Plus(heap, -int64(take))) {
				return
			}
		}
	}
}

// largestFirst returns how large the smallest of so many heaps can be.
func largestFirst(c code.Code, rest *big.Int, heaps int) int64 {
	if c.Unequal {
		return (clamp(rest) - 1) / 2
	}
	return clamp(rest) / int64(heaps)
}

// leaving returns the option that leaves these heaps, or the heap 0 if none.
func leaving(heaps ...*big.Int) game.Option {
	if len(heaps) == 0 {
		return game.To(game.PartOf(0))
	}
	parts := make([]game.Part, len(heaps))
	for i, heap := range heaps {
		parts[i] = game.Part{heap}
	}
	return game.To(parts...)
}
