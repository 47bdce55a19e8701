package game

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// An Opener is a game whose first state is derived from the part that a user gives.
// Every other method of a game or a solver takes states, never openings.
type Opener interface {
	// Open returns the state, or several that are played side by side.
	Open(ctx context.Context, opening Part) (Option, error)
}

// A Component is one part of a position, with the game that is played on it.
type Component struct {
	Game    Game
	Part    Part
	Opening Part // what an Opener turned into Part alone, if it did
}

// MostParts bounds the parts that a few words may stand for, as copies or through an Opener.
const MostParts = 1 << 22

// StartAll returns the components that a user's part stands for: those that it opens, if
// the game has openings. The caller has checked how many numbers there are.
func StartAll(ctx context.Context, g Game, given Part) ([]Component, error) {
	opener, ok := g.(Opener)
	if !ok || g.Info().Opening == 0 {
		return []Component{{Game: g, Part: given}}, g.Check(ctx, given)
	}
	opened, err := opener.Open(ctx, given)
	if err != nil {
		return nil, err
	}
	components := make([]Component, len(opened.Parts))
	for i, p := range opened.Parts {
		if err := g.Check(ctx, p); err != nil {
			return nil, err
		}
		components[i] = Component{Game: g, Part: p}
	}
	switch {
	case opened.Copies == nil && len(components) == 1:
		components[0].Opening = given
	case opened.Copies == nil || len(components) == 0:
	case nat.AtMost(opened.Copies, int64(MostParts/len(components))):
		components = slices.Repeat(components, int(opened.Copies.Int64()))
	default:
		return nil, OutOfReach("%s starts as %s, which are too many parts to list", given.Brief(), opened.Brief())
	}
	return components, nil
}

// ErrSplitStart is the error of [Start] on an opening that is not one part. It is out of reach.
var ErrSplitStart = OutOfReach("start gives several parts, and this method takes one")

// Start is StartAll for a method that knows a part by its opening.
func Start(ctx context.Context, g Game, given Part) (Component, error) {
	components, err := StartAll(ctx, g, given)
	if err != nil {
		return Component{}, err
	} else if len(components) != 1 {
		return Component{}, ErrSplitStart
	}
	return components[0], nil
}
