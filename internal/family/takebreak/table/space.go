package table

import (
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/family/takebreak/code"
)

// A Space divides the heaps into rare and common ones, so that a split has a
// common value exactly when one side is rare and the other common.
type Space struct {
	Mask   uint32 // a value is rare when it has an even number of these bits
	Parity bool   // the parity of the heap plus a splitting take is one more bit
	take   int
}

// Rare reports whether a value is rare at a heap.
func (s Space) Rare(heap int, value uint32) bool {
	odd := bits.OnesCount32(value & s.Mask)
	if s.Parity {
		odd += heap + s.take
	}
	return odd&1 == 0
}

// A Census counts heaps by their value and their parity.
type Census struct {
	tallies []tally // at 2·value + parity; the length is a power of 2
}

type tally struct{ count, last int64 }

// Count adds the values of the heaps from the given one on, each so many times.
func Count[T uint16 | uint32](c *Census, values []T, from, times int64) {
	tallies := c.tallies
	for i, value := range values {
		heap := from + int64(i)
		at := 2*int(value) + int(heap&1)
		if at >= len(tallies) {
			tallies = append(tallies, make([]tally, 2<<bits.Len(uint(value))-len(tallies))...)
		}
		tallies[at] = tally{tallies[at].count + times, heap}
	}
	c.tallies = tallies
}

// LastRare returns the last heap counted that is rare in a space, or 0.
func (c *Census) LastRare(s Space) (last int64) {
	for at, t := range c.tallies {
		if s.Rare(at%2, uint32(at/2)) {
			last = max(last, t.last)
		}
	}
	return last
}

// Space returns the space with the fewest rare heaps, and their number. The
// Walsh–Hadamard transform of the counts is rare minus common for every mask.
func (c *Census) Space(rules code.Code) (best Space, rare int64) {
	if len(c.tallies) == 0 {
		return Space{}, 0
	}
	excess := make([]int64, len(c.tallies))
	for at, t := range c.tallies {
		excess[at] = t.count
	}
	for step := 1; step < len(excess); step *= 2 {
		for i := range excess {
			if i&step == 0 {
				excess[i], excess[i+step] = excess[i]+excess[i+step], excess[i]-excess[i+step]
			}
		}
	}
	takes := rules.Takes(code.Two)
	parity := len(takes) > 0 && !slices.ContainsFunc(takes, func(take int) bool { return (take-takes[0])%2 != 0 })
	least := excess[0]
	for mask := 1; 2*mask < len(excess); mask++ {
		if excess[2*mask] < least {
			best, least = Space{Mask: uint32(mask)}, excess[2*mask]
		}
	}
	for mask := 1; parity && 2*mask < len(excess); mask++ {
		if e := excess[2*mask+1] * int64(1-takes[0]%2*2); e < least {
			best, least = Space{uint32(mask), true, takes[0]}, e
		}
	}
	return best, int64(uint64(excess[0]+least) / 2)
}
