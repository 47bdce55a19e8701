package table

import (
	"encoding/binary"
	"math/bits"
)

// searchPortable returns the first i at which low[i] XOR the i-th entry from the
// end of high is the value, or len(low). The two have the same length.
func searchPortable(low, high []uint16, value uint16) int {
	i := 0
	for ; i+4 <= len(low); i += 4 {
		l, h := low[i:i+4], high[len(low)-i-4:len(low)-i]
		x := uint64(h[3]) | uint64(h[2])<<16 | uint64(h[1])<<32 | uint64(h[0])<<48
		const ones = 0x0001000100010001
		if x ^= lanes(l) ^ uint64(value)*ones; (x-ones)&^x&(ones<<15) != 0 { // a lane is 0
			break
		}
	}
	for i < len(low) && low[i]^high[len(low)-1-i] != value {
		i++
	}
	return i
}

// siftPortable marks in seen the XORs that searchPortable goes through. The other
// forms may leave out those that the sieve does not want, and drop from it
// those that they find.
func siftPortable(seen *valueSet, low, high []uint16) {
	for ; len(low) >= 4 && len(high) >= 4; low, high = low[4:], high[:len(high)-4] {
		l, h := (*[4]uint16)(low), (*[4]uint16)(high[len(high)-4:])
		a, b, c, d := l[0]^h[3], l[1]^h[2], l[2]^h[1], l[3]^h[0]
		seen[a], seen[b], seen[c], seen[d] = 1, 1, 1, 1
	}
	for i, v := range low {
		seen[v^high[len(high)-1-i]] = 1
	}
}

// chainPortable guesses the heaps of a block in order, while the guesses lie in
// the first tile, and returns how many it has done. Each guess adds its pushes
// to the marks of the later heaps.
func chainPortable(values *[blockSize]uint16, m *marks, pushes *[ranks]marks) int {
	two := func(m *marks, i int) uint64 { return uint64(m[i]) | uint64(m[i+1])<<32 }
	var pairs [blockSize / 2]uint64
	for i := range pairs {
		pairs[i] = two(m, 2*i)
	}
	for i := range pairs {
		rank := bits.TrailingZeros32(^uint32(pairs[i]))
		if rank == ranks {
			return 2 * i
		}
		even := &pushes[rank]
		if rank = bits.TrailingZeros32(^(uint32(pairs[i]>>32) | even[1])); rank == ranks {
			return 2 * i
		}
		odd := &pushes[rank]
		values[2*i], values[2*i+1] = uint16(even[0]), uint16(odd[0]>>16)
		for d := 1; d < len(pairs)-i; d++ {
			pairs[i+d] |= two(even, 2*d) | two(odd, 2*d-1)
		}
	}
	return blockSize
}

// lanes packs four values into a word.
func lanes(v []uint16) uint64 {
	return uint64(v[0]) | uint64(v[1])<<16 | uint64(v[2])<<32 | uint64(v[3])<<48
}

// scratch is the memory of the portable mark.
type scratch struct {
	bits  [1 << 16]uint32  // by value; 0 from tileSize on
	flags [1 << 16][8]byte // by value, for each of eight heaps
}

// markPortable adds what the sides reach to out, which has one entry for each tile.
func markPortable(out []marks, m marking, sides []side, t *thread) {
	if t.scratch == nil {
		t.scratch = new(scratch)
	}
	if len(out) == 1 {
		t.scratch.markOne(&out[0], m, sides)
	} else {
		t.scratch.markMany(out, m, sides)
	}
}

// markOne looks up each value's bit, for four sides at a time.
func (s *scratch) markOne(out *marks, m marking, sides []side) {
	bit, flip := &s.bits, m.flip(m.tile, m.rare)
	clear(bit[:tileSize])
	for rank, value := range &m.members {
		bit[value] = 1 << rank
	}
	for first := 0; first < len(sides); first += 4 {
		load := func(k int) (*[blockSize]uint16, uint64) {
			own := sides[min(first+k, len(sides)-1)]
			return (*[blockSize]uint16)(m.values[m.block-own.back:]), uint64(own.value^flip) * (1<<32 + 1)
		}
		v0, own0 := load(0)
		v1, own1 := load(1)
		v2, own2 := load(2)
		v3, own3 := load(3)
		for i := 0; i <= blockSize-4; i += 4 {
			x := lanes(v0[i:i+4]) ^ own0
			a, b, c, d := bit[uint16(x)], bit[uint32(x)>>16], bit[uint16(x>>32)], bit[x>>48]
			x = lanes(v1[i:i+4]) ^ own1
			a, b, c, d = a|bit[uint16(x)], b|bit[uint32(x)>>16], c|bit[uint16(x>>32)], d|bit[x>>48]
			x = lanes(v2[i:i+4]) ^ own2
			a, b, c, d = a|bit[uint16(x)], b|bit[uint32(x)>>16], c|bit[uint16(x>>32)], d|bit[x>>48]
			x = lanes(v3[i:i+4]) ^ own3
			a, b, c, d = a|bit[uint16(x)], b|bit[uint32(x)>>16], c|bit[uint16(x>>32)], d|bit[x>>48]
			out[i], out[i+1], out[i+2], out[i+3] = out[i]|a, out[i+1]|b, out[i+2]|c, out[i+3]|d
		}
	}
}

// markMany raises a flag for each value. That costs twice a look-up, and serves
// all the tiles at once.
func (s *scratch) markMany(out []marks, m marking, sides []side) {
	flip := m.flip(0, m.rare)
	for i := 0; i < blockSize && len(sides) > 0; i += 8 {
		clear(s.flags[m.tile*tileSize:][:len(out)*tileSize])
		s.raise(m.values[:m.block+i+8], sides, flip)
		for tile := range out {
			first := uint16(m.flip(m.tile+tile, m.rare) ^ flip) // the same at even and odd heaps
			var planes [4]uint64
			for rank, value := range &m.members {
				planes[rank/8] |= binary.LittleEndian.Uint64(s.flags[first^value][:]) << (rank % 8)
			}
			for j := range 8 {
				b := func(plane int) uint32 { return uint32(byte(planes[plane]>>(8*j))) << (8 * plane) }
				out[tile][i+j] |= b(0) | b(1) | b(2) | b(3)
			}
		}
	}
}

// raise flags what each side gives the last eight heaps, XORed with a flip.
func (s *scratch) raise(values []uint16, sides []side, flip uint32) {
	f := &s.flags
	for _, side := range sides {
		v, own := (*[8]uint16)(values[len(values)-8-side.back:]), uint64(side.value^flip)*(1<<32+1)
		a, b := lanes(v[:4])^own, lanes(v[4:])^own
		f[uint16(a)][0], f[uint32(a)>>16][1], f[uint16(a>>32)][2], f[a>>48][3] = 1, 1, 1, 1
		f[uint16(b)][4], f[uint32(b)>>16][5], f[uint16(b>>32)][6], f[b>>48][7] = 1, 1, 1, 1
	}
}
