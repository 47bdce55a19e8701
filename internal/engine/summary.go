package engine

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A Summary describes a box. Of outcomes it has only Losing.
type Summary struct {
	Largest   *big.Int  // nil if no position has a value
	LargestAt game.Part // the first position that has it
	Losing    int64
	Sparse    *game.Sparse
	Basis     game.Basis
}

// Summarize describes a box without keeping its cells.
func (e *Engine) Summarize(ctx context.Context, box Box) (Summary, error) {
	l, side, err := e.checkBox(box)
	if err != nil {
		return Summary{}, err
	}
	span, isSpan := l.spanOf(box)
	if l.summarizer != nil && isSpan {
		s, err := l.summarizer.Summarize(ctx, box.Of, span)
		if !MayGoOn(ctx, err) || side > span.From {
			summary := Summary{Losing: s.Losing, Sparse: s.Sparse, Basis: l.basisOf(ctx, box.Of, span)}
			if box.Of == game.Values {
				summary.Largest, summary.LargestAt = big.NewInt(int64(s.Largest)), game.PartOf(s.LargestAt)
			}
			return summary, err
		}
	}
	var summary Summary
	summary.Basis, err = e.Table(ctx, box, func(b Block) error {
		summary.add(b, box.Of)
		return nil
	})
	return summary, err
}

func (s *Summary) add(b Block, of game.Of) {
	at := -1
	for i, cell := range b.Cells {
		if cell == 0 {
			s.Losing++
		}
		if cell <= game.MaxValue && (at < 0 || cell > b.Cells[at]) {
			at = i
		}
	}
	if at < 0 || of == game.Outcomes {
		return
	}
	value := b.Large
	if value == nil {
		value = big.NewInt(int64(b.Cells[at]))
	}
	if s.Largest == nil || value.Cmp(s.Largest) > 0 {
		s.Largest, s.LargestAt = value, b.At(at)
	}
}

// At returns the numbers of the block's cell i.
func (b Block) At(i int) game.Part {
	last := len(b.First) - 1
	return append(b.First[:last:last], nat.Plus(b.First[last], int64(i)))
}
