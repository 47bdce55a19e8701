package subtract

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/period"
)

// A misere solves one heap in misère play from normal play.
//
// In every subtraction game, with least amount m, heap n has value 1 exactly when
// heap n-m has value 0 (Ferguson, 1974). So a heap of value 0 that has a move has
// one to value 1: either n-m, or n-s where s takes n-m to value 0. By induction
// the misère values are then the normal ones with 0 and 1 exchanged, and heap n
// loses exactly when heap n-m loses in normal play.
type misere struct {
	specialist
	least  *big.Int
	claims [2]*game.Claim // the periods, by game.Of
}

func newMisere(r rules, normal specialist) *misere {
	least := big.NewInt(1)
	// Past this limit, every set has a member and lacks one.
	for span := range r.ranges(nat.Plus(r.set.Largest(), 1<<20)) {
		least = span.Low
		break
	}
	return &misere{specialist: normal, least: least}
}

func exchange(value *big.Int) *big.Int {
	if nat.AtMost(value, 1) {
		return big.NewInt(1 - value.Int64())
	}
	return value
}

func (s *misere) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	var v game.Verdict
	var err error
	earlier := game.Part{nat.Sub(p[0], s.least)}
	if want != game.WantOutcome || earlier[0].Sign() < 0 {
		if v, err = s.specialist.Evaluate(ctx, p, want); err != nil {
			return v, err
		}
	}
	switch {
	case v.Value != nil:
		v.Value = exchange(v.Value)
		v.Outcome = game.LoseIf(v.Value.Sign() == 0)
	case earlier[0].Sign() < 0:
		v.Outcome = game.Win
	default:
		if v, err = s.specialist.Evaluate(ctx, earlier, game.WantOutcome); err != nil {
			return v, err
		}
		v.Value = nil
	}
	if v.Claim != nil {
		v.Claim, err = s.claim(ctx, v.Claim)
	}
	return v, err
}

func (s *misere) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if value.Sign() != 0 {
		return s.specialist.Moves(ctx, p, exchange(value), yield)
	}
	earlier := nat.Sub(p[0], s.least)
	if earlier.Sign() < 0 {
		return nil
	}
	return s.specialist.Moves(ctx, game.Part{earlier}, value, func(o game.Option) bool {
		return yield(game.To(game.Part{new(big.Int).Add(o.Parts[0][0], s.least)}))
	})
}

// split returns the heaps of a span that have no move, and the others less the
// least amount. Either may be empty.
func (s *misere) split(span game.Span) (stuck, earlier game.Span) {
	if !nat.AtMost(s.least, span.To) {
		return span, game.Span{To: -1}
	}
	least := s.least.Int64()
	return game.Span{From: span.From, To: least - 1}, game.Span{From: max(span.From-least, 0), To: span.To - least}
}

func (s *misere) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if of == game.Values {
		return s.specialist.Table(ctx, of, span, func(block []game.Cell) error {
			for i, cell := range block {
				if cell < 2 {
					block[i] = 1 - cell
				}
			}
			return yield(block)
		})
	}
	stuck, earlier := s.split(span)
	wins := func() error {
		defer func() { stuck.To = -1 }()
		return game.Blocks(ctx, stuck, func(_ context.Context, _ int64, cells []game.Cell) error {
			for i := range cells {
				cells[i] = 1
			}
			return nil
		}, yield)
	}
	if earlier.To < 0 {
		return wins()
	}
	// The wins wait for the first block, so that a refusal comes before any output.
	return s.specialist.Table(ctx, of, earlier, func(block []game.Cell) error {
		if err := wins(); err != nil {
			return err
		}
		return yield(block)
	})
}

func (s *misere) Summarize(ctx context.Context, of game.Of, span game.Span) (game.Summary, error) {
	sum, err := s.specialist.Summarize(ctx, of, span)
	if err != nil {
		return sum, err
	}
	if of == game.Values && sum.Largest < 2 {
		if sum, err = s.firstOne(ctx, span, sum.Losing > 0); err != nil {
			return sum, err
		}
	}
	var before game.Summary
	if _, earlier := s.split(span); earlier.To >= 0 {
		before, err = s.specialist.Summarize(ctx, of, earlier)
	}
	sum.Losing = before.Losing
	return sum, err
}

// firstOne finds the largest value of a span in which all are 0 or 1.
func (s *misere) firstOne(ctx context.Context, span game.Span, exists bool) (game.Summary, error) {
	sum := game.Summary{LargestAt: span.From}
	if !exists {
		return sum, nil
	}
	found := errors.New("found")
	err := s.Table(ctx, game.Values, span, func(block []game.Cell) error {
		for _, sum.Largest = range block {
			if sum.Largest == 1 {
				return found
			}
			sum.LargestAt++
		}
		return nil
	})
	if errors.Is(err, found) {
		err = nil
	}
	return sum, err
}

func (s *misere) Find(ctx context.Context, of game.Of, to int64) (game.Pattern, error) {
	normal, err := s.specialist.Find(ctx, of, to)
	if err != nil {
		return nil, err
	}
	claim, err := s.claim(ctx, normal.Claim())
	if err != nil {
		return nil, err
	}
	return game.PatternOf(s, claim), nil
}

// claim turns a claim about normal play into one about misère play.
func (s *misere) claim(ctx context.Context, normal *game.Claim) (*game.Claim, error) {
	if claim := s.claims[normal.Of]; claim != nil {
		return claim, nil
	}
	claim := *normal
	claim.Reason = fmt.Sprintf("In a subtraction game the misère values are the normal ones with 0 and 1 exchanged, and heap n loses exactly when heap n-%s loses in normal play (Ferguson's pairing). In normal play: %s",
		game.Brief(s.least), normal.Reason)
	shape, isPeriodic := normal.Form.(form.Periodic)
	if f, ok := normal.Form.(form.Interval); ok && nat.AtMost(f.Period(), unlimited) {
		shape.Period = f.Period().Int64()
	} else if !isPeriodic {
		claim.Form = form.Derived{}
		claim.Statement = fmt.Sprintf("Heap n loses exactly when heap n-%s loses in normal play. There: %s", game.Brief(s.least), normal.Statement)
		return &claim, nil
	}
	shape, err := s.periodic(ctx, normal.Of, shape)
	if err != nil {
		return nil, err
	}
	claim.Form, claim.Statement = shape, shape.Statement(claim.Of)
	s.claims[claim.Of] = &claim
	return &claim, nil
}

// periodic returns the form of misère play that follows from one of normal play.
func (s *misere) periodic(ctx context.Context, of game.Of, f form.Periodic) (form.Periodic, error) {
	switch f.Cells = nil; {
	case f.Saltus > 0:
		f.Preperiod += 2 * f.Period // two laps lift every value above 1
	case of == game.Outcomes && f.Preperiod > 0:
		// A period from heap 0 still starts there: the heaps of a lap's last m win
		// in normal play, as those with no move do in misère play.
		f.Preperiod += s.least.Int64()
	}
	if f.Saltus == 0 && f.Preperiod+f.Period > form.MaxCells {
		return f, nil
	}
	cells, err := game.Collect(ctx, s, of, game.Span{To: f.Preperiod + f.Period - 1})
	if err != nil {
		return f, err
	}
	fit := period.Back(cells, f.Fit())
	if f.Preperiod = int64(fit.Preperiod); fit.Len() <= form.MaxCells {
		f.Cells = cells[:fit.Len()]
	}
	return f, nil
}
