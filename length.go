package grundy

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
)

// Length returns how many moves best play takes from a position, when the winner hurries
// and the loser delays. It returns nil for a draw. It searches the whole position, so it
// reaches less far than Solve.
func (s *Solver) Length(ctx context.Context, position ...Part) (length *big.Int, err error) {
	err = s.work(ctx, func(w *worker) error {
		components, _, err := w.position(ctx, position)
		if err == nil {
			length, err = w.engine.Length(ctx, components, game.Normal) // with no part it is 0 either way
		}
		return err
	})
	return length, err
}
