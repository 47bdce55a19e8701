package search

import (
	"context"
	"errors"
	"math"
	"unsafe"

	"github.com/grundy/grundy/internal/game"
)

// Work is counted, never timed, so that an answer does not depend on the
// machine. One of game.Steps is one option read from the array.
const (
	stepCost    = 128  // an option from Game.Options
	numberCost  = 48   // each further number in it
	listingCost = 2048 // a call of Game.Options
	stateCost   = 32   // a visit to a state
	hashCost    = 24   // an option read from the hash table
	missCost    = 512  // a state that is new to the hash table, whose slot is in no cache
	streamCost  = 8    // a run from a Stream
	wordCost    = 4    // a word of a long key, to write and to hash; keeping it costs eight times that

	allowance     = 1 << 31 // the few seconds that a value is worth when the outcome would do
	deepAllowance = 1 << 33 // more, for a chain of some 10^7 moves
	longestList   = 1 << 33 // what the options of one state may cost, even with no deadline
	checkEvery    = 1 << 18
	never         = math.MaxInt64
)

// errAllowance ends a search for values that has used its allowance.
var errAllowance = game.OutOfReach("the value costs far more than the winner")

var errLongList = game.OutOfReach("a position has too many options to search, or its rule does not end")

func runCost(r *Run) int64 {
	if r.Count == 0 {
		return Idle * streamCost
	}
	if len(r.Parts) == 0 {
		return streamCost
	}
	return (streamCost + wordCost*longWords(r.Parts[0])) * int64(len(r.Parts))
}

// longWords is the words of a key beyond the few that the other costs cover.
func longWords(key []int64) int64 { return int64(max(len(key)-4, 0)) }

// A meter counts work, and ends it at a limit or when the context does.
type meter struct {
	work      int64
	nextCheck int64
	stepsEnd  int64 // the work at which the caller's steps are used up
	valueEnd  int64 // and at which the allowance for values is
	listEnd   int64 // and at which the options of this state are too many
	report    func()
	dear      bool // the options that are being listed cost far more than it does to keep them

	deep     func() bool // the search is far down one path
	extended bool        // the allowance has been raised for that
}

func (m *meter) limit(steps game.Steps) {
	m.stepsEnd, m.nextCheck = m.work+min(int64(steps), never-m.work), 0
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
		return game.ErrSteps
	case m.work >= m.valueEnd && (m.extended || !m.deep()):
		return errAllowance
	case m.work >= m.valueEnd:
		// A cut-off would most likely go down the same long path, and start afresh.
		m.valueEnd, m.extended = m.valueEnd+deepAllowance, true
	case m.work >= m.listEnd:
		return errLongList
	}
	m.report()
	m.nextCheck = min(m.work+checkEvery, m.stepsEnd, m.valueEnd)
	return nil
}

// errMemory marks the errors after which all that a search has stored is dropped:
// those of an account, and the end of the context half way through a change.
var errMemory = errors.New("out of memory")

type memoryError struct{ error }

func (e memoryError) Unwrap() []error { return []error{e.error, errMemory} }

func reserve(a *game.Account, bytes int64) error {
	if err := a.Take(bytes, 1, "the search"); err != nil {
		return memoryError{err}
	}
	return nil
}

func sizeOf[T any](count int) int64 {
	var element T
	return int64(count) * int64(unsafe.Sizeof(element))
}

// resize returns s with a new capacity, which the account pays for.
func resize[T any](a *game.Account, s []T, capacity int) ([]T, error) {
	if err := reserve(a, sizeOf[T](capacity)); err != nil {
		return s, err
	}
	a.Give(sizeOf[T](cap(s)))
	return append(make([]T, 0, capacity), s...), nil
}

// push is append under an account.
func push[T any](a *game.Account, s *[]T, elements ...T) (err error) {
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
	game.Account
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
			if p.spare, err = resize(&p.Account, p.spare, max(n, 256<<min(len(p.chunks), chunkBits-8))); err != nil {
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
		p.Give(sizeOf[int64](cap(p.spare)))
		p.spare, p.chunks[last], p.chunks = p.chunks[last], nil, p.chunks[:last]
	}
}

func (p *pile) clear() {
	p.Close()
	p.chunks, p.spare = nil, nil
}
