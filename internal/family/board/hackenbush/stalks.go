package hackenbush

import (
	"math/bits"
	"slices"
)

// A stalk of beads b₁, b₂, … has the value 1 + (b₁ XOR (1 + (b₂ XOR …))). To evaluate each
// beginning of a long stalk apart would take quadratic time. So all are evaluated
// together from the tip down, in a trie that has the lowest bit first, where XOR is a
// mask that is kept aside, and adding 1 swaps the branches along one path.
type stalks struct {
	values []uint32
	trie   [][2]int32 // in the last level, 1 + the number of beads; 0 is no branch
	depth  int
	mask   uint32
}

// of returns the values of the stalks of the first 0, 1, 2, … beads.
func (s *stalks) of(beads []uint32) []uint32 {
	s.values = slices.Grow(s.values[:0], len(beads)+1)[:len(beads)+1]
	largest := uint32(1)
	for _, bead := range beads {
		largest += bead + 1
	}
	s.trie, s.depth, s.mask = append(s.trie[:0], [2]int32{}), bits.Len32(largest), 0
	s.addZero(len(beads))
	for i, bead := range slices.Backward(beads) {
		s.mask ^= bead
		s.addOne()
		s.addZero(i)
	}
	s.read(0, 0, 0)
	return s.values
}

// addZero puts in a stalk that has had no bead yet. The others have had 1 added, so all differ.
func (s *stalks) addZero(length int) {
	at := int32(0)
	for level := range s.depth - 1 {
		side := s.mask >> level & 1
		if s.trie[at][side] == 0 {
			s.trie[at][side] = int32(len(s.trie))
			s.trie = append(s.trie, [2]int32{})
		}
		at = s.trie[at][side]
	}
	s.trie[at][s.mask>>(s.depth-1)&1] = int32(length + 1)
}

func (s *stalks) addOne() {
	for level, at := 0, int32(0); level < s.depth; level++ {
		branches := &s.trie[at]
		branches[0], branches[1] = branches[1], branches[0]
		if at = branches[s.mask>>level&1]; at == 0 { // those that had a 1 here carry
			return
		}
	}
}

func (s *stalks) read(at int32, level int, low uint32) {
	for side, branch := range s.trie[at] {
		if value := low | uint32(side)<<level; branch != 0 && level == s.depth-1 {
			s.values[branch-1] = value ^ s.mask
		} else if branch != 0 {
			s.read(branch, level+1, value)
		}
	}
}
