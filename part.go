package grundy

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// A Part is one independent piece of a position. A move changes one part.
type Part struct {
	Game    *Game
	Numbers []*big.Int

	// Later marks the part as a state that play has reached, in a game that has
	// an opening. Numbers need it only where the two have as many.
	Later bool

	// Text stands in place of Numbers for a part of another shape. It is one part as
	// the grundy command reads it: "++-+", "{(0, 0), (0, 1)}" or "5x7".
	Text string
}

// Part returns the part of g that has the given numbers: one for a heap, two for
// a pair of Wythoff's game.
func (g *Game) Part(numbers ...*big.Int) Part { return Part{Game: g, Numbers: numbers} }

// Shape returns the part of g that has the given text, such as a board or a Python literal.
// A string that is empty, or reads as a number, needs quotes: "'0110'".
func (g *Game) Shape(text string) Part { return Part{Game: g, Text: text} }

// String returns the text, or else the numbers joined by commas.
func (p Part) String() string {
	if p.Text != "" {
		return p.Text
	}
	return game.Part(p.Numbers).String()
}

// open returns the components of p, given its game as it is loaded.
func (p Part) open(ctx context.Context, g game.Game) ([]game.Component, error) {
	switch text := strings.TrimSpace(p.Text); {
	case text != "" && len(p.Numbers) > 0:
		return nil, game.BadInput("it has both Numbers and Text; expected one of them")
	case text != "" && p.Later:
		return notation.Parts(ctx, g, []string{"=" + text})
	case text != "":
		return notation.Parts(ctx, g, []string{text})
	case len(p.Numbers) == 0 || slices.ContainsFunc(p.Numbers, func(n *big.Int) bool { return n == nil || n.Sign() < 0 }):
		return nil, game.BadInput("it is %v; expected numbers from 0 up", p.Numbers)
	case g.Info().Shaped:
		return notation.Parts(ctx, g, []string{p.String()})
	case p.Game.source != nil && (p.Later || len(p.Numbers) != g.Info().Arity):
		return notation.Open(ctx, g, ownAll(p.Numbers), p.Later) // a rule of one parameter takes them as a tuple
	}
	return notation.Joined(ctx, g, ownAll(p.Numbers), p.Later)
}

// state returns the Part that a move has left.
func (g *Game) state(loaded game.Game, p game.Part) Part {
	part := Part{Game: g, Later: loaded.Info().Opening != 0}
	if len(p) > 0 && game.Sized(loaded, p) {
		part.Numbers = ownAll(p)
	} else {
		part.Text = strings.TrimPrefix(notation.Text(game.Component{Game: loaded, Part: p}), "=")
	}
	return part
}
