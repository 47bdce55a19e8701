package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/notation"
)

// randomPosition has some parts of the named games, with numbers below a bound.
func randomPosition(t *testing.T, random *rand.Rand, parser *notation.Parser, names []string, parts int, bound int64) (position []game.Component) {
	t.Helper()
	for range parts {
		g, err := parser.Game(t.Context(), names[random.IntN(len(names))])
		if err != nil {
			t.Fatal(err)
		}
		numbers := []int64{random.Int64N(bound), random.Int64N(bound), random.Int64N(3), random.Int64N(3)}
		if arity := g.Info().Arity; arity != game.AnyArity {
			numbers = numbers[:arity]
		} else if g.Info().Name != "staircase" {
			numbers = numbers[1:]
		}
		position = append(position, game.Component{Game: g, Part: game.PartOf(numbers...)})
	}
	return position
}

func TestMisereSumsAgreeWithASearchOfTheWhole(t *testing.T) {
	for _, c := range []struct {
		names []string
		bound int64
		tame  bool
	}{
		{[]string{"nim", "take:2,3", "laskers-nim", "moore:2"}, 5, true},
		{[]string{"laskers-nim"}, 8, true},
		{[]string{"kayles"}, 10, false},
		{[]string{"0.123", "nim", "fibonacci-nim", "0.07"}, 8, false},
	} {
		random, env, parser := rand.New(rand.NewPCG(9, 10)), game.NewEnv(), new(notation.Parser)
		e, whole := New(env, Options{Misere: true}), search.NewSum(env, game.Misere)
		for range 120 {
			position := randomPosition(t, random, parser, c.names, 2+random.IntN(2), c.bound)
			got, err := e.Solve(t.Context(), position, Question{Moves: 1000})
			want, failure := whole.Evaluate(t.Context(), position, game.WantOutcome)
			if err != nil || failure != nil || got.Outcome != want.Outcome {
				t.Fatalf("%v: got %v (%v), want %v (%v)", position, got, err, want, failure)
			}
			checkMoves(t, whole, got)
		}
		for _, s := range e.solvers {
			if c.tame && s.quotients != nil {
				t.Errorf("%s needed a quotient", s.info.Name)
			}
		}
	}
}

// checkMoves compares all the winning moves of an answer with those of a search.
func checkMoves(t *testing.T, whole *search.Sum, a *Answer) {
	t.Helper()
	var got, want []string
	for _, m := range a.Moves {
		got = append(got, fmt.Sprint(m.Part, ":", m.To.Key()))
	}
	err := whole.Moves(t.Context(), a.Position, func(part int, o game.Option) bool {
		want = append(want, fmt.Sprint(part, ":", o.Key()))
		return true
	})
	slices.Sort(got)
	if slices.Sort(want); err != nil || !slices.Equal(got, slices.Compact(want)) {
		t.Fatalf("%v: got the moves %q, want %q (%v)", a.Position, got, want, err)
	}
}
