package subgraph

import (
	"math/bits"

	"github.com/grundy/grundy/internal/math/nimber"
)

// A key is a set of vertices, one to a bit. Sets are changed in place, a word at a time,
// because to copy one whose words were just written stalls the processor. Each function
// takes the first word outside its loop, so that a key of one word has no loop.

func add[K nimber.Key](s *K, v int) { (*s)[uint(v)/64%uint(len(*s))] |= 1 << (v & 63) }

func drop[K nimber.Key](s *K, v int) { (*s)[uint(v)/64%uint(len(*s))] &^= 1 << (v & 63) }

// pop removes the least member and returns it, or -1 if there is none.
func pop[K nimber.Key](s *K) int {
	for i := range len(*s) {
		if word := (*s)[i]; word != 0 {
			(*s)[i] = word & (word - 1)
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// common returns how many members two sets share.
func common[K nimber.Key](s, t *K) int {
	n := bits.OnesCount64((*s)[0] & (*t)[0])
	for i := 1; i < len(*s); i++ {
		n += bits.OnesCount64((*s)[i] & (*t)[i])
	}
	return n
}

func meet[K nimber.Key](s, t *K) bool {
	shared := (*s)[0] & (*t)[0]
	for i := 1; i < len(*s); i++ {
		shared |= (*s)[i] & (*t)[i]
	}
	return shared != 0
}

func unite[K nimber.Key](to, s *K) { join(to, s, s) }

func inside[K nimber.Key](s, t *K) bool {
	outside := (*s)[0] &^ (*t)[0]
	for i := 1; i < len(*s); i++ {
		outside |= (*s)[i] &^ (*t)[i]
	}
	return outside == 0
}

// difference sets to what is in s and not in t.
func difference[K nimber.Key](to, s, t *K) {
	(*to)[0] = (*s)[0] &^ (*t)[0]
	for i := 1; i < len(*s); i++ {
		(*to)[i] = (*s)[i] &^ (*t)[i]
	}
}

// join adds to a set what s and t share.
func join[K nimber.Key](to, s, t *K) {
	(*to)[0] |= (*s)[0] & (*t)[0]
	for i := 1; i < len(*s); i++ {
		(*to)[i] |= (*s)[i] & (*t)[i]
	}
}

// keepLess sets least to s if that is less.
func keepLess[K nimber.Key](least, s *K) {
	_, less := bits.Sub64((*s)[0], (*least)[0], 0)
	for i := 1; i < len(*s); i++ {
		_, less = bits.Sub64((*s)[i], (*least)[i], less)
	}
	for i := range len(*s) {
		(*least)[i] ^= ((*least)[i] ^ (*s)[i]) & -less
	}
}

// lower subtracts a number from 1 to 63 from every member.
func lower[K nimber.Key](s *K, by uint) {
	(*s)[0] >>= by & 63
	for i := 1; i < len(*s); i++ {
		(*s)[i-1] |= (*s)[i] << ((64 - by) & 63)
		(*s)[i] >>= by & 63
	}
}
