package learn

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/math/automaton"
)

// A learner guesses an automaton from a table. Its states are the classes of the
// Myhill–Nerode relation as far as the table shows it: two prefixes are one state
// when no suffix that keeps both in the box tells them apart. This is Angluin's
// observation table with every such suffix as a column, so it asks about no
// position beyond the box, and it is exact once the box is large enough.
type learner struct {
	table   *box.Table
	system  automaton.System
	letters int
	length  int      // of every word
	words   []uint64 // the members, each as a number in base letters, ascending

	// A node is a set of suffixes of one length, as pairs of a letter and a node.
	// Equal sets have equal numbers.
	nodes automaton.Numbering
}

// The first two nodes.
const (
	noSuffix = iota
	emptySuffix
)

// A prefix is what may follow some first letters.
type prefix struct {
	suffixes []int32 // by length
	values   [][]int // by that length and axis: the number if the suffix is all zeros
}

// learn returns an automaton that agrees with the table, or nil.
func learn(e *automaton.Engine, t *box.Table, s automaton.System) (*automaton.DFA, error) {
	l := &learner{table: t, system: s, letters: s.Letters(t.Tracks), length: s.Length(int64(t.Side() - 1))}
	if l.letters > automaton.MaxLetters || float64(l.length)*math.Log2(float64(l.letters)) >= 64 {
		return nil, nil
	}
	if err := e.Hold(2*t.Side() + t.Len()*(4+l.length)); err != nil {
		return nil, err
	}
	l.spell()
	l.nodes.Number(nil)
	l.nodes.Number([]int32{-1})
	guess, err := l.merge(e, l.node(l.words, l.length))
	if guess == nil || err != nil || !l.accepts(guess) {
		return nil, err
	}
	guess, ok, err := e.Canonical(guess)
	if !ok || t.Valued() {
		return guess, err
	}
	low, high := make([]*big.Int, t.Tracks), make([]*big.Int, t.Tracks)
	for axis, side := range t.Sides {
		low[axis], high[axis] = new(big.Int), big.NewInt(int64(side-1))
	}
	count, err := guess.Count(e.Context(), low, high)
	if err != nil || count.Cmp(big.NewInt(int64(t.Len()))) != 0 {
		return nil, err
	}
	return guess, nil
}

// spell writes the members as words, but for those whose value is too long.
func (l *learner) spell() {
	digits, limit := make([]byte, l.length), l.system.Place(l.length)
	spread := make([]uint64, l.table.Side())
	spell := func(n int) (word uint64) {
		if n < len(spread) && spread[n] != 0 {
			return spread[n]
		}
		l.system.Word(int64(n), digits)
		for _, digit := range digits {
			word = word*uint64(l.letters) + uint64(digit)
		}
		if n < len(spread) {
			spread[n] = word
		}
		return word
	}
	for i := range l.table.Len() {
		if member := l.table.Member(i); member[len(member)-1] < limit {
			var word uint64
			for _, n := range slices.Backward(member) {
				word = word*uint64(l.system.Radix()) + spell(n)
			}
			l.words = append(l.words, word)
		}
	}
	slices.Sort(l.words)
}

// weight returns what a letter is worth in a word if so many follow it.
func (l *learner) weight(following int) uint64 {
	weight := uint64(1)
	for range following {
		weight *= uint64(l.letters)
	}
	return weight
}

// node returns the set of the last letters of words that agree before those.
func (l *learner) node(words []uint64, length int) int32 {
	if len(words) == 0 {
		return noSuffix
	}
	if length == 0 {
		return emptySuffix
	}
	pairs, weight := make([]int32, 0, 16), l.weight(length-1)
	for len(words) > 0 {
		head := words[0] / weight
		end, _ := slices.BinarySearch(words, (head+1)*weight)
		pairs, words = append(pairs, int32(head%uint64(l.letters)), l.node(words[:end], length-1)), words[end:]
	}
	return l.nodes.Number(pairs)
}

// after returns the prefixes that are one letter longer than p and start some member.
func (l *learner) after(p prefix) map[int]prefix {
	longer, digits := map[int]prefix{}, make([]byte, l.table.Tracks)
	for length, node := range p.suffixes[1:] {
		for pair := range slices.Chunk(l.nodes.Tuple(int(node)), 2) {
			letter := int(pair[0])
			if _, ok := longer[letter]; !ok {
				next := prefix{suffixes: make([]int32, len(p.suffixes)-1)}
				l.system.Split(letter, digits)
				for m, values := range p.values[1:] {
					next.values = append(next.values, slices.Clone(values))
					for axis := range values {
						next.values[m][axis] += int(digits[axis]) * l.system.Place(m)
					}
				}
				longer[letter] = next
			}
			longer[letter].suffixes[length] = pair[1]
		}
	}
	return longer
}

// evidence returns the sets of suffixes of p that the table holds in full.
func (l *learner) evidence(p prefix) []int32 {
	for length, values := range p.values {
		for axis, value := range values {
			if !l.table.Closed[axis] && value+l.system.Place(length) > l.table.Sides[axis] {
				return p.suffixes[:length]
			}
		}
	}
	return p.suffixes
}

// merge makes a state of each prefix, breadth first, that its evidence tells from
// all earlier ones. It returns nil if the table is too small to go on.
func (l *learner) merge(e *automaton.Engine, root int32) (*automaton.DFA, error) {
	start := prefix{make([]int32, l.length+1), slices.Repeat([][]int{make([]int, len(l.table.Sides))}, l.length+1)}
	for length := l.length; length >= 0; length-- {
		start.suffixes[length] = root
		pairs := l.nodes.Tuple(int(root))
		if len(pairs) < 2 || pairs[0] != 0 {
			break
		}
		root = pairs[1]
	}
	var seen automaton.Numbering
	var owners []int32 // the first state to show each piece of evidence
	own := func(evidence []int32, state int32) int32 {
		owner := state
		for length := range len(evidence) + 1 {
			id := int(seen.Number(evidence[:length]))
			if id == len(owners) {
				owners = append(owners, state)
			}
			owner = owners[id]
		}
		return owner
	}
	own(make([]int32, l.length+1), automaton.Dead)
	own(l.evidence(start), 0)
	guess, states := &automaton.DFA{System: l.system, Tracks: l.table.Tracks}, []prefix{start}
	for i := 0; i < len(states); i++ {
		longer, row := l.after(states[i]), slices.Repeat([]int32{automaton.Dead}, l.letters)
		if err := e.Hold(l.letters + len(longer)*l.length*l.length); err != nil {
			return nil, err
		}
		for _, letter := range slices.Sorted(maps.Keys(longer)) {
			evidence := l.evidence(longer[letter])
			if row[letter] = own(evidence, int32(len(states))); int(row[letter]) == len(states) {
				if len(evidence) < 2 {
					return nil, nil
				}
				states = append(states, longer[letter])
			}
		}
		guess.Next, guess.Accept = append(guess.Next, row...), append(guess.Accept, states[i].suffixes[0] == emptySuffix)
	}
	return guess, nil
}

// accepts reports whether a guess accepts every member.
func (l *learner) accepts(guess *automaton.DFA) bool {
	first := l.weight(l.length - 1)
	for _, word := range slices.Backward(l.words) {
		state := int32(0)
		for weight := first; weight > 0; weight /= uint64(l.letters) {
			if state = guess.Next[int(state)*l.letters+int(word/weight)]; state == automaton.Dead {
				return false
			}
			word %= weight
		}
		if !guess.Accept[state] {
			return false
		}
	}
	return true
}
