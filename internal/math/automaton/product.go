package automaton

import (
	"cmp"
	"slices"
)

// A product runs readers side by side. It chooses the digits of one place a
// variable at a time, and turns back as soon as a reader dies, so that it never
// lists the whole alphabet when a reader is sparse.
type product struct {
	system  System
	readers []reader
	tracks  int // of the result
	levels  []level
	states  Numbering // the readers' states, then a bit for each variable whose last digit was A
	graph   graph

	engine   *Engine
	err      error
	from, to []int32
	letters  []int // of each reader, so far
}

// A level is the choice of one variable's digit.
type level struct {
	weight   int   // in the letter of the result; 0 for a hidden variable
	uses     []use // the readers that read it
	complete []int // the readers of which it is the last variable
}

type use struct{ reader, weight int }

func newProduct(s System, readers []reader, free []Var) *product {
	readers = slices.Clone(readers)
	slices.SortStableFunc(readers, func(a, b reader) int { return cmp.Compare(len(a.vars), len(b.vars)) })
	p := &product{system: s, readers: readers, tracks: len(free), to: make([]int32, len(readers)+1)}
	var order []Var
	at := func(v Var) int {
		if !slices.Contains(order, v) {
			order, p.levels = append(order, v), append(p.levels, level{})
		}
		return slices.Index(order, v)
	}
	for i, r := range readers {
		last := 0
		for j, v := range r.vars {
			depth := at(v)
			p.levels[depth].uses = append(p.levels[depth].uses, use{i, r.weights[j]})
			last = max(last, depth)
		}
		p.levels[last].complete = append(p.levels[last].complete, i)
		p.letters = append(p.letters, r.offset)
	}
	for track, v := range free {
		depth := at(v)
		p.levels[depth].weight = s.Letters(track)
	}
	return p
}

// build explores the product, or stops at the first state that accepts.
func (p *product) build(e *Engine, stop bool) (*graph, error) {
	if len(p.levels) > 31 || p.system.Letters(p.tracks) > MaxLetters {
		return nil, tooWide(len(p.levels))
	}
	p.engine = e
	p.states.Number(p.to)
	for id, held := 0, 0; id < p.states.Len() && p.err == nil; id++ {
		p.from = append(p.from[:0], p.states.Tuple(id)...)
		p.choose(0, 0, 0)
		accept := true
		for i, r := range p.readers {
			accept = accept && r.accept[p.from[i]]
		}
		p.graph.endState(accept)
		if accept && stop {
			break
		}
		if size := p.states.size() + 3*len(p.graph.edges); p.err == nil {
			p.err, held = e.Hold(size-held), size
		}
	}
	return &p.graph, p.err
}

// choose adds the edges for every choice of the digits from the given level on.
func (p *product) choose(depth, letter int, tops int32) {
	n := len(p.readers)
	if depth == len(p.levels) {
		p.to[n] = tops
		p.graph.edges = append(p.graph.edges, edge{int32(letter), p.states.Number(p.to)})
		return
	}
	l, digits := &p.levels[depth], p.system.Radix()
	if p.from[n]>>depth&1 == 1 {
		digits = p.system.B
	}
	if p.err != nil {
		return
	}
	p.err = p.engine.Spend(digits)
	for digit := range digits {
		if digit == p.system.A && !p.system.IsBase() {
			tops |= 1 << depth
		}
		if p.advance(l.complete) {
			p.choose(depth+1, letter+digit*l.weight, tops)
		}
		for _, u := range l.uses {
			p.letters[u.reader] += u.weight
		}
	}
	for _, u := range l.uses {
		p.letters[u.reader] -= digits * u.weight
	}
}

// advance steps the given readers, and reports whether all are alive.
func (p *product) advance(readers []int) bool {
	for _, i := range readers {
		r := &p.readers[i]
		if p.to[i] = r.next[int(p.from[i])*r.letters+p.letters[i]]; p.to[i] == Dead {
			return false
		}
	}
	return true
}
