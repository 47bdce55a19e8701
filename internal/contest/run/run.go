// Package run solves whole problems: it calls a rule file's main, and answers its questions.
package run

import (
	"context"
	"io"
	"time"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// A Runner answers the questions of one run.
type Runner struct {
	Engine  *engine.Engine
	Timeout time.Duration // for each question, and for main's own work between two; 0 is none

	basis game.Basis
	foresight
}

// Program returns a game as a rule file, which alone can have a main.
func Program(g game.Game) (*rule.Game, error) {
	file, ok := g.(*rule.Game)
	if !ok {
		return nil, game.BadInput("%s is a built-in game, which has no main; expected a rule file, or use batch", game.Quote(g.Info().Name))
	}
	return file, nil
}

// Run calls a file's main, and returns the weakest basis of the answers that it was given.
// What main has printed is written even if there is an error.
func (r *Runner) Run(ctx context.Context, g *rule.Game, in io.Reader, out io.Writer) (game.Basis, error) {
	r.basis, r.foresight = game.Proved, foresight{}
	host := r.host(in, out, r.answer)
	if r.Engine.Options().Conjecture {
		host.Foresee = r.foresee
	}
	err := g.Run(ctx, host)
	return r.basis, err
}

func (r *Runner) host(in io.Reader, out io.Writer, answer func(context.Context, *rule.Question) (rule.Reply, error)) rule.Host {
	return rule.Host{In: in, Out: out, Answer: answer, Forget: r.Engine.Forget, Timed: r.timer()}
}

// timer returns rule.Host.Timed for one run. A timer costs more than a quick question, so those
// that start within a thousandth of the timeout share one.
func (r *Runner) timer() func(context.Context) context.Context {
	var timed context.Context
	var started time.Time
	return func(ctx context.Context) context.Context {
		if r.Timeout == 0 {
			return ctx
		} else if timed == nil || time.Since(started) > r.Timeout/1000 {
			started = time.Now()
			timed, _ = engine.WithTimeout(ctx, r.Timeout) // it ends with ctx, if not sooner
		}
		return timed
	}
}
