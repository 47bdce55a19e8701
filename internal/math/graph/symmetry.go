package graph

import "slices"

// The functions of this file take graphs with no loop and no repeated edge. They do
// a bounded amount of work, so they may miss a symmetry; what they return is checked.

// Automorphisms returns a group of at most so many symmetries, each as the image of
// every vertex. The identity is first. None changes the order of [Graph.Twins].
func (g *Graph) Automorphisms(most int) [][]int32 {
	m := newMatcher(g)
	for _, twins := range g.Twins() {
		for rank, v := range twins {
			m.colour[v] += uint64(rank)
		}
	}
	group, whole := [][]int32{slices.Clone(m.image)}, 1
	m.found = func() bool {
		group = append(group, slices.Clone(m.image))
		return len(group) <= most
	}
	// Those that fix the first i vertices form a group, which grows as i falls.
	for i, v := range slices.Backward(m.order) {
		m.image[v], m.used[v] = none, false
		if !m.extend(i, v) {
			break
		}
		whole = len(group)
	}
	return group[:whole]
}

// Twins returns the classes of two or more vertices that have the same neighbours, each
// other aside. To exchange two of a class is a symmetry.
func (g *Graph) Twins() (classes [][]int32) {
	others := func(v, twin int32) []int32 {
		return slices.DeleteFunc(slices.Clone(g.Neighbours(v)), func(u int32) bool { return u == twin })
	}
	for v := range int32(g.Order()) {
		i := slices.IndexFunc(classes, func(class []int32) bool {
			u := class[0]
			return len(g.Neighbours(u)) == len(g.Neighbours(v)) && slices.Equal(others(u, v), others(v, u))
		})
		if i < 0 {
			classes = append(classes, []int32{v})
		} else {
			classes[i] = append(classes[i], v)
		}
	}
	return slices.DeleteFunc(classes, func(class []int32) bool { return len(class) == 1 })
}

// Mirror returns a symmetry that swaps the vertices in pairs, none of them adjacent, or nil.
func (g *Graph) Mirror() (mirror []int32) {
	if g.Order()%2 != 0 {
		return nil
	}
	m := newMatcher(g)
	for v := range m.image {
		m.image[v], m.used[v] = none, false
	}
	m.swaps, m.found = true, func() bool {
		mirror = slices.Clone(m.image)
		return false
	}
	m.extend(0, none)
	return mirror
}

const none = -1

// A matcher maps a graph onto itself by backtracking. It starts as the identity.
type matcher struct {
	*Graph
	order, parent []int32  // breadth first; a vertex's image is next to its parent's
	colour        []uint64 // equal for vertices that a symmetry exchanges
	image         []int32
	used          []bool
	swaps         bool // look for a Mirror
	steps         int
	found         func() bool
}

func newMatcher(g *Graph) *matcher {
	n := g.Order()
	m := &matcher{Graph: g, parent: make([]int32, n), colour: g.colours(), image: make([]int32, n), used: make([]bool, n), steps: 1 << 22}
	for root := range int32(n) {
		m.image[root] = root
		if m.used[root] {
			continue
		}
		m.order, m.parent[root], m.used[root] = append(m.order, root), none, true
		for i := len(m.order) - 1; i < len(m.order); i++ {
			for _, v := range g.Neighbours(m.order[i]) {
				if !m.used[v] {
					m.order, m.parent[v], m.used[v] = append(m.order, v), m.order[i], true
				}
			}
		}
	}
	return m
}

// colours hashes the surroundings of each vertex.
func (g *Graph) colours() []uint64 {
	const radius = 6
	colour, next := make([]uint64, g.Order()), make([]uint64, g.Order())
	for range radius {
		for v := range int32(g.Order()) {
			h := 3*colour[v] + 1
			for _, u := range g.Neighbours(v) {
				h += colour[u]
			}
			h *= 0x9E3779B97F4A7C15
			next[v] = h ^ h>>31
		}
		colour, next = next, colour
	}
	return colour
}

// extend finds every way to map the vertices from the i-th on, without mapping that
// one to except. It reports whether to go on.
func (m *matcher) extend(i int, except int32) bool {
	if i == len(m.order) {
		return m.found()
	}
	v := m.order[i]
	if m.image[v] != none {
		return m.extend(i+1, none)
	}
	candidates := m.order
	if m.parent[v] != none {
		candidates = m.Neighbours(m.image[m.parent[v]])
	}
	for _, w := range candidates {
		if m.steps--; m.steps < 0 {
			return false
		} else if w == except || m.used[w] || m.colour[w] != m.colour[v] || !m.fits(v, w) {
			continue
		}
		if m.swaps && (w == v || m.Adjacent(v, w) || !m.fits(w, v)) {
			continue
		}
		if m.image[v], m.used[w] = w, true; m.swaps {
			m.image[w], m.used[v] = v, true
		}
		more := m.extend(i+1, none)
		if m.image[v], m.used[w] = none, false; m.swaps {
			m.image[w], m.used[v] = none, false
		}
		if !more {
			return false
		}
	}
	return true
}

// fits reports whether v may go to w, given the images of its neighbours. A bijection
// that takes every edge to an edge is a symmetry.
func (m *matcher) fits(v, w int32) bool {
	return !slices.ContainsFunc(m.Neighbours(v), func(u int32) bool {
		m.steps--
		return m.image[u] != none && !m.Adjacent(m.image[u], w)
	})
}

// A Slide is a symmetry of part of a graph, such as a step across a grid: two
// vertices of its domain are adjacent exactly when those numbered By less are.
type Slide struct {
	By     int
	Domain []bool
}

// Slides returns the slides along the edges at vertex 0 that move half the graph or
// more, the longest first. It takes time of the order of the square of the vertices for each.
func (g *Graph) Slides() (slides []Slide) {
	const mostTried = 3
	last, tried := int32(0), 0
	for _, by := range g.Neighbours(0) {
		if by > last+1 || last == 0 { // a run of steps is one step repeated
			if s, moved := g.slide(by); 2*moved >= g.Order() {
				slides = slices.Insert(slides, 0, s)
			}
			if tried++; tried == mostTried {
				break
			}
		}
		last = by
	}
	return slides
}

// slide drops from the domain the vertex that is in most pairs that disagree, until none does.
func (g *Graph) slide(by int32) (s Slide, moved int) {
	n := int32(g.Order())
	s = Slide{int(by), make([]bool, n)}
	faults := make([]int, n)
	count := func(v int32, change int) {
		for u := by; u < n; u++ {
			if s.Domain[u] && g.Adjacent(u, v) != g.Adjacent(u-by, v-by) {
				faults[u] += change
				faults[v] += change
			}
		}
	}
	for v := by; v < n; v++ {
		count(v, 1)
		s.Domain[v] = true
	}
	for moved = int(n - by); slices.Max(faults) > 0; moved-- {
		worst := int32(slices.Index(faults, slices.Max(faults)))
		s.Domain[worst] = false
		count(worst, -1)
	}
	return s, moved
}
