package search

import (
	"cmp"
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
)

// Table implements game.Tabler.
func (s *Solver) Table(ctx context.Context, of game.Of, span game.Span, yield func(block []game.Cell) error) error {
	if width := s.info.Width(); width != 1 && width != game.AnyArity {
		return game.BadInput("%s has %d numbers to a part, so it has no table of single heaps", s.info.Name, width)
	}
	env := s.graph.env
	if need := (float64(span.To-span.From) + 1) * float64(sizeOf[cell](1)); need > float64(env.Memory.Limit()) {
		return game.Limited(game.MoreMemory, "a search of heaps %d..%d needs at least %s of memory and the limit is %s",
			span.From, span.To, game.Bytes(need), game.Bytes(float64(env.Memory.Limit())))
	}
	heap, report := span.From, s.graph.report
	s.graph.report = func() { env.Report("heaps", heap-span.From, span.To-span.From+1) }
	defer func() { s.graph.report = report }()

	return game.Blocks(ctx, span, func(ctx context.Context, from int64, cells []game.Cell) (err error) {
		for i := range cells {
			heap = from + int64(i)
			if cells[i], err = s.Cell(ctx, of, game.PartOf(heap)); err != nil && i > 0 {
				return cmp.Or(yield(cells[:i]), err) // what is known is passed on before an error too
			} else if err != nil {
				return err
			}
		}
		return nil
	}, yield)
}

// Cell returns the entry of a table, of any number of dimensions, for the
// numbers that a user would give.
func (s *Solver) Cell(ctx context.Context, of game.Of, p game.Part) (game.Cell, error) {
	err := s.graph.spend(ctx, stateCost)
	var start game.Component
	if err == nil {
		start, err = game.Start(ctx, s.game, p)
	}
	if errors.Is(err, game.ErrNoPosition) {
		return game.Illegal, nil
	} else if err != nil {
		return 0, err
	}
	c, err := s.decide(ctx, start.Part, of.Want())
	v, _ := c.verdict(game.WantOutcome)
	entry, _ := v.Cell(of)
	return entry, err
}
