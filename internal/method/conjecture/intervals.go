package conjecture

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// runs returns where each run of equal cells starts, and its cell. It stops when
// there are too many to be geometric.
func (s *sample) runs() (starts []int64, labels []game.Cell) {
	for n := s.first(); n < len(s.cells) && len(starts) <= maxTerms; n++ {
		if len(labels) == 0 || s.cells[n] != labels[len(labels)-1] {
			starts, labels = append(starts, int64(n)), append(labels, s.cells[n])
		}
	}
	return starts, labels
}

// findIntervals fits a sequence to the starts of the runs, and a period to their values.
func findIntervals(_ context.Context, s *sample) *candidate {
	starts, labels := s.runs()
	sequence, fitted := fitSequence(starts, s)
	if sequence == nil || slices.Contains(labels, game.Illegal) {
		return nil
	}
	fit, ok := period.FindSaltus(labels, len(labels)/2)
	if !ok || fit.Len()+2*fit.Period > len(labels) {
		return nil
	}
	f := form.Intervals{Of: s.of, Starts: sequence, Labels: form.Repeating(fit, labels)}
	return &candidate{f, f.Statement(), max(fitted, starts[fit.Len()]), cost(sequence) + fit.Len()}
}
