package search

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// together plays all the numbers of a part as a sum of g, as one game.
func together(g *toy) *toy {
	return &toy{game.Info{Arity: game.AnyArity}, func(p game.Part, yield func(game.Option) bool) {
		for i := range p {
			g.moves(p[i:i+1], func(o game.Option) bool { return yield(game.To(after(p, i, o))) })
		}
	}}
}

func after(p game.Part, i int, o game.Option) game.Part {
	left := slices.Concat(o.Parts...)
	if o.Copies != nil {
		left = slices.Repeat(left, int(o.Copies.Int64()))
	}
	return slices.SortedFunc(slices.Values(slices.Concat(p[:i], left, p[i+1:])), (*big.Int).Cmp)
}

func components(g game.Game, p game.Part) (position []game.Component) {
	for i := range p {
		position = append(position, game.Component{Game: g, Part: p[i : i+1]})
	}
	return position
}

func TestSumsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for round := range 120 {
		play, env, g := game.Play(round%2), game.NewEnv(), randomGame(rng, 5, true)
		s, brute := NewSum(env, play), gametest.NewBrute(t, together(g), play)
		for range 4 {
			p := game.PartOf(rng.Int64N(5), rng.Int64N(5), rng.Int64N(3))
			var got, want []string
			for i := range p {
				g.moves(p[i:i+1], func(o game.Option) bool {
					if brute.Value(after(p, i, o)) == 0 {
						want = append(want, fmt.Sprint(i, o))
					}
					return true
				})
			}
			err := s.Moves(t.Context(), components(g, p), func(i int, o game.Option) bool {
				got = append(got, fmt.Sprint(i, o))
				return true
			})
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("moves from %s: got %q, %v; want %q", p, got, err, want)
			}
			if v, err := s.Evaluate(t.Context(), components(g, p), game.WantValue); err != nil || v.Value.Int64() != brute.Value(p) {
				t.Fatalf("%s: got %v, %v; want value %d", p, v.Value, err, brute.Value(p))
			}
		}
		if s.Close(); env.Memory.Free() != env.Memory.Limit() {
			t.Fatal("memory is still reserved")
		}
	}
}

func TestMisereTableOfAGameThatSplits(t *testing.T) {
	got, err := game.Collect(t.Context(), New(kayles(), game.NewEnv(), game.Misere), game.Values, game.Span{To: 11})
	if err != nil {
		t.Fatal(err)
	}
	brute := gametest.NewBrute(t, together(kayles()), game.Misere)
	for n, c := range got {
		if want := brute.Value(game.PartOf(int64(n))); int64(c) != want {
			t.Errorf("heap %d has misère value %d, want %d", n, c, want)
		}
	}
}

// settle returns the outcomes of the states, by the definition of winning within k moves.
func settle(t *testing.T, g game.Game, play game.Play, states []game.Part) map[string]game.Outcome {
	brute, known := gametest.NewBrute(t, g, play), map[string]game.Outcome{}
	for _, p := range states {
		known[p.String()] = game.Draw
	}
	for changed := true; changed; {
		changed = false
		for _, p := range states {
			counts, options := map[game.Outcome]int{}, brute.Options(p)
			for _, o := range options {
				counts[known[o.String()]]++
			}
			outcome := game.Draw
			if counts[game.Lose] > 0 || len(options) == 0 && play == game.Misere {
				outcome = game.Win
			} else if counts[game.Draw] == 0 {
				outcome = game.Lose
			}
			changed = changed || outcome != known[p.String()]
			known[p.String()] = outcome
		}
	}
	return known
}

func randomDigraph(rng *rand.Rand, size int64) (*toy, [][]game.Option) {
	options := make([][]game.Option, size)
	for n := range options {
		for range rng.IntN(4) {
			options[n] = append(options[n], heaps(rng.Int64N(size)))
		}
	}
	return listed(options, game.Info{Loopy: true}), options
}

func TestCirclesGiveDrawsAndMovesThatEndTheGame(t *testing.T) {
	const size = 14
	rng := rand.New(rand.NewPCG(4, 4))
	for round := range 400 {
		play := game.Play(round % 2)
		g, options := randomDigraph(rng, size)
		var states []game.Part
		for _, n := range rng.Perm(size) {
			states = append(states, game.PartOf(int64(n)))
		}
		want, shared := settle(t, g, play, states), New(g, game.NewEnv(), play)
		var cycles func(n int64, depth int) bool
		cycles = func(n int64, depth int) bool {
			return depth > size || slices.ContainsFunc(options[n], func(o game.Option) bool { return cycles(o.Parts[0][0].Int64(), depth+1) })
		}
		// Each move comes from a new solver, as it does from one command after another.
		var winsWithin func(p game.Part, moves int) bool
		winsWithin = func(p game.Part, moves int) bool {
			won := len(options[p[0].Int64()]) == 0 && play == game.Misere
			err := New(g, game.NewEnv(), play).Moves(t.Context(), p, new(big.Int), func(o game.Option) bool {
				won = moves > 0 && !slices.ContainsFunc(options[o.Parts[0][0].Int64()], func(reply game.Option) bool {
					return !winsWithin(reply.Parts[0], moves-1)
				})
				return false
			})
			return won && err == nil
		}
		for _, p := range states {
			asked := game.Want(rng.IntN(2))
			got, err := shared.Evaluate(t.Context(), p, asked)
			loops := cycles(p[0].Int64(), 0)
			if err != nil || got.Outcome != want[p.String()] || loops && got.Value != nil || !loops && asked == game.WantBest && got.Value == nil {
				t.Fatalf("%v at %s: got %+v, %v; want %s", options, p, got, err, want[p.String()])
			}
			if got.Outcome == game.Win && !winsWithin(p, size) {
				t.Fatalf("%v: the moves from %s do not end the game", options, p)
			}
		}
	}
}

func TestSumsOfPartsThatCycle(t *testing.T) {
	const size = 6
	rng := rand.New(rand.NewPCG(5, 5))
	for round := range 100 {
		play := game.Play(round % 2)
		g, _ := randomDigraph(rng, size)
		var states []game.Part
		for a := range int64(size) {
			for b := a; b < size; b++ {
				states = append(states, game.PartOf(a, b))
			}
		}
		want, s := settle(t, together(g), play, states), NewSum(game.NewEnv(), play)
		for _, p := range states {
			if got, err := s.Evaluate(t.Context(), components(g, p), game.Want(rng.IntN(2))); err != nil || got.Outcome != want[p.String()] {
				t.Fatalf("%s: got %s, %v; want %s", p, got.Outcome, err, want[p.String()])
			}
		}
	}
}

func TestACircleThroughASplitIsOutOfReach(t *testing.T) {
	doubled := heaps(1)
	doubled.Copies = big.NewInt(2)
	for _, split := range []game.Option{heaps(1, 1), heaps(0, 2), doubled} {
		g := listed([][]game.Option{nil, {heaps(1)}, {split}}, game.Info{Splits: true, Loopy: true})
		for _, want := range []game.Want{game.WantOutcome, game.WantBest} {
			if got, err := New(g, game.NewEnv(), game.Normal).Evaluate(t.Context(), game.PartOf(2), want); !errors.Is(err, game.ErrOutOfReach) {
				t.Errorf("%s: got %+v, %v", split, got, err)
			}
		}
	}
}
