package subgraph

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nimber"
)

// byDefinition returns the value of a small graph, from those of all its sets of vertices.
func byDefinition(g *graph.Graph, arcs bool, play game.Play) uint32 {
	type move struct{ needs, takes int }
	var moves []move
	for v := range int32(g.Order()) {
		around := 1 << v
		for _, u := range g.Neighbours(v) {
			if around |= 1 << u; arcs && u > v {
				moves = append(moves, move{1<<v | 1<<u, 1<<v | 1<<u})
			}
		}
		if !arcs {
			moves = append(moves, move{1 << v, around})
		}
	}
	values := make([]uint32, 1<<g.Order())
	for set := range values {
		var seen uint64
		for _, m := range moves {
			if set&m.needs == m.needs {
				seen |= 1 << values[set&^m.takes]
			}
		}
		if values[set] = uint32(bits.TrailingZeros64(^seen)); seen == 0 && play == game.Misere {
			values[set] = 1
		}
	}
	return values[len(values)-1]
}

// withTwins returns a sparse graph in which a third of the vertices copy an earlier one.
func withTwins(r *rand.Rand, n int) *graph.Graph {
	var edges []graph.Edge
	for v := int32(1); int(v) < n; v++ {
		u := r.Int32N(v)
		if r.IntN(3) == 0 {
			for _, w := range graph.New(n, edges).Neighbours(u) {
				edges = append(edges, graph.Edge{w, v})
			}
			if r.IntN(2) == 0 {
				continue
			}
		}
		edges = append(edges, graph.Edge{u, v})
	}
	return graph.New(n, edges)
}

// patch returns at most 12 vertices, most of them next to another.
func patch(r *rand.Rand, g *graph.Graph) []int32 {
	vertices := []int32{r.Int32N(int32(g.Order()))}
	for tries := 0; tries < 40 && len(vertices) < 12; tries++ {
		v := r.Int32N(int32(g.Order()))
		if near := g.Neighbours(vertices[r.IntN(len(vertices))]); len(near) > 0 && r.IntN(16) > 0 {
			v = near[r.IntN(len(near))]
		}
		if !slices.Contains(vertices, v) {
			vertices = append(vertices, v)
		}
	}
	slices.Sort(vertices)
	return vertices
}

// checkPatches keeps one table for each graph, so that a key which stood for two different patches would show.
func checkPatches[K nimber.Key](t *testing.T, r *rand.Rand, graphs ...*graph.Graph) {
	for i, g := range graphs {
		all := slices.Sorted(slices.Values(slices.Concat(g.Components(func(int32) bool { return false })...)))
		for kind := range 4 {
			arcs, play := kind%2 == 1, game.Play(kind/2)
			rules := New[K](g, all, arcs, play)
			search := nimber.New(rules, game.NewEnv(), 1)
			for range 25 {
				vertices := patch(r, g)
				got, err := search.Value(t.Context(), func(to *nimber.List[K]) { rules.Lay(g, vertices, to) })
				if want := byDefinition(g.Induced(vertices), arcs, play); err != nil || got != want {
					t.Fatalf("graph %d of order %d, arcs %v, play %d: %v has value %d, not %d (%v)", i, g.Order(), arcs, play, vertices, want, got, err)
				}
			}
		}
	}
}

func TestEveryWidthOfKeyAgreesWithTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	checkPatches[[1]uint64](t, r, graph.Grid(3, 7), graph.Grid(8, 8), graph.Queens(6), graph.Petersen(13, 2), graph.Cycle(20), withTwins(r, 20), withTwins(r, 24), withTwins(r, 64))
	checkPatches[[2]uint64](t, r, graph.Grid(2, 50), graph.Grid(11, 11), graph.Queens(9), graph.Petersen(41, 3), withTwins(r, 100))
	checkPatches[[4]uint64](t, r, graph.Grid(3, 70), graph.Petersen(80, 2), withTwins(r, 200))
	checkPatches[[8]uint64](t, r, graph.Grid(20, 21), withTwins(r, 300))
}
