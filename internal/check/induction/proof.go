package induction

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/phrase"
)

// A Proof is a claim that has been checked, as plain data. It is the form of kind "automaton".
type Proof struct {
	// Of says what Set is: the losing positions, or the positions each with its
	// value on one more track.
	Of    game.Of
	Set   *automaton.DFA
	Ranks []Rank

	// Given is Set for the numbers that a user gives: the openings if Opens, and
	// otherwise Set itself. Domain is those numbers that make a position.
	Given, Domain *automaton.DFA
	Opens         bool
}

// Kind implements game.Form.
func (*Proof) Kind() string { return "automaton" }

// Explain implements game.Form: it shows the automaton reading a state.
func (p *Proof) Explain(ctx context.Context, _ game.Of, state game.Part) ([]string, error) {
	const longest = 48
	s := p.Set.System
	tuple := slices.Clone(state)
	// Spelling and walking fail only when their context ends.
	word, _ := s.Spell(ctx, tuple)
	if p.Of == game.Values {
		walker, err := automaton.NewWalker(p.Set, len(state))
		if err != nil {
			return nil, err
		}
		_ = walker.Walk(ctx, word, func(value []*big.Int) bool { tuple = append(tuple, value...); return false })
		word, _ = s.Spell(ctx, tuple)
	}
	if len(tuple) != p.Set.Tracks || ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if len(word) == 0 {
		word = []int32{0}
	}
	var spelt []string
	for track, n := range tuple {
		digits := make([]string, min(len(word), longest))
		for i := range digits {
			digits[i] = strconv.Itoa(int(word[i]) / s.Letters(track) % s.Radix())
		}
		spelt = append(spelt, game.Brief(n)+" is "+cut(digits, len(word), strings.Repeat(":", min(s.A/10, 1)), "digits"))
	}
	path, at := []string{"0"}, int32(0)
	places := 0
	for ; places < len(word) && at != automaton.Dead; places++ {
		if at = p.Set.Row(int(at))[word[places]]; at != automaton.Dead && len(path) < longest/4 {
			path = append(path, strconv.Itoa(int(at)))
		}
	}
	end, states := fmt.Sprintf("ends in state %d, which does not accept: the position wins", at), places+1
	switch {
	case at == automaton.Dead:
		end, states = fmt.Sprintf("has no transition at place %d from the left: the position wins", places), places
	case p.Of == game.Values:
		end = "accepts: the value is " + game.Brief(tuple[len(state)])
	case p.Set.Accept[at]:
		end = fmt.Sprintf("ends in state %d, which accepts: the position loses", at)
	}
	return []string{
		fmt.Sprintf("In %s, %s.", s, phrase.List(spelt, "and")),
		fmt.Sprintf("The automaton reads one place at a time, takes the path %s, and %s.", cut(path, states, " → ", "states"), end),
	}, nil
}

// cut joins the first items of a list of the given length, and marks any that are left out.
func cut(items []string, length int, separator, unit string) string {
	text := strings.Join(items, separator)
	if length > len(items) {
		text += fmt.Sprintf("… (cut: %d %s in all)", length, unit)
	}
	return text
}

// Dot writes the automaton of what a user gives, for Graphviz. An edge is
// labelled with the digits of one place, and a missing edge rejects.
func (p *Proof) Dot(w io.Writer) error {
	d, accepted := p.Given, "the losing positions"
	if p.Of == game.Values {
		accepted = "each position followed by its value"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "digraph automaton {\n\tlabel=\"Accepts %s, in %s, most significant digits first\";\n", accepted, d.System)
	text.WriteString("\trankdir=LR;\n\tnode [shape=circle];\n\tstart [shape=point];\n\tstart -> 0;\n")
	digits := make([]byte, d.Tracks)
	for state, accept := range d.Accept {
		if accept {
			fmt.Fprintf(&text, "\t%d [shape=doublecircle];\n", state)
		}
		labels := map[int32][]string{}
		for letter, next := range d.Row(state) {
			if next != automaton.Dead {
				d.System.Split(letter, digits)
				labels[next] = append(labels[next], strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", digits), "[]"), " ", ","))
			}
		}
		for _, next := range slices.Sorted(maps.Keys(labels)) {
			fmt.Fprintf(&text, "\t%d -> %d [label=\"%s\"];\n", state, next, strings.Join(labels[next], `\n`))
		}
	}
	_, err := io.WriteString(w, text.String()+"}\n")
	return err
}
