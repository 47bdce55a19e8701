package automaton

import (
	"cmp"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A reader is a table with the variables that it reads. Its letter is offset plus
// the weighted sum of their digits, so a linear atom needs only a letter for each
// sum, however many variables it has. What it does on invalid words is of no
// account: a join never shows it one.
type reader struct {
	table
	vars    []Var
	weights []int
	offset  int
}

// positional returns the reader of a table whose letters are those of a DFA.
func positional(s System, t table, vars []Var) reader {
	weights := make([]int, len(vars))
	for i := range weights {
		weights[i] = s.Letters(i)
	}
	return reader{t, vars, weights, 0}
}

func tooWide(tracks int) error {
	return game.OutOfReach("an automaton over %d numbers at once has more than %d letters", tracks, MaxLetters)
}

// join returns the set of the free variables for which some values of the other
// variables satisfy every reader. The memory held beyond mark is given up.
func (e *Engine) join(s System, readers []reader, free []Var, mark int64) (table, error) {
	letters, p := s.Letters(len(free)), newProduct(s, readers, free)
	g, err := p.build(e, false)
	if err != nil {
		return table{}, err
	}
	g.trim()
	if len(p.levels) > len(free) {
		if g, err = e.determinise(g, letters); err != nil {
			return table{}, err
		}
	} else {
		g.sortEdges(letters)
	}
	return e.quotient(g, letters, mark)
}

// search returns a shortest word of the free variables that some values of the
// others join to satisfy every reader, or nil. It needs no subset construction.
func (e *Engine) search(s System, readers []reader, free []Var) ([]int, error) {
	g, err := newProduct(s, readers, free).build(e, true)
	if err != nil || !g.accept[len(g.accept)-1] {
		return nil, err
	}
	// States are numbered breadth first, so the first edge to each is on a shortest path.
	arrivals := make([]edge, 1, len(g.accept))
	for state := range int32(len(g.accept)) {
		for _, out := range g.from(state) {
			if int(out.to) == len(arrivals) {
				arrivals = append(arrivals, edge{out.letter, state})
			}
		}
	}
	word := []int{}
	for state := int32(len(g.accept) - 1); state != 0; state = arrivals[state].to {
		word = append(word, int(arrivals[state].letter))
	}
	slices.Reverse(word)
	return word, nil
}

// determinise is the subset construction on a trimmed graph. A hidden number may
// be longer than all the others, so it starts from every state that zeros reach.
func (e *Engine) determinise(g *graph, letters int) (*graph, error) {
	if err := e.Hold(6*letters + len(g.accept)); err != nil {
		return nil, err
	}
	start, seen := []int32{0}, make([]bool, len(g.accept))
	seen[0] = true
	for i := 0; i < len(start); i++ {
		for _, edge := range g.from(start[i]) {
			if edge.letter == 0 && !seen[edge.to] {
				seen[edge.to], start = true, append(start, edge.to)
			}
		}
	}
	clear(seen)
	slices.Sort(start)
	var result graph
	var subsets Numbering
	subsets.Number(start)
	targets := make([][]int32, letters)
	var used []int32
	for id, held := 0, 0; id < subsets.Len(); id++ {
		accept, work := false, 0
		for _, state := range subsets.Tuple(id) {
			accept = accept || g.accept[state]
			work += len(g.from(state))
			for _, edge := range g.from(state) {
				if len(targets[edge.letter]) == 0 {
					used = append(used, edge.letter)
				}
				targets[edge.letter] = append(targets[edge.letter], edge.to)
			}
		}
		slices.Sort(used)
		for _, letter := range used {
			result.edges = append(result.edges, edge{letter, subsets.Number(distinct(targets[letter], seen))})
			targets[letter] = targets[letter][:0]
		}
		used = used[:0]
		result.endState(accept)
		size := subsets.size() + 2*len(result.edges)
		if err := cmp.Or(e.Spend(work), e.Hold(size-held)); err != nil {
			return nil, err
		}
		held = size
	}
	return &result, nil
}

// distinct sorts states in place and drops repeats. It leaves seen all false.
func distinct(states []int32, seen []bool) []int32 {
	kept := states[:0]
	for _, state := range states {
		if !seen[state] {
			seen[state], kept = true, append(kept, state)
		}
	}
	for _, state := range kept {
		seen[state] = false
	}
	slices.Sort(kept)
	return kept
}
