package wording

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/phrase"
)

// sums states outcomes that depend on one sum or difference of the numbers.
func (w *writer) sums(s *sample) (string, error) {
	const mostAxes = 6
	if w.of == game.Values || len(w.vars) > mostAxes {
		return "", nil
	}
	weights := make([]int, len(w.vars))
	for n := 1; n < automaton.Base(3).Letters(len(weights)); n++ {
		for axis, rest := 0, n; axis < len(weights); axis, rest = axis+1, rest/3 {
			weights[axis] = []int{0, 1, -1}[rest%3]
		}
		if weights[slices.IndexFunc(weights, func(weight int) bool { return weight != 0 })] < 0 {
			continue
		}
		if statement, err := w.weighted(s, weights); statement != "" || err != nil {
			return statement, err
		}
	}
	return "", nil
}

// weighted states outcomes that depend on one weighted sum, or on its residue.
func (w *writer) weighted(s *sample, weights []int) (string, error) {
	const mostModulus = 1 << 10
	loses := map[int]bool{}
	if !s.all(func(position []int, cell game.Cell) bool {
		total := 0
		for axis, weight := range weights {
			total += weight * position[axis]
		}
		return agree(loses, total, cell == 0)
	}) {
		return "", nil
	}
	sum, text := automaton.Sum(weights, w.vars), w.sum(weights)
	left, right, difference := strings.Cut(text, " − ")
	difference = difference && len(left+right) == 2
	var cases []*automaton.Formula
	if totals := losingKeys(loses); len(totals) <= shortList {
		for _, total := range totals {
			cases = append(cases, automaton.Equal(sum, automaton.Int(total)))
		}
		condition := text + " is " + phrase.List(numerals(totals), "or")
		if difference && slices.Equal(totals, []int{0}) {
			condition = left + " = " + right
		}
		if statement, err := w.say(automaton.Any(cases...), "%s loses exactly when %s.", w.subject(), condition); statement != "" || err != nil {
			return statement, err
		}
	}
	for modulus := 2; 2*modulus <= min(len(loses), 2*mostModulus); modulus++ {
		classes, consistent := map[int]bool{}, true
		for total, lost := range loses {
			if consistent = agree(classes, (total%modulus+modulus)%modulus, lost); !consistent {
				break
			}
		}
		residues := losingKeys(classes)
		if !consistent || len(residues) > shortList {
			continue
		}
		cases = nil
		for _, residue := range residues {
			cases = append(cases, automaton.Divides(big.NewInt(int64(modulus)), sum.Minus(automaton.Int(residue))))
		}
		if strings.Contains(text, " ") {
			text = "(" + text + ")"
		}
		condition := fmt.Sprintf("%s mod %d is %s", text, modulus, phrase.List(numerals(residues), "or"))
		if difference && slices.Equal(residues, []int{0}) {
			condition = fmt.Sprintf("%s mod %d = %s mod %[2]d", left, modulus, right)
		}
		return w.say(automaton.Any(cases...), "%s loses exactly when %s.", w.subject(), condition)
	}
	return "", nil
}

// agree records the outcome of a key, and reports whether it had no other.
func agree(outcomes map[int]bool, key int, loses bool) bool {
	known, ok := outcomes[key]
	outcomes[key] = loses
	return !ok || known == loses
}

func losingKeys(outcomes map[int]bool) []int {
	var keys []int
	for key, loses := range outcomes {
		if loses {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// xors states the XOR of some of the numbers, or of their residues.
func (w *writer) xors(s *sample) (string, error) {
	if w.system != automaton.Base(2) || len(w.vars) > 8 {
		return "", nil
	}
	moduli := []int{0}
	if s.periodic != nil {
		moduli = append(moduli, s.periodic.Axes[max(slices.Index(s.members.Closed, false), 0)].Period)
	}
	for _, modulus := range moduli {
		for axes := uint(1); axes < 1<<len(w.vars); axes++ {
			if s.all(func(position []int, cell game.Cell) bool {
				total := 0
				for rest := axes; rest != 0; rest &= rest - 1 {
					if n := position[bits.TrailingZeros(rest)]; modulus == 0 {
						total ^= n
					} else {
						total ^= n % modulus
					}
				}
				return game.Cell(total) == cell || w.of == game.Outcomes && total != 0 && cell != 0
			}) {
				if statement, err := w.xor(axes, modulus); statement != "" || err != nil {
					return statement, err
				}
			}
		}
	}
	return "", nil
}

func (w *writer) xor(axes uint, modulus int) (string, error) {
	// With a modulus the state is the residues, then the value so far. Without one, each place stands alone.
	n := len(w.vars)
	set, err := w.engine.Explore(w.system, w.set.Tracks, make([]int32, n+1), func(state []int32, digits []byte) bool {
		var total byte
		for track, digit := range digits {
			switch {
			case track < n && axes>>track&1 == 0:
			case modulus == 0:
				total ^= digit
			case track < n:
				state[track] = (2*state[track] + int32(digit)) % int32(modulus)
			default:
				state[n] = 2*state[n] + int32(digit)
			}
		}
		return total == 0 && int(state[n]) <= 2*modulus
	}, func(state []int32) bool {
		var total int32
		for _, residue := range state {
			total ^= residue
		}
		return total == 0
	})
	if err != nil {
		return "", err
	}
	var terms []string
	for ; axes != 0; axes &= axes - 1 {
		term := w.name(bits.TrailingZeros(axes))
		if modulus != 0 {
			term = fmt.Sprintf("(%s mod %d)", term, modulus)
		}
		terms = append(terms, term)
	}
	f, text := set.On(automaton.Vars(set.Tracks)...), strings.Join(terms, " XOR ")
	if w.of == game.Values {
		return w.say(f, "G(%s) = %s.", w.names(), text)
	}
	return w.say(f, "%s loses exactly when %s is 0.", w.subject(), text)
}
