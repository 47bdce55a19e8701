package table

import "math/bits"

// A set holds values as bits.
type set []uint64

func (s set) word(w int) uint64 {
	if w < len(s) {
		return s[w]
	}
	return 0
}

func (s set) sized(words int) set { return append(s, make(set, max(words-len(s), 0))...) }

func (s set) with(v uint32) set {
	s = s.sized(int(v>>6) + 1)
	s[v>>6] |= 1 << (v & 63)
	return s
}

func (s set) union(other set) set {
	s = s.sized(len(other))
	for w, word := range other {
		s[w] |= word
	}
	return s
}

// xored moves each bit i of a word to place i XOR (v mod 64).
func xored(word uint64, v uint32) uint64 {
	swap := func(distance uint32, low uint64) {
		by := v & distance
		word = word&low<<by | word&^low>>by
	}
	swap(1, 0x5555555555555555)
	swap(2, 0x3333333333333333)
	swap(4, 0x0f0f0f0f0f0f0f0f)
	swap(8, 0x00ff00ff00ff00ff)
	swap(16, 0x0000ffff0000ffff)
	return bits.RotateLeft64(word, int(v&32))
}
