package count

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A folding is a histogram whose low bits have been summed away, with the signs
// that a mask gives them.
type folding struct {
	counts []*big.Int // the cycles of all the pieces, end to end
	masks  *big.Int   // how many masks of those bits give this result
}

// A shape is a piece without its counts.
type shape struct {
	length *big.Int
	cycle  int
}

// transform is the Walsh–Hadamard transform of some histograms over so many bits. Each
// folding that it returns has one count for each, the balance of its masks.
//
// It folds away one bit at a time, and merges the masks that agree so far. A
// piece whose cycle is a power of 2 long soon cancels or doubles, so few
// foldings remain and the work grows with the digits of the values, not with them.
func transform(ctx context.Context, histograms []histogram, budget *game.Budget) (foldings []folding, bits uint, err error) {
	const mostWork, bytesPerCount = 1 << 27, 200
	memory := budget.Account()
	defer memory.Close()
	shapes, whole, size := make([][]shape, len(histograms)), folding{masks: big.NewInt(1)}, int64(0)
	for i, h := range histograms {
		for _, p := range h {
			shapes[i], whole.counts = append(shapes[i], shape{p.length, len(p.cycle)}), append(whole.counts, p.cycle...)
		}
		size = max(size, bytesPerCount+3*int64(h.total().BitLen()/8))
	}
	var work int64
	unfolded := func(shapes []shape) bool { return len(shapes) > 1 || !nat.AtMost(shapes[0].length, 1) }
	for foldings = []folding{whole}; slices.ContainsFunc(shapes, unfolded); bits++ {
		var pairs [][2]int
		first := 0
		for i := range shapes {
			shapes[i], pairs, first = halve(shapes[i], pairs, first)
		}
		counts := 2 * int64(len(foldings)) * int64(len(pairs)+1)
		if work += counts * size / bytesPerCount; work > mostWork {
			return nil, 0, game.Limited(game.SmallerRange, "the heaps have too many values to count these sums")
		}
		if err := memory.Resize(float64(counts*size), "the count of sums"); err != nil {
			return nil, 0, err
		}
		if foldings, err = fold(ctx, foldings, pairs); err != nil {
			return nil, 0, err
		}
	}
	return foldings, bits, nil
}

// halve returns the shapes after the lowest bit is gone, and appends for each of their
// counts the two that it comes from. Index -1 is a count of 0. It is told where the
// shapes' counts start, and returns where they end.
func halve(shapes []shape, pairs [][2]int, first int) (halves []shape, _ [][2]int, end int) {
	unpaired := -1 // the count of an even value that waits for the next piece
	for _, s := range shapes {
		skip := 0
		if unpaired >= 0 {
			halves, pairs = append(halves, shape{big.NewInt(1), 1}), append(pairs, [2]int{unpaired, first})
			skip, unpaired = 1, -1
		}
		rest := nat.Plus(s.length, -int64(skip))
		if rest.Bit(0) == 1 {
			unpaired = first + int(nat.Mod(nat.Plus(s.length, -1), int64(s.cycle)))
		}
		if rest.Rsh(rest, 1).Sign() > 0 {
			cycle := int(nat.Min(rest, big.NewInt(int64(s.cycle/(2-s.cycle%2)))).Int64())
			for i := range cycle {
				pairs = append(pairs, [2]int{first + (skip+2*i)%s.cycle, first + (skip+2*i+1)%s.cycle})
			}
			halves = append(halves, shape{rest, cycle})
		}
		first += s.cycle
	}
	if unpaired >= 0 {
		halves, pairs = append(halves, shape{big.NewInt(1), 1}), append(pairs, [2]int{unpaired, -1})
	}
	return halves, pairs, first
}

// fold gives each folding its two successors: with the bit in the mask, and without.
func fold(ctx context.Context, foldings []folding, pairs [][2]int) ([]folding, error) {
	var next []folding
	var key []byte
	index := map[string]int{}
	for _, f := range foldings {
		for _, combine := range []func(z, x, y *big.Int) *big.Int{(*big.Int).Add, (*big.Int).Sub} {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			counts := make([]*big.Int, len(pairs))
			key = key[:0]
			for i, pair := range pairs {
				if counts[i] = f.counts[pair[0]]; pair[1] >= 0 {
					counts[i] = combine(new(big.Int), counts[i], f.counts[pair[1]])
				}
				key = binary.AppendVarint(key, int64(counts[i].Sign()*len(counts[i].Bits())))
				for _, word := range counts[i].Bits() {
					key = binary.LittleEndian.AppendUint64(key, uint64(word))
				}
			}
			if i, known := index[string(key)]; known {
				next[i].masks = new(big.Int).Add(next[i].masks, f.masks)
			} else {
				index[string(key)] = len(next)
				next = append(next, folding{counts, f.masks})
			}
		}
	}
	return next, nil
}
