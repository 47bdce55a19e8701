// Package survey finds the patterns of many games, on all cores, and writes one
// line of JSON for each in the order of the list.
package survey

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// A Survey is a list of games, and the one question that is put to each.
type Survey struct {
	Games    List
	To       int64 // the last heap, at least 1
	Of       game.Of
	Misere   bool
	Settings []string      // the params of rule files, as NAME=JSON
	Timeout  time.Duration // for one game; 0 is none

	Env    *game.Env
	Parser func(*game.Env) *notation.Parser // makes a parser for one game
	Warn   func(message string)             // hears of each line that is no game
}

// A result is one finished line.
type result struct {
	text   []byte
	bad    string // why the entry is no game, or ""
	hungry bool   // it ended for want of memory
	late   bool   // the game used all its time
}

// Write surveys every game. A line that is no game does not end the run, and is
// reported as bad input after it.
func (s *Survey) Write(ctx context.Context, w io.Writer) error { return s.write(ctx, w, tally{}) }

// A tally is how many lines are written, and how many of them were no game.
type tally struct{ lines, bad int64 }

func (s *Survey) write(ctx context.Context, w io.Writer, done tally) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	for next := range s.start(ctx, &running, done.lines) {
		r := <-next
		if ctx.Err() != nil {
			break // the line may tell of the interruption rather than of the game
		}
		if _, err := w.Write(r.text); err != nil {
			return err
		}
		if done.lines++; r.bad != "" {
			done.bad++
			s.Warn(r.bad)
		}
		s.Env.Report("games", done.lines, s.Games.len)
	}
	if ctx.Err() == nil && done.bad > 0 {
		return game.BadInput(`the survey is complete, but %d of its %d lines could not be read as a game; they have the kind "error"`, done.bad, done.lines)
	}
	return context.Cause(ctx)
}

// start sets the workers going from game number first, and returns the places
// where their results will arrive, in order.
func (s *Survey) start(ctx context.Context, running *sync.WaitGroup, first int64) <-chan chan result {
	const (
		ahead      = 2048     // how many games may finish while an earlier one is still going
		leastShare = 16 << 20 // of memory, for a worker to be worth having
	)
	count := max(1, min(int64(s.Env.Threads), s.Games.len-first, s.Env.Memory.Limit()/leastShare))
	type job struct {
		entry
		result chan result
	}
	jobs, order := make(chan job), make(chan chan result, ahead)
	team := &team{Survey: s, size: count}
	for range count {
		running.Go(func() {
			for j := range jobs {
				j.result <- team.work(ctx, j.entry)
			}
		})
	}
	running.Go(func() {
		defer close(order)
		defer close(jobs)
		for i := first; i < s.Games.len && ctx.Err() == nil; i++ {
			j := job{s.Games.at(i), make(chan result, 1)}
			select {
			case order <- j.result:
				jobs <- j
			case <-ctx.Done():
			}
		}
	})
	return order
}

// A team divides the threads and the memory among its workers.
type team struct {
	*Survey
	size   int64
	memory sync.RWMutex // read for a share of it, write for all
}

// work surveys one game within a worker's share. If that is too little, the game
// runs again alone with everything, so that no answer depends on the threads.
func (t *team) work(ctx context.Context, e entry) result {
	t.memory.RLock()
	share := &game.Env{Memory: game.NewBudget(t.Env.Memory.Limit() / t.size), Threads: t.Env.Threads / int(t.size), Advice: t.Env.Advice}
	r := t.examine(ctx, share, e)
	t.memory.RUnlock()
	if t.size == 1 || r.late || !r.hungry && !share.Memory.Refused() {
		return r
	}
	t.memory.Lock()
	defer t.memory.Unlock()
	return t.examine(ctx, &game.Env{Memory: game.NewBudget(t.Env.Memory.Limit()), Threads: t.Env.Threads, Advice: t.Env.Advice}, e)
}
