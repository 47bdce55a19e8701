package classic

import "github.com/grundy/grundy/internal/game"

// As returns the same game with an alias.
func (g ratio) As(alias string) game.Game {
	g.alias = alias
	return g
}
