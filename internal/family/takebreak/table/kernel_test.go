package table

import (
	"math/rand/v2"
	"testing"
)

// noise returns values that are mostly small, with some from the whole range.
func noise(r *rand.Rand, count, below int) []uint16 {
	values := make([]uint16, count)
	for i := range values {
		if values[i] = uint16(r.IntN(below)); r.IntN(16) == 0 {
			values[i] = uint16(r.Uint32())
		}
	}
	return values
}

func TestSearchFindsTheFirstSplitAndSiftAllThatAreWanted(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		count := r.IntN(siftSize + 1)
		low, high := noise(r, count, 1024), noise(r, count, 1024)
		from := r.IntN(1024)
		if r.IntN(4) == 0 {
			from = r.IntN(1 << 16)
		}
		to := min(from+1+r.IntN(254), 1<<16)
		var all valueSet
		first := count
		for i := count - 1; i >= 0; i-- {
			value := low[i] ^ high[count-1-i]
			if all[value] = 1; int(value) == from {
				first = i
			}
		}
		for k := range bestISA() + 1 {
			if got := k.search(low, high, uint16(from)); got != first {
				t.Fatalf("kernel %d finds split %d of %d, want %d", k, got, count, first)
			}
			var seen valueSet
			s := sieveOf(&seen, from, to)
			k.sift(&seen, low, high, &s)
			for value, mark := range &seen {
				if mark > all[value] || mark < all[value] && from <= value && value < to {
					t.Fatalf("kernel %d sifts %d..%d and marks %d wrongly", k, from, to-1, value)
				}
			}
		}
	}
}

func TestMarkGivesTheRanksOfOneClassInOneTile(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var scratch thread
	for range 500 {
		const block = 200
		space := Space{uint32(2*r.IntN(64)+1) << r.IntN(6), r.IntN(2) == 0, r.IntN(2)}
		values, tile, rare := noise(r, block+blockSize, 256), r.IntN(4), r.IntN(2) == 0
		var sides []side
		for _, value := range noise(r, r.IntN(40), 256) {
			sides = append(sides, sideOf(1+r.IntN(block), value))
		}
		var want marks
		for i := range want {
			rank := 0
			for value := uint32(tile * tileSize); rank < ranks; value++ {
				if space.Rare(block+i, value) != rare {
					continue
				}
				for _, s := range sides {
					if values[block+i-s.back]^uint16(s.value) == uint16(value) {
						want[i] |= 1 << rank
					}
				}
				rank++
			}
		}
		for k := range bestISA() + 1 {
			first := r.IntN(tile + 1)
			out, m := make([]marks, 4-first), marking{newLayout(space), values, block, first, rare}
			k.mark(out, m, sides[:len(sides)/2], &scratch)
			k.mark(out, m, sides[len(sides)/2:], &scratch)
			if got := out[tile-first]; got != want {
				t.Fatalf("kernel %d in %+v marks %x, want %x", k, space, got, want)
			}
		}
	}
}
