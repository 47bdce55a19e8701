package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// A Solver answers questions about games. It keeps the tables and patterns that
// it finds, so later questions about a game are quick. The zero Solver is ready
// for use. Do not copy one, or change its fields, after its first call.
type Solver struct {
	Misere     bool  // the player who moves last loses
	Conjecture bool  // Solve may answer from a pattern that has no proof
	Memory     int64 // the most bytes for one call; 0 means 2 GiB
	Threads    int   // the most cores for one call; 0 means all

	mu   sync.Mutex
	idle []*worker
}

var advice = game.Advice{game.MoreMemory: "raise Solver.Memory", game.Conjecture: "Solver.Conjecture allows a pattern that has no proof"}

// A worker serves one call at a time.
type worker struct {
	engine *engine.Engine
	parser notation.Parser
	games  map[Game]game.Game
}

// work runs a call on an idle worker, or on a new one.
func (s *Solver) work(ctx context.Context, call func(*worker) error) error {
	if s.Memory < 0 || s.Threads < 0 {
		return game.BadInput("a Solver's Memory and Threads may not be negative")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	w := s.take()
	err := call(w)
	if ended := ctx.Err(); err != nil && ended != nil && !errors.Is(err, ended) {
		err = fmt.Errorf("%w: %w", ended, err)
	}
	if err != nil && !errors.Is(err, ErrBadInput) {
		return errors.Join(advice.On(err), w.reset()) // it may hold all the memory, to no purpose
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, w)
	return err
}

func (s *Solver) take() *worker {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		w := s.idle[last]
		s.idle[last], s.idle = nil, s.idle[:last]
		return w
	}
	env := game.NewEnv()
	env.Memory, env.Threads = game.NewBudget(cmp.Or(s.Memory, game.DefaultMemory)), cmp.Or(s.Threads, env.Threads)
	w := &worker{engine: engine.New(env, engine.Options{Misere: s.Misere, Conjecture: s.Conjecture}), games: map[Game]game.Game{}}
	w.parser.Rules.Budget = env.Memory
	return w
}

func (w *worker) reset() error {
	clear(w.games)
	return errors.Join(w.engine.Close(), w.parser.Close())
}

// load returns the worker's own instances of some games.
func (w *worker) load(ctx context.Context, games ...*Game) ([]game.Game, error) {
	const mostGames = 64 // some of which the engine may never have seen
	for _, g := range games {
		if g == nil {
			return nil, game.BadInput("a part has no game")
		}
		if w.games[*g] == nil && (w.engine.Crowded() || len(w.games) >= mostGames) {
			if err := w.reset(); err != nil {
				return nil, err
			}
		}
	}
	loaded := make([]game.Game, len(games))
	for i, g := range games {
		if loaded[i] = w.games[*g]; loaded[i] == nil {
			var err error
			if loaded[i], err = g.load(ctx, &w.parser); err != nil {
				return nil, err
			}
			w.games[*g] = loaded[i]
		}
	}
	return loaded, nil
}
