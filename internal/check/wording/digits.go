package wording

import (
	"fmt"
	"strings"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// places states that the heaps that lose are the system's place values, or lie just beside them.
func (w *writer) places(s *sample) (string, error) {
	if w.of == game.Values || len(w.vars) != 1 {
		return "", nil
	}
	places, err := w.engine.Explore(w.system, 1, []int32{0}, func(sum []int32, digits []byte) bool {
		sum[0] += int32(digits[0])
		return sum[0] <= 1
	}, func(sum []int32) bool { return sum[0] == 1 })
	if err != nil {
		return "", err
	}
	name := "a place of " + w.system.String()
	if w.system.IsBase() {
		name = fmt.Sprintf("a power of %d", w.system.Radix())
	} else if w.system == automaton.Zeckendorf() {
		name = "a Fibonacci number (1, 2, 3, 5, 8, …)"
	}
	n, place := w.vars[0].Linear(), automaton.Var(1)
	for offset, text := range []string{"n − 1 is ", "n is ", "n + 1 is ", "n + 2 is "} {
		f := automaton.Exists([]automaton.Var{place}, places.On(place), automaton.Equal(place.Linear(), n.Plus(automaton.Int(offset-1))))
		if offset < 2 && s.cells[0] == 0 {
			f, text = automaton.Any(f, automaton.Equal(n, automaton.Linear{})), "n is 0 or "+strings.TrimPrefix(text, "n is ")
		}
		if statement, err := w.say(f, "A heap n loses exactly when %s%s.", text, name); statement != "" || err != nil {
			return statement, err
		}
	}
	return "", nil
}

// shifts states the losing pairs of Wythoff's game and its relatives.
func (w *writer) shifts(*sample) (string, error) {
	if w.of == game.Values || len(w.vars) != 2 {
		return "", nil
	}
	set, err := box.ShiftedPairs(w.engine, w.system)
	if err != nil {
		return "", err
	}
	return w.say(set.On(w.vars...),
		"A position (a, b) loses exactly when it is (0, 0) or, in %s, the smaller number ends in an even number of zeros and the larger is the same digits with one more 0.", w.system)
}
