package box

import (
	"math"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

func errTooLarge() error {
	return game.OutOfReach("small positions lead to numbers too large for a table")
}

// A Scanner lists the members of a set that start with given small numbers. It
// does in machine words, and in no set order, what automaton.Walker does at any size.
type Scanner struct {
	engine  *automaton.Engine
	set     *automaton.DFA
	letters int      // on the given tracks
	edges   [][]edge // by state and letter on the given tracks
	places  []int

	word   []int
	rest   []int
	limits []int
	yield  func([]int) error
}

type edge struct {
	to     int32
	digits []byte // on the other tracks
}

// NewScanner returns a scanner that is given the first tracks of a set.
func NewScanner(e *automaton.Engine, set *automaton.DFA, given int) (*Scanner, error) {
	if err := e.Hold(4 * len(set.Next)); err != nil {
		return nil, err
	}
	s := &Scanner{engine: e, set: set, letters: set.System.Letters(given), rest: make([]int, set.Tracks-given)}
	s.edges = make([][]edge, set.States()*s.letters)
	digits := make([][]byte, set.Letters()/s.letters)
	for letter := range digits {
		digits[letter] = make([]byte, len(s.rest))
		set.System.Split(letter, digits[letter])
	}
	for state := range set.States() {
		for letter, next := range set.Row(state) {
			if i := state*s.letters + letter%s.letters; next != automaton.Dead {
				s.edges[i] = append(s.edges[i], edge{next, digits[letter/s.letters]})
			}
		}
	}
	for m := range set.System.Length(math.MaxInt >> 16) {
		s.places = append(s.places, set.System.Place(m))
	}
	return s, nil
}

// Scan yields the rest of each member of the given length in digits, with each
// number below its limit. The rest is valid only during the call.
func (s *Scanner) Scan(given, limits []int, length int, yield func(rest []int) error) error {
	if length > len(s.places) {
		return errTooLarge()
	}
	s.word, s.limits, s.yield = append(s.word[:0], make([]int, length)...), limits, yield
	weight := 1
	for _, n := range given {
		for m := length - 1; n > 0; m-- {
			s.word[m], n = s.word[m]+n/s.places[m]*weight, n%s.places[m]
		}
		weight *= s.set.System.Radix()
	}
	clear(s.rest)
	return s.scan(0, length-1)
}

func (s *Scanner) scan(state int32, m int) error {
	if m < 0 {
		if s.set.Accept[state] {
			return s.yield(s.rest)
		}
		return nil
	}
	edges := s.edges[int(state)*s.letters+s.word[m]]
	err := s.engine.Spend(2 + 2*len(edges))
	for i := 0; i < len(edges) && err == nil; i++ {
		inside := true
		for track, digit := range edges[i].digits {
			s.rest[track] += int(digit) * s.places[m]
			inside = inside && (s.limits == nil || s.rest[track] < s.limits[track])
		}
		if inside {
			err = s.scan(edges[i].to, m-1)
		}
		for track, digit := range edges[i].digits {
			s.rest[track] -= int(digit) * s.places[m]
		}
	}
	return err
}
