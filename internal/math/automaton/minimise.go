package automaton

import "slices"

// A table is a deterministic automaton over any alphabet, which starts in state 0.
type table struct {
	letters int
	next    []int32
	accept  []bool
}

func (t table) row(state int) []int32 { return t.next[state*t.letters:][:t.letters] }

// constant returns the automaton that accepts every word, or none.
func constant(letters int, accept bool) table {
	t := table{letters, make([]int32, letters), []bool{accept}}
	if !accept {
		t.next = slices.Repeat([]int32{Dead}, letters)
	}
	return t
}

// complement accepts what t rejects. The dead state and the state that accepts
// everything change places.
func (t table) complement() table {
	states := len(t.accept)
	other := table{t.letters, make([]int32, len(t.next)+t.letters), make([]bool, states+1)}
	renamed := make([]int32, states+1) // indexed from Dead
	renamed[0], other.accept[states] = int32(states), true
	for state, accept := range t.accept {
		other.accept[state], renamed[state+1] = !accept, int32(state)
		if accept && !slices.ContainsFunc(t.row(state), func(next int32) bool { return int(next) != state }) {
			renamed[state+1] = Dead
		}
	}
	for i, next := range t.next {
		other.next[i] = renamed[next+1]
	}
	copy(other.row(states), slices.Repeat([]int32{int32(states)}, t.letters))
	return other
}

// An edge is a transition that does not lead to the dead state.
type edge struct{ letter, to int32 }

// A graph is an automaton as lists of edges. It need not be deterministic.
type graph struct {
	edges  []edge
	ends   []int // of each state's edges
	accept []bool
}

func (g *graph) from(state int32) []edge {
	if state == 0 {
		return g.edges[:g.ends[0]]
	}
	return g.edges[g.ends[state-1]:g.ends[state]]
}

// endState adds a state, whose edges are those appended since the last one.
func (g *graph) endState(accept bool) {
	g.ends, g.accept = append(g.ends, len(g.edges)), append(g.accept, accept)
}

// sortEdges puts the edges of each state of a deterministic graph in the order of their letters.
func (g *graph) sortEdges(letters int) {
	row := slices.Repeat([]int32{Dead}, letters)
	for state := range int32(len(g.accept)) {
		edges := g.from(state)
		if 64*len(edges) < letters {
			slices.SortFunc(edges, func(a, b edge) int { return int(a.letter - b.letter) })
			continue
		}
		for _, e := range edges {
			row[e.letter] = e.to
		}
		edges = edges[:0]
		for letter, to := range row {
			if to != Dead {
				edges, row[letter] = append(edges, edge{int32(letter), to}), Dead
			}
		}
	}
}

// trim drops the edges to states from which nothing is accepted.
func (g *graph) trim() {
	starts := make([]int, len(g.accept)+1)
	for _, e := range g.edges {
		starts[e.to]++
	}
	for state := range g.accept {
		starts[state+1] += starts[state]
	}
	sources, live := make([]int32, len(g.edges)), slices.Clone(g.accept)
	var queue []int32
	for state := range int32(len(g.accept)) {
		for _, e := range g.from(state) {
			starts[e.to]--
			sources[starts[e.to]] = state
		}
		if live[state] {
			queue = append(queue, state)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, source := range sources[starts[queue[0]]:starts[queue[0]+1]] {
			if !live[source] {
				live[source], queue = true, append(queue, source)
			}
		}
	}
	kept, begin := g.edges[:0], 0
	for state, end := range g.ends {
		for _, e := range g.edges[begin:end] {
			if live[e.to] {
				kept = append(kept, e)
			}
		}
		begin, g.ends[state] = end, len(kept)
	}
	g.edges = kept
}

// minimise returns the minimal form of t.
func (e *Engine) minimise(t table) (table, error) {
	var g graph
	for state, accept := range t.accept {
		for letter, next := range t.row(state) {
			if next != Dead {
				g.edges = append(g.edges, edge{int32(letter), next})
			}
		}
		g.endState(accept)
	}
	g.trim()
	return e.quotient(&g, t.letters, e.held)
}

// quotient returns the minimal form of a trimmed deterministic graph whose edges
// are in the order of their letters, by Moore's refinement. States are numbered
// breadth first, so equal languages give equal tables. All the memory that the
// engine has held beyond mark is given up.
func (e *Engine) quotient(g *graph, letters int, mark int64) (table, error) {
	if err := e.Hold(2*len(g.edges) + 8*len(g.accept)); err != nil {
		return table{}, err
	}
	class, refined := make([]int32, len(g.accept)), make([]int32, len(g.accept))
	for state, accept := range g.accept {
		if accept {
			class[state] = 1
		}
	}
	var classes Numbering
	var signature []int32
	for count := -1; classes.Len() != count; class, refined = refined, class {
		count = classes.Len()
		classes.reset()
		for state := range class {
			signature = append(signature[:0], class[state])
			for _, edge := range g.from(int32(state)) {
				signature = append(signature, edge.letter, class[edge.to])
			}
			refined[state] = classes.Number(signature)
			if err := e.Spend(len(signature)/2 + 2); err != nil {
				return table{}, err
			}
		}
	}
	e.held = mark
	if err := e.Hold(classes.Len() * letters); err != nil {
		return table{}, err
	}
	t := table{letters, slices.Repeat([]int32{Dead}, classes.Len()*letters), nil}
	number := slices.Repeat([]int32{Dead}, classes.Len())
	number[class[0]] = 0
	members := []int32{0}
	for i := 0; i < len(members); i++ {
		t.accept = append(t.accept, g.accept[members[i]])
		for _, edge := range g.from(members[i]) {
			if number[class[edge.to]] == Dead {
				number[class[edge.to]], members = int32(len(members)), append(members, edge.to)
			}
			t.next[i*letters+int(edge.letter)] = number[class[edge.to]]
		}
	}
	t.next = t.next[:len(members)*letters]
	return t, nil
}

// explore returns the minimal form of an automaton whose states are tuples. The
// step function changes a copy of a state into its successor, or reports it dead.
func (e *Engine) explore(letters int, start []int32, step func(state []int32, letter int) bool, accept func(state []int32) bool) (table, error) {
	var g graph
	var states Numbering
	states.Number(start)
	mark, next := e.held, make([]int32, len(start))
	for len(g.accept) < states.Len() {
		id := len(g.accept)
		if err := e.Hold(letters*3 + len(start) + 8); err != nil {
			return table{}, err
		}
		for letter := range letters {
			copy(next, states.Tuple(id))
			if step(next, letter) {
				g.edges = append(g.edges, edge{int32(letter), states.Number(next)})
			}
		}
		g.endState(accept(states.Tuple(id)))
	}
	g.trim()
	return e.quotient(&g, letters, mark)
}

// Explore returns the minimal form of an automaton whose states are tuples. The
// step function changes a copy of a state into its successor on the digits of one
// place, or reports it dead. The automaton must ignore leading zeros.
func (e *Engine) Explore(s System, tracks int, start []int32, step func(state []int32, digits []byte) bool, accept func(state []int32) bool) (*DFA, error) {
	if s.Letters(tracks) > MaxLetters {
		return nil, tooWide(tracks)
	}
	digits := make([]byte, tracks)
	t, err := e.explore(s.Letters(tracks), start, func(state []int32, letter int) bool {
		s.Split(letter, digits)
		return step(state, digits)
	}, accept)
	if err != nil {
		return nil, err
	}
	d := &DFA{s, tracks, t.next, t.accept}
	if s.IsBase() {
		return d, nil
	}
	return e.Compile(s, d.On(Vars(tracks)...), Vars(tracks)...)
}
