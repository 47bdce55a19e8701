package ask

import (
	"cmp"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// GameText names a game for a person, by the name that the user chose.
func GameText(g game.Game) string {
	const longest = 200
	info := g.Info()
	name := cmp.Or(info.Alias, info.Name)
	if len(name) > longest {
		name = strings.ToValidUTF8(name[:longest], "") + "…"
	}
	return phrase.Printable(name, "")
}

// positionText says how a position was understood: "nim at 5 + kayles at 10 12".
func positionText(position []game.Component) string {
	const mostParts = 12
	var last game.Game
	return strings.Join(phrase.Cut(position, mostParts, func(c game.Component) string {
		text := notation.Brief(c)
		if c.Game != last {
			text = GameText(c.Game) + " at " + text
			if last != nil {
				text = "+ " + text
			}
		}
		last = c.Game
		return text
	}, "… (# more)"), " ")
}
