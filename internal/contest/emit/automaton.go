package emit

import (
	"fmt"
	"math"

	"github.com/grundy/grundy/internal/check/induction"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
)

// automaton adds a value that spells the numbers of a part as one word, and reads it.
func (d *draft) automaton(p *induction.Proof) error {
	system, extra := p.Given.System, 0
	d.arity, d.takes = p.Domain.Tracks, bigint
	radix, letters := system.Radix(), system.Letters(d.arity)
	d.constant("LETTERS", letters)
	digits := "greedy"
	if system.IsBase() || p.Of == game.Values {
		d.constant("RADIX", radix)
	}
	if system.IsBase() {
		// One long division gives as many digits as fit in 31 bits.
		places := int(30 / math.Log2(float64(radix)))
		d.constant("CHUNK_DIGITS", places)
		d.constant("CHUNK", system.Place(places))
		digits = "base"
	} else {
		d.constant("A", system.A)
		d.constant("B", system.B)
	}
	result := "read_word()"
	if p.Of == game.Values {
		d.gives, extra = bigint, extraPlaces(p.Given, letters)
		d.constant("STATES", p.Given.States())
		d.constant("EXTRA_PLACES", extra)
		accepts := make([]int64, p.Given.States())
		for state, accept := range p.Given.Accept {
			if accept {
				accepts[state] = 1
			}
		}
		next := make([]int64, len(p.Given.Next))
		for i, to := range p.Given.Next {
			next[i] = int64(to)
		}
		if err := d.tables([]string{"NEXT", "ACCEPTS"}, next, accepts); err != nil {
			return err
		}
		d.use(digits+" digits", digits+" value", "read value")
	} else {
		next, results, partial := complete(p.Given, p.Domain)
		if !partial {
			next, results, _ = complete(p.Given, nil)
		} else {
			result = "covered(read_word())"
		}
		if err := d.tables([]string{"NEXT", "RESULT"}, next, results); err != nil {
			return err
		}
		d.use(digits+" digits", "read outcome")
	}
	// The place above n is at most radix·n, and so is each extra one times the last.
	d.peak = func(n float64) float64 {
		if !system.IsBase() {
			n *= float64(radix)
		}
		if p.Of == game.Values {
			n *= math.Pow(float64(radix), float64(extra+1))
		}
		return n
	}
	body := []string{"word.clear()"}
	for track := range d.arity {
		body = append(body, fmt.Sprintf("spell(%s, %d)", d.parameter(track), system.Letters(track)))
	}
	d.function(append(body, "return "+result)...)
	return nil
}

// extraPlaces returns how many more digits a value can have than its part. A part
// has one value, so no path on which only the value has digits can go round.
func extraPlaces(values *automaton.DFA, letters int) int {
	for places, states := 0, map[int32]bool{0: true}; ; places++ {
		reached := map[int32]bool{}
		for state := range states {
			for digit := range values.System.Radix() {
				if to := values.Row(int(state))[digit*letters]; to != automaton.Dead && (digit > 0 || places > 0) {
					reached[to] = true
				}
			}
		}
		if states = reached; len(states) == 0 || places > values.States() {
			return places
		}
	}
}

// complete returns an automaton with every transition, whose result is 0 on the
// losing positions, 1 on the others of the domain, and hole outside it. Partial
// tells whether any numbers lie outside. A nil domain is everything.
func complete(losing, domain *automaton.DFA) (next, results []int64, partial bool) {
	type state struct {
		losing, domain int32
		full           int // has a bit for each track whose last digit was the largest
	}
	step := func(d *automaton.DFA, from int32, letter int) int32 {
		if d == nil || from == automaton.Dead {
			return from
		}
		return d.Row(int(from))[letter]
	}
	system, digits := losing.System, make([]byte, losing.Tracks)
	states, numbers := []state{{}}, map[state]int64{{}: 0}
	for i := 0; i < len(states); i++ {
		from, result := states[i], int64(1)
		if domain != nil && (from.domain == automaton.Dead || !domain.Accept[from.domain]) {
			result, partial = hole, true
		} else if from.losing != automaton.Dead && losing.Accept[from.losing] {
			result = 0
		}
		results = append(results, result)
		for letter := range losing.Letters() {
			to := state{losing: step(losing, from.losing, letter), domain: step(domain, from.domain, letter)}
			system.Split(letter, digits)
			for track, digit := range digits {
				if from.full>>track&1 == 1 && int(digit) >= system.B {
					to = state{} // no number is spelt so
					break
				} else if int(digit) == system.A && domain != nil && !system.IsBase() {
					to.full |= 1 << track
				}
			}
			if _, known := numbers[to]; !known {
				numbers[to], states = int64(len(states)), append(states, to)
			}
			next = append(next, numbers[to])
		}
	}
	return next, results, partial
}
