package count

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/game"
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
	to, _ := nat.Plus(c.To, 1).Float64()
	size := math.Pow(to, float64(c.width))
	if size <= tinyTable || c.Unordered && c.width > 1 {
		return c.byTable(ctx, of, 1)
	}
	result, none := c.byPattern(ctx, of, size)
	if !errors.Is(none, game.ErrOutOfReach) {
		return result, none
	}
	result, err := c.byTable(ctx, of, 1)
	if errors.Is(err, game.ErrOutOfReach) && ctx.Err() == nil && !c.engine.Options().Conjecture {
		err = fmt.Errorf("%w (no proved pattern counts these positions; --conjecture allows one that has no proof)", err)
	}
	return result, err
}

func (c counter) byPattern(ctx context.Context, of game.Of, size float64) (census, error) {
	query := engine.PatternQuery{Game: c.Game, Width: c.width, Proved: size <= smallTable || !c.engine.Options().Conjecture}
	if nat.AtMost(c.To, hugeTable) {
		query.To = max(c.To.Int64(), tinyTable) // a longer search would cost more than the table
	}
	// The size of a count says nothing of how long this search may take, so it has
	// a bound even where the command has none.
	patience := 30 * time.Second
	if size <= smallTable {
		patience = 2 * time.Second
	}
	if deadline, ok := ctx.Deadline(); ok && size > hugeTable {
		patience = max(1, time.Until(deadline))
	} else if ok {
		patience = max(1, min(patience, time.Until(deadline)/2))
	}
	var result census
	var err error
	// A pattern of values tells the outcomes too.
	for _, query.Of = range slices.Compact([]game.Of{of, game.Values}) {
		var p game.Pattern
		turn, cancel := engine.WithTimeout(ctx, patience)
		p, err = c.engine.Pattern(turn, query)
		late := turn.Err() != nil
		cancel()
		if err == nil {
			result, err = c.byClaim(ctx, p, of)
		}
		if late || !errors.Is(err, game.ErrOutOfReach) {
			break
		}
	}
	return result, err
}

func (c counter) byClaim(ctx context.Context, p game.Pattern, of game.Of) (result census, err error) {
	if result.basis = p.Claim().Basis; result.basis == game.Conjectured {
		// A conjecture refuses a part past a constant that its table did not reach.
		far, err := game.Start(ctx, c.Game, slices.Repeat(game.Part{c.To}, c.width))
		if err == nil {
			_, err = p.Evaluate(ctx, far.Part, game.WantOutcome)
		}
		if err != nil && !errors.Is(err, game.ErrNoPosition) {
			return result, err
		}
	}
	switch form := p.Claim().Form.(type) {
	case game.Interval:
		result.histogram = ofInterval(form, c.From, c.To)
	case classic.Bouton:
		nim := game.Periodic{Period: 1, Saltus: 1, Cells: []game.Cell{0}}
		if c.engine.Play(c.Game) == game.Misere {
			nim.Preperiod, nim.Cells = 2, []game.Cell{1, 0, 2}
		}
		result.histogram, err = c.byPeriod(ctx, nim, game.Values)
	case game.Periodic:
		if c.info.Tame && c.engine.Play(c.Game) == game.Misere && form.Period > longestMisereLap {
			return result, game.OutOfReach("the period is too long to read")
		}
		result.histogram, err = c.byPeriod(ctx, form, p.Claim().Of)
	default:
		result.histogram, err = c.byCounter(ctx, p, of)
	}
	return result, err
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
			counts, left = append(counts, count), nat.Minus(left, count)
		}
	}
	return listed(counts), err
}
