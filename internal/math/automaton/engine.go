package automaton

import (
	"context"
	"errors"
	"math"

	"github.com/grundy/grundy/internal/game"
)

// ErrSteps is the error of an engine that has used up its steps.
var ErrSteps = errors.New("the automata outgrew their budget of steps")

// A MemoryError is out of reach under one limit on memory, and may not be under another.
type MemoryError struct{ error }

func (e MemoryError) Unwrap() error { return e.error }

// Unlimited is a budget of steps that never runs out.
const Unlimited = math.MaxInt64

// An Engine builds automata within limits, for one goroutine. A step is about
// one transition looked at, so the same work takes the same steps on any machine.
type Engine struct {
	ctx      context.Context
	memory   game.Account
	held     int64 // bytes in use, at most those of the account
	steps    int64
	limit    int64
	nextPoll int64
}

// NewEngine returns an engine that stops when ctx ends, when memory runs out or
// after the given number of steps. Close it to give its memory back.
func NewEngine(ctx context.Context, memory *game.Budget, steps int64) *Engine {
	return &Engine{ctx: ctx, memory: memory.Account(), limit: steps}
}

// Close releases the memory that e has reserved.
func (e *Engine) Close() {
	e.memory.Close()
	e.held = 0
}

// Context returns the context that ends e's work.
func (e *Engine) Context() context.Context { return e.ctx }

// Steps returns how many steps e has taken.
func (e *Engine) Steps() int64 { return e.steps }

// Spend takes steps from the budget, and returns the error of any limit that is reached.
func (e *Engine) Spend(steps int) error {
	const poll = 1 << 16
	if e.steps += int64(steps); e.steps < e.nextPoll {
		return nil
	}
	if e.ctx.Err() != nil {
		return context.Cause(e.ctx)
	}
	if e.steps > e.limit {
		return ErrSteps
	}
	e.nextPoll = min(e.steps+poll, e.limit)
	return nil
}

// Within does work with at most the given further steps, and then gives back the
// memory that it held. What outlives the work must be small, or held again.
func (e *Engine) Within(steps int64, work func() error) error {
	limit, held := e.limit, e.held
	e.limit, e.nextPoll = e.steps+min(steps, limit-e.steps), 0
	err := work()
	e.memory.Give(e.memory.Held() - held)
	e.limit, e.nextPoll, e.held = limit, 0, held
	return err
}

// Hold reserves memory for as many 32-bit words, and spends a step on each.
func (e *Engine) Hold(words int) error {
	// A slice that grows by appending has spare room, and leaves copies behind.
	const bytesPerWord, chunk = 4 * 3, 1 << 16
	if err := e.Spend(words); err != nil {
		return err
	}
	held := e.held + int64(words)*bytesPerWord
	if lack := held - e.memory.Held(); lack > 0 {
		if err := e.memory.Take(1, lack+chunk, "the proof"); err != nil {
			return MemoryError{err}
		}
	}
	e.held = held
	return nil
}
