package takebreak

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/family/takebreak/table"
	"github.com/grundy/grundy/internal/game"
)

// A solver answers from a proved period if it has one, and else from its table.
type solver struct {
	code  code.Code
	play  game.Play
	table *table.Table

	searched int    // heaps in which no period could be proved
	next     int    // heaps at which to look again
	proved   *cycle // nil until a period is proved
}

// Solver implements game.Specialist. Misère values do not combine by XOR, so
// under misère play a game that splits has none, unless it is Lasker's.
func (g *Game) Solver(env *game.Env, play game.Play) game.Solver {
	if play == game.Misere && g.code.IsLasker() {
		return g.misereLasker(g.Solver(env, game.Normal))
	} else if play == game.Misere && g.code.MaxHeaps() > 1 {
		return nil
	}
	return &solver{code: g.code, play: play, table: table.New(g.code, play, env), next: firstSearch + g.code.Last()}
}

// Close implements io.Closer.
func (s *solver) Close() error { return s.table.Close() }

// Evaluate implements game.Solver.
func (s *solver) Evaluate(ctx context.Context, p game.Part, _ game.Want) (game.Verdict, error) {
	if err := s.cover(ctx, p[0]); err != nil {
		return game.Verdict{}, err
	}
	if s.proved == nil {
		return game.Valued(s.value(p[0]), game.Computed), nil
	}
	verdict := game.Valued(s.value(p[0]), game.Proved)
	verdict.Claim = s.claim(game.Values)
	return verdict, nil
}

// cover makes the values up to a heap known, by a period or by the table.
func (s *solver) cover(ctx context.Context, heap *big.Int) error {
	size := sizeFor(clamp(heap))
	if s.proved != nil || s.searched > 0 && size <= s.table.Len() {
		return nil
	}
	return s.saving(ctx, func() error {
		if err := s.search(ctx, s.glance(), 0); err != nil || s.proved != nil {
			return err
		}
		tooLarge := s.table.Fits(size)
		if tooLarge == nil {
			return s.advance(ctx, size, size)
		}
		if size > endless {
			tooLarge = game.OutOfReach("no table can reach heap %s", game.Brief(heap))
		}
		if !s.code.Provable() {
			return fmt.Errorf("no theorem proves a period of %s, and %w", s.code, tooLarge)
		}
		err := s.search(ctx, s.horizon(), 0)
		if s.proved != nil || err != nil && !errors.Is(err, game.ErrOutOfReach) {
			return err
		}
		if err == nil {
			err = tooLarge
		}
		return fmt.Errorf("no period of %s is proved by heaps 0..%d, and %w", s.code, max(s.searched-1, 0), err)
	})
}

// advance makes the first size values known, on the way to a goal. It looks for
// a period only while finding one would save most of the work.
func (s *solver) advance(ctx context.Context, size, goal int) error {
	if goal <= s.table.Len() {
		return nil
	}
	for s.proved == nil && s.code.Provable() && s.next <= min(size, goal/4, s.horizon()) {
		if err := s.look(ctx, s.next, goal); err != nil {
			return err
		}
	}
	if s.proved != nil {
		return nil
	}
	return s.extend(ctx, size, goal)
}

// saving runs work with the checkpoint loaded, and saves however the work ends.
func (s *solver) saving(ctx context.Context, work func() error) error {
	if err := s.table.Open(ctx); err != nil {
		return err
	}
	err := work()
	if failed := s.table.Save(); failed != nil {
		return failed
	}
	return err
}

// at returns the value of a covered heap.
func (s *solver) at(heap int64) int64 {
	if s.proved != nil && heap >= int64(s.proved.fit.Len()) {
		first, laps := s.proved.form.Fold(heap)
		return int64(s.table.At(int(first))) + laps*s.proved.form.Saltus
	}
	return int64(s.table.At(int(heap)))
}

// value is at for a heap of any size.
func (s *solver) value(heap *big.Int) *big.Int {
	if s.proved == nil {
		return big.NewInt(s.at(heap.Int64()))
	}
	first, laps := s.proved.form.Reduce(heap)
	laps.Mul(laps, big.NewInt(s.proved.form.Saltus))
	return laps.Add(laps, big.NewInt(s.at(first)))
}
