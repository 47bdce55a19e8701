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
	rim      []K // the vertices that are two steps from each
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
	r.rim = make([]K, len(vertices))
	for v := range r.rim {
		r.addAround(&r.rim[v], r.around[v])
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
	seeds := s
	if r.arcs {
		r.reduce(&s, &seeds, s)
	}
	r.leave(&s, &seeds, to)
}

// addAround adds to a set some vertices and their neighbours.
func (r *Rules[K]) addAround(to *K, vertices K) {
	for v := pop(&vertices); v >= 0; v = pop(&vertices) {
		unite(to, &r.around[v])
	}
}

// Options implements nimber.Rules.
func (r *Rules[K]) Options(s K, to *nimber.List[K]) {
	if r.arcs {
		r.arcOptions(s, to)
		return
	}
	later := s
	for v := pop(&later); v >= 0; v = pop(&later) {
		var left K
		difference(&left, &s, &r.around[v])
		r.leave(&left, &r.rim[v], to)
	}
}

func (r *Rules[K]) arcOptions(s K, to *nimber.List[K]) {
	var leaves K
	later := s
	for v := pop(&later); v >= 0; v = pop(&later) {
		if common(&s, &r.around[v]) == 2 {
			add(&leaves, v)
		}
	}
	later = s
	for v := pop(&later); v >= 0; v = pop(&later) {
		var ends K
		join(&ends, &later, &r.around[v])
		for u := pop(&ends); u >= 0; u = pop(&ends) {
			left, seeds := s, r.around[v]
			drop(&left, v)
			drop(&left, u)
			unite(&seeds, &r.around[u])
			r.reduce(&left, &seeds, leaves)
			r.leave(&left, &seeds, to)
		}
	}
}

// Rank implements nimber.Rules. The order of the vertices will do.
func (*Rules[K]) Rank(K, []uint32) {}

// StepsPerCell is about what Options takes for each vertex of the pieces that it lists.
func (r *Rules[K]) StepsPerCell() game.Steps {
	var key K
	return game.Steps(12 * len(key))
}

// RankOf is Rank for one move.
func (*Rules[K]) RankOf(*graph.Graph, []int32, graph.Edge) uint32 { return 0 }

// leave adds one option, and uses up its set. Each of its components has one of the seeds:
// a piece is connected, so what a move leaves of it is all joined to where the move was.
func (r *Rules[K]) leave(s, seeds *K, to *nimber.List[K]) {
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
		r.takeComponent(s, seeds, &piece)
		taken := common(&piece, &piece)
		// In the smallest pieces any move ends the game.
		if size -= taken; taken <= 2 || taken == 3 && r.arcs {
			value ^= 1
		} else {
			to.Add(r.canonical(&piece), taken)
		}
	}
	to.End(value)
}

// takeComponent moves that of the first seed from a set to an empty piece. It goes
// breadth first, and stops when it has met every seed, for then the set is connected.
func (r *Rules[K]) takeComponent(s, seeds, piece *K) {
	var front, next K
	unite(piece, s)
	join(&next, s, seeds)
	v := pop(&next)
	for drop(s, v); meet(s, seeds); v = pop(&front) {
		if v < 0 {
			difference(piece, piece, s)
			return
		}
		join(&front, s, &r.around[v])
		difference(s, s, &r.around[v])
	}
	difference(s, s, s)
}

// reduce drops the vertices that make no difference to Arc Kayles, under either
// convention, and makes seeds of their neighbours. Each hub, the one neighbour of a leaf,
// keeps one leaf. Any other vertex that touches only hubs goes, since to take it with a
// hub is to take the hub's leaf. A vertex that is a leaf now is a seed or was a leaf before.
func (r *Rules[K]) reduce(s, seeds *K, leavesBefore K) {
	var rest, kept, plain, doubtful K
	join(&rest, s, seeds)
	join(&rest, s, &leavesBefore)
	for v := pop(&rest); v >= 0; v = pop(&rest) {
		if around := &r.around[v]; common(s, around) == 2 && !meet(&kept, around) {
			join(&kept, s, around)
		}
	}
	difference(&plain, s, &kept)
	unite(&doubtful, seeds)
	r.addAround(&doubtful, kept)
	join(&rest, &plain, &doubtful)
	for v := pop(&rest); v >= 0; v = pop(&rest) {
		if common(&plain, &r.around[v]) == 1 {
			drop(s, v)
			unite(seeds, &r.around[v])
		}
	}
}
