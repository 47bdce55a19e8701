package search

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
)

// Table implements game.Tabler.
func (s *Solver) Table(ctx context.Context, of game.Of, span game.Span, yield func(block []game.Cell) error) error {
	const blockSize = 1024
	if width := s.info.Width(); width != 1 && width != game.AnyArity {
		return game.BadInput("%s has %d numbers to a part, so it has no table of single heaps", s.info.Name, width)
	}
	env := s.graph.env
	if need := (float64(span.To-span.From) + 1) * float64(sizeOf[cell](1)); need > float64(env.Memory.Limit()) {
		return game.OutOfReach("a search of heaps %d..%d needs at least %s of memory and the limit is %s; raise --memory",
			span.From, span.To, game.Bytes(need), game.Bytes(float64(env.Memory.Limit())))
	}
	heap, report := span.From, s.graph.report
	s.graph.report = func() { env.Report("heaps", heap-span.From, span.To-span.From+1) }
	defer func() { s.graph.report = report }()

	block := make([]game.Cell, 0, blockSize)
	for ; heap <= span.To; heap++ {
		c, err := s.Cell(ctx, of, game.PartOf(heap))
		if err == nil {
			block = append(block, c)
		}
		// What is known is passed on before an error too.
		if len(block) == blockSize || len(block) > 0 && (heap == span.To || err != nil) {
			err = first(yield(block), err)
			block = block[:0]
		}
		if err != nil || heap == span.To {
			return err
		}
	}
	return nil
}

// Cell returns the entry of a table, of any number of dimensions, for the
// numbers that a user would give.
func (s *Solver) Cell(ctx context.Context, of game.Of, p game.Part) (game.Cell, error) {
	err := s.graph.spend(ctx, stateCost)
	if opener, ok := s.game.(game.Opener); ok && s.info.Opening != 0 && err == nil {
		p, err = opener.Open(ctx, p)
	}
	if err == nil {
		err = s.game.Check(ctx, p)
	}
	if errors.Is(err, game.ErrNoPosition) {
		return game.Illegal, nil
	} else if err != nil {
		return 0, err
	}
	want := game.WantValue
	if of == game.Outcomes {
		want = game.WantOutcome
	}
	c, err := s.decide(ctx, p, want)
	switch {
	case err != nil:
		return 0, err
	case c.outcome() == game.Draw:
		return game.Drawn, nil
	case c.outcome() == game.Lose:
		return 0, nil
	case of == game.Outcomes:
		return 1, nil
	case c.kind() == valued:
		return game.Cell(c.number()), nil
	}
	return game.Unvalued, nil
}
