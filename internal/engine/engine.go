// Package engine answers questions about games with the strongest solver that
// each has: a theorem or a fast table, a short search, the prover, a conjecture
// if one is allowed, and a full search. It also solves sums, and explains them.
package engine

import (
	"context"
	"errors"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// Options are the choices that hold for every question put to an Engine.
type Options struct {
	Misere     bool // the player who moves last loses, in every game
	Conjecture bool // a pattern with no proof may answer
}

// An Engine keeps what it has computed about each game, until it is closed.
// It is not safe for concurrent use.
type Engine struct {
	env     *game.Env
	options Options
	ladders map[played]*ladder
	sums    [2]*search.Sum // by game.Play; nil until one is needed
}

type played struct {
	game game.Game
	play game.Play
}

// New returns an engine that has done no work yet.
func New(env *game.Env, options Options) *Engine {
	return &Engine{env: env, options: options, ladders: map[played]*ladder{}}
}

// Env returns the limits under which the engine works.
func (e *Engine) Env() *game.Env { return e.env }

// Options returns the choices that the engine was made with.
func (e *Engine) Options() Options { return e.options }

// Play returns the convention under which g is played.
func (e *Engine) Play(g game.Game) game.Play {
	if e.options.Misere || g.Info().Misere {
		return game.Misere
	}
	return game.Normal
}

// Solver returns the solver of single parts of g. It is the engine's to close.
func (e *Engine) Solver(g game.Game) (game.Solver, error) { return e.ladder(g) }

func (e *Engine) ladder(g game.Game) (*ladder, error) {
	if e.options.Misere && g.Info().NormalOnly {
		return nil, game.BadInput("%s is defined for normal play only; leave out --misere", g.Info().Name)
	}
	return e.ladderUnder(g, e.Play(g)), nil
}

func (e *Engine) ladderUnder(g game.Game, play game.Play) *ladder {
	key := played{g, play}
	if e.ladders[key] == nil {
		e.ladders[key] = newLadder(g, e.env, play, e.options.Conjecture)
	}
	return e.ladders[key]
}

// Crowded reports whether the engine keeps so much that, before it takes on yet
// another game, it is better closed.
func (e *Engine) Crowded() bool {
	const mostGames = 64
	memory := e.env.Memory
	return len(e.ladders) >= mostGames || len(e.ladders) > 0 && memory.Free() < memory.Limit()/8*7
}

// Close saves the checkpoint, if there is one, and frees the engine's memory.
// The engine can be used again, and starts afresh.
func (e *Engine) Close() error {
	var err error
	for _, l := range e.ladders {
		err = errors.Join(err, l.close())
	}
	for _, sum := range e.sums {
		if sum != nil {
			err = errors.Join(err, sum.Close())
		}
	}
	clear(e.ladders)
	clear(e.sums[:])
	return err
}

// WithTimeout returns the context for one question. A timeout of 0 is none.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, timeout, timedOut(timeout))
}

type timedOut time.Duration

func (t timedOut) Error() string {
	return "no answer within " + time.Duration(t).String() + "; raise --timeout"
}

func (timedOut) Unwrap() error { return game.ErrOutOfReach }

// errShareSpent ends one method's turn, so that the next can have its own.
var errShareSpent = game.OutOfReach("the time ran out; raise --timeout")

// share returns a context that ends after a fraction of the time that ctx has
// left, or after most if that is sooner. A most of 0 is no bound.
func share(ctx context.Context, fraction float64, most time.Duration) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		if part := max(1, time.Duration(fraction*float64(time.Until(deadline)))); most == 0 || part < most {
			most = part
		}
	}
	if most == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, most, errShareSpent)
}

// MayGoOn reports whether another method is worth trying after an error.
func MayGoOn(ctx context.Context, err error) bool {
	return errors.Is(err, game.ErrOutOfReach) && ctx.Err() == nil
}
