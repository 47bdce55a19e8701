package search

import (
	"context"
	"errors"
	"math"
	"unsafe"

	"github.com/grundy/grundy/internal/game"
)

// Work is counted, never timed, so that an answer does not depend on the
// machine. The unit is one option read from the array, about a nanosecond.
const (
	stepCost    = 128  // an option from Game.Options
	numberCost  = 48   // each further number in it
	listingCost = 2048 // a call of Game.Options, which may cross to another process
	stateCost   = 32   // a visit to a state
	hashCost    = 24   // an option read from the hash table
	missCost    = 512  // a state that is new to the hash table, whose slot is in no cache
	streamCost  = 8    // a run from a Stream

	allowance     = 1 << 31 // the few seconds that a value is worth when the outcome would do
	deepAllowance = 1 << 33 // more, for a chain of some 10^7 moves
	longestList   = 1 << 33 // what the options of one state may cost, even with no deadline
	checkEvery    = 1 << 18
	never         = math.MaxInt64
)

// errAllowance ends a search for values that has used its allowance.
var errAllowance = errors.New("the value costs too much")

func runCost(r *Run) int64 {
	if r.Count == 0 {
		return Idle * streamCost
	}
	return streamCost * int64(max(1, len(r.Parts)))
}

// A meter counts work, and ends it at a limit or when the context does.
type meter struct {
	work      int64
	nextCheck int64
	stepsEnd  int64 // the work at which the caller's steps are used up
	valueEnd  int64 // and at which the allowance for values is
	listEnd   int64 // and at which the options of this state are too many
	report    func()

	deep     func() bool // the search is far down one path
	extended bool        // the allowance has been raised for that
}

func (m *meter) limit(steps int64) {
	m.stepsEnd, m.nextCheck = never, 0
	if steps > 0 && steps < (never-m.work)/stepCost {
		m.stepsEnd = m.work + steps*stepCost
	}
}

func (m *meter) spend(ctx context.Context, work int64) error {
	if m.work += work; m.work < m.nextCheck {
		return nil
	}
	return m.check(ctx)
}

func (m *meter) check(ctx context.Context) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case m.work >= m.stepsEnd:
		return game.OutOfReach("%w", ErrSteps)
	case m.work >= m.valueEnd && (m.extended || !m.deep()):
		return errAllowance
	case m.work >= m.valueEnd:
		// A cut-off would most likely go down the same long path, and start afresh.
		m.valueEnd, m.extended = m.valueEnd+deepAllowance, true
	case m.work >= m.listEnd:
		return game.OutOfReach("a position has too many options to search")
	}
	m.report()
	m.nextCheck = min(m.work+checkEvery, m.stepsEnd, m.valueEnd)
	return nil
}

// An account is the memory that one structure has taken from the budget.
type account struct {
	budget *game.Budget
	held   int64
}

// errMemory marks the errors after which all that a search has stored is dropped:
// those of an account, and the end of the context half way through a change.
var errMemory = errors.New("out of memory")

type memoryError struct{ error }

func (e memoryError) Unwrap() []error { return []error{e.error, errMemory} }

func (a *account) reserve(bytes int64) error {
	if a.budget.Reserve(bytes, 1, "") != nil {
		return memoryError{game.OutOfReach("the search needs more than the %s of memory that is the limit; raise --memory",
			game.Bytes(float64(a.budget.Limit())))}
	}
	a.held += bytes
	return nil
}

func (a *account) release(bytes int64) {
	a.budget.Release(bytes)
	a.held -= bytes
}

func (a *account) releaseAll() { a.release(a.held) }

func sizeOf[T any](count int) int64 {
	var element T
	return int64(count) * int64(unsafe.Sizeof(element))
}

// resize returns s with a new capacity, which the account pays for.
func resize[T any](a *account, s []T, capacity int) ([]T, error) {
	if err := a.reserve(sizeOf[T](capacity)); err != nil {
		return s, err
	}
	a.release(sizeOf[T](cap(s)))
	return append(make([]T, 0, capacity), s...), nil
}

// push is append under an account.
func push[T any](a *account, s *[]T, elements ...T) (err error) {
	if need := len(*s) + len(elements); need > cap(*s) {
		if *s, err = resize(a, *s, need+need/2+8); err != nil {
			return err
		}
	}
	*s = append(*s, elements...)
	return nil
}

// A pile is words in chunks, so that it grows without being copied.
type pile struct {
	account
	chunks [][]int64
	spare  []int64 // the last chunk to empty, for a pile that rises and falls at its edge
}

const (
	chunkBits  = 16
	fewChunks  = 32 // are gone through in a moment
	deepChunks = 4  // hold a path of some 10^5 states
)

// extend adds n words in one chunk, starting below 2^chunkBits in it.
func (p *pile) extend(n int) ([]int64, error) {
	last := len(p.chunks) - 1
	if last < 0 || len(p.chunks[last])+n > min(cap(p.chunks[last]), 1<<chunkBits) {
		if cap(p.spare) < n {
			var err error
			if p.spare, err = resize(&p.account, p.spare, max(n, 256<<min(len(p.chunks), chunkBits-8))); err != nil {
				return nil, err
			}
		}
		p.chunks, p.spare = append(p.chunks, p.spare), nil
		last++
	}
	start := len(p.chunks[last])
	p.chunks[last] = p.chunks[last][:start+n]
	return p.chunks[last][start:], nil
}

// shrink removes the n words that the last extend added.
func (p *pile) shrink(n int) {
	last := len(p.chunks) - 1
	if p.chunks[last] = p.chunks[last][:len(p.chunks[last])-n]; len(p.chunks[last]) == 0 {
		p.release(sizeOf[int64](cap(p.spare)))
		p.spare, p.chunks[last], p.chunks = p.chunks[last], nil, p.chunks[:last]
	}
}

func (p *pile) clear() {
	p.releaseAll()
	p.chunks, p.spare = nil, nil
}
