package engine

import "github.com/grundy/grundy/internal/game"

// checkCheckpoint refuses a checkpoint that no game so far would save anything in.
func (e *Engine) checkCheckpoint(g game.Game) error {
	if e.env.Checkpoint == "" {
		return nil
	}
	for _, s := range e.solvers {
		if keeper, ok := s.own.(game.Keeper); ok && keeper.Keeps() {
			return nil
		}
	}
	return game.BadInput("nothing would be saved in the checkpoint %s: it keeps the table of a subtraction game or a take-and-break code, "+
		"and %s is solved without one; leave the checkpoint out", e.env.Checkpoint, game.Quote(g.Info().Name))
}
