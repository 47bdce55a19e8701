package count

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/math/nat"
)

func TestEachNumberHasItsOwnRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, numbers := range map[string]int{"wythoff": 2, "euclid": 2, "nim": 3, "take:1,3,4": 2, "take:2..5": 3, "kayles": 2, "moore:2": 3} {
		for trial := range 24 {
			misere, unordered := trial%4 == 3, trial%6 == 5
			g, e := parse(t, name), newEngine(t, misere)
			p := player{gametest.NewBrute(t, g, game.Normal), misere, map[string]bool{}}
			var from, to []int64
			for range numbers {
				from = append(from, g.Info().First+random.Int64N(4))
				to = append(to, from[len(from)-1]+random.Int64N(int64(14-3*numbers)))
			}
			width := g.Info().Width()
			if width == game.AnyArity {
				width = numbers
			}
			var want [2]int64
			each(0, slices.Max(to), numbers, func(at []int64) {
				for i, n := range at {
					if n < from[i] || n > to[i] || unordered && !ascending(game.PartOf(at...), width) {
						return
					}
				}
				want[bit(p.loses(slices.Collect(slices.Chunk(game.PartOf(at...), width))))]++
			})
			got, err := Positions(t.Context(), e, Query{Game: g, From: game.PartOf(from...), To: game.PartOf(to...), Unordered: unordered})
			if err != nil || !nat.Is(got.Winning, want[0]) || !nat.Is(got.Losing, want[1]) {
				t.Errorf("%s in %v..%v, misère %v: got %v, %v; want %v", name, from, to, misere, got, err, want)
			}
		}
	}
}

func TestPairsAreCountedByTheirTheorems(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"wythoff", "euclid"} {
		g, e := parse(t, name), newEngine(t, false)
		p, err := e.Pattern(t.Context(), engine.PatternQuery{Game: g, Of: game.Outcomes})
		if err != nil {
			t.Fatal(err)
		}
		for trial := range 60 {
			a, b := random.Int64N(20)*int64(trial%3), random.Int64N(20)*int64(trial%2)
			c := counter{Query{g, game.PartOf(a, b), game.PartOf(a+random.Int64N(30), b+random.Int64N(30)), 2, trial%5 == 0}, e, g.Info(), 2, 1}
			if c.Unordered {
				c.From[1], c.To[1] = c.From[0], c.To[0]
			}
			got, errGot := outcomes(c.byClaim(t.Context(), p, game.Outcomes))
			want, errWant := outcomes(c.byTable(t.Context(), game.Outcomes, 1))
			if errors.Join(errGot, errWant) != nil || !nat.Equal(got.Losing, want.Losing) || !nat.Equal(got.Winning, want.Winning) {
				t.Errorf("%s in %s..%s: got %v, %v; want %v, %v", name, c.From, c.To, got, errGot, want, errWant)
			}
		}
	}
}
