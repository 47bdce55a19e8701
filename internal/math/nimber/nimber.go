// Package nimber searches games that fall into independent pieces.
//
// A piece has value n exactly when it loses beside a heap of n, so the search asks
// "is the value n?", which one good move can deny, where a mex needs every option
// (Lemoine and Viennot). What it learns is the values that a piece may still have,
// in a table with exact keys. Threads share that table, and since it holds only
// facts they change no answer.
package nimber

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/grundy/grundy/internal/game"
)

// A Key names a piece. Pieces with equal keys must have equal values.
type Key interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [8]uint64
}

// Rules are a game in which play always ends. Several threads use them at once.
type Rules[K Key] interface {
	// Options adds what each move from a piece leaves.
	Options(piece K, to *List[K])
}

// A Piece is an independent part of a position.
type Piece[K Key] struct {
	Key    K
	Weight uint32 // grows with the work of solving it; lighter options are tried first
	Most   uint32 // a bound on its value, such as the length of the longest play
}

// A List collects options. Each is some pieces, and a value for the rest of it.
type List[K Key] struct {
	pieces  []Piece[K]
	options []option
	begun   int // where the pieces of the next option start
}

// An option is pieces[first:last] beside a heap of Nim.
type option struct {
	first, last int32
	heap        uint32
	weight      uint32
}

// Add puts a piece in the current option. Two equal pieces cancel.
func (l *List[K]) Add(p Piece[K]) {
	for i := l.begun; i < len(l.pieces); i++ {
		if last := len(l.pieces) - 1; l.pieces[i].Key == p.Key {
			l.pieces[i], l.pieces = l.pieces[last], l.pieces[:last]
			return
		}
	}
	l.pieces = append(l.pieces, p)
}

// End closes an option, with the value of what it has besides its pieces, and a
// weight that is added to theirs.
func (l *List[K]) End(value, weight uint32) {
	l.options = append(l.options, option{int32(l.begun), int32(len(l.pieces)), value, weight})
	l.begun = len(l.pieces)
}

// A Search keeps what it has learnt until it is closed. It is not safe for concurrent use.
type Search[K Key] struct {
	rules   Rules[K]
	env     *game.Env
	threads int
	table   table[K]
	first   worker[K] // runs on the caller's goroutine

	// What follows belongs to the current question.
	ctx     context.Context
	ask     func(*worker[K])
	helpers sync.WaitGroup
	over    atomic.Bool
	crew    crew
	visited atomic.Int64
}

// New returns a search that uses up to so many threads. It does no work yet.
func New[K Key](rules Rules[K], env *game.Env, threads int) *Search[K] {
	s := &Search[K]{rules: rules, env: env, threads: min(threads, mostThreads)}
	s.table.Account, s.first.Search = env.Memory.Account(), s
	return s
}

// Close frees the table. The search can be used again.
func (s *Search[K]) Close() { s.table.clear() }

// Visited returns how many times the options of a piece have been listed.
func (s *Search[K]) Visited() int64 { return s.visited.Load() + s.first.visits - s.first.reported }

// Is reports whether the sum of some pieces has value n. The function sum adds them
// to a list, as one option.
func (s *Search[K]) Is(ctx context.Context, sum func(*List[K]), n uint32) (bool, error) {
	answer, err := s.run(ctx, sum, func(w *worker[K], o option) uint32 {
		if w.has(&o, n) {
			return 1
		}
		return 0
	})
	return answer == 1, err
}

// Value returns the value of a sum, which is given as it is to Is.
func (s *Search[K]) Value(ctx context.Context, sum func(*List[K])) (uint32, error) {
	return s.run(ctx, sum, (*worker[K]).total)
}

// Weight returns that of all the pieces of a sum, which is given as it is to Is.
func Weight[K Key](sum func(*List[K])) (weight uint32) {
	var l List[K]
	sum(&l)
	for _, p := range l.pieces {
		weight += p.Weight
	}
	return weight
}
