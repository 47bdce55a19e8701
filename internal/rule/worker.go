package rule

import (
	"context"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/python"
)

// A worker is a thread whose steps and memory someone pays for.
type worker struct {
	thread *python.Thread
	memory game.Account
	paid   int64 // the thread's steps so far that are some call's
	call   call  // the innermost
}

// A call is one piece of work. Others may be nested in it, and pay for themselves.
type call struct {
	spend   func(game.Steps) error
	owed    game.Steps // from before a nested call
	spent   game.Steps
	stopped error // by spend
}

// longestCall bounds one call into a rule when the caller has set no deadline.
const longestCall = 20 * game.Second

var (
	errLongCall = game.Limited(game.MoreTime, "it does not end within the work of about half a minute")
	errWeighed  = game.OutOfReach("the rule has had its steps")
)

func (p *program) newWorker() *worker {
	w := &worker{memory: p.config.Budget.Account()}
	w.thread = &python.Thread{Check: w.pay, Stdout: p.config.Print, Stderr: p.config.Print, Lenient: p.source.Starlark}
	w.thread.Reserve = func(bytes int64) error { return w.memory.Resize(float64(bytes), "the rule") }
	return w
}

func (w *worker) close() { w.thread.Close() }

// budgetOf returns what pays for a call under a context, with a limit if that is positive.
func (w *worker) budgetOf(ctx context.Context, limit game.Steps) func(game.Steps) error {
	return func(steps game.Steps) error {
		if limit > 0 && w.call.spent >= limit {
			return errWeighed
		} else if _, timed := ctx.Deadline(); !timed && w.call.spent > longestCall {
			return errLongCall
		}
		return game.Spend(ctx, float64(steps))
	}
}

func (w *worker) unpaid() game.Steps {
	steps := w.thread.Steps() - w.paid
	w.paid += steps
	return game.Steps(steps)
}

func (w *worker) pay() error {
	steps := w.call.owed + w.unpaid()
	if w.call.owed, w.call.spent = 0, w.call.spent+steps; w.call.spend == nil {
		return nil
	}
	w.call.stopped = w.call.spend(steps)
	return w.call.stopped
}

// enter begins a call, and returns the one around it for leave.
func (w *worker) enter(spend func(game.Steps) error) (outer call) {
	w.call.owed += w.unpaid()
	outer, w.call = w.call, call{spend: spend}
	return outer
}

// leave ends a call, and returns its steps. Its work is done, so a limit that it has
// just passed is left for the next call to meet.
func (w *worker) leave(outer call) game.Steps {
	_ = w.pay()
	spent := w.call.spent
	w.call = outer
	return spent
}
