// Package subgraph is Node Kayles and Arc Kayles for package nimber. A position is the
// set of the vertices of one graph that are left.
package subgraph

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nimber"
)

// MostVertices is the size of the largest key.
const MostVertices = 512

// Rules are one game on some vertices of a graph.
type Rules[K nimber.Key] struct {
	whole    *graph.Graph
	vertices []int32 // of whole, by their bits
	arcs     bool
	misere   bool
	around   []K // the neighbours of each vertex, and itself
	symmetry[K]
}

// New returns Arc Kayles, or else Node Kayles, on vertices that are in rising order
// and fit the key. Under misère play nothing splits, and values are misère values.
func New[K nimber.Key](whole *graph.Graph, vertices []int32, arcs bool, play game.Play) *Rules[K] {
	g := whole.Induced(vertices)
	r := &Rules[K]{whole: whole, vertices: vertices, arcs: arcs, misere: play == game.Misere, around: make([]K, len(vertices))}
	for v := range r.around {
		add(&r.around[v], v)
		for _, u := range g.Neighbours(int32(v)) {
			add(&r.around[v], int(u))
		}
	}
	r.symmetry = symmetryOf[K](g)
	return r
}

// Holds reports whether some vertices are among those of the rules.
func (r *Rules[K]) Holds(g *graph.Graph, vertices []int32) bool {
	return g == r.whole && !slices.ContainsFunc(vertices, func(v int32) bool {
		_, found := slices.BinarySearch(r.vertices, v)
		return !found
	})
}

// Lay adds some vertices that the rules hold to a list, as one option.
func (r *Rules[K]) Lay(_ *graph.Graph, vertices []int32, to *nimber.List[K]) {
	var s K
	for _, v := range vertices {
		bit, _ := slices.BinarySearch(r.vertices, v)
		add(&s, bit)
	}
	r.leave(&s, to)
}

// Options implements nimber.Rules.
func (r *Rules[K]) Options(s K, to *nimber.List[K]) {
	later := s
	for v := pop(&later); v >= 0; v = pop(&later) {
		var left, ends K
		if !r.arcs {
			difference(&left, &s, &r.around[v])
			r.leave(&left, to)
			continue
		}
		join(&ends, &later, &r.around[v])
		for u := pop(&ends); u >= 0; u = pop(&ends) {
			left = s
			drop(&left, v)
			drop(&left, u)
			r.leave(&left, to)
		}
	}
}

// Rank implements nimber.Rules. The order of the vertices will do.
func (*Rules[K]) Rank(K, []uint32) {}

// leave adds one option, and uses up its set.
func (r *Rules[K]) leave(s *K, to *nimber.List[K]) {
	if r.arcs {
		r.reduce(s)
	}
	var value uint32
	size := common(s, s)
	switch {
	case r.misere && size == 0:
		value = 1
	case r.misere:
		to.Add(r.canonical(s), size)
		size = 0
	}
	for size > 0 {
		var piece K
		taken := r.takeComponent(s, &piece, size)
		// In the smallest pieces any move ends the game.
		if size -= taken; taken <= 2 || taken == 3 && r.arcs {
			value ^= 1
		} else {
			to.Add(r.canonical(&piece), taken)
		}
	}
	to.End(value)
}

// takeComponent moves that of the first vertex from a set of some size to an empty piece,
// and returns how large it is.
func (r *Rules[K]) takeComponent(s, piece *K, size int) (taken int) {
	var open K
	join(piece, s, s)
	v := pop(s)
	for taken = 1; v >= 0 && taken < size; v = pop(&open) {
		around := &r.around[v]
		taken += common(s, around)
		join(&open, s, around)
		difference(s, s, around)
	}
	difference(piece, piece, s)
	return taken
}

// reduce drops the vertices that make no difference to Arc Kayles, under either
// convention. Each hub, the one neighbour of a leaf, keeps one leaf. Any other vertex
// that touches only hubs goes, since to take it with a hub is to take the hub's leaf.
func (r *Rules[K]) reduce(s *K) {
	var rest, kept, plain K
	join(&rest, s, s)
	for v := pop(&rest); v >= 0; v = pop(&rest) {
		if around := &r.around[v]; common(s, around) == 2 && common(&kept, around) == 0 {
			join(&kept, s, around)
		}
	}
	difference(&plain, s, &kept)
	join(&rest, &plain, &plain)
	for v := pop(&rest); v >= 0; v = pop(&rest) {
		if common(&plain, &r.around[v]) == 1 {
			drop(s, v)
		}
	}
}
