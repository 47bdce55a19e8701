package engine

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/loopy"
	"github.com/grundy/grundy/internal/method/search"
)

// A cycling sum is one under normal play in which some part can cycle.
type cycling struct {
	*sum
	values   []*big.Int     // nil for an infinite part
	labels   []*loopy.Label // nil for a part from which play ends
	xor      *big.Int       // of the finite values
	infinite []int
}

// solveCycling adds Smith's generalised values. A cycle through a split has none, and
// such a position is searched whole.
func (s *sum) solveCycling(ctx context.Context) error {
	clear(s.Parts)
	c := cycling{sum: s, xor: new(big.Int)}
	s.Basis = game.Computed
	for i := range s.Position {
		if err := c.add(ctx, i); MayGoOn(ctx, err) && (errors.Is(err, search.ErrCircle) || errors.Is(err, game.MoreMemory)) {
			return s.solveBySearch(ctx)
		} else if err != nil {
			return err
		}
	}
	if s.question.Want == game.WantValue {
		return game.OutOfReach("%w, so the position has an outcome but no value", search.ErrCircle)
	}
	switch len(c.infinite) {
	case 0:
		s.Outcome = game.LoseIf(c.xor.Sign() == 0)
	case 1:
		s.Outcome = game.Draw
		if err := c.eachWin(ctx, c.infinite[0], func(game.Option, loopy.Label) bool { s.Outcome = game.Win; return false }); err != nil {
			return err
		}
	default:
		s.Outcome = game.Draw
	}
	if !s.wantsMoves() {
		return nil
	}
	return s.note(c.moves(ctx))
}

func (c *cycling) add(ctx context.Context, i int) error {
	var label *loopy.Label
	v, err := c.solvers[i].evaluate(ctx, c.Position[i], game.WantValue, c.terms)
	if errors.Is(err, search.ErrCircle) {
		label, v = new(loopy.Label), game.Verdict{Basis: game.Computed}
		if *label, err = c.solvers[i].cycles().Label(ctx, c.Position[i].Part); label.Value != loopy.Infinite {
			v.Value = big.NewInt(label.Value)
		}
	}
	if err != nil {
		return err
	} else if v.Value == nil {
		c.infinite = append(c.infinite, i)
	} else {
		c.xor.Xor(c.xor, v.Value)
	}
	c.values, c.labels, c.Basis = append(c.values, v.Value), append(c.labels, label), min(c.Basis, v.Basis)
	return nil
}

func (s *solver) cycles() *loopy.Graph {
	if s.graph == nil {
		s.graph = loopy.New(s.game, s.env, func(ctx context.Context, p game.Part) (*big.Int, error) {
			v, err := s.searcher(game.Unlimited).Evaluate(ctx, p, game.WantValue)
			return v.Value, err
		})
		s.closers = append(s.closers, s.graph)
	}
	return s.graph
}

// target returns the value that makes the sum lose if part i takes it, or nil.
func (c *cycling) target(i int) *big.Int {
	switch {
	case c.values[i] == nil:
		return c.xor
	case len(c.infinite) > 0:
		return nil
	}
	return nat.Xor(c.xor, c.values[i])
}

// eachWin yields the winning moves in a part that can cycle.
func (c *cycling) eachWin(ctx context.Context, i int, yield func(game.Option, loopy.Label) bool) error {
	target := c.target(i)
	if c.labels[i] == nil || target == nil {
		return nil
	}
	return c.solvers[i].cycles().Options(ctx, c.Position[i].Part, func(o game.Option, l loopy.Label) bool {
		return l.Value == loopy.Infinite || !nat.Is(target, l.Value) || yield(o, l)
	})
}

// moves lists the winning moves so that the first makes progress. Any move in a part that
// ends does. Without one, the winner can undo a move that raised a value, with less depth
// than before, or else lower a value. So the best move leaves the least total value, and
// then the least total depth.
func (c *cycling) moves(ctx context.Context) error {
	for i := 0; i < len(c.Position) && c.wantsMoves(); i++ {
		if target := c.target(i); c.labels[i] == nil && target != nil {
			if err := c.movesTo(ctx, i, target, c.terms); err != nil {
				return err
			}
		}
	}
	var best *Move
	var least loopy.Label // the change that it makes
	for i := 0; i < len(c.Position) && c.Count == 0; i++ {
		err := c.eachWin(ctx, i, func(o game.Option, l loopy.Label) bool {
			l = loopy.Label{Value: l.Value - c.labels[i].Value, Depth: l.Depth - c.labels[i].Depth}
			if best == nil || cmp.Or(cmp.Compare(l.Value, least.Value), cmp.Compare(l.Depth, least.Depth)) < 0 {
				best, least = &Move{i, o}, l
			}
			return true
		})
		if err != nil {
			return err
		}
	}
	return c.collect(func(add func(int, game.Option) bool) (err error) {
		more := c.wantsMoves() && (best == nil || add(best.Part, best.To))
		for i := 0; i < len(c.Position) && more && err == nil; i++ {
			err = c.eachWin(ctx, i, func(o game.Option, _ loopy.Label) bool {
				more = add(i, o)
				return more
			})
		}
		return err
	})
}
