package automaton

import (
	"math/bits"
	"slices"
)

// A Numbering gives consecutive numbers to tuples. It is the hash table behind
// products, subsets and minimisation, where a map with string keys is far slower.
type Numbering struct {
	words  []int32
	ends   []int
	hashes []uint32
	slots  []int32 // a number plus 1, or 0
}

// Len returns how many tuples have a number.
func (n *Numbering) Len() int { return len(n.ends) }

// Tuple returns the tuple that has the given number. It must not be changed.
func (n *Numbering) Tuple(id int) []int32 {
	if id == 0 {
		return n.words[:n.ends[0]]
	}
	return n.words[n.ends[id-1]:n.ends[id]]
}

func (n *Numbering) reset() {
	n.words, n.ends, n.hashes = n.words[:0], n.ends[:0], n.hashes[:0]
	clear(n.slots)
}

// size returns the number of 32-bit words that n uses.
func (n *Numbering) size() int { return len(n.words) + 5*n.Len() }

// Number returns the number of a tuple, which is the next free one if it is new.
func (n *Numbering) Number(tuple []int32) int32 {
	if 2*n.Len() >= len(n.slots) {
		n.grow()
	}
	mixed := uint64(len(tuple))
	for _, word := range tuple {
		mixed = (bits.RotateLeft64(mixed, 27) + uint64(uint32(word))) * 0x9e3779b97f4a7c15
	}
	hash, mask := uint32(mixed>>32), uint32(len(n.slots)-1)
	for i := hash & mask; ; i = (i + 1) & mask {
		id := n.slots[i] - 1
		if id < 0 {
			n.words = append(n.words, tuple...)
			n.ends, n.hashes = append(n.ends, len(n.words)), append(n.hashes, hash)
			n.slots[i] = int32(n.Len())
			return n.slots[i] - 1
		}
		if n.hashes[id] == hash && slices.Equal(n.Tuple(int(id)), tuple) {
			return id
		}
	}
}

func (n *Numbering) grow() {
	n.slots = make([]int32, max(16, 2*len(n.slots)))
	mask := uint32(len(n.slots) - 1)
	for id, hash := range n.hashes {
		i := hash & mask
		for n.slots[i] != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = int32(id + 1)
	}
}
