package removal

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/family/board/bitboard"
	"github.com/grundy/grundy/internal/family/board/subgraph"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
	"github.com/grundy/grundy/internal/math/nimber"
)

// A searcher is a search with some size of key. It takes any vertices that it holds.
type searcher interface {
	Holds(g *graph.Graph, vertices []int32) bool
	is(ctx context.Context, g *graph.Graph, vertices []int32, n uint32) (bool, error)
	value(ctx context.Context, g *graph.Graph, vertices []int32, steps game.Steps) (uint32, error)
	RankOf(g *graph.Graph, vertices []int32, m Move) uint32
	weight(g *graph.Graph, vertices []int32) uint64
	Close()
}

// A layout is rules that can turn vertices into keys.
type layout[K nimber.Key] interface {
	nimber.Rules[K]
	Holds(g *graph.Graph, vertices []int32) bool
	Lay(g *graph.Graph, vertices []int32, to *nimber.List[K])
	RankOf(g *graph.Graph, vertices []int32, m Move) uint32
	StepsPerCell() game.Steps // of the pieces that Options lists
}

type keyed[K nimber.Key] struct {
	layout[K]
	*nimber.Search[K]
}

func newKeyed[K nimber.Key](l layout[K], env *game.Env) searcher {
	return keyed[K]{l, nimber.New(l, env, env.Threads)}
}

func (k keyed[K]) sum(g *graph.Graph, vertices []int32) func(*nimber.List[K]) {
	return func(to *nimber.List[K]) { k.Lay(g, vertices, to) }
}

func (k keyed[K]) is(ctx context.Context, g *graph.Graph, vertices []int32, n uint32) (bool, error) {
	return k.Is(ctx, k.sum(g, vertices), n)
}

func (k keyed[K]) value(ctx context.Context, g *graph.Graph, vertices []int32, steps game.Steps) (uint32, error) {
	if steps != game.Unlimited {
		k.Limit(int64(steps / k.StepsPerCell()))
		defer k.Limit(0)
	}
	return k.Value(ctx, k.sum(g, vertices))
}

func (k keyed[K]) weight(g *graph.Graph, vertices []int32) uint64 {
	return k.Weight(k.sum(g, vertices))
}

// searcherFor pays for the search of some vertices, and returns one that holds them.
// It keeps the last few, whose tables serve again as play goes on.
func (s *Solver) searcherFor(ctx context.Context, p Position, vertices []int32) (searcher, error) {
	if len(vertices) > subgraph.MostVertices {
		return nil, game.OutOfReach("no theorem settles a piece of %d cells or vertices, and a search holds at most %d", len(vertices), subgraph.MostVertices)
	} else if err := game.Spend(ctx, p.cost(vertices, s.play)); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.searchers, func(old searcher) bool { return old.Holds(p.Graph, vertices) }); i >= 0 {
		return s.searchers[i], nil
	}
	const most = 8
	for len(s.searchers) >= most || len(s.searchers) > 0 && s.env.Memory.Free() < s.env.Memory.Limit()/4*3 {
		s.searchers[0].Close()
		s.searchers = slices.Delete(s.searchers, 0, 1)
	}
	s.searchers = append(s.searchers, s.newSearcher(p, vertices))
	return s.searchers[len(s.searchers)-1], nil
}

func (s *Solver) newSearcher(p Position, vertices []int32) searcher {
	if p.Arcs && s.play == game.Normal {
		if frame := bitboard.For(p.Graph, vertices); frame != nil {
			return newKeyed(frame, s.env)
		}
	}
	switch size := len(vertices); {
	case size <= 64:
		return newKeyed(subgraph.New[[1]uint64](p.Graph, vertices, p.Arcs, s.play), s.env)
	case size <= 128:
		return newKeyed(subgraph.New[[2]uint64](p.Graph, vertices, p.Arcs, s.play), s.env)
	case size <= 256:
		return newKeyed(subgraph.New[[4]uint64](p.Graph, vertices, p.Arcs, s.play), s.env)
	}
	return newKeyed(subgraph.New[[8]uint64](p.Graph, vertices, p.Arcs, s.play), s.env)
}

// cost guesses the steps of a search from the graph alone, since the steps that it
// really takes depend on the threads. A few seeded games estimate how many sets of moves
// there are (Knuth). Under normal play they stay in the largest piece.
func (p Position) cost(vertices []int32, play game.Play) float64 {
	const games = 8
	if len(vertices) < fewestForTheorems {
		return float64(int(1) << len(vertices))
	}
	start := Position{p.Induced(vertices), p.Arcs, game.PartOf(0)}
	random, sets := rand.New(rand.NewPCG(1, 1)), 0.0
	for range games {
		at, left, count := start, start.Vertices(), 1.0
		for made := 1.0; ; made++ {
			moves := slices.Collect(at.Moves(left))
			if len(moves) == 0 {
				break
			}
			count *= float64(len(moves)) / made
			sets += count / games
			at = at.After(moves[random.IntN(len(moves))])
			if left = at.Vertices(); play == game.Normal && len(left) > 0 {
				left = slices.MaxFunc(at.Components(at.Gone), func(a, b []int32) int { return len(a) - len(b) })
			}
		}
	}
	return sets
}
