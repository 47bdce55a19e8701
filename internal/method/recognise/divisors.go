package recognise

import (
	"fmt"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// divisorGames returns the usual loops over divisors that have the options of one heap
// which has many.
func divisorGames(l *listing) (all []candidate) {
	const heap = 60
	for _, kind := range []struct{ move, option, test string }{
		{"leave a proper divisor", "d", "d < n"},
		{"leave a proper divisor above 1", "d", "1 < d < n"},
		{"take any divisor", "n - d", "True"},
		{"take a proper divisor", "n - d", "d < n"},
		{"take a divisor above 1", "n - d", "d > 1"},
		{"take a proper divisor above 1", "n - d", "1 < d < n"},
	} {
		text := fmt.Sprintf("def moves(n):\n    return [%s for d in divisors(n) if %s]\n", kind.option, kind.test)
		g, err := rule.Load(l.ctx, rule.Source{Name: "divisors", Text: text}, rule.Config{})
		if err == nil && l.agrees(g, []int64{heap}) {
			all = append(all, candidate{"the game in which moves " + kind.move, g, &Twin{Game: searched{g}}})
		}
	}
	return all
}

// searched is a game that has nothing faster than search, but lists its options quickly.
type searched struct{ game.Game }

func (g searched) Solver(env *game.Env, play game.Play) game.Solver {
	return search.New(g.Game, env, play)
}
