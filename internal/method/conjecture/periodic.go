package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// supports reports whether a table is long enough to believe in a period. False
// periods come late, after a long irregular start, so the start counts double.
func supports(reach, preperiod, period int64) bool {
	return reach+1 >= 8*(2*preperiod+period)
}

// findPeriod fits a period, with or without a saltus.
func findPeriod(_ context.Context, s *sample) *candidate {
	first := s.first()
	cells := s.cells[first:]
	fit, ok := period.Find(cells, len(cells)/2)
	if !ok && s.of == game.Values {
		fit, ok = period.FindSaltus(cells, len(cells)/2)
	}
	fit.Preperiod += first
	if !ok || fit.Len() > form.MaxCells || slices.Contains(cells, game.Illegal) ||
		!supports(s.reach, int64(fit.Preperiod), int64(fit.Period)) {
		return nil
	}
	f := form.Repeating(fit, s.cells)
	return &candidate{f, f.Statement(s.of), int64(fit.Len()) - 1, fit.Len()}
}
