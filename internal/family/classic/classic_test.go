package classic

import (
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// solverOf returns the solver of g, and checks that it gives its memory back.
func solverOf(t testing.TB, g game.Game, play game.Play) game.Solver {
	env := game.NewEnv()
	s := g.(game.Specialist).Solver(env, play)
	t.Cleanup(func() {
		if closer, ok := s.(io.Closer); ok {
			closer.Close()
		}
		if env.Memory.Free() != env.Memory.Limit() {
			t.Errorf("%s keeps %d bytes after Close", g.Info().Name, env.Memory.Limit()-env.Memory.Free())
		}
	})
	return s
}

// must is for calls that no test expects to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func number(text string) *big.Int { return must(game.ParseNumber(text)) }

// box returns every part of the given length with numbers in first..last.
func box(length int, first, last int64) []game.Part {
	if length == 0 {
		return []game.Part{{}}
	}
	var parts []game.Part
	for _, p := range box(length-1, first, last) {
		for n := first; n <= last; n++ {
			parts = append(parts, append(slices.Clone(p), big.NewInt(n)))
		}
	}
	return parts
}

// movesTo lists at most limit options of p that have a value.
func movesTo(t testing.TB, s game.Solver, p game.Part, value *big.Int, limit int) []game.Option {
	t.Helper()
	var moves []game.Option
	err := s.Moves(t.Context(), p, value, func(o game.Option) bool {
		moves = append(moves, o)
		return len(moves) < limit
	})
	if err != nil || len(moves) > limit {
		t.Fatalf("moves from %s: %d of at most %d, error %v", p.Brief(), len(moves), limit, err)
	}
	return moves
}

// checkAgainstRules compares the solver and the referee with the definition.
func checkAgainstRules(t *testing.T, g game.Game, play game.Play, want game.Want, parts []game.Part) {
	t.Helper()
	brute, s := gametest.NewBrute(t, g, play), solverOf(t, g, play)
	for i, p := range parts {
		brute.Check(s, p, game.WantOutcome)
		brute.Check(s, p, game.WantBest)
		brute.Check(s, p, want)
		movesTo(t, s, p, new(big.Int), 1)
		legal := map[string]bool{}
		for _, o := range brute.Options(p) {
			legal[o.Key()] = true
		}
		other := parts[i*7%len(parts)]
		for _, o := range slices.Concat(brute.Options(p), brute.Options(other), []game.Option{game.To(p), game.To(other)}) {
			if must(g.(game.Referee).Allows(t.Context(), p, o)) != legal[o.Key()] {
				t.Fatalf("%s: the referee is wrong on %s to %s, which is legal: %t", g.Info().Name, p, o, legal[o.Key()])
			}
		}
	}
}

// checkTable compares both tables of a span with the definition.
func checkTable(t *testing.T, g game.Game, play game.Play, span game.Span) {
	t.Helper()
	brute, table := gametest.NewBrute(t, g, play), solverOf(t, g, play).(game.Tabler)
	var values, outcomes []game.Cell
	for n := span.From; n <= span.To; n++ {
		p := game.PartOf(n)
		if opener, ok := g.(game.Opener); ok {
			p = must(opener.Open(t.Context(), p)).Parts[0]
		}
		value := game.Cell(brute.Value(p))
		values, outcomes = append(values, value), append(outcomes, min(value, 1))
	}
	for of, want := range map[game.Of][]game.Cell{game.Values: values, game.Outcomes: outcomes} {
		if got := must(game.Collect(t.Context(), table, of, span)); !slices.Equal(got, want) {
			t.Errorf("%s: %s of %v are %v, want %v", g.Info().Name, of, span, got, want)
		}
	}
}

func checkExplanation(t *testing.T, g game.Game, p game.Part, phrases ...string) {
	t.Helper()
	checkStory(t, must(solverOf(t, g, game.Normal).(game.Finder).Find(t.Context(), game.Outcomes, 0)).Claim(), p, phrases...)
}

func checkStory(t *testing.T, claim *game.Claim, p game.Part, phrases ...string) {
	t.Helper()
	text := strings.Join(must(claim.Explain(t.Context(), p)), "\n")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the explanation of %s lacks %q:\n%s", p.Brief(), phrase, text)
		}
	}
}
