// Package count counts the positions that lose and win, without listing them
// where it can.
//
// It first finds how many single parts have each value: in closed form from a
// pattern, or else from a table. Sums of parts follow from that by the
// Walsh–Hadamard transform. Misère sums are counted in their quotient. Only a sum to
// which neither applies is listed.
package count

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Query names the positions of a game whose numbers lie in From..To.
type Query struct {
	Game game.Game

	// From and To have one number for all, or one for each number of a part, or one
	// for each number of the position.
	From, To game.Part

	// Heaps is how many numbers a position has; 0 means one part, or as many
	// numbers as there are ranges.
	Heaps int

	// Unordered counts only the positions whose parts are in ascending order, as
	// are the numbers of each part.
	Unordered bool
}

// A Result says how many of the legal positions have each outcome.
type Result struct {
	Losing, Winning, Drawn *big.Int
	Basis                  game.Basis
}

// mostHeaps bounds the steps of the count of multisets.
const mostHeaps = 100_000

// Positions counts the positions of a query, under the engine's convention.
func Positions(ctx context.Context, e *engine.Engine, q Query) (Result, error) {
	if ranges := max(len(q.From), len(q.To)); q.Heaps == 0 && ranges > 1 {
		q.Heaps = ranges
	}
	c := counter{Query: q, engine: e, info: q.Game.Info(), parts: 1}
	c.width = c.info.Width()
	switch _, err := e.Solver(q.Game); {
	case err != nil:
		return Result{}, err
	case q.Heaps < 0 || q.Heaps > mostHeaps:
		return Result{}, game.BadInput("--heaps %d: expected 1 to %d", q.Heaps, mostHeaps)
	case c.width == game.AnyArity:
		c.width = max(1, q.Heaps)
	case q.Heaps%c.width != 0:
		return Result{}, game.BadInput("a part of %s has %d numbers, and the position would have %d; change --heaps, or the ranges", c.info.Name, c.width, q.Heaps)
	case q.Heaps > 0:
		c.parts = q.Heaps / c.width
	}
	if err := c.spread(); err != nil {
		return Result{}, err
	}
	bits := 0
	for i := range c.From {
		if c.From[i] = nat.Max(c.From[i], big.NewInt(c.info.First)); nat.Less(c.To[i], c.From[i]) {
			return Result{new(big.Int), new(big.Int), new(big.Int), game.Computed}, nil
		}
		bits += form.Between(c.From[i], c.To[i]).BitLen() - 1
	}
	if float64(bits)*float64(c.parts*c.width/len(c.From))*math.Log10(2) > 10*game.MaxDigits {
		return Result{}, game.Limited(game.SmallerRange, "the counts would have more than %d digits", 10*game.MaxDigits)
	}
	return c.count(ctx)
}

// A counter is a query in the making. From and To have the numbers of one part if all
// the parts have the same ranges, and otherwise those of the whole position.
type counter struct {
	Query
	engine       *engine.Engine
	info         game.Info
	width, parts int // numbers in a part, and parts in a position
}

// errNoXOR says that some part has no value that may be XORed.
var errNoXOR = errors.New("a part has no value")

func (c counter) count(ctx context.Context) (Result, error) {
	adding, valuer := c.engine.Algebra(c.Game)
	tame := adding == algebra.Tame{}
	if c.parts == 1 {
		r, err := outcomes(c.census(ctx, game.Outcomes))
		if !tame || !engine.MayGoOn(ctx, err) {
			return r, err
		}
	}
	switch {
	case c.Unordered && len(c.From) > c.width, adding == nil && c.parts == 1:
		return outcomes(c.byTable(ctx, game.Outcomes, c.parts))
	case adding == nil:
		return c.misereSums(ctx)
	}
	normal := c
	normal.engine = valuer
	r, err := normal.byValues(ctx, tame)
	if errors.Is(err, errNoXOR) {
		return outcomes(c.byTable(ctx, game.Outcomes, c.parts))
	}
	return r, err
}

// byValues counts sums from the values that their parts have in normal play.
func (c counter) byValues(ctx context.Context, tame bool) (r Result, err error) {
	r.Basis = game.Proved
	var histograms []histogram
	for part := range c.kinds() {
		one, err := part.census(ctx, game.Values)
		if err != nil {
			return r, err
		}
		histograms, r.Basis = append(histograms, one.histogram), min(r.Basis, one.basis)
	}
	s := sums{parts: c.parts / len(histograms), unordered: c.Unordered}
	if r.Losing, err = s.zero(ctx, histograms, c.engine.Env().Memory); err != nil {
		return r, err
	}
	all, surplus := big.NewInt(1), big.NewInt(1)
	for _, h := range histograms {
		factor, err := s.signed(ctx, h.total(), h.total())
		if err != nil {
			return r, err
		}
		if all.Mul(all, factor); !tame {
			continue
		}
		// A sum of tame games has the other outcome when no value is above 1. Those
		// of XOR 0 then leave the count and those of XOR 1 join it.
		if factor, err = s.signed(ctx, nat.Add(h.at(0), h.at(1)), nat.Sub(h.at(0), h.at(1))); err != nil {
			return r, err
		}
		surplus.Mul(surplus, factor)
	}
	if tame {
		r.Losing.Sub(r.Losing, surplus)
	}
	r.Winning, r.Drawn = all.Sub(all, r.Losing), new(big.Int)
	return r, nil
}

func outcomes(c census, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	return Result{c.at(0), nat.Sub(c.total(), c.at(0)), big.NewInt(c.drawn), c.basis}, nil
}
