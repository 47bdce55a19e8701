package takebreak

import (
	"github.com/grundy/grundy/internal/family/tame"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// misereLasker applies package tame to Lasker's Nim. Heaps 0 and 1 are fickle, and so is a
// sum of them. Every other heap can move to both.
func (g *Game) misereLasker(normal game.Solver) game.Solver {
	one := game.PartOf(1)
	return tame.Solver{Normal: normal, Theorem: tame.Theorem{
		Fickle: func(p game.Part) bool { return p.Bits() <= 1 },
		FickleMoves: tame.Among(g, func(game.Part) [2][]game.Option {
			return [2][]game.Option{{game.To(one, one), leaving()}, {game.To(one)}}
		}),
		Claim: &game.Claim{
			Of: game.Outcomes, Basis: game.Proved, Form: form.Derived{}, Statement: "Only a heap of 1 loses.",
			Reason: "Any larger heap can be cut to 0 or to 1, so it has the value that Lasker's theorem gives it in normal play.",
		},
	}}
}
