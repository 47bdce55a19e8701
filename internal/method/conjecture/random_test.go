package conjecture_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/conjecture"
	"github.com/grundy/grundy/internal/method/search"
)

// randomRule joins a few templates, with each # replaced by a small number.
func randomRule(random *rand.Rand, numbers string, templates ...string) string {
	var moves []string
	for range 2 + random.IntN(3) {
		moves = append(moves, templates[random.IntN(len(templates))])
	}
	text := fmt.Sprintf("def moves(%s):\n return %s", numbers, strings.Join(moves, " + "))
	for strings.Contains(text, "#") {
		text = strings.Replace(text, "#", fmt.Sprint(2+random.IntN(1+random.IntN(6))), 1)
	}
	return text
}

func randomGame(t *testing.T, random *rand.Rand) (g game.Game, text string) {
	switch random.IntN(4) {
	case 0:
		text = fmt.Sprintf("0.%x%x%x", random.IntN(16), random.IntN(16), 1+random.IntN(15))
		return family(t, text), text
	case 1:
		text = randomRule(random, "a, b", "[(a - 1, b)]", "[(a, b - 1)]", "[(a - #, b)]", "[(a, b - #)]", "[(a - 1, b - 1)]",
			"[(a - #, b - #)]", "[(a - #, b + 1)]", "[(x, b) for x in range(a)]", "[(a, y) for y in range(b)]",
			"[(a - t, b - t) for t in range(1, min(a, b) + 1)]", "([(a // #, b)] if a else [])", "([(a, b - a)] if a else [])")
	default:
		text = randomRule(random, "n", "[n - 1]", "[n - #]", "([n // #] if n else [])", "([n - n // #] if n > 7 else [])",
			"([n // #] if n and n % # == 0 else [])", "([n - #] if n % # == 1 else [])", "[n - p for p in powers(#, n)]",
			"[n // d for d in divisors(n + 1) if d > 1 and n]", "([n - isqrt(n)] if n else [])", "([n - popcount(n)] if n else [])",
			"([parts(n // 2, n - n // 2)] if n > 1 else [])", "([n & (n - 1)] if n else [])", "([n - n % 10] if n % 10 else [])")
	}
	return load(t, text), text
}

// Each conjecture is made from a short table, and must survive one eight times as long.
func TestNoConjectureOnRandomRulesIsRefutedByALongerTable(t *testing.T) {
	rounds, made := 8, 0
	if gametest.Long() {
		rounds = 100
	}
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 5))
		g, text := randomGame(t, random)
		q := query(g, game.Of(random.IntN(2)))
		q.To = []int64{4096, 32}[q.Width-1]
		p, err := conjecture.Find(t.Context(), game.NewEnv(), q)
		if errors.Is(err, game.ErrOutOfReach) {
			continue
		} else if err != nil {
			t.Fatal(text, err)
		}
		made++
		if part, cell := refutation(t, q, p.Claim().Form); part != nil {
			t.Errorf("%s\n%s\nbut %s has %d", text, p.Claim().Statement, part, cell)
		}
	}
	if t.Logf("%d conjectures from %d rules", made, rounds); made < rounds/4 {
		t.Error("too few to judge by")
	}
}

// refutation returns a part of a longer table at which a form is wrong, or nil.
func refutation(t *testing.T, q conjecture.Query, shape game.Form) (game.Part, game.Cell) {
	wrong := func(p game.Part, cell game.Cell) bool {
		got, err := shape.(form.Function).Value(t.Context(), p)
		return err == nil && got.Int64() != int64(cell)
	}
	if q.Width == 2 {
		for _, p := range box(t, q.Game, 0, 8*q.To) {
			if cell, err := q.Solver.(*search.Solver).Cell(t.Context(), q.Of, p); err != nil {
				t.Fatal(err)
			} else if wrong(p, cell) {
				return p, cell
			}
		}
		return nil, 0
	}
	cells, err := game.Collect(t.Context(), q.Table, q.Of, game.Span{To: 8 * q.To})
	if err != nil {
		t.Fatal(err)
	}
	for n, cell := range cells {
		if p := game.PartOf(int64(n)); wrong(p, cell) {
			return p, cell
		}
	}
	return nil, 0
}
