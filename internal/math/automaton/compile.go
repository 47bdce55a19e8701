package automaton

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// ErrSystem is the error of a formula that has no automaton in the chosen system.
var ErrSystem = errors.New("the rule has no automaton in this numeration system")

// Compile returns the set of the tuples of vars, which must differ, for which f
// holds. The other free variables of f may have any values.
func (e *Engine) Compile(s System, f *Formula, vars ...Var) (*DFA, error) {
	t, err := e.conjoin(s, f, vars)
	if err != nil {
		return nil, err
	}
	return &DFA{s, len(vars), t.next, t.accept}, nil
}

// Satisfy returns values of vars for which f holds, or nil if there are none.
func (e *Engine) Satisfy(s System, f *Formula, vars ...Var) ([]*big.Int, error) {
	defer func(mark int64) { e.held = mark }(e.held)
	readers, err := e.readers(s, f)
	if err != nil || readers == nil {
		return nil, err
	}
	word, err := e.search(s, readers, vars)
	if word == nil {
		return nil, err
	}
	return s.read(word, len(vars)), nil
}

// conjoin returns the table of f over the given variables.
func (e *Engine) conjoin(s System, f *Formula, free []Var) (table, error) {
	mark := e.held
	readers, err := e.readers(s, f)
	switch {
	case err != nil:
		return table{}, err
	case s.Letters(len(free)) > MaxLetters:
		return table{}, tooWide(len(free))
	case readers == nil:
		return constant(s.Letters(len(free)), false), e.Hold(s.Letters(len(free)))
	}
	return e.join(s, readers, free, mark)
}

// readers returns a reader for each conjunct of f, or nil if one cannot hold.
func (e *Engine) readers(s System, f *Formula) ([]reader, error) {
	// A product of many is larger than its minimal form by far, so they go in batches.
	const batch = 6
	subs := []*Formula{f}
	if f.kind == conjunction {
		subs = f.subs
	}
	readers := []reader{}
	for _, sub := range subs {
		r, err := e.reader(s, sub)
		if err != nil {
			return nil, err
		}
		if len(r.vars) == 0 && !r.accept[0] || !slices.Contains(r.accept, true) {
			return nil, nil
		}
		if len(r.vars) > 0 {
			readers = append(readers, r)
		}
		if len(readers) == batch && len(subs) > 2*batch {
			var vars []Var
			for _, r := range readers {
				vars = union(vars, r.vars)
			}
			t, err := e.join(s, readers, vars, e.held)
			if err != nil {
				return nil, err
			}
			readers = []reader{positional(s, t, vars)}
		}
	}
	return readers, nil
}

func (e *Engine) reader(s System, f *Formula) (reader, error) {
	switch f.kind {
	case conjunction:
		t, err := e.conjoin(s, f, f.free)
		return positional(s, t, f.free), err
	case negation:
		r, err := e.reader(s, f.subs[0])
		if err != nil {
			return r, err
		}
		r.table = r.complement()
		return r, e.Hold(len(r.next))
	case member:
		if f.set.System != s || f.set.Tracks != len(f.vars) {
			return reader{}, fmt.Errorf("a set of %d numbers in %s is read as %d in %s", f.set.Tracks, f.set.System, len(f.vars), s)
		}
		return positional(s, table{f.set.Letters(), f.set.Next, f.set.Accept}, f.vars), nil
	case power:
		return e.power(s, f.vars, f.number)
	case xor:
		return e.xor(s, f.vars)
	case multiple:
		return e.congruence(s, f.linear, f.number)
	}
	return e.comparison(s, f.linear, f.kind == zero)
}
