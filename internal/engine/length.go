package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// Length returns how many moves best play takes, when the winner hurries and the loser
// delays, or nil for a draw. A position that has no part is played as play says.
func (e *Engine) Length(ctx context.Context, position []game.Component, play game.Play) (*big.Int, error) {
	for i, c := range position {
		s, err := e.solver(c.Game)
		if err != nil {
			return nil, err
		} else if i > 0 && s.play != play {
			return nil, errMixedPlay(position[0].Game, c.Game)
		}
		play = s.play
	}
	if e.lengths[play] == nil {
		e.lengths[play] = search.NewLengths(e.env, play)
	}
	length, err := e.lengths[play].Of(ctx, position)
	if errors.Is(err, game.ErrOutOfReach) {
		err = fmt.Errorf("the length of best play takes a search of the whole position: %w", err)
	}
	return length, err
}

// lengthVerdict is the verdict for a table of lengths, in which a length stands for the value.
func (e *Engine) lengthVerdict(ctx context.Context, position []game.Component, play game.Play) (game.Verdict, error) {
	length, err := e.Length(ctx, position, play)
	if length == nil {
		return game.Verdict{Outcome: game.Draw, Basis: game.Computed}, err
	}
	return game.Valued(length, game.Computed), err
}
