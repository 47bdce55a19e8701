package subgraph

import (
	"math/bits"

	"github.com/grundy/grundy/internal/math/nimber"
)

// A key is a set of vertices, one to a bit. Each function takes the first word outside
// its loop, so that for a key of one word the compiler drops the loop.

func with[K nimber.Key](s K, v int) K {
	s[uint(v)/64%uint(len(s))] |= 1 << (v & 63)
	return s
}

func empty[K nimber.Key](s K) bool {
	all := s[0]
	for i := 1; i < len(s); i++ {
		all |= s[i]
	}
	return all == 0
}

func count[K nimber.Key](s K) int {
	n := bits.OnesCount64(s[0])
	for i := 1; i < len(s); i++ {
		n += bits.OnesCount64(s[i])
	}
	return n
}

func both[K nimber.Key](s, t K) K {
	s[0] &= t[0]
	for i := 1; i < len(s); i++ {
		s[i] &= t[i]
	}
	return s
}

func either[K nimber.Key](s, t K) K {
	s[0] |= t[0]
	for i := 1; i < len(s); i++ {
		s[i] |= t[i]
	}
	return s
}

func minus[K nimber.Key](s, t K) K {
	s[0] &^= t[0]
	for i := 1; i < len(s); i++ {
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

// lowered subtracts a number below 64 from every member.
func lowered[K nimber.Key](s K, by uint) K {
	s[0] >>= by & 63
	for i := 1; i < len(s); i++ {
		s[i-1] |= s[i] << ((64 - by) & 63)
		s[i] >>= by & 63
	}
	return s
}
