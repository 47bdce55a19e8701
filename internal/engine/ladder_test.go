package engine

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

func solverOf(t *testing.T, text string) *solver {
	t.Helper()
	parser := notation.Parser{Read: func(string) ([]byte, error) { return []byte("def moves(n):\n    return [n // 2, n - 1]"), nil }}
	g, err := parser.Game(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return newSolver(g, game.NewEnv(), game.Normal, false)
}

func TestTheLadderGoesFromTheCheapToTheDear(t *testing.T) {
	ofPart := func(context.Context, game.Solver) error { return nil }
	ofRange := func(context.Context, game.Of) error { return nil }
	for _, c := range []struct {
		game string
		need need
		want string
	}{
		{"a.star", need{size: Small, bySolver: ofPart}, "list prove known prove list"},
		{"a.star", need{size: Medium, bySolver: ofPart}, "prove known list prove list"},
		{"a.star", need{size: Huge, bySolver: ofPart, conjecture: true}, "prove known list guess prove list"},
		{"a.star", need{size: Huge, bySolver: ofPart, optional: true, effort: Brief}, "prove"},
		{"a.star", need{size: Huge, conjecture: true}, "prove prove guess list"},
		{"a.star", need{size: Medium, byTable: ofRange, conjecture: true}, "prove list prove guess"},
		{"a.star", need{size: Small, byTable: ofRange}, "list prove prove"},
		{"kayles", need{size: Medium, byTable: ofRange}, "own prove prove list"},
		{"laskers-nim", need{size: Huge, bySolver: ofPart}, "own prove own prove known list prove list"},
		{"wythoff", need{size: Huge, orOutcomes: true, conjecture: true}, "own prove list"},
	} {
		c.need.kinds, c.need.effort = valuesOnly, cmp.Or(c.need.effort, game.Unlimited)
		climb := &climb{solver: solverOf(t, c.game), need: c.need, ctx: t.Context(), timed: true}
		var got []string
		for _, r := range ladder {
			if r.when(climb) && (r.method != byOwn || climb.own != nil) {
				got = append(got, [...]string{byOwn: "own", byKnown: "known", byListing: "list", byProver: "prove", byConjecture: "guess"}[r.method])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, %+v: the rungs are %q, want %q", c.game, c.need, got, c.want)
		}
	}
}

func TestASolverIsPausedByItsStepsAndGoesOnLater(t *testing.T) {
	s := solverOf(t, "officers")
	ctx, end := game.WithSteps(t.Context(), game.Instant)
	defer end()
	_, err := s.finder.Find(ctx, game.Values, 0)
	first, _ := errors.AsType[*game.NoPattern](err)
	_, err = s.finder.Find(t.Context(), game.Values, 2*first.CheckedTo)
	if second, _ := errors.AsType[*game.NoPattern](err); !errors.Is(first, game.ErrSteps) || second.CheckedTo != 2*first.CheckedTo {
		t.Errorf("got %v, and then %v", first, err)
	}
}
