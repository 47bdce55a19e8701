package algebra

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// generatorName returns a to z, A to Z, and then g53 and so on.
func generatorName(i int) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if i < len(letters) {
		return letters[i : i+1]
	}
	return "g" + strconv.Itoa(i+1)
}

// powers returns how often each generator is in the word of x.
func (m *Monoid) powers(x Index) []int {
	powers := make([]int, len(m.actions))
	for ; x != 0; x = m.words[x].rest {
		powers[m.words[x].generator]++
	}
	return powers
}

func spell(powers []int) string {
	var text strings.Builder
	for i, power := range powers {
		if power > 0 {
			text.WriteString(generatorName(i))
		}
		if power > 1 {
			for _, digit := range strconv.Itoa(power) {
				text.WriteRune([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'])
			}
		}
	}
	return cmp.Or(text.String(), "1")
}

// Name spells an element as a product of generators: "ab²", or "1".
func (m *Monoid) Name(x Index) string { return spell(m.powers(x)) }

// LosingNames spells the elements that lose.
func (m *Monoid) LosingNames() []string {
	names := []string{}
	for x, loses := range m.losing {
		if loses {
			names = append(names, m.Name(Index(x)))
		}
	}
	return names
}

// Presentation returns the generators and the relations: "⟨a, b | a² = 1, b³ = b⟩".
//
// The left sides are the products that are not the name of their element, though each
// of their divisors is. Replacing left sides by right sides, in any order, therefore
// turns every product into its name.
func (m *Monoid) Presentation() string {
	var generators, relations []string
	for g, action := range m.actions {
		generators = append(generators, generatorName(g))
		named := func(x Index) bool { return action[x] != 0 && m.words[action[x]] == word{x, Index(g)} }
		for x := range Index(m.Order()) {
			if x != 0 && int(m.words[x].generator) > g || named(x) {
				continue
			}
			if !slices.ContainsFunc(m.divisors(x), func(y Index) bool { return !named(y) }) {
				left := m.powers(x)
				left[g]++
				relations = append(relations, spell(left)+" = "+m.Name(action[x]))
			}
		}
	}
	if len(generators) == 0 {
		return "⟨1⟩"
	}
	return "⟨" + strings.Join(generators, ", ") + " | " + strings.Join(relations, ", ") + "⟩"
}

// divisors returns the elements whose words are that of x with one generator left out.
func (m *Monoid) divisors(x Index) (divisors []Index) {
	for passed := Index(0); x != 0; x = m.words[x].rest {
		divisors = append(divisors, m.Times(passed, m.words[x].rest))
		passed = m.actions[m.words[x].generator][passed]
	}
	return divisors
}
