package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/check/box"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/phrase"
)

// shortList is the most items that a statement lists.
const shortList = 10

// A sample is the set on a box. It suggests forms, and rules most out cheaply.
type sample struct {
	members, positions *box.Table
	cells              []game.Cell
	periodic           *box.Periodic // nil unless the whole set is periodic
}

func (w *writer) sample(b box.Box) (s *sample, err error) {
	s = &sample{}
	if s.members, err = box.Sample(w.engine, w.set, b); err != nil {
		return nil, err
	}
	if s.positions, err = box.Sample(w.engine, w.domain, b); err != nil {
		return nil, err
	}
	if s.cells, err = s.members.Dense(w.engine, b); err != nil || !w.system.IsBase() {
		return s, err
	}
	periodic, err := s.members.Periodic(w.engine)
	if periodic == nil || err != nil {
		return s, err
	}
	same, err := periodic.Automaton(w.engine, w.system)
	if err == nil && same.Equal(w.set) {
		s.periodic = periodic
	}
	return s, err
}

// all reports whether a test passes on each position of the sample and its cell.
func (s *sample) all(test func(position []int, cell game.Cell) bool) bool {
	for i := range s.positions.Len() {
		position := s.positions.Member(i)
		if index, _ := s.positions.Index(position); !test(position, s.cells[index]) {
			return false
		}
	}
	return true
}

// oneHeap states a period of single heaps, and makes it the claim's form.
func (w *writer) oneHeap(s *sample) (string, error) {
	if len(w.vars) != 1 || s.periodic == nil || len(s.periodic.Cells) > form.MaxCells {
		return "", nil
	}
	if gap, err := w.engine.Satisfy(w.system, automaton.Not(w.domain.On(w.vars...))); gap != nil || err != nil {
		return "", err
	}
	shape := form.Repeating(s.periodic.Axes[0], s.periodic.Cells)
	for i, cell := range shape.Cells {
		if cell == box.Absent {
			shape.Cells[i] = 1
		}
	}
	w.form = shape
	return shape.Statement(w.of), nil
}

// listed states a few losing positions.
func (w *writer) listed(s *sample) (string, error) {
	if w.of == game.Values || s.members.Len() > shortList {
		return "", nil
	}
	var cases []*automaton.Formula
	for i := range s.members.Len() {
		var numbers []*automaton.Formula
		for axis, n := range s.members.Member(i) {
			numbers = append(numbers, automaton.Equal(w.vars[axis].Linear(), automaton.Int(n)))
		}
		cases = append(cases, automaton.All(numbers...))
	}
	switch list := listWithin(s.members, s.members.Box); len(list) {
	case 0:
		return w.say(automaton.Any(cases...), noneLoses)
	case 1:
		return w.say(automaton.Any(cases...), "Only %s loses.", list[0])
	default:
		return w.say(automaton.Any(cases...), "Only %s lose.", phrase.List(list, "and"))
	}
}

// listWithin writes the members in a box in ascending order, or returns nil if they are many.
func listWithin(t *box.Table, b box.Box) []string {
	var members [][]int
	for i := range t.Len() {
		if _, inside := b.Index(t.Member(i)); inside {
			if members = append(members, t.Member(i)); len(members) > shortList {
				return nil
			}
		}
	}
	slices.SortFunc(members, slices.Compare)
	return tuples(members)
}

func tuples(members [][]int) []string {
	var list []string
	for _, member := range members {
		text := strings.Join(numerals(member), ", ")
		if len(member) > 1 {
			text = "(" + text + ")"
		}
		list = append(list, text)
	}
	return list
}

func numerals(numbers []int) []string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strings.Replace(fmt.Sprint(n), "-", "−", 1)
	}
	return texts
}

// repeating states the period of each number that has no bound.
func (w *writer) repeating(s *sample) (string, error) {
	if s.periodic == nil || s.members.Whole() || s.periodic.Axes[0].Saltus != 0 {
		return "", nil
	}
	var periods, bounds, residues []string
	pure := true
	for axis, fit := range s.periodic.Axes {
		if s.members.Closed[axis] {
			residues = append(residues, w.name(axis))
			continue
		}
		residues, pure = append(residues, fmt.Sprintf("%s mod %d", w.name(axis), fit.Period)), pure && fit.Preperiod == 0
		text := fmt.Sprintf("period %d in %s", fit.Period, w.name(axis))
		if fit.Preperiod > 0 {
			text += fmt.Sprintf(" from %s = %d on", w.name(axis), fit.Preperiod)
		}
		periods, bounds = append(periods, text), append(bounds, fmt.Sprintf("%s < %d", w.name(axis), fit.Len()))
	}
	text := fmt.Sprintf("The %s of (%s) repeat with %s", w.of, w.names(), phrase.List(periods, "and"))
	switch list := listWithin(s.members, s.periodic.Corner); {
	case w.of == game.Values || list == nil:
		return text + ".", nil
	case pure:
		return fmt.Sprintf("%s loses exactly when (%s) is %s.", w.subject(), strings.Join(residues, ", "), phrase.List(list, "or")), nil
	default:
		return fmt.Sprintf("%s; with %s, a position loses exactly when it is %s.", text, phrase.List(bounds, "and"), phrase.List(list, "or")), nil
	}
}
