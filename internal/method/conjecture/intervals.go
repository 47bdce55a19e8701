package conjecture

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// Intervals is the form that is constant on intervals which grow geometrically.
// The k-th starts at the k-th term of Starts, counted from 0, and has the value
// Labels.At(k).
type Intervals struct {
	Of     game.Of
	Starts *Sequence
	Labels game.Periodic
}

// Kind implements game.Form.
func (Intervals) Kind() string { return "intervals" }

func (f Intervals) at(ctx context.Context, known memo, p game.Part) (*big.Int, error) {
	starts, err := known.upTo(ctx, f.Starts, p[0])
	if err != nil {
		return nil, err
	} else if len(starts) == 0 {
		return nil, uncovered(p)
	}
	return f.Labels.At(big.NewInt(int64(len(starts) - 1))), nil
}

// Explain implements game.Explainer.
func (f Intervals) Explain(p game.Part) []string {
	var lines []string
	if starts, _ := (memo{}).upTo(context.Background(), f.Starts, p[0]); len(starts) > 0 {
		lines = append(lines, fmt.Sprintf("%s lies in the interval %s..%s.",
			p.Brief(), game.Brief(starts[len(starts)-1]), game.Brief(affine(f.Starts.next(starts), 1, -1))))
	}
	return append(lines, conclusion(f, f.Of, p))
}

func (f Intervals) statement() string {
	if f.Of == game.Outcomes {
		first := game.Outcome(f.Labels.Cells[0])
		return fmt.Sprintf("Heaps %s and %s by turns, in intervals that start at %s.", first, 1-first, f.Starts)
	}
	var labels []*big.Int
	for k := range f.Labels.Preperiod + 2*f.Labels.Period + 2 {
		labels = append(labels, f.Labels.At(big.NewInt(k)))
	}
	return fmt.Sprintf("G is %s and so on, in intervals that start at %s.", listed(labels, len(labels)), f.Starts)
}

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
	f := Intervals{s.of, sequence, periodic(fit, labels)}
	return &candidate{f, f.statement(), max(fitted, starts[fit.Len()]), sequence.size() + fit.Len()}
}
