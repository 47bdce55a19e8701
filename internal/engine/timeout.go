package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/grundy/grundy/internal/game"
)

// WithTimeout returns the context for one question. A timeout of 0 is none. Nothing
// else in the engine reads the clock.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	ctx = context.WithValue(ctx, game.MoreTime, game.Steps(timeout))
	return context.WithTimeoutCause(ctx, timeout, game.Limited(game.MoreTime, "no answer within %s", timeout))
}

// patienceOf returns the steps that the long tries share: as many as the timeout is
// long, however much of it is left.
func patienceOf(ctx context.Context) (steps game.Steps, timed bool) {
	const usual = game.Steps(30 * time.Second)
	if _, timed = ctx.Deadline(); !timed {
		return 2 * usual, false
	}
	steps, _ = ctx.Value(game.MoreTime).(game.Steps)
	return cmp.Or(steps, usual), true
}
