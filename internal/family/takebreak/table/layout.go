package table

import "math/bits"

// A layout numbers the values of one class, rare or common, in rising order.
//
// The class of a value fixes its pivot, the lowest bit of the mask. So a value's
// rank in its class is the value without that bit, and ranks XOR as values do.
type layout struct {
	// The kernels know one class of one tile: the values below tileSize that have
	// an odd number of masked bits. A flip turns any other into it.
	planes  [4][tileSize]byte // byte j of each value's bit
	runs    [4]byte           // plane j is 0 outside the 16 values from runs[j]
	members [ranks]uint16

	space Space
	pivot uint32
}

// newLayout returns nil if the pivot is too high for a tile to have both classes.
func newLayout(space Space) *layout {
	l := &layout{space: space, pivot: space.Mask & -space.Mask}
	if l.pivot == 0 || l.pivot >= tileSize {
		return nil
	}
	for value := range uint32(tileSize) {
		if bits.OnesCount32(value&space.Mask)&1 == 1 {
			rank := l.rank(value)
			l.planes[rank/8][value], l.runs[rank/8] = 1<<(rank%8), byte(value&^15)
			l.members[rank] = uint16(value)
		}
	}
	return l
}

func (l *layout) rank(value uint32) uint32 {
	return value&(l.pivot-1) | value>>1&^(l.pivot-1)
}

// value returns the value that has a rank among the rare or common ones at a heap.
func (l *layout) value(rank uint32, heap int, rare bool) uint32 {
	value := rank&(l.pivot-1) | rank&^(l.pivot-1)<<1
	if l.space.Rare(heap, value) != rare {
		value |= l.pivot
	}
	return value
}

// flip returns what makes the kernels mark the rare or common values of a tile,
// in a block that starts at an even heap.
func (l *layout) flip(tile int, rare bool) uint32 {
	return l.pair(uint32(tile*ranks), rare) ^ l.pivot*0x10001
}

// pair returns the values of a rank at an even and an odd heap, in two halves.
func (l *layout) pair(rank uint32, rare bool) uint32 {
	return l.value(rank, 0, rare) | l.value(rank, 1, rare)<<16
}
