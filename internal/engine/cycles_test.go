package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// A digraph is a game with a token on a vertex.
type digraph struct{ moves [][]game.Option }

func (*digraph) Info() game.Info {
	return game.Info{Name: "digraph", Arity: 1, Loopy: true, Splits: true}
}
func (*digraph) Check(context.Context, game.Part) error { return nil }

func (g *digraph) Options(_ context.Context, p game.Part, yield func(game.Option) bool) error {
	slices.Values(g.moves[p[0].Int64()])(yield)
	return nil
}

// randomDigraph has moves that mostly go down. Play ends from its first four vertices,
// and a few moves leave two of those.
func randomDigraph(random *rand.Rand, size int64) *digraph {
	g := &digraph{make([][]game.Option, size)}
	for from := int64(1); from < size; from++ {
		for range 1 + random.IntN(4) {
			o := game.To(game.PartOf(random.Int64N(from)))
			switch kind := random.IntN(10); {
			case from > 3 && kind < 2:
				o = game.To(game.PartOf(min(from+random.Int64N(4), size-1)))
			case from > 3 && kind == 2:
				o = game.To(game.PartOf(random.Int64N(4)), game.PartOf(random.Int64N(4)))
			}
			g.moves[from] = append(g.moves[from], o)
		}
	}
	return g
}

func TestSumsThatCycleAgreeWithASearchOfTheWhole(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(7, 8)), map[game.Outcome]int{}
	for range 150 {
		g, env := randomDigraph(random, 13), game.NewEnv()
		e, whole := New(env, Options{}), search.NewSum(env, game.Normal)
		for range 12 {
			position := []game.Component{{Game: classic.Nim(), Part: game.PartOf(random.Int64N(4))}}
			for range 1 + random.IntN(3) {
				position = append(position, game.Component{Game: g, Part: game.PartOf(random.Int64N(13))})
			}
			got, err := e.Solve(t.Context(), position, Question{Moves: 1000})
			want, failure := whole.Evaluate(t.Context(), position, game.WantOutcome)
			if err != nil || failure != nil || got.Outcome != want.Outcome {
				t.Fatalf("%v on %v: got %v (%v), want %v (%v)", position, g.moves, got, err, want, failure)
			}
			outcomes[got.Outcome]++
			checkMoves(t, whole, got)
			fresh, err := New(env, Options{}).Solve(t.Context(), position, Question{Moves: 1})
			if err != nil || len(fresh.Moves) > 0 && fmt.Sprint(fresh.Moves[0]) != fmt.Sprint(got.Moves[0]) {
				t.Fatalf("%v on %v: the move %v became %v after other questions (%v)", position, g.moves, fresh.Moves, got.Moves, err)
			}
			if got.Outcome == game.Win {
				checkProgress(t, e, position, map[string]bool{})
			}
		}
		if len(e.sums) > 0 {
			t.Fatal("a position was searched whole")
		}
	}
	if len(outcomes) < 3 {
		t.Errorf("the outcomes were only %v", outcomes)
	}
}

// checkProgress follows the first winning move against every defence, and fails if a
// position comes round again. A position is true in seen while it is on the path.
func checkProgress(t *testing.T, e *Engine, position []game.Component, seen map[string]bool) {
	key := ""
	for _, c := range position {
		key += c.Part.String() + " "
	}
	if onPath, known := seen[key]; onPath {
		t.Fatalf("the winner comes back to %s", key)
	} else if known || len(seen) > 12 {
		return
	}
	seen[key] = true
	a, err := e.Solve(t.Context(), position, Question{Moves: 1})
	if err != nil || len(a.Moves) == 0 {
		t.Fatalf("%s has no winning move (%v)", key, err)
	}
	lost, _ := After(position, a.Moves[0])
	for i, c := range slices.Backward(lost) {
		options, _, _ := FirstOptions(t.Context(), c, 100)
		for _, o := range slices.Backward(options) {
			next, _ := After(lost, Move{i, o})
			checkProgress(t, e, next, seen)
		}
	}
	seen[key] = false
}
