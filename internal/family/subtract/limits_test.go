package subtract

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

func TestHopelessQuestionsAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"take:squares", "10^30"}, {"take:squares", "10^12"}, {"take:primes", "10^15"}, {"take:1,10^30", "10^31"},
		{"take:1..10^9,3e9..4e9", "10^30"}, {"all-but:squares", "10^18"}, {"all-but:2,10^30", "10^40"},
	} {
		bothPlays(func(play game.Play) {
			s := solverOf(t, c[0], play)
			v, err := s.Evaluate(t.Context(), heap(t, c[1]), game.WantBest)
			if !errors.Is(err, game.ErrOutOfReach) || !errors.Is(err, game.MoreMemory) {
				t.Errorf("%v: got %+v and error %v", c, v, err)
			}
			gametest.NewBrute(t, parse(t, c[0]), play).Check(s, game.PartOf(30), game.WantValue)
		})
	}
}

func TestValuesTooWideForACellAreRefusedBeforeAnyOutput(t *testing.T) {
	for _, name := range []string{"take:1..10^12", "all-but:1"} {
		err := solverOf(t, name, game.Normal).Table(t.Context(), game.Values, game.Span{To: 1e11}, func([]game.Cell) error {
			return errors.New("a block came")
		})
		if !errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// stopping returns limits whose first report past some heaps ends the context.
func stopping(t *testing.T, heaps int64, cause error) (context.Context, *game.Env) {
	ctx, cancel := context.WithCancelCause(t.Context())
	t.Cleanup(func() { cancel(nil) })
	env := game.NewEnv()
	env.Progress = func(p game.Progress) {
		if p.Done > heaps {
			cancel(cause)
		}
	}
	return ctx, env
}

func TestTheDeadlineEndsASearch(t *testing.T) {
	const name = "take:40,320,1201,1481,1521"
	late := game.OutOfReach("too late")
	ctx, env := stopping(t, 1e6, late)
	s := solverIn(t, env, name, game.Normal)
	if v, err := s.Evaluate(ctx, heap(t, "10^30"), game.WantValue); !errors.Is(err, late) {
		t.Errorf("got %+v and error %v", v, err)
	}
	_, err := s.Find(ctx, game.Values, 0)
	if none, ok := errors.AsType[*game.NoPattern](err); !ok || none.CheckedTo == 0 || !errors.Is(err, late) {
		t.Errorf("got error %v", err)
	}
	gametest.NewBrute(t, parse(t, name), game.Normal).Check(s, game.PartOf(3000), game.WantValue)
}

func TestAnInterruptedTableResumesFromItsCheckpoint(t *testing.T) {
	for _, c := range []struct {
		name       string
		of         game.Of
		stop, size int64
	}{
		{"take:cubes", game.Values, 50_000, 400_000},
		{"take:squares", game.Outcomes, 100_000, 3_000_000},
		{"take:1..70,cubes", game.Values, 20_000, 90_000},
		{"take:40,320,1201,1481,1521", game.Values, 1, 9_000_000},
	} {
		interrupted, span := errors.New("interrupted"), game.Span{To: c.size - 1}
		want, err := solverOf(t, c.name, game.Normal).Summarize(t.Context(), c.of, span)
		if err != nil {
			t.Fatal(err)
		}
		ctx, env := stopping(t, c.stop, interrupted)
		env.Checkpoint = filepath.Join(t.TempDir(), "table")
		s := solverIn(t, env, c.name, game.Normal)
		if _, err := s.Summarize(ctx, c.of, span); !errors.Is(err, interrupted) || s.Close() != nil {
			t.Fatalf("%s: got error %v", c.name, err)
		}

		env.Progress = nil
		s = solverIn(t, env, c.name, game.Normal)
		if _, err := s.Evaluate(t.Context(), game.PartOf(1), game.WantOutcome); err != nil {
			t.Fatal(err)
		}
		if known := s.(*solver).kept.table.known(); known <= c.stop || known >= c.size {
			t.Errorf("%s: %d heaps came back", c.name, known)
		}
		if got, err := s.Summarize(t.Context(), c.of, span); err != nil || got != want {
			t.Errorf("%s: resumed to %+v (error %v), want %+v", c.name, got, err, want)
		}
		if _, err := s.Summarize(t.Context(), game.Values, span); errors.Is(err, game.ErrBadInput) != (c.of == game.Outcomes) {
			t.Errorf("%s: values from a checkpoint of %s: error %v", c.name, c.of, err)
		}
		if err := s.Close(); err != nil {
			t.Fatal(err)
		}
		if _, err := solverIn(t, env, "take:primes", game.Normal).Evaluate(t.Context(), game.PartOf(9), game.WantBest); !errors.Is(err, game.ErrBadInput) {
			t.Errorf("another game's checkpoint: error %v", err)
		}
	}
}

func TestRefereeAgreesWithOptions(t *testing.T) {
	for _, name := range everyKind() {
		r, from := parse(t, name), game.PartOf(750)
		options := gametest.NewBrute(t, r, game.Normal).Options(from)
		for left := range int64(760) {
			want := slices.ContainsFunc(options, func(o game.Option) bool { return o.Parts[0][0].Int64() == left })
			if got, err := r.Allows(t.Context(), from, game.To(game.PartOf(left))); err != nil || got != want {
				t.Fatalf("%s: 750 to %d is allowed: %t (error %v), want %t", name, left, got, err, want)
			}
		}
	}
}
