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
	for _, move := range []struct{ verb, option string }{{"leave", "d"}, {"take", "n - d"}} {
		for _, which := range []struct{ noun, test string }{
			{"any divisor", "True"},
			{"a proper divisor", "d < n"},
			{"a divisor above 1", "d > 1"},
			{"a proper divisor above 1", "1 < d < n"},
		} {
			text := fmt.Sprintf("def moves(n):\n    return [%s for d in divisors(n) if %s and %[1]s < n]\n", move.option, which.test)
			g, err := rule.Load(l.ctx, rule.Source{Name: "divisors", Text: text}, rule.Config{})
			if err == nil && l.agrees(g, []int64{heap}) {
				all = append(all, candidate{"the game in which moves " + move.verb + " " + which.noun, g, &Twin{Game: searched{g}}})
			}
		}
	}
	return all
}

// searched is a game that has nothing faster than search, but lists its options quickly.
type searched struct{ game.Game }

func (g searched) Solver(env *game.Env, play game.Play) game.Solver {
	return search.New(g.Game, env, play)
}
