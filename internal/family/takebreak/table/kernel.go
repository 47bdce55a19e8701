package table

// The tuned path spends its time in four kernels. Their portable forms, in
// portable.go, define what the assembly computes.

const (
	blockSize = 64   // heaps that mark takes at once
	tileSize  = 64   // values that it takes at once
	siftSize  = 4096 // the most splits that sift takes at once
	ranks     = 32   // rare values in a tile, and common ones
)

// An isa is a set of kernels.
type isa uint8

const (
	portable isa = iota
	avx2
	avx512
)

// costs are rough speeds. They steer the choice of method, never a value.
type costs struct {
	search int // cycles for 64 splits
	mark   int // cycles for a side, in one tile of a block
	tiles  int // that one pass of mark covers; all but the first two come free
	sparse int // listing the rare heaps pays while at most one in so many is rare
}

func (k isa) costs() costs {
	switch k {
	case avx512:
		return costs{search: 6, mark: 6, tiles: 1, sparse: 12}
	case avx2:
		return costs{search: 7, mark: 9, tiles: 1, sparse: 10}
	}
	return costs{search: 48, mark: 64, tiles: mostTiles, sparse: 4}
}

// marking returns the cycles for a side in so many tiles of a block.
func (c costs) marking(tiles int) int {
	if c.tiles > 1 {
		tiles = min(tiles, 2)
	}
	return tiles * c.mark
}

// A side is one heap of a split, seen from the heap that is split: the other
// side is the heap back places lower. With value 0 it is also a plain take.
type side struct {
	back  int
	value uint32 // in both halves, to broadcast to 16-bit lanes
}

func sideOf(back int, value uint16) side { return side{back, uint32(value) * 0x10001} }

// marks holds, for each heap of a block, the values of one class in one tile
// that the heap reaches: the i-th of them is bit i.
type marks [blockSize]uint32

// A sieve holds which of the values base+1..base+254 are wanted: base+i is bit i.
// The kernel saturates at 0 and 255, so those bits stay clear.
type sieve struct {
	wanted [32]byte
	base   int
}

// A marking asks which values of one class, in a run of tiles, the heaps of a
// block reach by some sides.
type marking struct {
	*layout
	values []uint16
	block  int // the first heap, which is even
	tile   int // the first tile
	rare   bool
}
