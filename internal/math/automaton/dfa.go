package automaton

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// Dead stands for the state from which nothing is accepted.
const Dead = -1

// MaxLetters is the largest alphabet that an automaton may have.
const MaxLetters = 1 << 20

// A DFA is a set of tuples of numbers. It starts in state 0 and reads the numbers
// padded with zeros to one length, most significant digits first. The digits
// d[0], d[1], … of one place make the letter d[0] + d[1]·radix + d[2]·radix² + ….
//
// An automaton that an engine returns is minimal, accepts only valid words, and
// ignores leading zeros. It is never changed.
type DFA struct {
	System System
	Tracks int     // numbers in a tuple
	Next   []int32 // Next[state·Letters()+letter] is a state, or Dead
	Accept []bool
}

// Letters returns the size of the alphabet of tuples, or MaxLetters+1 if it is larger than MaxLetters.
func (s System) Letters(tracks int) int {
	letters := 1
	for i := 0; i < tracks && letters <= MaxLetters; i++ {
		letters *= s.Radix()
	}
	return min(letters, MaxLetters+1)
}

// Split writes the digits of a letter, one for each track.
func (s System) Split(letter int, digits []byte) {
	for i := range digits {
		digits[i], letter = byte(letter%s.Radix()), letter/s.Radix()
	}
}

// Letters returns the size of the alphabet.
func (d *DFA) Letters() int { return len(d.Next) / len(d.Accept) }

// States returns the number of states, without the dead one.
func (d *DFA) States() int { return len(d.Accept) }

// Row returns the successors of a state, by letter.
func (d *DFA) Row(state int) []int32 { return d.Next[state*d.Letters():][:d.Letters()] }

// Empty reports whether d, which an engine has returned, accepts nothing.
func (d *DFA) Empty() bool { return !slices.Contains(d.Accept, true) }

// Equal reports whether two automata that engines have returned are the same set.
func (d *DFA) Equal(other *DFA) bool {
	return d.System == other.System && slices.Equal(d.Next, other.Next) && slices.Equal(d.Accept, other.Accept)
}

// Spell returns the word of a tuple, as letters. A nil number reads as zeros.
func (s System) Spell(ctx context.Context, tuple []*big.Int) ([]int32, error) {
	var word []int32
	for track, n := range tuple {
		if n == nil {
			continue
		}
		digits, err := s.Digits(ctx, n)
		if err != nil {
			return nil, err
		}
		if len(digits) > len(word) {
			word = append(make([]int32, len(digits)-len(word), len(digits)), word...)
		}
		weight, tail := int32(s.Letters(track)), word[len(word)-len(digits):]
		for i, digit := range digits {
			tail[i] += weight * int32(digit)
		}
	}
	return word, nil
}

// Contains reports whether a tuple is in the set.
func (d *DFA) Contains(ctx context.Context, tuple []*big.Int) (bool, error) {
	word, err := d.System.Spell(ctx, tuple)
	if err != nil {
		return false, err
	}
	state, letters := 0, d.Letters()
	for _, letter := range word {
		if state = int(d.Next[state*letters+int(letter)]); state == Dead {
			return false, nil
		}
	}
	return d.Accept[state], nil
}

// read returns the tuple that a word spells.
func (s System) read(word []int, tracks int) []*big.Int {
	tuple, digits := make([]*big.Int, tracks), make([]byte, len(word))
	for track := range tuple {
		weight := s.Letters(track)
		for i, letter := range word {
			digits[i] = byte(letter / weight % s.Radix())
		}
		tuple[track] = s.Number(digits)
	}
	return tuple
}

// WellFormed checks the shape of an automaton from outside: every other method
// relies on it.
func (d *DFA) WellFormed() error {
	switch {
	case !d.System.Valid():
		return errors.New("its numeration system is unknown")
	case d.Tracks < 0 || d.System.Letters(d.Tracks) > MaxLetters:
		return fmt.Errorf("it has more than %d letters", MaxLetters)
	case d.States() == 0 || len(d.Next) != d.States()*d.System.Letters(d.Tracks):
		return errors.New("it needs one transition for each state and letter")
	case slices.Min(d.Next) < Dead || int(slices.Max(d.Next)) >= d.States():
		return errors.New("a transition leads to no state")
	}
	return nil
}

// Canonical returns the minimal form of a well-formed automaton from outside.
// It reports false if leading zeros matter to it, or if it accepts an invalid word.
func (e *Engine) Canonical(d *DFA) (*DFA, bool, error) {
	t, err := e.minimise(table{d.Letters(), d.Next, d.Accept})
	if err != nil {
		return nil, false, err
	}
	minimal := &DFA{d.System, d.Tracks, t.next, t.accept}
	if minimal.Empty() {
		return minimal, true, nil
	}
	if t.next[0] != 0 {
		return nil, false, nil
	}
	valid, err := e.Compile(d.System, minimal.On(Vars(d.Tracks)...), Vars(d.Tracks)...)
	return valid, err == nil && valid.Equal(minimal), err
}
