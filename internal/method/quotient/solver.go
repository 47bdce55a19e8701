package quotient

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Sum solves whole positions under misère play, as search.Sum does, with a finder
// that may have worked for so many steps.
type Sum struct {
	*Finder
	Steps game.Steps
}

// Evaluate returns the verdict on a position, with its misère value if the finder is of values.
func (s Sum) Evaluate(ctx context.Context, position []game.Component, want game.Want) (game.Verdict, error) {
	if want == game.WantValue && s.of != game.Values {
		return game.Verdict{}, errOnlyOutcomes
	} else if err := s.Cover(ctx, position, s.Steps); err != nil {
		return game.Verdict{}, err
	}
	value := s.proof.values[s.Product(position)]
	if s.of == game.Values {
		return game.Valued(big.NewInt(int64(value)), s.Basis(position)), nil
	}
	return game.Verdict{Outcome: game.LoseIf(value == 0), Basis: s.Basis(position)}, nil
}

var errOnlyOutcomes = game.OutOfReach("a misère quotient gives only win and lose")

// Moves yields the winning moves, part by part, until yield returns false.
func (s Sum) Moves(ctx context.Context, position []game.Component, yield func(part int, to game.Option) bool) error {
	if err := s.Cover(ctx, position, s.Steps); err != nil {
		return err
	}
	images := make([]*big.Int, len(position))
	for i, image := range s.Images(position) {
		images[i] = big.NewInt(int64(image))
	}
	_, rests := algebra.Rests(s.Monoid(), images)
	more := true
	for i := 0; i < len(position) && more; i++ {
		err := s.movesBeside(ctx, position[i], rests[i].Index(), 0, func(o game.Option) bool {
			more = yield(i, o)
			return more
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Images returns those of the parts of a covered position.
func (f *Finder) Images(position []game.Component) []algebra.Index {
	images := make([]algebra.Index, len(position))
	for i, c := range position {
		images[i], _ = f.image(c)
	}
	return images
}

// Product returns the image of a covered position.
func (f *Finder) Product(position []game.Component) (product algebra.Index) {
	for _, c := range position {
		image, _ := f.image(c)
		product = f.Monoid().Times(image, product)
	}
	return product
}

// Of returns a solver for the single parts of a game.
func (s Sum) Of(g game.Game) game.Solver { return single{s, g} }

type single struct {
	sum  Sum
	game game.Game
}

func (s single) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	v, err := s.sum.Evaluate(ctx, []game.Component{{Game: s.game, Part: p}}, want)
	if err == nil && v.Basis == game.Proved {
		v.Claim = s.sum.row(s.game).claim()
	}
	return v, err
}

func (s single) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	c := game.Component{Game: s.game, Part: p}
	if value.Sign() != 0 && s.sum.of != game.Values {
		return errOnlyOutcomes
	} else if err := s.sum.Cover(ctx, []game.Component{c}, s.sum.Steps); err != nil || !nat.AtMost(value, algebra.MaxOrder) {
		return err
	}
	return s.sum.movesBeside(ctx, c, 0, index(value.Int64()), yield)
}
