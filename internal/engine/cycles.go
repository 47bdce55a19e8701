package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/loopy"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/phrase"
)

// A cycling sum is one under normal play in which some part can cycle.
type cycling struct {
	*sum
	values   []*big.Int     // nil for an infinite part
	labels   []*loopy.Label // nil for a part from which play ends
	xor      *big.Int       // of the finite values
	infinite []int
}

// solveCycling adds Smith's generalised values. They need all that play can reach from a
// part, which may be endless, so a short search of the whole position has its turn. It has
// the last word too, since a cycle through a split has no such value.
func (s *sum) solveCycling(ctx context.Context) error {
	if s.question.Want == game.WantValue {
		return game.OutOfReach("%w, so the position has an outcome but no value", search.ErrCircle)
	}
	clear(s.Parts)
	c, err := s.label(ctx, game.Moment)
	if errors.Is(err, game.ErrSteps) && ctx.Err() == nil {
		whole := s.engine.searchOfSums(game.Normal)
		whole.Limit(min(game.Moment, s.terms.effort))
		if err = s.solveBy(ctx, whole, s.Position); !MayGoOn(ctx, err) {
			return err
		}
		s.Moves, s.Count = nil, 0
		c, err = s.label(ctx, game.Unlimited)
	}
	if MayGoOn(ctx, err) && (errors.Is(err, search.ErrCircle) || errors.Is(err, game.MoreMemory)) {
		return s.solveBySearch(ctx)
	} else if err != nil {
		return err
	}
	s.cycling = c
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

// label finds the values of the parts. Each that can cycle has so many steps.
func (s *sum) label(ctx context.Context, steps game.Steps) (c *cycling, err error) {
	c, s.Basis = &cycling{sum: s, xor: new(big.Int)}, game.Computed
	for i := 0; i < len(s.Position) && err == nil; i++ {
		err = c.add(ctx, i, min(steps, s.terms.effort))
	}
	return c, err
}

func (c *cycling) add(ctx context.Context, i int, steps game.Steps) error {
	var label *loopy.Label
	v, err := c.solvers[i].evaluate(ctx, c.Position[i], game.WantValue, c.terms)
	if errors.Is(err, search.ErrCircle) {
		ctx, end := game.WithSteps(ctx, steps)
		defer end()
		label, v = new(loopy.Label), game.Verdict{Basis: game.Computed}
		if *label, err = c.solvers[i].labels().Label(ctx, c.Position[i].Part); label.Value != loopy.Infinite {
			v.Value = big.NewInt(label.Value)
		}
	}
	if err != nil {
		return err
	}
	if v.Value == nil {
		c.infinite = append(c.infinite, i)
	} else {
		c.xor.Xor(c.xor, v.Value)
	}
	c.values, c.labels, c.Basis = append(c.values, v.Value), append(c.labels, label), min(c.Basis, v.Basis)
	return nil
}

func (s *solver) labels() *loopy.Graph {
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
	return c.solvers[i].labels().Options(ctx, c.Position[i].Part, func(o game.Option, l loopy.Label) bool {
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

// reasons says how the generalised values decide the position.
func (c *cycling) reasons(ctx context.Context) ([]string, error) {
	texts := make([]string, min(len(c.values), mostPartsShown))
	for i := range texts {
		if c.values[i] != nil {
			texts[i] = game.Brief(c.values[i])
			continue
		}
		var finite []int64
		err := c.solvers[i].labels().Options(ctx, c.Position[i].Part, func(_ game.Option, l loopy.Label) bool {
			finite = append(finite, l.Value)
			return true
		})
		if err != nil {
			return nil, err
		}
		finite = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(finite))), func(v int64) bool { return v == loopy.Infinite })
		texts[i] = "∞(" + strings.Join(phrase.Cut(finite, mostOptionsShown, func(v int64) string { return fmt.Sprint(v) }, "…"), ", ") + ")"
	}
	if len(texts) < len(c.values) {
		texts = append(texts, "more")
	}
	rule := fmt.Sprintf("Finite values XOR as Grundy values do, and these give %s.", game.Brief(c.xor))
	if len(c.infinite) == 1 {
		rule = fmt.Sprintf("The finite values XOR to %s. The sum wins if that is listed beside the ∞, and otherwise draws.", game.Brief(c.xor))
	} else if len(c.infinite) > 1 {
		rule = "A sum with two infinite parts always draws."
	}
	return []string{
		"Play can go round in a circle, so the parts have Smith's generalised values. A part has the mex of its moves' values if every other " +
			"move can be answered by one back to that value. Otherwise it is ∞, with the finite values of its moves in brackets.",
		"The parts have " + phrase.List(texts, "and") + ". " + rule,
	}, nil
}
