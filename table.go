package grundy

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// NoValue stands in a table for a heap that is no position of the game, or from
// which play can go on for ever.
const NoValue = -1

// Table returns the Grundy values of the heaps from..to, both included, for a game
// that has one number to a part. For a game with an opening these are openings.
// Under misère play they are misère values, in which a heap with no move has
// value 1. A table never rests on a conjecture.
func (s *Solver) Table(ctx context.Context, g *Game, from, to int64) ([]int64, error) {
	var values []int64
	err := s.work(ctx, func(w *worker) error {
		loaded, err := w.load(ctx, g)
		if err != nil {
			return err
		}
		box := engine.Box{Game: loaded[0], From: big.NewInt(from), To: big.NewInt(to)}
		if from < 0 || to < from || box.Numbers() != 1 {
			return game.BadInput("a table of %s from %d to %d: expected a game of single heaps, and 0 ≤ from ≤ to", g, from, to)
		}
		memory := w.engine.Env().Memory.Account()
		if err := memory.Take(to-from, 8, "the table"); err != nil {
			return err
		}
		defer memory.Close()
		values = make([]int64, 0, to-from+1)
		basis, err := w.engine.Table(ctx, box, func(b engine.Block) error {
			for _, cell := range b.Cells {
				switch {
				case b.Large != nil && !b.Large.IsInt64():
					return game.OutOfReach("the value of heap %s does not fit a table; use Solve", b.First)
				case b.Large != nil:
					values = append(values, b.Large.Int64())
				case cell > game.MaxValue:
					values = append(values, NoValue)
				default:
					values = append(values, int64(cell))
				}
			}
			return nil
		})
		if err == nil && basis == game.Conjectured {
			return game.OutOfReach("only a conjecture covers the heaps of %s from %d; use Solve", g, from)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}
