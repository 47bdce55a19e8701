package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/math/graph"
)

func isSymmetry(g *graph.Graph, image []int32) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(image)))) == g.Order() &&
		!slices.ContainsFunc(g.Edges, func(e graph.Edge) bool { return !g.Adjacent(image[e[0]], image[e[1]]) })
}

func TestAutomorphismsHaveTheKnownOrders(t *testing.T) {
	for order, g := range map[int]*graph.Graph{
		1: graph.Complete(6), // whose vertices are all twins
		2: graph.Path(9), 4: graph.Grid(3, 7), 8: graph.Queens(6), 22: graph.Cycle(11), 26: graph.Petersen(13, 2), 120: graph.Petersen(5, 2),
	} {
		group := g.Automorphisms(128)
		if len(group) != order || slices.ContainsFunc(group, func(image []int32) bool { return !isSymmetry(g, image) }) {
			t.Errorf("a group of order %d came out as %v", order, group)
		}
	}
}

// Each graph is built round a mirror, with its vertices shuffled. One more edge, between
// a vertex and its image, is a near miss: a mirror pairs off the edges, which are then odd.
func TestMirrorIsFoundAndIsNeverFalse(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 400 {
		n := 2 * (2 + r.IntN(12))
		name, edges := r.Perm(n), []graph.Edge{}
		join := func(u, v int) { edges = append(edges, graph.Edge{int32(name[u]), int32(name[v])}) }
		for u := 0; u < n; u += 2 {
			for v := u + 2; v < n; v++ {
				if r.IntN(4) == 0 {
					join(u, v)
					join(u^1, v^1)
				}
			}
		}
		spoilt := round%2 == 1
		if spoilt {
			join(0, 1)
		}
		g := graph.New(n, edges)
		mirror := g.Mirror()
		if spoilt != (mirror == nil) || !spoilt && !isSymmetry(g, mirror) {
			t.Fatalf("%v, spoilt: %v, has the mirror %v", edges, spoilt, mirror)
		}
		for v, image := range mirror {
			if int(image) == v || int(mirror[image]) != v || g.Adjacent(int32(v), image) {
				t.Fatalf("%v is no mirror of %v at vertex %d", mirror, edges, v)
			}
		}
	}
}
