package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/rule"
)

func fileOf(t *testing.T, text string) *rule.Game {
	t.Helper()
	file, err := rule.Load(t.Context(), rule.Source{Name: "game.py", Text: text}, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// everywhere is the solver of a conjecture that covers every position.
type everywhere struct{ game.Solver }

func (everywhere) Evaluate(context.Context, game.Part, game.Want) (game.Verdict, error) {
	return game.Valued(new(big.Int), game.Conjectured), nil
}

func TestALinearConjectureIsProvedOrRefuted(t *testing.T) {
	const stairs = "def moves(*a):\n    return [a[:i - 1] + (a[i - 1] + k, a[i] - k) + a[i + 1:] for i in range(1, len(a)) for k in range(1, a[i] + 1)%s]"
	oddStairs := &form.Listed{
		Shape:   form.Shape{Like: shape.TupleOf(), Holds: form.Row},
		Formula: form.Formula{Of: game.Outcomes, Cases: []form.Case{{Then: expr.XorOf.Over(expr.Alternate.With(1, expr.Input.Of()))}}},
	}
	guess := game.PatternOf(everywhere{}, &game.Claim{Of: game.Outcomes, Basis: game.Conjectured, Form: oddStairs})
	confirm := func(exception string) (game.Pattern, error) {
		return newSolver(fileOf(t, fmt.Sprintf(stairs, exception)), game.NewEnv(), game.Normal, true).confirm(t.Context(), guess, 4, game.Second)
	}
	if p, err := confirm(""); err != nil || p.Claim().Basis != game.Proved {
		t.Errorf("staircase Nim: got %v, %v", p, err)
	}
	if p, err := confirm(" if k != 2**30"); !errors.As(err, new(*game.NoPattern)) {
		t.Errorf("with one take barred: got %v, %v", p, err)
	}
}

func TestSmallQuestionsUnderManySettingsAreSearched(t *testing.T) {
	file := fileOf(t, "K = param('k', 2)\ndef moves(n):\n    return [parts(a, n - t - a) for t in (1, K) for a in range(n - t + 1)]")
	e := New(game.NewEnv(), Options{})
	defer e.Close()
	const settings = 40
	for k := range settings {
		g, err := file.With(t.Context(), map[string]string{"k": fmt.Sprint(2 + k)})
		if err != nil {
			t.Fatal(err)
		}
		p := game.PartOf(int64(k + 9))
		a, err := e.Solve(t.Context(), []game.Component{{Game: g, Part: p}}, Question{Want: game.WantValue})
		if want := gametest.NewBrute(t, g, game.Normal).Value(p); err != nil || a.Value.Int64() != want {
			t.Fatalf("k = %d: got %+v, %v; want %d", 2+k, a, err, want)
		}
	}
	if len(e.solvers) > settings/2 {
		t.Errorf("%d of the %d settings were recognised", len(e.solvers), settings)
	}
}
