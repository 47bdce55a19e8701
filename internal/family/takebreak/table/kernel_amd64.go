//go:build !purego

package table

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// bestISA returns the fastest kernels that this machine runs. It also runs all
// the slower ones.
func bestISA() isa {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1:
		return portable
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VBMI:
		return avx512
	}
	return avx2
}

func (k isa) search(low, high []uint16, value uint16) int {
	count := len(low) &^ 63
	if k == portable || count == 0 {
		return searchPortable(low, high, value)
	}
	var i int
	if k == avx512 {
		i = searchAVX512(&low[0], &high[len(low)-1], count, value)
	} else {
		i = searchAVX2(&low[0], &high[len(low)-1], count, value)
	}
	if i < count {
		return i
	}
	return i + searchPortable(low[i:], high[:len(low)-i], value)
}

func (k isa) sift(seen *valueSet, low, high []uint16, s *sieve) {
	var hits [siftSize / 64]uint64
	count := len(low) &^ 63
	if k == portable || count == 0 {
		siftPortable(seen, low, high)
		return
	}
	last := len(high) - 1
	if k == avx512 {
		siftAVX512(&low[0], &high[last], count, s, &hits)
	} else {
		siftAVX2(&low[0], &high[last], count, s, &hits)
	}
	// Each pass takes one hit from every word that has any, with no branch on the bits.
	var busy [len(hits)]uint8
	left := uint64(0)
	for w, word := range hits[:count/64] {
		busy[left%64] = uint8(w)
		left += (word | -word) >> 63
	}
	for left > 0 {
		words := busy[:left]
		left = 0
		for _, w := range words {
			word := hits[w%64]
			i := 64*int(w) + bits.TrailingZeros64(word)
			value := low[i] ^ high[last-i]
			seen[value] = 1
			bit := uint8(int(value) - s.base)
			s.wanted[bit/8] &^= 1 << (bit % 8)
			word &= word - 1
			hits[w%64], busy[left%64] = word, w
			left += (word | -word) >> 63
		}
	}
	siftPortable(seen, low[count:], high[:len(low)-count])
}

func (k isa) mark(out []marks, m marking, sides []side, t *thread) {
	if k == portable {
		markPortable(out, m, sides, t)
		return
	}
	at := (*[blockSize]uint16)(m.values[m.block:])
	for i := 0; i < len(out) && len(sides) > 0; i++ {
		if flip := m.flip(m.tile+i, m.rare); k == avx512 {
			markAVX512(&out[i], &at[0], sides, flip, m.layout)
		} else {
			markAVX2((*[32]uint32)(out[i][:]), &at[0], sides, flip, m.layout)
			markAVX2((*[32]uint32)(out[i][32:]), &at[32], sides, flip, m.layout)
		}
	}
}

func (k isa) chain(values *[blockSize]uint16, m *marks, pushes *[ranks]marks) int {
	if k == portable {
		return chainPortable(values, m, pushes)
	}
	return chainAVX2(values, m, pushes)
}

//go:noescape
func chainAVX2(values *[blockSize]uint16, m *marks, pushes *[ranks]marks) int

// The searches and sifts read count entries up from low and down from high, a
// positive multiple of 64. The sifts set a bit of hits for each wanted XOR. The
// marks need at least one side.

//go:noescape
func siftAVX2(low, high *uint16, count int, s *sieve, hits *[siftSize / 64]uint64)

//go:noescape
func siftAVX512(low, high *uint16, count int, s *sieve, hits *[siftSize / 64]uint64)

//go:noescape
func searchAVX2(low, high *uint16, count int, value uint16) int

//go:noescape
func searchAVX512(low, high *uint16, count int, value uint16) int

//go:noescape
func markAVX2(out *[32]uint32, at *uint16, sides []side, flip uint32, l *layout)

//go:noescape
func markAVX512(out *marks, at *uint16, sides []side, flip uint32, l *layout)
