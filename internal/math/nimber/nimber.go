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
	"math"
	"sync"
	"sync/atomic"

	"github.com/grundy/grundy/internal/game"
)

// A Key names a piece. Pieces with equal keys must have equal values.
type Key interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [8]uint64
}

// Rules are a game in which no piece comes again in what the search lists. Several
// threads use them at once.
type Rules[K Key] interface {
	// Options adds to an empty list what each move from a piece leaves.
	Options(piece K, to *List[K])

	// Rank adds to the weights of the same options, which start as the size of their pieces.
	// The lightest is tried first. Most pieces are settled without it.
	Rank(piece K, ranks []uint32)
}

// Cell is the weight of one unit of size in an option that is one piece.
const Cell = 1 << 20

// A Piece is an independent part of an option.
type Piece[K Key] struct {
	Key    K
	Option uint32 // its place in the list's Values
	Size   uint32 // from 1, such as its cells; options with smaller pieces are tried first
}

// A List holds options. Each is its pieces, in any order, and a value for the rest of it.
type List[K Key] struct {
	Pieces  []Piece[K]
	Values  []uint64
	Err     error    // ends the question, if the rules could not list the options
	Scratch []uint64 // is the rules' own, since each thread has a list
}

// Add puts a piece in the option that the next End closes.
func (l *List[K]) Add(key K, size int) {
	l.Pieces = append(l.Pieces, Piece[K]{key, uint32(len(l.Values)), uint32(size)})
}

// End closes an option, with the value of what it has besides its pieces.
func (l *List[K]) End(value uint32) { l.Values = append(l.Values, uint64(value)) }

func (l *List[K]) clear() { l.Pieces, l.Values, l.Err = l.Pieces[:0], l.Values[:0], nil }

func square(size uint32) uint64 { return uint64(size) * uint64(size) }

// weightOf returns the weight of an option, from the sum of the squares of its pieces' sizes.
func weightOf(squares uint64) uint64 { return uint64(int64(Cell * math.Sqrt(float64(int64(squares))))) }

// A Search keeps what it has learnt until it is closed. It is not safe for concurrent use.
type Search[K Key] struct {
	rules   Rules[K]
	env     *game.Env
	threads int
	table   table[K]
	first   worker[K] // runs on the caller's goroutine
	limit   int64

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

// Limit bounds further work, until the next call, by the total size of the pieces that it
// lists. Past that the error is game.ErrSteps. A search that has a bound runs on one thread,
// so that it does the same work every time. A bound of 0 is none.
func (s *Search[K]) Limit(cells int64) { s.limit, s.first.cells = cells, 0 }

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
	return s.run(ctx, sum, func(w *worker[K], o option) uint32 { return w.total(&o) })
}

// Weight returns the number by which the search orders options, for a sum that is given
// as it is to Is.
func (s *Search[K]) Weight(sum func(*List[K])) uint64 {
	var squares uint64
	list := &s.first.list
	list.clear()
	sum(list)
	for _, p := range list.Pieces {
		squares += square(p.Size)
	}
	return weightOf(squares)
}
