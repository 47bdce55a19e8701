package engine

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/search"
)

// Rectangle is Table for positions in which each number has its own range, in place of the box's.
func (e *Engine) Rectangle(ctx context.Context, box Box, from, to game.Part, yield func(Block) error) (game.Basis, error) {
	l, _, err := e.checkBox(box)
	if err != nil {
		return 0, err
	}
	if size := form.Volume(from, to); !nat.AtMost(size, mostCells) {
		return 0, game.Limited(game.SmallerRange, "a table of %s positions is too large, though count may reach them", game.Brief(size))
	}
	sides := make([]int64, len(from))
	for i := range sides {
		sides[i] = form.Between(from[i], to[i]).Int64()
	}
	basis, total, done := game.Computed, form.Volume(from, to).Int64(), int64(0)
	cells := make([]game.Cell, 1)
	for at := range odometer(sides) {
		block := Block{First: numbersAt(from, at), Cells: cells}
		v, legal, err := e.cellVerdict(ctx, l, box, &block)
		if err != nil {
			return 0, err
		}
		if cells[0] = game.Illegal; legal {
			cells[0], block.Large = v.Cell(box.Of)
			basis = min(basis, v.Basis)
		}
		if err := yield(block); err != nil {
			return 0, err
		}
		if done++; done%1024 == 0 {
			e.env.Report("positions", done, total)
			if err := context.Cause(ctx); err != nil {
				return 0, err
			}
		}
	}
	return basis, nil
}

// cellVerdict evaluates the position of a block of one cell, if it is legal.
func (e *Engine) cellVerdict(ctx context.Context, l *solver, box Box, block *Block) (v game.Verdict, legal bool, err error) {
	numbers, of, width := block.First, box.Of, l.info.Width()
	if width == game.AnyArity {
		width = len(numbers)
	}
	var position []game.Component
	for part := range slices.Chunk(numbers, width) {
		opened, err := game.StartAll(ctx, l.game, part)
		if errors.Is(err, game.ErrNoPosition) {
			return v, false, nil
		} else if err != nil {
			return v, false, err
		}
		position = append(position, opened...)
	}
	switch {
	case box.Genus:
		block.Symbol, v.Basis, err = e.Genus(ctx, l.game, position)
		return v, true, err
	case box.Lengths:
		v, err = e.lengthVerdict(ctx, position, l.play)
		return v, true, err
	case of == game.Values && len(position) == 1:
		v, err = l.cell(ctx, position[0].Part)
		if errors.Is(err, search.ErrCircle) {
			v, err = l.Evaluate(ctx, position[0].Part, game.WantOutcome)
		}
		return v, true, err
	case of == game.Values && l.play == game.Misere:
		v, err = e.misereValue(ctx, position)
		return v, true, err
	}
	answer, err := e.Solve(ctx, position, Question{Want: of.Want(), Play: l.play})
	if errors.Is(err, search.ErrCircle) {
		answer, err = e.Solve(ctx, position, Question{Want: game.WantOutcome, Play: l.play})
	}
	if err != nil {
		return v, false, err
	}
	return game.Verdict{Outcome: answer.Outcome, Value: answer.Value, Basis: answer.Basis}, true, nil
}

// cell returns the value of the next cell of a table. Once a search has begun, a cell whose options
// are the cells before it takes less than a climb of the ladder, for as long as those are few.
func (s *solver) cell(ctx context.Context, p game.Part) (game.Verdict, error) {
	const mostCells, stepsForOne = 1 << 20, 1 << 15
	if s.search != nil && s.own == nil && s.play == game.Normal && s.searchedCells < mostCells {
		if v, err := s.searcher(stepsForOne).Evaluate(ctx, p, game.WantValue); err == nil {
			s.searchedCells++
			return v, nil
		}
		s.searchedCells = mostCells
	}
	return s.Evaluate(ctx, p, game.WantValue)
}

// odometer yields every list of offsets below the sides, in lexicographic order.
func odometer(sides []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for at := make([]int64, len(sides)); yield(at); {
			i := len(sides) - 1
			for ; i >= 0 && at[i] == sides[i]-1; i-- {
				at[i] = 0
			}
			if i < 0 {
				return
			}
			at[i]++
		}
	}
}

// numbersAt returns the numbers that lie so far from a corner.
func numbersAt(corner game.Part, offsets []int64) game.Part {
	numbers := game.PartOf(offsets...)
	for i, n := range numbers {
		n.Add(n, corner[i])
	}
	return numbers
}

// tableByPosition evaluates the positions of a box one at a time.
func (e *Engine) tableByPosition(ctx context.Context, box Box, yield func(Block) error) (game.Basis, error) {
	return e.Rectangle(ctx, box, slices.Repeat(game.Part{box.From}, box.Numbers()), slices.Repeat(game.Part{box.To}, box.Numbers()), yield)
}
