package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/grundy/grundy/internal/family/takebreak/code"
)

// scan adds the next heap, or the next block of them if that is worth sharing
// between threads.
//
// For a block, each heap first gets the mex of the splits that lie wholly below
// the block. That is its value unless one of the few other moves reaches it.
func (o *octal) scan(values []uint16, size int) ([]uint16, error) {
	start := len(values)
	if len(o.threads) == 1 || size-start < blockSize || start <= o.code.Last() || o.work(start)*blockSize < roundWork/8 {
		return o.add(values, o.next(values))
	}
	var far [blockSize]int
	below := values
	share(o.threads, blockSize, func() {}, func(t *thread, i int) {
		far[i] = o.mex(o.cleared(t), below, start+i, i)
	})
	for i, value := range far {
		if _, _, found := o.find(values, start+i, i, uint16(value)); found {
			value = o.next(values)
		}
		var err error
		if values, err = o.add(values, value); err != nil {
			return values, err
		}
	}
	return values, nil
}

func (o *octal) add(values []uint16, value int) ([]uint16, error) {
	if value > math.MaxUint16 {
		return values, errTooWide
	}
	values = append(values, uint16(value))
	return values, o.takeIn(values)
}

// next returns the value of the next heap.
func (o *octal) next(values []uint16) int {
	n, seen := len(values), o.cleared(&o.threads[0])
	if o.code.Digit(n)&code.None != 0 {
		seen[0] = 1
	}
	for _, take := range o.plain {
		if take < n {
			seen[values[n-take]] = 1
		}
	}
	return o.mex(seen, values, n, 0)
}

// bound returns a power of 2 above every value, and so above every XOR.
func (o *octal) bound() int { return 1 << bits.Len16(o.all) }

func (o *octal) cleared(t *thread) *valueSet {
	seen := t.values()
	clear(seen[:o.bound()])
	return seen
}

// mex returns the least value that is not seen, and that no split of heap n has
// whose smaller side is above from.
func (o *octal) mex(seen *valueSet, values []uint16, n, from int) int {
	limit := o.bound()
	gap := func(value int) int {
		if i := bytes.IndexByte(seen[value:limit], 0); i >= 0 {
			return value + i
		}
		return limit
	}
	if o.sparse { // then no other split has a common value
		for _, take := range o.splits {
			o.markRare(seen, values, n-take, from)
		}
		value := gap(0)
		for value < limit && o.space.Rare(n, uint32(value)) {
			value = gap(value + 1)
		}
		limit = value
	}
	// At first most splits bring a new value, and a sieve would only be in the way.
	first := from + 3*limit/max(len(o.splits), 1)
	for _, take := range o.splits {
		low, high := o.sides(values, n-take, from, first)
		siftPortable(seen, low, high)
	}
	for value := gap(0); value < limit; {
		end := min(value+254, limit)
		s := sieveOf(seen, value, end)
		for at := first; value < end && 2*at < n; value = gap(value) {
			to := at + min(max(at-from, 256), siftSize)&^63
			for _, take := range o.splits {
				low, high := o.sides(values, n-take, at, to)
				o.isa.sift(seen, low, high, &s)
			}
			at = to
		}
		if value < end {
			return value
		}
	}
	return limit
}

// sieveOf returns a sieve for the values from..to-1 that are not seen.
func sieveOf(seen *valueSet, from, to int) sieve {
	var window [256]byte
	copy(window[1:], seen[from:to])
	s := sieve{base: from - 1}
	for i := range (to-from)/8 + 1 { // the product gathers the low bits of eight bytes
		s.wanted[i] = ^byte(binary.LittleEndian.Uint64(window[8*i:]) * 0x0102040810204080 >> 56)
	}
	s.wanted[0] &^= 1
	s.wanted[(to-from)/8] &= 2<<((to-from)%8) - 1
	return s
}

// markRare marks the splits of rest counters that have a rare side, and no side
// of from or less.
func (o *octal) markRare(seen *valueSet, values []uint16, rest, from int) {
	zero := seen[0]
	first := firstFrom(o.rares, from+1)
	rares := o.rares[first:max(first, firstFrom(o.rares, rest-from))]
	for ; len(rares) >= 4; rares = rares[4:] {
		r := (*[4]side)(rares)
		a, b := uint16(r[0].value)^values[rest-r[0].back], uint16(r[1].value)^values[rest-r[1].back]
		c, d := uint16(r[2].value)^values[rest-r[2].back], uint16(r[3].value)^values[rest-r[3].back]
		seen[a], seen[b], seen[c], seen[d] = 1, 1, 1, 1
	}
	for _, r := range rares {
		seen[uint16(r.value)^values[rest-r.back]] = 1
	}
	if o.code.Unequal && rest%2 == 0 { // one split may have been equal; 0 is then rare, and is looked for later
		seen[0] = zero
	}
}

// sides returns the two sides of the splits of rest counters whose smaller side
// is in from+1..to: the smaller ones rising, and the larger ones to read downwards.
func (o *octal) sides(values []uint16, rest, from, to int) (low, high []uint16) {
	most := rest / 2
	if o.code.Unequal {
		most = (rest - 1) / 2
	}
	if to = min(to, most); from >= to {
		return nil, nil
	}
	return values[from+1 : to+1], values[rest-to : rest-from]
}

// find looks for a move from heap n to a value: a take that leaves one heap, or
// a split whose smaller side is at most most. The heap is above every take. It
// returns the move, and about how many cycles the search took.
func (o *octal) find(values []uint16, n, most int, value uint16) (witness side, cost int, found bool) {
	const overhead = 40
	for _, take := range o.plain {
		if values[n-take] == value {
			return sideOf(take, 0), overhead, true
		}
	}
	// The takes have turns of growing length, since one of them may have no such split.
	for from, turn := 0, 256; from < most; from, turn = from+turn, 4*turn {
		for _, take := range o.splits {
			low, high := o.sides(values, n-take, from, min(from+turn, most))
			i := o.isa.search(low, high, value)
			if cost += overhead + i*o.isa.costs().search/64; i < len(low) {
				return sideOf(take+from+1+i, low[i]), cost, true
			}
		}
	}
	return side{}, cost, false
}
