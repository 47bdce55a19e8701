package cert

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
)

// recomputeCode returns the values of heaps 0..heaps-1. Under misère play the
// code must be finite, and never split.
func recomputeCode(ctx context.Context, env *game.Env, rules code.Code, play game.Play, heaps int) ([]game.Cell, error) {
	share := &share{env.Memory.Account(), fmt.Sprintf("a table of %d heaps", heaps)}
	defer share.Close()
	if err := share.take(4 * heaps); err != nil {
		return nil, err
	}
	next := (&splitSets{rules: rules, share: share}).next
	if rules.Finite() && rules.MaxHeaps() <= 2 {
		next = (&sparseSpace{rules: rules, play: play, splits: rules.Takes(code.Two), whole: rules.Takes(code.None | code.One)}).next
	}
	values := make([]game.Cell, 0, heaps)
	for n := range heaps {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		} else if n%1024 == 0 {
			env.Report("heaps", int64(n), int64(heaps))
		}
		value, err := next(values)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// A share is the memory that one recomputation has reserved.
type share struct {
	game.Account
	what string
}

func (s *share) take(bytes int) error { return s.Take(int64(bytes), 1, s.what) }

// sparseSpace computes an octal game by the textbook sparse-space method.
//
// A heap's key is its value with its own parity as a further, lowest bit. The
// mask sorts keys into even and odd, and the heaps of one sort are listed as
// rare. The two heaps of a split have keys whose XOR is the option's value and
// the parity of what is left. When that XOR is odd, one of the two is rare; so
// only even ones need a scan of all splits. This is true of any mask, and the
// choice of one changes nothing but the speed.
type sparseSpace struct {
	rules         code.Code
	play          game.Play
	splits, whole []int // the takes that may leave two heaps, and fewer

	mask, rareSort uint
	rare           []rareHeap // few, since every heap has to visit them all
	helpful        []int
	seen           []bool // at least twice as long as any XOR of values
}

type rareHeap struct {
	size  int
	value game.Cell
}

func (s *sparseSpace) sort(value game.Cell, heap int) uint {
	return uint(bits.OnesCount((uint(value)<<1|uint(heap&1))&s.mask) & 1)
}

// settled reports whether every split of n to a value has a rare side.
func (s *sparseSpace) settled(value game.Cell, n int) bool {
	for _, take := range s.splits {
		if s.sort(value, n-take) == 0 {
			return false
		}
	}
	return true
}

func (s *sparseSpace) next(values []game.Cell) (game.Cell, error) {
	n := len(values)
	if n&(n-1) == 0 {
		s.chooseMask(values)
	}
	seen, moves := s.seen, false
	clear(seen)
	for _, take := range s.whole {
		if digit := s.rules.Digit(take); take == n && digit.Leaves(0) {
			seen[values[0]], moves = true, true
		} else if take < n && digit.Leaves(1) {
			seen[values[n-take]], moves = true, true
		}
	}
	for _, take := range s.splits {
		for _, heap := range s.rare {
			if heap.size >= n-take {
				break
			}
			seen[heap.value^values[n-take-heap.size]] = true
		}
	}
	// The value is at most bound, and less only if an open value is not reached.
	bound, open := game.Cell(0), 0
	for ; int(bound) < len(seen) && (seen[bound] || !s.settled(bound, n)); bound++ {
		if !seen[bound] {
			open++
		}
	}
	if open > 0 {
		s.scan(values, bound, open)
	}
	value := game.Cell(slices.Index(seen, false))
	if s.play == game.Misere && !moves {
		value = 1
	}
	for 2*int(value) >= len(s.seen) {
		s.seen = make([]bool, 2*len(s.seen))
	}
	s.file(n, value)
	return value, nil
}

// scan marks the values of splits until the open ones below bound are all seen,
// or every split has been tried. Sides that have helped before go first.
func (s *sparseSpace) scan(values []game.Cell, bound game.Cell, open int) {
	n, seen := len(values), s.seen
	helps := func(side int) (helped bool) {
		for _, take := range s.splits {
			if side >= n-take {
				break
			}
			if value := values[side] ^ values[n-take-side]; value < bound && !seen[value] {
				seen[value], helped = true, true
				open--
			}
		}
		return helped
	}
	for i := 0; open > 0 && i < len(s.helpful); i++ {
		if helps(s.helpful[i]) {
			s.helpful[i], s.helpful[i/2] = s.helpful[i/2], s.helpful[i]
		}
	}
	for side := 1; open > 0 && 2*side <= n; side++ {
		if helps(side) {
			s.helpful = append(s.helpful, side)
		}
	}
}

func (s *sparseSpace) file(n int, value game.Cell) {
	if n > 0 && s.sort(value, n) == s.rareSort {
		s.rare = append(s.rare, rareHeap{n, value})
	}
}

// chooseMask takes the mask under which most heaps have a settled value. The
// Walsh–Hadamard transform gives even minus odd for every mask at once.
func (s *sparseSpace) chooseMask(values []game.Cell) {
	if s.seen == nil {
		s.seen = make([]bool, 2)
	}
	if len(s.splits) == 0 {
		s.rareSort = 1 // no heap is listed
		return
	}
	excess := make([]int, len(s.seen))
	for n, value := range values {
		excess[int(value)<<1|(n+s.splits[0])&1]++
	}
	for step := 1; step < len(excess); step *= 2 {
		for i := range excess {
			if i&step == 0 {
				excess[i], excess[i+step] = excess[i]+excess[i+step], excess[i]-excess[i+step]
			}
		}
	}
	mixed := slices.ContainsFunc(s.splits, func(take int) bool { return (take-s.splits[0])%2 != 0 })
	s.mask = 0
	for mask, e := range excess {
		if e < excess[s.mask] && (mask&1 == 0 || !mixed) {
			s.mask = uint(mask)
		}
	}
	s.rareSort = s.mask & uint(s.splits[0]) & 1
	s.rare = s.rare[:0]
	for n, value := range values {
		s.file(n, value)
	}
}

// splitSets computes any code, from the set of values of all the ways to leave
// a number of counters in two heaps, and in three.
type splitSets struct {
	rules      code.Code
	share      *share
	two, three []valueSet // by the number of counters
	largest    game.Cell
}

// A valueSet is a bit set whose length is a power of 2.
type valueSet []uint64

func (s valueSet) add(value game.Cell) { s[value/64] |= 1 << (value % 64) }

// addAll adds v XOR shift for every v in other.
func (s valueSet) addAll(other valueSet, shift game.Cell) {
	// Bit i of the shift exchanges neighbouring groups of 2^i bits in a word.
	lower := [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}
	for w, word := range other {
		for i := 0; i < len(lower) && word != 0; i++ {
			if size := shift & (1 << i); size != 0 {
				word = word&lower[i]<<size | word>>size&lower[i]
			}
		}
		s[w^int(shift/64)] |= word
	}
}

func (s *splitSets) next(values []game.Cell) (game.Cell, error) {
	n, words := len(values), 1<<bits.Len32(s.largest/64)
	if err := s.share.take(2 * (8*words + 48)); err != nil {
		return 0, err
	}
	two, three, options := make(valueSet, words), make(valueSet, words), make(valueSet, words+1)
	for a := 1; 2*a <= n; a++ {
		two.add(values[a] ^ values[n-a])
	}
	for a := 1; 3*a <= n; a++ { // a is the least of the three
		three.addAll(s.two[n-a], values[a])
	}
	s.two, s.three = append(s.two, two), append(s.three, three)
	for take := range n + 1 {
		digit := s.rules.Digit(take)
		if take == n && digit.Leaves(0) || take < n && digit.Leaves(1) {
			options.add(values[n-take])
		}
		if digit.Leaves(2) {
			options.addAll(s.two[n-take], 0)
		}
		if digit.Leaves(3) {
			options.addAll(s.three[n-take], 0)
		}
	}
	w := slices.IndexFunc(options, func(word uint64) bool { return ^word != 0 })
	value := game.Cell(64*w + bits.TrailingZeros64(^options[w]))
	s.largest = max(s.largest, value)
	return value, nil
}
