// Package count counts the positions that lose and win, without listing them
// where it can.
//
// It first finds how many single parts have each value: in closed form from a
// pattern, or else from a table. Sums of parts follow from that by the
// Walsh–Hadamard transform. Only a sum to which XOR does not apply is listed.
package count

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Query names the positions of a game whose numbers all lie in From..To.
type Query struct {
	Game     game.Game
	From, To *big.Int

	// Heaps is how many numbers a position has; 0 means one part.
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
	c := counter{Query: q, engine: e, info: q.Game.Info(), parts: 1}
	c.width = c.info.Width()
	switch _, err := e.Solver(q.Game); {
	case err != nil:
		return Result{}, err
	case q.From.Cmp(q.To) > 0:
		return Result{}, game.BadInput("--from %s is past --to %s", game.Brief(q.From), game.Brief(q.To))
	case q.Heaps < 0 || q.Heaps > mostHeaps:
		return Result{}, game.BadInput("--heaps %d: expected 1 to %d", q.Heaps, mostHeaps)
	case c.width == game.AnyArity:
		c.width = max(1, q.Heaps)
	case q.Heaps%c.width != 0:
		return Result{}, game.BadInput("--heaps %d: a part of %s has %d numbers", q.Heaps, c.info.Name, c.width)
	case q.Heaps > 0:
		c.parts = q.Heaps / c.width
	}
	if c.From = nat.Max(q.From, big.NewInt(c.info.First)); c.From.Cmp(q.To) > 0 {
		return Result{new(big.Int), new(big.Int), new(big.Int), game.Computed}, nil
	}
	if float64(c.side().BitLen()-1)*float64(c.parts*c.width)*math.Log10(2) > 10*game.MaxDigits {
		return Result{}, game.Limited(game.SmallerRange, "the counts would have more than %d digits", 10*game.MaxDigits)
	}
	return c.count(ctx)
}

// A counter is a query in the making.
type counter struct {
	Query
	engine       *engine.Engine
	info         game.Info
	width, parts int // numbers in a part, and parts in a position
}

func (c counter) side() *big.Int { return nat.Plus(nat.Sub(c.To, c.From), 1) }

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
	if adding == nil {
		return outcomes(c.byTable(ctx, game.Outcomes, c.parts))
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
	one, err := c.census(ctx, game.Values)
	if err != nil {
		return r, err
	}
	s := sums{parts: c.parts, unordered: c.Unordered}
	losing, err := s.zero(ctx, one.histogram, c.engine.Env().Memory)
	if err != nil {
		return r, err
	}
	if tame {
		// A sum of tame games has the other outcome when no value is above 1. Those
		// of XOR 0 then leave the count and those of XOR 1 join it.
		zeros, ones := one.at(0), one.at(1)
		surplus, err := s.signed(ctx, new(big.Int).Add(zeros, ones), nat.Sub(zeros, ones))
		if err != nil {
			return r, err
		}
		losing.Sub(losing, surplus)
	}
	all, err := s.signed(ctx, one.total(), one.total())
	if err != nil {
		return r, err
	}
	return Result{losing, all.Sub(all, losing), new(big.Int), one.basis}, nil
}

func outcomes(c census, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	return Result{c.at(0), nat.Sub(c.total(), c.at(0)), big.NewInt(c.drawn), c.basis}, nil
}
