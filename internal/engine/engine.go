// Package engine answers questions about games with the strongest solver that
// each has: a theorem or a fast table, a short search, the prover, a conjecture
// if one is allowed, and a full search. It also solves sums, and explains them.
package engine

import (
	"context"
	"errors"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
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
	env      *game.Env
	options  Options
	solvers  map[played]*solver
	sums     map[game.Play]*search.Sum
	lengths  map[game.Play]*search.Lengths
	families map[string]*seer // by rule file and params
	glimpses glimpses
	effort   game.Steps // the most for one try at a part
	normal   bool       // every game is played so, whatever its rules say
}

type played struct {
	game game.Game
	play game.Play
}

// New returns an engine that has done no work yet.
func New(env *game.Env, options Options) *Engine {
	return &Engine{env: env, options: options, effort: game.Unlimited, solvers: map[played]*solver{}, sums: map[game.Play]*search.Sum{},
		lengths: map[game.Play]*search.Lengths{}, families: map[string]*seer{}}
}

// Env returns the limits under which the engine works.
func (e *Engine) Env() *game.Env { return e.env }

// Options returns the choices that the engine was made with.
func (e *Engine) Options() Options { return e.options }

// Play returns the convention under which g is played.
func (e *Engine) Play(g game.Game) game.Play {
	if !e.normal && (e.options.Misere || g.Info().Misere) {
		return game.Misere
	}
	return game.Normal
}

// Solver returns the solver of single parts of g. It is the engine's to close.
func (e *Engine) Solver(g game.Game) (game.Solver, error) { return e.solver(g) }

func (e *Engine) solver(g game.Game) (*solver, error) {
	if e.options.Misere && g.Info().NormalOnly {
		return nil, game.BadInput("%s is defined for normal play only; leave out --misere", g.Info().Name)
	}
	s := e.solverUnder(g, e.Play(g))
	return s, e.checkCheckpoint(g)
}

func (e *Engine) solverUnder(g game.Game, play game.Play) *solver {
	key := played{g, play}
	if e.solvers[key] == nil {
		e.solvers[key] = newSolver(g, e.env, play, e.options.Conjecture)
	}
	return e.solvers[key]
}

// Twin returns the built-in game that a rule file turns out to be, or else g itself.
func (e *Engine) Twin(g game.Game) game.Game { return e.solverUnder(g, e.Play(g)).twin }

// Algebra returns how the parts of g add up, and a view of the engine that gives
// the values to add. It returns nil where only a search can solve a sum.
func (e *Engine) Algebra(g game.Game) (algebra.Algebra, *Engine) {
	switch s := e.solverUnder(g, e.Play(g)); {
	case s.play == game.Normal:
		return algebra.XOR{}, e
	case s.twin.Info().Tame:
		view := *e
		view.normal = true
		return algebra.Tame{}, &view
	}
	return nil, e
}

// Crowded reports whether the engine keeps so much that, before it takes on yet
// another game, it is better closed.
func (e *Engine) Crowded() bool {
	const mostGames = 64
	memory := e.env.Memory
	return len(e.solvers) >= mostGames || len(e.solvers) > 0 && memory.Free() < memory.Limit()/8*7
}

// Close saves the checkpoint, if there is one, and frees the engine's memory.
// The engine can be used again, and starts afresh.
func (e *Engine) Close() error {
	err := e.Forget()
	for _, f := range e.families {
		err = errors.Join(err, f.Close())
	}
	clear(e.families)
	return err
}

// Forget is Close, except that it keeps the patterns that cover all of a rule's params.
func (e *Engine) Forget() error {
	err := e.glimpses.close()
	for _, l := range e.solvers {
		err = errors.Join(err, l.Close())
	}
	for _, sum := range e.sums {
		err = errors.Join(err, sum.Close())
	}
	for _, lengths := range e.lengths {
		err = errors.Join(err, lengths.Close())
	}
	clear(e.solvers)
	clear(e.sums)
	clear(e.lengths)
	return err
}

// MayGoOn reports whether another method is worth trying after an error.
func MayGoOn(ctx context.Context, err error) bool {
	return errors.Is(err, game.ErrOutOfReach) && ctx.Err() == nil
}
