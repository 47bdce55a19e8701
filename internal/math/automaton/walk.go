package automaton

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
)

// A Walker lists the members of a set that agree with given numbers on its first
// tracks, in time linear in their digits. It keeps what it learns of the
// automaton, so it is not safe for concurrent use.
type Walker struct {
	set   *DFA
	given int
	slack int
	sets  Numbering
	back  [][][]int32 // by known tracks, set and letter: the set before, plus 1
	seen  []bool
}

// NewWalker returns a walker that is given the first tracks of d. Any numbers on
// those must be in only finitely many members, and d must have more tracks.
func NewWalker(d *DFA, given int) (*Walker, error) {
	w := &Walker{set: d, given: given, back: make([][][]int32, d.Tracks+1), seen: make([]bool, d.States())}
	var accepting []int32
	for state, accept := range d.Accept {
		if accept {
			accepting = append(accepting, int32(state))
		}
	}
	w.sets.Number(accepting)
	var err error
	w.slack, err = d.Slack(given)
	return w, err
}

// Slack returns how many more digits than the first tracks the others can have.
func (d *DFA) Slack(given int) (int, error) {
	stride, seen := d.System.Letters(given), make([]bool, d.States())
	for slack, states := 0, []int32{0}; slack <= d.States(); slack++ {
		var next []int32
		for _, state := range states {
			for letter := 0; letter < d.Letters(); letter += stride {
				if to := d.Row(int(state))[letter]; to != Dead && (letter > 0 || slack > 0) {
					next = append(next, to)
				}
			}
		}
		if states = distinct(next, seen); len(states) == 0 {
			return slack, nil
		}
	}
	// The path has a cycle, and every state leads to a member.
	return 0, errors.New("the set has endless members for some given numbers")
}

// Walk yields the rest of each member that starts with the given numbers, in
// descending lexicographic order, until yield returns false. It takes the word
// that [System.Spell] gives for them, which several walkers may share.
func (w *Walker) Walk(ctx context.Context, word []int32, yield func(rest []*big.Int) bool) error {
	_, err := w.track(ctx, append(make([]int32, w.slack, w.slack+len(word)), word...), nil, yield)
	return err
}

// track chooses the next number in every way, and reports whether yield wants more.
func (w *Walker) track(ctx context.Context, word []int32, found []*big.Int, yield func([]*big.Int) bool) (bool, error) {
	s, known := w.set.System, w.given+len(found)
	if known == w.set.Tracks {
		return yield(slices.Clone(found)), nil
	}
	// live[i] is the set of the states from which word[i:] can be completed.
	live := make([]int32, len(word)+1)
	for i := len(word) - 1; i >= 0; i-- {
		live[i] = w.before(live[i+1], word[i], known)
		if i%1024 == 1023 && ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
	}
	if _, ok := slices.BinarySearch(w.sets.Tuple(int(live[0])), 0); !ok {
		return true, nil
	}
	// states[begins[i]:begins[i+1]] are the live states after i chosen digits.
	states, begins := make([]int32, 1, len(word)+8), make([]int, len(word)+2)
	begins[1] = 1
	digits, weight, letters := make([]byte, len(word)+1), s.Letters(known), w.set.Letters()
	digits[0] = byte(s.Radix())
	for i := 0; i >= 0; {
		if i == len(word) {
			longer := slices.Clone(word)
			for j := range longer {
				longer[j] += int32(digits[j]) * int32(weight)
			}
			if more, err := w.track(ctx, longer, append(found, s.Number(digits[:i])), yield); !more || ctx.Err() != nil {
				return false, cmp.Or(err, context.Cause(ctx))
			}
		}
		if i == len(word) || digits[i] == 0 {
			i--
			continue
		}
		digits[i]--
		states = states[:begins[i+1]]
		for _, state := range states[begins[i]:] {
			row := w.set.Next[int(state)*letters:][:letters]
			for letter := int(word[i]) + int(digits[i])*weight; letter < len(row); letter += weight * s.Radix() {
				if _, ok := slices.BinarySearch(w.sets.Tuple(int(live[i+1])), row[letter]); ok {
					states = append(states, row[letter])
				}
			}
		}
		if next := distinct(states[begins[i+1]:], w.seen); len(next) > 0 {
			i++
			begins[i+1], digits[i] = begins[i]+len(next), byte(s.Radix())
		}
	}
	return true, nil
}

// before returns the states that can enter a set on a letter whose first tracks are known.
func (w *Walker) before(set, letter int32, known int) int32 {
	for int(set) >= len(w.back[known]) {
		w.back[known] = append(w.back[known], nil)
	}
	if w.back[known][set] == nil {
		w.back[known][set] = make([]int32, w.set.System.Letters(known))
	}
	memo := w.back[known][set]
	if memo[letter] != 0 {
		return memo[letter] - 1
	}
	for _, state := range w.sets.Tuple(int(set)) {
		w.seen[state] = true
	}
	var sources []int32
	for state := range w.set.States() {
		row := w.set.Row(state)
		for i := int(letter); i < len(row); i += len(memo) {
			if row[i] != Dead && w.seen[row[i]] {
				sources = append(sources, int32(state))
				break
			}
		}
	}
	clear(w.seen)
	memo[letter] = w.sets.Number(sources) + 1
	return memo[letter] - 1
}
