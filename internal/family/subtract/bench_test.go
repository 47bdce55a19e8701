package subtract

import (
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func BenchmarkSummary(b *testing.B) {
	for _, c := range []struct {
		name string
		of   game.Of
		to   int64
	}{
		{"take:40,320,1201,1481,1521", game.Values, 1<<28 - 1},
		{"take:100,400,1201,1601", game.Values, 1<<25 - 1},
		{"take:13,24,42,53,66", game.Values, 1<<22 - 1},
		{"take:3,19,230,390,4201", game.Values, 1<<20 - 1},
		{"take:squares", game.Values, 1<<21 - 1},
		{"take:squares", game.Outcomes, 1<<21 - 1},
		{"take:primes", game.Values, 1<<19 - 1},
		{"take:fibonacci", game.Values, 1<<23 - 1},
		{"take:1..10^6,2000001..3000000", game.Values, 1<<23 - 1},
	} {
		b.Run(c.name+"/"+c.of.String(), func(b *testing.B) {
			for b.Loop() {
				if _, err := parse(b, c.name).solver(game.NewEnv()).Summarize(b.Context(), c.of, game.Span{To: c.to}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFind(b *testing.B) {
	for _, name := range []string{"take:1,3,4", "take:powers-of-2", "take:100,400,1201,1601", "all-but:4,9,26,30"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := parse(b, name).solver(game.NewEnv()).Find(b.Context(), game.Values, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
