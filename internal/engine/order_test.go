package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

func TestAnAnswerDoesNotDependOnThreadsOrEarlierQuestions(t *testing.T) {
	for text, positions := range map[string][]string{
		"def moves(a, b):\n    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(a - t, b - t) for t in range(1, min(a, b) + 1)]": {
			"10^20 10^20", "7 7", "120 120", "300 300", "2000 1999", "3 5",
		},
		"def moves(n):\n    return [n - 1, n // 2] if n else []": {"10^30", "9", "5000", "10^6 7", "7 10^30"},
	} {
		answer := func(e *engine.Engine, parser *notation.Parser, numbers string) string {
			position, err := parser.Position(t.Context(), strings.Fields("a.star "+numbers))
			if err != nil {
				t.Fatal(err)
			}
			a, err := e.Solve(t.Context(), position, engine.Question{Want: game.WantBest, Moves: 1})
			if err != nil {
				t.Fatal(err)
			}
			return fmt.Sprint(a.Outcome, a.Value, a.Basis, a.Moves, a.Unvalued)
		}
		fresh := func(threads int) (*engine.Engine, *notation.Parser) {
			env := game.NewEnv()
			env.Threads = threads
			return engine.New(env, engine.Options{}), &notation.Parser{Read: func(string) ([]byte, error) { return []byte(text), nil }}
		}
		shared, parser := fresh(4)
		for _, numbers := range slices.Concat(positions, positions) {
			own, ownParser := fresh(1)
			if got, want := answer(shared, parser, numbers), answer(own, ownParser, numbers); got != want {
				t.Errorf("%s: %s after other questions, and %s by itself", numbers, got, want)
			}
		}
	}
}
