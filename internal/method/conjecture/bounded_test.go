package conjecture_test

import (
	"math/big"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

func TestATakeThatIsBoundedByARootOrAQuotientHasAPattern(t *testing.T) {
	for bound, play := range map[string]game.Play{
		"isqrt(2 * n)": game.Normal, "isqrt(n) + 3": game.Normal, "(isqrt(8 * n + 1) - 1) // 2": game.Misere, "3 * n // 37 + 1": game.Normal,
	} {
		if !gametest.Long() && bound != "isqrt(n) + 3" {
			continue
		}
		g := load(t, "def moves(n):\n return [n - t for t in range(1, "+bound+" + 1)]")
		for of, want := range map[game.Of]game.Want{game.Values: game.WantValue, game.Outcomes: game.WantOutcome} {
			q := query(g, of)
			q.To, q.Play, q.Solver, q.Table = 2048, play, search.New(g, game.NewEnv(), play), nil
			p, brute := find(t, q), gametest.NewBrute(t, g, play)
			if _, bounded := p.Claim().Form.(form.Bounded); !bounded && of == game.Values {
				t.Errorf("%s: %s", bound, p.Claim().Statement)
			}
			var losing int64
			for n := range int64(2400) {
				if brute.Value(game.PartOf(n)) == 0 {
					losing++
				}
				if n < 40 || n%97 == 0 {
					brute.Check(p, game.PartOf(n), want)
				}
			}
			if got, err := p.(game.Counter).Count(t.Context(), game.PartOf(0), game.PartOf(2399), new(big.Int)); err != nil || !nat.Is(got, losing) {
				t.Errorf("%s: %v heaps lose (%v), want %d", bound, got, err, losing)
			}
		}
	}
}

func TestABoundThatChangesPastTheTableIsNotBelieved(t *testing.T) {
	g := load(t, "def moves(n):\n return [n - t for t in range(1, isqrt(2 * n) + 1 + int(isqrt(isqrt(n)) > 20))]")
	q := query(g, game.Values)
	q.To = 4096
	refuse(t, q)
}
