package rule

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/search"
)

func TestRunawayRulesAreOutOfReachAndTheGameStaysUsable(t *testing.T) {
	runaways := []string{
		"while True: pass",
		"return moves(n)",
		"return list(range(1 << 62))",
		"return [0] * (1 << 29)",
		"return [pow(10, pow(10, 12))]",
		"return [1 << (1 << 30)]",
		"return powers(2, 1 << 2000000)",
		"s = 'x'\n        while True: s += s",
		"p = ()\n        for _ in range(10**4): p = (p,)\n        return [p]",
		"p = parts(0, 0)\n        for _ in range(99): p = parts(p, p)\n        return [p]",
		"return [parts(0, copies(10**9, 0))]",
	}
	if gametest.Long() {
		runaways = append(runaways,
			"return range(1 << 60)",
			"return (k for k in range(1 << 70) if k < 0)",
			"return [k for k in range(1 << 70)]",
			"a = []\n        while True: a = [a, a]",
			"p = (0, 0)\n        for _ in range(99): p = (p, p)\n        return [p]",
			"while True:\n            try: moves(n)\n            except BaseException: pass")
	}
	for _, code := range runaways {
		budget := game.NewBudget(64 << 20)
		g := load(t, "def moves(n):\n    if n == 1:\n        "+code+"\n    return [n - 1]"+untranslatable, Config{Budget: budget})
		ctx, end := game.WithSteps(t.Context(), game.Moment)
		err := g.Options(ctx, game.PartOf(1), func(game.Option) bool { return true })
		if end(); !errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("%s: got %v", code, err)
		}
		if got, err := optionsOf(t.Context(), g, game.PartOf(5)); err != nil || len(got) != 1 || got[0] != "4" {
			t.Errorf("after %s: got %q, %v", code, got, err)
		}
		if g.Close(); budget.Free() != budget.Limit() {
			t.Errorf("after %s: %d bytes are still reserved", code, budget.Limit()-budget.Free())
		}
	}
}

func TestATopLevelThatTakesQuadraticWorkToReadIsRefused(t *testing.T) {
	var text strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&text, "def f%d(): f%d\n", i, max(0, i-1))
	}
	text.WriteString(returning("[]") + strings.Repeat("f3999()\n", 20000))
	if _, err := Load(t.Context(), sourceOf(text.String()), Config{}); !errors.Is(err, game.ErrBadInput) || !strings.Contains(err.Error(), "too many statements") {
		t.Errorf("got %v", err)
	}
}

func TestLoadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := Load(ctx, sourceOf("while True: pass"), Config{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestARulesOwnStepsCountTowardsASearchsLimit(t *testing.T) {
	const slow = "def moves(s):\n    for _ in range(10**5): pass\n    return [parts(s[1:], '')] if s else []"
	for _, play := range []game.Play{game.Normal, game.Misere} {
		g := load(t, slow, Config{})
		s := search.New(g, game.NewEnv(), play)
		p, _, _ := g.ReadPart(strings.Repeat("a", 100))
		s.Limit(5e6)
		if _, err := s.Evaluate(t.Context(), p, game.WantOutcome); !errors.Is(err, game.ErrSteps) {
			t.Errorf("got %v", err)
		}
	}
}
