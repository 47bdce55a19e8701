package engine

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/quotient"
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
		{[]string{"nim", "take:2,3", "euclid", "wythoff", "laskers-nim", "staircase", "moore:2"}, 5, true},
		{[]string{"euclid", "laskers-nim"}, 8, true},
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

func generaOf(t *testing.T, e *Engine, name string, to int64) (symbols []string) {
	t.Helper()
	g, err := new(notation.Parser).Game(t.Context(), name)
	if err == nil {
		_, err = e.Table(t.Context(), Box{Game: g, From: big.NewInt(1), To: big.NewInt(to), Genus: true}, func(b Block) error {
			symbols = append(symbols, b.Symbol)
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return symbols
}

func TestGeneraAreThePublishedOnes(t *testing.T) {
	for _, row := range gametest.Rows(t, gametest.Reference(t, "misere.tsv")) {
		if want := strings.Fields(row["genus"]); row["genus"] != "-" {
			if got := generaOf(t, New(game.NewEnv(), Options{}), row["game"], int64(len(want))); !slices.Equal(got, want) {
				t.Errorf("%s: got %s, want %s", row["game"], got, want)
			}
		}
	}
}

// The engine reads a genus from a theorem or a quotient. A playout has it from the
// recurrence, and a search from the meaning of its exponents.
func TestEveryWayToAGenusAgrees(t *testing.T) {
	random, env, parser := rand.New(rand.NewPCG(11, 12)), game.NewEnv(), new(notation.Parser)
	e, playout, whole := New(env, Options{}), quotient.NewPlayout(env), search.NewSum(env, game.Misere)
	for _, name := range []string{"kayles", "0.152", "0.3f", "4.7", "grundys-game", "laskers-nim", "take:2,3", "euclid", "wythoff", "fibonacci-nim"} {
		for range 12 {
			position := randomPosition(t, random, parser, []string{name}, 1+random.IntN(2), 8)
			symbol, _, err := e.Genus(t.Context(), position[0].Game, position)
			exponents, failure := playout.Genus(t.Context(), position, game.Unlimited)
			if _, got, _ := strings.Cut(symbol, "^"); err != nil || failure != nil || got != exponents.String() {
				t.Fatalf("%s %v: got %s (%v), want %s (%v)", name, position, symbol, err, exponents, failure)
			}
			for twos := range len(exponents) + 1 {
				v, err := whole.Evaluate(t.Context(), position, game.WantValue)
				if err != nil || v.Value.Int64() != exponents.At(twos) {
					t.Fatalf("%s %v has the exponents %s, and the value %v (%v)", name, position, exponents, v.Value, err)
				}
				position = append(position, quotient.NimHeap(2))
			}
		}
	}
}
