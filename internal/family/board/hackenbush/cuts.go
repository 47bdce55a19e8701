package hackenbush

import (
	"math"
	"slices"
)

// Fusion keeps the value but not the moves: to cut an edge on a cycle may turn others
// into bridges. Those are the edges that lie on exactly the same cycles. They form a
// ring, with a fused bead between each and the next, and a cut leaves two stalks of beads.

// hopeless is a change that no cut makes.
const hopeless = math.MaxUint32

// cutsTo returns the edges whose cut leaves a value.
func (t *tree) cutsTo(value uint32) (edges []int32) {
	// change[v] is what a cut must XOR into the value of the fused vertex that v is in.
	change := make([]uint32, len(t.nodes))
	change[0] = t.nodes[0].value ^ value
	for v := 1; v < len(t.nodes); v++ {
		n := t.nodes[v]
		if change[v] = change[n.parent]; n.covers > 0 || change[v] == hopeless {
			continue
		} else if worth := n.worth() ^ change[v]; worth == 0 {
			edges, change[v] = append(edges, n.edge), hopeless
		} else {
			change[v] = n.value ^ (worth - 1)
		}
	}
	nearest := t.nearestReturns()
	next, follows := t.rings(nearest)
	inRing := make([]bool, len(t.returns))
	var r ring
	for v, n := range t.nodes {
		if n.covers == 0 || follows[v] {
			continue
		}
		r.edges, r.beads = append(r.edges[:0], n.edge), r.beads[:0]
		last := v
		for ; next[last] != 0; last = int(next[last]) {
			below := t.nodes[next[last]]
			r.edges, r.beads = append(r.edges, below.edge), append(r.beads, t.nodes[last].value^below.worth())
		}
		if n.covers == 1 { // the one return closes the ring; with more, the last bead is the first
			inRing[nearest[v]] = true
			r.edges, r.beads = append(r.edges, t.returns[nearest[v]].edge), append(r.beads, t.nodes[last].value^1)
		}
		if change[v] != hopeless {
			edges = r.appendCuts(edges, change[v])
		}
	}
	for i, b := range t.returns {
		if !inRing[i] && change[b.from] == 1 {
			edges = append(edges, b.edge)
		}
	}
	return edges
}

// nearestReturns returns for each edge of the tree that is no bridge the return over it
// that ends farthest from the ground. It sorts the returns so.
func (t *tree) nearestReturns() []int32 {
	slices.SortFunc(t.returns, func(a, b back) int { return int(b.to - a.to) })
	nearest, skip := make([]int32, len(t.nodes)), make([]int32, len(t.nodes))
	for v := range skip {
		skip[v] = int32(v)
	}
	for i, b := range t.returns {
		for v := b.from; v > b.to; v = skip[v] {
			if skip[v] == v {
				nearest[v], skip[v] = int32(i), t.nodes[v].parent
			}
			skip[v] = skip[skip[v]]
		}
	}
	return nearest
}

// rings links each edge of the tree to the next one out that has the same returns over
// it. An ancestor has them all if even the nearest passes over it, and no others if it has as many.
func (t *tree) rings(nearest []int32) (next []int32, follows []bool) {
	next, follows = make([]int32, len(t.nodes)), make([]bool, len(t.nodes))
	latest := make([]int32, len(t.returns)+1) // on the path from the ground, by covers
	hidden := make([]int32, len(t.nodes))     // what each node replaced there
	for v := int32(1); int(v) < len(t.nodes); v++ {
		n := t.nodes[v]
		for left := v - 1; left != n.parent; left = t.nodes[left].parent {
			latest[t.nodes[left].covers] = hidden[left]
		}
		above := latest[n.covers]
		if hidden[v], latest[n.covers] = above, v; n.covers > 0 && above > t.returns[nearest[v]].to {
			next[above], follows[v] = v, true
		}
	}
	return next, follows
}

// A ring has a bead's value between each edge and the next. Its ends are at one more bead.
type ring struct {
	edges       []int32
	beads       []uint32
	left, right stalks
}

// appendCuts appends the edges whose cut changes the value by so much.
func (r *ring) appendCuts(edges []int32, change uint32) []int32 {
	want := change ^ uint32(len(r.edges)%2)
	for _, bead := range r.beads {
		want ^= bead
	}
	left := r.left.of(r.beads)
	slices.Reverse(r.beads)
	right := r.right.of(r.beads)
	for i, edge := range r.edges {
		if left[i]^right[len(r.beads)-i] == want {
			edges = append(edges, edge)
		}
	}
	return edges
}
