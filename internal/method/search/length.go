package search

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// Lengths finds how many moves best play takes, when the winner hurries and the loser
// delays: Steinhaus's remoteness. It is 0 where there is no move, one more than the least
// among the options that lose if there are any, and otherwise one more than the greatest.
//
// The lengths of parts do not give that of their sum, so sums are searched whole. Every
// cell here is loopWin, loopLoss or drawn, and its number is the length.
type Lengths struct {
	env   *game.Env
	play  game.Play
	alone map[game.Game]*Solver // for single parts of the games that do not split
	sum   *Sum
}

// NewLengths returns a search that has done no work yet.
func NewLengths(env *game.Env, play game.Play) *Lengths {
	l := &Lengths{env, play, map[game.Game]*Solver{}, NewSum(env, play)}
	l.sum.graph.lengths = true
	return l
}

// Of returns the length of best play from a position, or nil if it is a draw.
func (l *Lengths) Of(ctx context.Context, position []game.Component) (*big.Int, error) {
	var c cell
	var err error
	if len(position) == 1 && !position[0].Game.Info().Splits {
		c, err = l.solverOf(position[0].Game).decide(ctx, position[0].Part, game.WantValue)
	} else {
		c, err = l.sum.decide(ctx, position, game.WantValue)
	}
	if err != nil || c.kind() == drawn {
		return nil, err
	}
	return big.NewInt(int64(c.number())), nil
}

func (l *Lengths) solverOf(g game.Game) *Solver {
	if l.alone[g] == nil {
		l.alone[g] = New(g, l.env, l.play)
		l.alone[g].graph.lengths = true
	}
	return l.alone[g]
}

// Close implements io.Closer.
func (l *Lengths) Close() error {
	err := l.sum.Close()
	for _, s := range l.alone {
		err = errors.Join(err, s.Close())
	}
	return err
}

// ended returns the cell of a state that has no move, with its length.
func (g *graph) ended() cell {
	if g.misere {
		return loopWin
	}
	return loopLoss
}

// length is scan.run in a search for lengths.
func (s *scan) length(ctx context.Context, key []int64, quota int) (cell, error) {
	g, n := s.graph, node{waiting: 1} // so that it does not lose before all are counted
	if s.begin(ctx, true, quota); s.err != nil {
		return 0, s.err
	}
	err := g.eachOption(ctx, key, &s.cursor, func(o *Run) error {
		n.waiting++
		s.moves = true
		if len(o.Parts) == 0 {
			n.learn(g.ended())
			return nil
		}
		switch c := g.memo.get(o.Parts[0]); {
		case c.settles(true):
			n.learn(c)
		case c&onPath != 0:
			s.circle = true
		case s.stacked < quota:
			s.stacked++
			return g.stackUp(o.Parts[0], true)
		}
		return nil
	})
	n.learn(loopWin)
	switch {
	case err != nil || s.stacked > 0 || s.circle:
		return 0, err
	case !s.moves:
		return g.ended(), nil
	case n.cell.number() == numberMask:
		return 0, tooManyStates()
	}
	return cmp.Or(n.cell, drawn), nil
}
