package cert

import (
	"context"
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A classicGame is a game that one named theorem solves. There is no table to
// check, only the theorem's conditions: the game, its K, the convention, and
// whether it speaks of values or only of outcomes.
type classicGame struct {
	game    game.Game
	theorem string
}

func parseClassic(notation string) (s classicGame, found bool, err error) {
	s, found = map[string]classicGame{
		"nim":          {classic.Nim(), "Bouton's theorem"},
		"wythoff":      {classic.Wythoff(), "Wythoff's theorem"},
		"euclid":       {classic.Euclid(), "induction along Euclid's algorithm"},
		"staircase":    {classic.Staircase(), "Bouton's theorem on alternate stairs"},
		"mock-turtles": {classic.MockTurtles(), "the Mock Turtle theorem"},
		"ruler":        {classic.Ruler(), "the ruler theorem"},
	}[notation]
	name, parameter, _ := strings.Cut(notation, ":")
	if name != "ratio" && name != "moore" {
		return s, found, nil
	}
	k, err := number("game", parameter)
	switch {
	case err != nil:
		return s, true, err
	case k.Cmp(big.NewInt(1)) < 0:
		return s, true, game.BadInput(`"game" is %s; expected a K from 1 up`, game.Quote(notation))
	case name == "ratio":
		return classicGame{classic.Ratio(k), "Schwenk's theorem"}, true, nil
	}
	return classicGame{classic.Moore(k), "Moore's theorem"}, true, nil
}

func (s classicGame) certify(c *Certificate, claim *game.Claim, _ func() (game.Pattern, error)) error {
	s.state(c, claim)
	return nil
}

func (s classicGame) state(c *Certificate, claim *game.Claim) {
	if shape, ok := claim.Form.(form.Periodic); ok {
		c.setPeriodic(shape)
	}
	c.Kind, c.Statement, c.Theorem = claim.Form.Kind(), claim.Statement, s.theorem
	if c.Misere && c.Game != "nim" { // whose theorem has both conventions
		c.Theorem += ", with the fickle positions exchanged"
	}
}

func (s classicGame) verify(ctx context.Context, env *game.Env, c, want *Certificate) error {
	finder, holds := s.game.(game.Specialist).Solver(env, c.play()).(game.Finder)
	if !holds {
		return doesNotFollow("%s is about normal play only", s.theorem)
	}
	pattern, err := finder.Find(ctx, c.of(), 0)
	if err != nil {
		return doesNotFollow("%s does not give the %s of %s", s.theorem, c.Of, c.Game)
	}
	if shape, ok := pattern.Claim().Form.(form.Periodic); ok {
		f, err := c.fit()
		if err != nil {
			return err
		}
		at := func(n int) int64 { return shape.At(big.NewInt(int64(n))).Int64() }
		if err := (sequence{c.of(), at}).repeats(f, len(shape.Cells)); err != nil {
			return err
		}
	}
	s.state(want, pattern.Claim())
	return nil
}
