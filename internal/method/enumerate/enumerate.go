// Package enumerate finds short formulas that fit some examples. It builds all the terms
// of the list language in order of cost, keeps one for each column of values on the
// examples, and looks among them for a decision list.
//
// It computes in machine words, and drops a term that outgrows them. What it returns is
// only a guess, which the caller must test with the expressions' own evaluator.
package enumerate

import (
	"context"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

const (
	// MostExamples is how many examples a bank takes.
	MostExamples = 256

	// Largest bounds the numbers of an example, and of a term.
	Largest = 1 << 28

	mostTried = 400_000 // terms of one cost
	mostKept  = 40_000  // terms whose columns are kept, to build on

	// Bytes bounds the memory of a bank.
	Bytes = 192 << 20
)

// An Example is an input of a formula, with the result that it must give.
type Example struct {
	Numbers []int64
	Lists   [][]int64
	Result  int64
}

// A Vocabulary is what a formula may speak of, beside the lists and 0, 1 and 2.
type Vocabulary struct {
	Variables []int // which of the numbers
	Constants []int64
}

// A Bank holds the terms that have been built on some examples.
type Bank struct {
	Vocabulary
	examples []Example
	results  []int32
	all      set

	lists [][]*list // by the length of their chain
	terms [][]term  // by cost
	known map[uint64]*expr.Expr

	tests  []test
	passed map[set]int // the index of the test that just these examples pass, or fail
	leaves []leaf      // the terms that give many of the results

	column      []int32 // of the term that is being tried
	tried, kept int
	work        float64 // not yet paid for
}

// A term is an expression with its value at each example.
type term struct {
	*expr.Expr
	values []int32
}

// New returns a bank that has no terms yet.
func New(examples []Example, v Vocabulary) *Bank {
	b := &Bank{Vocabulary: v, examples: examples, terms: [][]term{nil}, column: make([]int32, len(examples)),
		known: map[uint64]*expr.Expr{}, passed: map[set]int{}}
	for i, e := range examples {
		b.results = append(b.results, int32(e.Result))
		b.all.add(i)
	}
	return b
}

// Grow adds the terms up to a cost. It pays in the context's steps, and stops when they end.
func (b *Bank) Grow(ctx context.Context, cost int) error {
	for len(b.terms) <= cost {
		b.terms, b.tried = append(b.terms, nil), 0
		next := len(b.terms) - 1
		if next == 1 {
			b.addInputs()
		} else if next%2 == 0 {
			b.addFolds(ctx, next)
		}
		b.addArithmetic(ctx, next)
		if err := b.pay(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bank) pay(ctx context.Context) error {
	work := b.work
	b.work = 0
	return game.Spend(ctx, work)
}

func (b *Bank) addInputs() {
	for _, v := range b.Variables {
		for i, e := range b.examples {
			b.column[i] = int32(e.Numbers[v])
		}
		b.offer(1, func() *expr.Expr { return expr.Variable(v) })
	}
	for _, n := range append([]int64{0, 1, 2}, b.Constants...) {
		for i := range b.column {
			b.column[i] = int32(n)
		}
		b.offer(1, func() *expr.Expr { return expr.Int(n) })
	}
}

// offer adds the term that has the current column, unless a cheaper one has it too.
func (b *Bank) offer(cost int, build func() *expr.Expr) {
	const hashing, testing = 1, 7 // steps for each example
	b.tried++
	b.work += hashing * float64(len(b.column))
	key := hash(b.column)
	if b.known[key] != nil {
		return
	}
	b.work += testing * float64(len(b.column))
	t := term{build(), b.column}
	b.known[key] = t.Expr
	b.addTests(t, cost)
	b.addLeaf(t, cost)
	if b.kept < mostKept {
		t.values = append([]int32(nil), t.values...)
		b.terms[cost], b.kept = append(b.terms[cost], t), b.kept+1
	}
}

func hash(values []int32) uint64 {
	const odd = 0x9e3779b97f4a7c15
	a, b := uint64(len(values)), uint64(odd)
	for ; len(values) >= 4; values = values[4:] {
		a = bits.RotateLeft64((a^(uint64(uint32(values[0]))<<32|uint64(uint32(values[1]))))*odd, 31)
		b = bits.RotateLeft64((b^(uint64(uint32(values[2]))<<32|uint64(uint32(values[3]))))*odd, 29)
	}
	for _, v := range values {
		a = bits.RotateLeft64((a^uint64(uint32(v)))*odd, 31)
	}
	return a*odd ^ b
}

// A set holds some of the examples, a bit for each.
type set [MostExamples / 64]uint64

func (s *set) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s set) and(t set) set     { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }
func (s set) xor(t set) set     { return set{s[0] ^ t[0], s[1] ^ t[1], s[2] ^ t[2], s[3] ^ t[3]} }
func (s set) without(t set) set { return set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

func (s *set) within(t *set) bool {
	return s[0]&^t[0] == 0 && s[1]&^t[1]|s[2]&^t[2]|s[3]&^t[3] == 0
}

func (s *set) common(t *set) int {
	return bits.OnesCount64(s[0]&t[0]) + bits.OnesCount64(s[1]&t[1]) + bits.OnesCount64(s[2]&t[2]) + bits.OnesCount64(s[3]&t[3])
}

func (s set) count() int { return s.common(&s) }

// bit is 1 or 0. The compiler needs no branch for it.
func bit(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}
