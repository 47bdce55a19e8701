package takebreak

import (
	"cmp"
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/family/takebreak/table"
	"github.com/grundy/grundy/internal/game"
)

// quickWork bounds, in splits examined, the search for a period that comes
// before a table is refused as too large: about a tenth of a second.
const quickWork = 1 << 28

// Table implements game.Tabler.
func (s *solver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	return s.saving(ctx, func() error {
		if err := s.admit(ctx, span); err != nil {
			return err
		}
		goal := sizeFor(span.To)
		return game.Blocks(ctx, span, func(ctx context.Context, from int64, block []game.Cell) error {
			if end := int(from) + len(block); s.proved == nil && end > s.table.Len() {
				if err := s.advance(ctx, min(end+end/8, goal), goal); err != nil {
					return err
				}
			}
			s.fill(block, of, from)
			return s.checkWidth(of, span)
		}, yield)
	})
}

// admit refuses a span that neither a table nor a quickly found period covers.
func (s *solver) admit(ctx context.Context, span game.Span) error {
	tooLarge := s.table.Fits(sizeFor(span.To))
	for tooLarge != nil && s.proved == nil {
		size := max(s.next, s.table.Len())
		if !s.code.Provable() || size <= s.searched || s.table.Work(size) > quickWork || s.table.Fits(size) != nil {
			return tooLarge
		}
		if err := s.look(ctx, size, 0); err != nil {
			return err
		}
	}
	return nil
}

// checkWidth refuses a span in which a saltus lifts the values past any cell.
func (s *solver) checkWidth(of game.Of, span game.Span) error {
	if s.proved == nil || s.proved.fit.Saltus == 0 || of == game.Outcomes {
		return nil
	}
	for heap := span.To; heap >= max(span.From, span.To-s.proved.form.Period+1); heap-- {
		if clamp(s.value(big.NewInt(heap))) > int64(game.MaxValue) {
			return game.OutOfReach("a table holds values up to %d, and heap %d has a larger one; solve answers at any size", game.MaxValue, heap)
		}
	}
	return nil
}

// fill writes the cells of covered heaps, starting at from.
func (s *solver) fill(cells []game.Cell, of game.Of, from int64) {
	for len(cells) > 0 {
		first, end, laps := from, int64(s.table.Len()), int64(0)
		if s.proved != nil {
			f := s.proved.form
			first, laps = f.Fold(from)
			if laps *= f.Saltus; of == game.Outcomes && f.Saltus != 0 {
				laps = min(from-first, 1)
			}
		}
		run := cells[:min(int64(len(cells)), end-first)]
		s.table.Values(int(end)).Copy(run, int(first))
		for i := 0; i < len(run) && laps != 0; i++ {
			run[i] += game.Cell(laps)
		}
		for i := 0; i < len(run) && of == game.Outcomes; i++ {
			run[i] = min(run[i], 1)
		}
		cells, from = cells[len(run):], from+int64(len(run))
	}
}

// Summarize implements game.Summarizer. Whole laps of a period are counted, not read.
func (s *solver) Summarize(ctx context.Context, of game.Of, span game.Span) (game.Summary, error) {
	err := s.saving(ctx, func() error {
		if err := s.admit(ctx, span); err != nil {
			return err
		}
		return s.advance(ctx, sizeFor(span.To), sizeFor(span.To))
	})
	if err := cmp.Or(err, s.checkWidth(of, span)); err != nil {
		return game.Summary{}, err
	}
	var sum game.Summary
	var census table.Census
	sparse := of == game.Values && s.code.Finite() && s.code.MaxHeaps() == 2
	sum.LargestAt = span.From
	for _, stretch := range s.stretches(span) {
		err := sum.Read(ctx, game.Span{From: stretch.from, To: stretch.from + stretch.size - 1}, stretch.times, func(_ context.Context, from int64, cells []game.Cell) error {
			s.fill(cells, of, from)
			if sparse {
				table.Count(&census, cells, from, stretch.times)
			}
			return nil
		})
		if err != nil {
			return sum, err
		}
	}
	if of == game.Outcomes {
		sum.Largest, sum.LargestAt = 0, span.From
	}
	if space, rare := census.Space(s.code); sparse && rare <= (span.To-span.From)/sparseShare {
		sum.Sparse = &game.Sparse{Mask: space.Mask, Parity: space.Parity, RareCount: rare, LastRare: census.LastRare(space)}
	}
	return sum, nil
}

// A span has a sparse space when at most one heap in sparseShare is rare.
const sparseShare = 8

// A stretch is a run of heaps whose cells stand for so many runs.
type stretch struct{ from, size, times int64 }

// stretches cuts a span so that all but the first and last laps of a period are
// left out. A lap is two periods, to keep the parity of the heaps.
func (s *solver) stretches(span game.Span) []stretch {
	whole := []stretch{{span.From, span.To - span.From + 1, 1}}
	if s.proved == nil {
		return whole
	}
	// With a saltus, no heap after the first period loses.
	start, lap := max(span.From, int64(s.proved.fit.Len())), 2*s.proved.form.Period
	laps := (span.To-start)/lap - 1
	if laps < 1 {
		return whole
	}
	end := start + laps*lap
	return []stretch{{span.From, start - span.From, 1}, {start, lap, laps}, {end, span.To - end + 1, 1}}
}
