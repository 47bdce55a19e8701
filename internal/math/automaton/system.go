// Package automaton decides statements of linear arithmetic with finite
// automata (Büchi 1960; Bruyère and Hansel 1997 for Pisot systems).
//
// A set of tuples of natural numbers is a [DFA] that reads the digits of all the
// numbers in step, most significant first, in one numeration [System]. An
// [Engine] compiles a [Formula] to such an automaton, within limits on time,
// memory and steps. The package knows nothing of games.
package automaton

import (
	"fmt"
	"math/bits"
)

// MaxRadix is the most digits that a system may have.
const MaxRadix = 62

// A System writes numbers greedily over the places U(0) = 1, U(1) = A+1 and
// U(n+2) = A·U(n+1) + B·U(n). Its digits are 0..A, and a word is valid when every
// digit A is followed by one below B.
//
// B = A+1 is base A+1. B = 1 is Ostrowski's system for [1; A, A, …], which is
// Zeckendorf's when A = 1. The others are Fraenkel's, for Wythoff's game with
// wide diagonal moves. With B ≤ A the recurrence has a second root of size below
// 1, and that is what keeps the automata of linear atoms finite.
type System struct{ A, B int }

// Base returns the ordinary system with the given base.
func Base(base int) System { return System{base - 1, base} }

// Zeckendorf returns the system of the Fibonacci numbers 1, 2, 3, 5, ….
func Zeckendorf() System { return System{1, 1} }

// Valid reports whether s is a system.
func (s System) Valid() bool { return 1 <= s.A && s.A < MaxRadix && 1 <= s.B && s.B <= s.A+1 }

// Radix returns the number of digits.
func (s System) Radix() int { return s.A + 1 }

// IsBase reports whether the places are the powers of the radix.
func (s System) IsBase() bool { return s.B == s.A+1 }

// String names the system so that it can follow "in".
func (s System) String() string {
	if s.IsBase() {
		return fmt.Sprintf("base %d", s.Radix())
	}
	name := "Fraenkel"
	if s == Zeckendorf() {
		name = "Zeckendorf"
	} else if s.B == 1 {
		name = "Ostrowski"
	}
	return fmt.Sprintf("the %s system (places 1, %d, %d, %d, …)", name, s.Place(1), s.Place(2), s.Place(3))
}

// Place returns U(n), which is also the least number of n+1 digits. It must fit an int.
func (s System) Place(n int) int {
	place, next := 1, s.A+1
	for range n {
		place, next = next, s.A*next+s.B*place
	}
	return place
}

// Length returns the number of digits of n.
func (s System) Length(n int64) int {
	// Before is what the recurrence adds to A times the place. It is at most the next place.
	length := 0
	for before, place := uint64(1), uint64(1); place <= uint64(n); length++ {
		high, next := bits.Mul64(uint64(s.A), place)
		next, carry := bits.Add64(next, before, 0)
		if high|carry != 0 {
			return length + 1
		}
		before, place = uint64(s.B)*place, next
	}
	return length
}

// Word writes n into word. It must fit, and so must the places of word in 64 bits.
func (s System) Word(n int64, word []byte) {
	var places [96]int64
	places[0], places[1] = 1, int64(s.A+1)
	for i := 2; i < len(word); i++ {
		places[i] = int64(s.A)*places[i-1] + int64(s.B)*places[i-2]
	}
	for i := range word {
		place := places[len(word)-1-i]
		for word[i] = 0; n >= place; n -= place {
			word[i]++
		}
	}
}
