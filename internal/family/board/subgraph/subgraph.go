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
		r.around[v] = with(r.around[v], v)
		for _, u := range g.Neighbours(int32(v)) {
			r.around[v] = with(r.around[v], int(u))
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
		s = with(s, bit)
	}
	r.leave(s, to)
}

// Options implements nimber.Rules.
func (r *Rules[K]) Options(s K, to *nimber.List[K]) {
	for later := s; !empty(later); {
		var v, u int
		if v, later = pop(later); !r.arcs {
			r.leave(minus(s, r.around[v]), to)
			continue
		}
		for others := both(later, r.around[v]); !empty(others); {
			var none K
			u, others = pop(others)
			r.leave(minus(s, with(with(none, v), u)), to)
		}
	}
}

// leave adds one option.
func (r *Rules[K]) leave(s K, to *nimber.List[K]) {
	if r.arcs {
		s = r.reduce(s)
	}
	if r.misere && empty(s) {
		to.End(1)
		return
	} else if r.misere {
		to.Add(r.canonical(s), count(s))
		to.End(0)
		return
	}
	var value uint32
	for !empty(s) {
		piece := r.component(s)
		s = minus(s, piece)
		// In the smallest pieces any move ends the game.
		if size := count(piece); size <= 2 || size == 3 && r.arcs {
			value ^= 1
		} else {
			to.Add(r.canonical(piece), size)
		}
	}
	to.End(value)
}

// Rank implements nimber.Rules. The order of the vertices will do.
func (*Rules[K]) Rank(K, []uint32) {}

// component returns that of the first vertex.
func (r *Rules[K]) component(s K) K {
	v, _ := pop(s)
	rest := minus(s, r.around[v])
	for open := both(s, r.around[v]); !empty(open) && !empty(rest); {
		v, open = pop(open)
		open, rest = either(open, both(rest, r.around[v])), minus(rest, r.around[v])
	}
	return minus(s, rest)
}

// reduce drops the vertices that make no difference to Arc Kayles, under either
// convention. Each hub, the one neighbour of a leaf, keeps one leaf. Any other vertex
// that touches only hubs goes, since to take it with a hub is to take the hub's leaf.
func (r *Rules[K]) reduce(s K) K {
	var hubs, kept K
	for rest := s; !empty(rest); {
		var v int
		v, rest = pop(rest)
		if near := both(s, r.around[v]); count(near) == 2 && empty(both(near, hubs)) {
			var none K
			hubs, kept = either(hubs, minus(near, with(none, v))), either(kept, near)
		}
	}
	plain := minus(s, kept)
	for rest := plain; !empty(rest); {
		var v int
		if v, rest = pop(rest); count(both(plain, r.around[v])) > 1 {
			kept = with(kept, v)
		}
	}
	return kept
}
