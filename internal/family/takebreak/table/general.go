package table

import (
	"math/bits"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
)

// general computes the table of any code from sets of values, in about linear
// time a heap. A split in three is one heap beside a pair, and repeating digits
// reach from heap n all that they reached from one cycle lower.
type general struct {
	code    code.Code
	misere  bool
	splits  []int // the fixed digits that may leave two heaps
	heaps   int   // the most that a move leaves
	reserve reserver

	done  int    // heaps that the sets below have taken in
	all   uint32 // the OR of their values, which bounds any XOR
	paid  int    // words reserved for each set that is reused
	plain set    // the values of the single heaps that the fixed digits leave; empty between heaps
	pairs []set  // pairs[n%len]: the values of the splits of n in two
	tails []tail // tails[n%len]: what the repeating digits reach from n
	twins [2]set // twins[n%2]: the values of the splits of n with two equal heaps, which are most
	rests []set  // rests[n]: the pairs that a take from n may leave beside a third heap
}

// A tail is what the repeating digits reach from the heaps of one residue.
type tail struct {
	options, rests set
	full           int // leading words of options that have every bit
}

func newGeneral(c code.Code, play game.Play, reserve reserver) *general {
	return &general{
		splits: code.Code{Digits: c.Digits}.Takes(code.Two),
		code:   c, misere: play == game.Misere, heaps: c.MaxHeaps(), reserve: reserve,
		pairs: make([]set, c.Last()+1), tails: make([]tail, max(len(c.Cycle), 1)),
	}
}

// extend does a few milliseconds of the work towards size heaps.
func (g *general) extend(values []uint32, size int) ([]uint32, error) {
	for work := 0; len(values) < size && work < 1<<20; g.done++ {
		n := g.done
		// Heaps from a checkpoint are gone over again, if their sets still matter.
		if n+g.code.Last() >= len(values) || g.heaps == 3 || !g.code.Finite() {
			if err := g.gather(values, n); err != nil {
				return values, err
			}
			work += 16*len(g.pairs) + (g.heaps-1)*n
		}
		if n == len(values) {
			values = append(values, g.mex(values, n))
		}
		g.all |= values[n]
	}
	return values, nil
}

// gather brings the sets up to heap n.
func (g *general) gather(values []uint32, n int) error {
	words, sets := int(g.all>>6)+1, 3+2*len(g.tails)
	if g.heaps > 1 {
		sets += len(g.pairs)
	}
	bytes := int64(2 * 8 * (words - g.paid) * sets)
	if g.heaps == 3 {
		bytes += int64(9*words + 64)
	}
	if bytes > 0 {
		if err := g.reserve(bytes, nameOf(n+1)); err != nil {
			return err
		}
	}
	g.paid = words
	if g.heaps > 1 {
		pairs := g.pairs[n%len(g.pairs)].sized(words)
		clear(pairs)
		for a, b := 1, n-1; a < b || a == b && !g.code.Unequal; a, b = a+1, b-1 {
			v := values[a] ^ values[b]
			pairs[v>>6] |= 1 << (v & 63)
		}
		g.pairs[n%len(g.pairs)] = pairs
	}
	t := &g.tails[n%len(g.tails)]
	for take := len(g.code.Digits); take <= min(g.code.Last(), n); take++ {
		d, pairs := g.code.Digit(take), g.pairs[(n-take)%len(g.pairs)]
		if d.Leaves(min(n-take, 1)) {
			t.options = t.options.with(values[n-take])
		}
		if d&code.Two != 0 {
			t.options = t.options.union(pairs)
		}
		if d&code.Three != 0 {
			t.rests = t.rests.union(pairs)
		}
	}
	if g.heaps == 3 {
		rests := make(set, words).union(t.rests)
		for take, d := range g.code.Digits[:min(len(g.code.Digits), n+1)] {
			if d&code.Three != 0 {
				rests = rests.union(g.pairs[(n-take)%len(g.pairs)])
			}
			if d&code.Three != 0 && n-take >= 3 {
				g.twins[n%2] = g.twins[n%2].with(values[n-take-2])
			}
		}
		g.rests = append(g.rests, rests)
	}
	return nil
}

// mex returns the value of heap n. It builds the set of options a word at a
// time, and only as far as the first gap.
func (g *general) mex(values []uint32, n int) uint32 {
	t := &g.tails[n%len(g.tails)]
	for t.options.word(t.full) == ^uint64(0) {
		t.full++
	}
	digits, moves := g.code.Digits[:min(len(g.code.Digits), n+1)], len(t.options) > 0
	for take, d := range digits {
		if d.Leaves(min(n-take, 1)) {
			g.plain, moves = g.plain.with(values[n-take]), true
		}
	}
	if g.misere && !moves {
		return 1
	}
	w, word := t.full-1, ^uint64(0)
	for word == ^uint64(0) {
		w++
		word = t.options.word(w) | g.plain.word(w) | g.twins[n%2].word(w)
		for _, take := range g.splits {
			if take <= n {
				word |= g.pairs[(n-take)%len(g.pairs)].word(w)
			}
		}
		if g.heaps == 3 {
			word = g.addTriples(values, n, w, word)
		}
	}
	for take, d := range digits {
		if d.Leaves(min(n-take, 1)) {
			g.plain[values[n-take]>>6] = 0
		}
	}
	return uint32(w<<6 + bits.TrailingZeros64(^word))
}

// addTriples adds splits in three to word w of the options of n, until it
// is full. The smallest of the three heaps is at most n/3.
func (g *general) addTriples(values []uint32, n, w int, word uint64) uint64 {
	// Heaps of like size tend to fail alike, so the step is a golden share of the
	// range. It is odd, and so comes to every heap.
	size := 1 << bits.Len(uint(n/3))
	step := size*618/1000 | 1
	for a := step % size; a != 0 && word != ^uint64(0); a = (a + step) & (size - 1) {
		if 3*a > n {
			continue
		}
		if rests := g.rests[n-a].word(w ^ int(values[a]>>6)); rests != 0 {
			word |= xored(rests, values[a])
		}
	}
	return word
}
