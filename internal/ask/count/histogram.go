package count

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// A histogram gives a count for each value from 0 up, in pieces that follow one
// another. Past the last, every count is 0.
type histogram []piece

// A piece is a stretch of values whose counts go round a cycle. So nim's heaps up
// to 10^100 are one piece with one count.
type piece struct {
	length *big.Int
	cycle  []*big.Int // not empty, and no longer than the piece
}

func listed(counts []*big.Int) histogram {
	if len(counts) == 0 {
		return nil
	}
	return histogram{{big.NewInt(int64(len(counts))), counts}}
}

func tabulated(values int64, count func(value int64) *big.Int) histogram {
	counts := make([]*big.Int, values)
	for value := range values {
		counts[value] = count(value)
	}
	return listed(counts)
}

// pieced returns the histogram of counts that repeat with a period, except in
// some zones of a given width. The last zone ends it.
func pieced(zones []*big.Int, width, period int64, count func(value *big.Int) *big.Int) histogram {
	var h histogram
	next := new(big.Int)
	extend := func(end *big.Int, period int64) {
		length := nat.Sub(end, next)
		if length.Sign() <= 0 {
			return
		}
		cycle := make([]*big.Int, nat.Min(length, big.NewInt(period)).Int64())
		for i := range cycle {
			cycle[i] = count(nat.Plus(next, int64(i)))
		}
		h, next = append(h, piece{length, cycle}), end
	}
	for _, zone := range slices.SortedFunc(slices.Values(zones), (*big.Int).Cmp) {
		extend(zone, period)
		extend(nat.Plus(zone, width), width)
	}
	return h
}

// at returns the count of a small value.
func (h histogram) at(value int64) *big.Int {
	for _, p := range h {
		if !nat.AtMost(p.length, value) {
			return p.cycle[value%int64(len(p.cycle))]
		}
		value -= p.length.Int64()
	}
	return new(big.Int)
}

func (h histogram) total() *big.Int { return h.sum(func(count *big.Int) *big.Int { return count }) }

// sum adds up f of every value's count.
func (h histogram) sum(f func(count *big.Int) *big.Int) *big.Int {
	sum := new(big.Int)
	for _, p := range h {
		laps, rest := new(big.Int).QuoRem(p.length, big.NewInt(int64(len(p.cycle))), new(big.Int))
		for i, count := range p.cycle {
			times := nat.Plus(laps, int64(bit(int64(i) < rest.Int64())))
			sum.Add(sum, times.Mul(times, f(count)))
		}
	}
	return sum
}
