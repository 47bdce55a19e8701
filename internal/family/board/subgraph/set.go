package subgraph

import (
	"math/bits"

	"github.com/grundy/grundy/internal/math/nimber"
)

// A key is a set of vertices, one to a bit.

func with[K nimber.Key](s K, v int) K {
	s[v/64] |= 1 << (v % 64)
	return s
}

func empty[K nimber.Key](s K) bool {
	var all uint64
	for i := 0; i < len(s); i++ {
		all |= s[i]
	}
	return all == 0
}

func count[K nimber.Key](s K) (n int) {
	for i := 0; i < len(s); i++ {
		n += bits.OnesCount64(s[i])
	}
	return n
}

func both[K nimber.Key](s, t K) K {
	for i := 0; i < len(s); i++ {
		s[i] &= t[i]
	}
	return s
}

func either[K nimber.Key](s, t K) K {
	for i := 0; i < len(s); i++ {
		s[i] |= t[i]
	}
	return s
}

func minus[K nimber.Key](s, t K) K {
	for i := 0; i < len(s); i++ {
		s[i] &^= t[i]
	}
	return s
}

// pop returns the least member of a set that has one, and the others.
func pop[K nimber.Key](s K) (int, K) {
	i := 0
	for i < len(s)-1 && s[i] == 0 {
		i++
	}
	v := 64*i + bits.TrailingZeros64(s[i])
	s[i] &= s[i] - 1
	return v, s
}

func less[K nimber.Key](s, t K) bool {
	i := len(s) - 1
	for i > 0 && s[i] == t[i] {
		i--
	}
	return s[i] < t[i]
}

// lowered subtracts the same number from every member.
func lowered[K nimber.Key](s K, by int) (t K) {
	words, rest := by/64, uint(by%64)
	for i := 0; i+words < len(s); i++ {
		if t[i] = s[i+words] >> rest; i+words+1 < len(s) {
			t[i] |= s[i+words+1] << (64 - rest)
		}
	}
	return t
}
