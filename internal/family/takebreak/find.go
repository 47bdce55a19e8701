package takebreak

import (
	"context"
	"errors"
	"fmt"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
)

// firstSearch is the size of the first table that is searched for a period.
const firstSearch = 64

// A cycle is a proved period of the values.
type cycle struct {
	fit    period.Fit
	form   form.Periodic // the fit, without cells
	proof  code.Proof
	claims [2]*game.Claim // by game.Of, each made when it is first asked for
}

// glance is how many heaps are searched before any question is answered: a few
// milliseconds' worth.
func (s *solver) glance() int {
	if s.code.MaxHeaps() == 3 {
		return 1 << 10
	}
	return 1 << 11
}

// horizon is how many heaps are searched when nobody names a size. Hexadecimal
// tables are slow and their patterns are often no periods, so the search leaves
// time for other methods.
func (s *solver) horizon() int {
	if s.code.MaxHeaps() == 3 {
		return max(1<<14, s.table.Len())
	}
	return endless
}

// search looks for a period in tables of growing size, up to the given one.
func (s *solver) search(ctx context.Context, size, goal int) error {
	for s.proved == nil && s.code.Provable() && s.searched < size {
		if err := s.look(ctx, min(max(s.next, s.table.Len()), size), goal); err != nil {
			return err
		}
	}
	return nil
}

// extend pays for the first size heaps, and computes them.
func (s *solver) extend(ctx context.Context, size, goal int) error {
	const splitsPerStep = 8
	if err := game.Spend(ctx, s.table.Work(size)/splitsPerStep); err != nil {
		return err
	}
	return s.table.Extend(ctx, size, goal)
}

// look tries to prove a period from the first size heaps, and plans the next try.
//
// An octal period shows in the last quarter of a table that is 2/3 of what its
// proof needs. So growing by half sees it in time to stop at that very size.
func (s *solver) look(ctx context.Context, size, goal int) error {
	if err := s.extend(ctx, size, goal); err != nil {
		return err
	}
	s.searched, s.next = size, max(s.next, size+size/2)
	windows := []int{size / 4, size / 2} // a short period of the last quarter may hide the true one
	if s.code.MaxHeaps() == 1 {
		windows = []int{max(s.code.Last(), 1)}
	}
	values := s.table.Values(size)
	for _, window := range windows {
		fit, found := values.Find(window, s.code.MaxHeaps() == 3 || !s.code.Finite())
		if !found {
			break
		}
		if plan, err := values.Plan(s.code, fit); err != nil {
			continue
		} else if plan.Heaps > size {
			s.next = min(s.next, max(plan.Heaps, size+size/16))
		} else if proof, err := values.Prove(s.code, fit); err == nil {
			s.proved = &cycle{fit: fit, form: form.Repeating(fit, nil), proof: proof}
			break
		}
	}
	return nil
}

// Find implements game.Finder.
func (s *solver) Find(ctx context.Context, of game.Of, to int64) (game.Pattern, error) {
	err := s.saving(ctx, func() error {
		if to == 0 {
			return s.search(ctx, s.horizon(), 0)
		}
		return s.search(ctx, sizeFor(to), sizeFor(to))
	})
	switch {
	case err != nil && !errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, context.Cause(ctx)):
		return nil, err
	case s.proved != nil:
		return game.PatternOf(s, s.claim(of)), nil
	}
	return nil, &game.NoPattern{CheckedTo: int64(max(s.searched-1, 0)), Limit: err}
}

// claim states the proved period, or the period of win and lose that follows.
func (s *solver) claim(of game.Of) *game.Claim {
	c := s.proved
	if c.claims[of] != nil {
		return c.claims[of]
	}
	shape, last := c.form, int64(c.proof.Heaps-1)
	reason := fmt.Sprintf("Heaps 0..%d were computed, and by %s their pattern goes on for ever.", last, c.proof.Theorem)
	if of == game.Outcomes {
		shape = form.Repeating(s.table.Values(c.fit.Len()).Outcomes(c.fit), nil)
		reason = "It follows from the values. " + c.form.Statement(game.Values) + " " + reason
	}
	if size := shape.Preperiod + shape.Period; size <= form.MaxCells {
		shape.Cells = make([]game.Cell, size)
		s.fill(shape.Cells, of, 0)
	}
	c.claims[of] = &game.Claim{Of: of, Basis: game.Proved, Statement: shape.Statement(of), Reason: reason, CheckedTo: last, Form: shape}
	return c.claims[of]
}
