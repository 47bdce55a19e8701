package quotient

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// A Sum solves whole positions under misère play, as search.Sum does, with a finder
// that may have worked for so many steps.
type Sum struct {
	*Finder
	Steps game.Steps
}

// Evaluate returns the verdict on a position. Its misère value is given only if it is wanted.
func (s Sum) Evaluate(ctx context.Context, position []game.Component, want game.Want) (game.Verdict, error) {
	if want == game.WantValue {
		return s.value(ctx, position)
	}
	if err := s.Cover(ctx, position, s.Steps); err != nil {
		return game.Verdict{}, err
	}
	return game.Verdict{Outcome: game.LoseIf(s.Monoid().Losing()[s.Product(position)]), Basis: s.Basis(position)}, nil
}

// value finds the one Nim heap that makes a position lose. By induction that is the mex
// of its options' values, or 1 if it has none: its misère value.
func (s Sum) value(ctx context.Context, position []game.Component) (game.Verdict, error) {
	for value := int64(0); ; value++ {
		v, err := s.Evaluate(ctx, append(slices.Clip(position), NimHeap(value)), game.WantOutcome)
		if err != nil || v.Outcome == game.Lose {
			return game.Valued(big.NewInt(value), s.Basis(position)), err
		}
	}
}

// NimHeap returns a heap of Nim as a part of a sum.
func NimHeap(size int64) game.Component {
	return game.Component{Game: classic.Nim(), Part: game.PartOf(size)}
}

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
		err := s.movesBeside(ctx, position[i], rests[i].Index(), func(o game.Option) bool {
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
	if err == nil && v.Basis == game.Proved && want != game.WantValue {
		v.Claim = s.sum.row(s.game).claim()
	}
	return v, err
}

func (s single) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	position := []game.Component{{Game: s.game, Part: p}}
	if value.Sign() != 0 {
		position = append(position, game.Component{Game: classic.Nim(), Part: game.Part{value}})
	}
	if err := s.sum.Cover(ctx, position, s.sum.Steps); err != nil {
		return err
	}
	return s.sum.movesBeside(ctx, position[0], s.sum.Product(position[1:]), yield)
}
