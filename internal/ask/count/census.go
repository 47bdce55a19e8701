package count

import (
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A census says how many positions have each value. Of outcomes, only 0 is told
// from the rest.
type census struct {
	histogram
	drawn int64
	basis game.Basis
}

// Sizes of a table, in positions from 0 on.
const (
	tinyTable  = 1 << 12 // costs less than a look for a pattern
	smallTable = 1 << 22 // is worth only a short look, and no conjecture
	hugeTable  = 1 << 44 // is out of reach
)

// longestMisereLap bounds the reading of a misère period in a tame game. A range
// may have one of any length, and has a formula in normal play.
const longestMisereLap = 1 << 24

// census counts the single parts, by a pattern if that is the quicker way.
func (c counter) census(ctx context.Context, of game.Of) (census, error) {
	var result census
	size := c.To.Below()
	job := engine.Job{
		PatternQuery: engine.PatternQuery{Game: c.Game, Of: of, Width: c.width, Either: of == game.Outcomes, Proved: !c.engine.Options().Conjecture},
		ByPattern: func(ctx context.Context, p game.Pattern) (err error) {
			result, err = c.byClaim(ctx, p, of)
			return err
		},
		ByTable: func(ctx context.Context, of game.Of) (err error) {
			result, err = c.byTable(ctx, of, 1)
			return err
		},
	}
	if largest := c.largest(); nat.AtMost(largest, hugeTable) {
		job.To = max(largest.Int64(), tinyTable) // a longer search would cost more than the table
	}
	switch {
	case c.Unordered && c.width > 1 && (c.width > 2 || of == game.Values || !c.isCube() || size <= smallTable):
		return c.byTable(ctx, of, 1) // a pattern counts ordered numbers
	case size <= tinyTable:
		job.Size = engine.Small
	case size <= smallTable:
		job.Size = engine.Medium
	}
	err := c.engine.Climb(ctx, job)
	if job.Proved && engine.MayGoOn(ctx, err) {
		err = game.Conjecture.To(err)
	}
	return result, err
}

func (c counter) byClaim(ctx context.Context, p game.Pattern, of game.Of) (result census, err error) {
	if result.basis = p.Claim().Basis; result.basis == game.Conjectured {
		// A conjecture refuses a part past a constant that its table did not reach.
		far, err := game.Start(ctx, c.Game, c.To)
		if err == nil {
			_, err = p.Evaluate(ctx, far.Part, game.WantOutcome)
		}
		if err != nil && !errors.Is(err, game.ErrNoPosition) {
			return result, err
		}
	}
	if c.Unordered && c.width == 2 {
		result.histogram, err = c.unorderedPairs(ctx, p)
		return result, err
	}
	switch shape := p.Claim().Form.(type) {
	case form.Interval:
		result.histogram = ofInterval(shape, c.From[0], c.To[0])
	case form.Periodic:
		if adding, _ := c.engine.Algebra(c.Game); adding == (algebra.Tame{}) && shape.Period > longestMisereLap {
			return result, game.OutOfReach("the period is too long to read")
		}
		result.histogram, err = c.byPeriod(ctx, shape, p.Claim().Of)
	default:
		result.histogram, err = c.byCounter(ctx, p, of)
	}
	return result, err
}

// unorderedPairs counts the pairs a ≤ b in a square by their outcome. In the games of the
// golden ratio the two numbers can change places, and the only equal pair that loses is 0,0.
func (c counter) unorderedPairs(ctx context.Context, p game.Pattern) (histogram, error) {
	_, isWythoff := p.Claim().Form.(form.GoldenPairs)
	_, isEuclid := p.Claim().Form.(form.Quotients)
	if !isWythoff && !isEuclid || c.engine.Play(c.Game) == game.Misere {
		return nil, game.OutOfReach("the pattern counts ordered pairs")
	}
	ordered, err := c.byCounter(ctx, p, game.Outcomes)
	if err != nil {
		return nil, err
	}
	losing := nat.Plus(ordered.at(0), int64(bit(c.From[0].Sign() == 0)))
	all := nat.Add(ordered.total(), form.Between(c.From[0], c.To[0]))
	losing.Rsh(losing, 1)
	return listed([]*big.Int{losing, all.Sub(all.Rsh(all, 1), losing)}), nil
}

// byCounter asks a pattern for one value after another, until none is left.
func (c counter) byCounter(ctx context.Context, p game.Pattern, of game.Of) (histogram, error) {
	const mostValues = 1 << 10
	counter, ok := p.(game.Counter)
	if !ok {
		return nil, game.OutOfReach("the pattern has no count")
	}
	left, err := counter.Count(ctx, c.From, c.To, nil)
	var counts []*big.Int
	for err == nil && left.Sign() > 0 {
		count := left
		if len(counts) == mostValues {
			return nil, game.OutOfReach("the parts have more than %d values", mostValues)
		} else if len(counts) == 0 || of == game.Values {
			count, err = counter.Count(ctx, c.From, c.To, big.NewInt(int64(len(counts))))
		}
		if err == nil {
			counts, left = append(counts, count), nat.Sub(left, count)
		}
	}
	return listed(counts), err
}
