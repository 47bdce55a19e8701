package classic

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// ratioValues is the table of G(n, limit), in time close to its own size.
//
// A higher limit only adds options, so G(n, ·) rises in a few steps. The option
// of n that leaves m has limit K·(n-m), so as n grows, heap m offers the value
// of each of its steps in turn. For each value the table keeps the heaps that
// offer it now; the nearest is the least take that reaches it, and the steps of
// n follow from those takes alone.
type ratioValues struct {
	k      int64 // capped, since no limit above the heap matters
	env    *game.Env
	memory game.Account

	steps  []step    // of all heaps, in order
	starts []int     // the steps of heap n are starts[n]..starts[n+1]-1
	offers [][]offer // by value, the nearest heap last
	due    map[int32][]int32
}

// A step is the value of a heap from a limit on.
type step struct {
	limit int32
	value game.Cell
}

// An offer says that leaving heap gives some value, from any heap below until.
type offer struct{ heap, until int32 }

const maxRatioHeap = math.MaxInt32 / 2

func newRatioValues(k *big.Int, env *game.Env) *ratioValues {
	return &ratioValues{k: int64(min(nat.Float(k), maxRatioHeap)), env: env, memory: env.Memory.Account()}
}

func (t *ratioValues) close() {
	t.memory.Close()
	*t = ratioValues{k: t.k, env: t.env, memory: t.memory}
}

// cheap reports whether the table up to n takes a moment. Values grow about as
// K·log n does.
func (t *ratioValues) cheap(n *big.Int) bool {
	return nat.Float(n)*min(nat.Float(n), float64(t.k)*float64(n.BitLen())) <= 1<<22
}

func (t *ratioValues) of(n int64) []step { return t.steps[t.starts[n]:t.starts[n+1]] }

// stepAt returns which of the steps holds at a limit.
func stepAt(steps []step, limit int64) int {
	return sort.Search(len(steps), func(i int) bool { return int64(steps[i].limit) > limit }) - 1
}

// at returns G(n, limit).
func (t *ratioValues) at(n, limit int64) game.Cell { return t.of(n)[stepAt(t.of(n), limit)].value }

// after returns the value of what a take leaves of n.
func (t *ratioValues) after(n, take int64) game.Cell { return t.at(n-take, t.k*take) }

// extend makes the table cover heap last.
func (t *ratioValues) extend(ctx context.Context, last *big.Int) error {
	const heapBytes, stepBytes = 64, 16 // twice their size, for the growth of slices
	if nat.Float(last) < float64(len(t.starts)-1) {
		return nil
	}
	what := fmt.Sprintf("a table of values up to heap %s", game.Brief(last))
	if nat.Float(last) > maxRatioHeap {
		return game.OutOfReach("%s is too large; a single heap needs no value, and is solved at any size", what)
	}
	if t.starts == nil {
		t.starts, t.due = []int{0}, map[int32][]int32{}
	}
	for first, n := true, int64(len(t.starts)-1); n <= last.Int64(); first, n = false, n+1 {
		if first || n%64 == 0 {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			// The heaps to come have at least as many steps as those so far.
			perHeap := heapBytes + stepBytes*float64(len(t.steps))/float64(n+1)
			if err := t.memory.Resize(perHeap*(nat.Float(last)+1), what); err != nil {
				t.close()
				return err
			}
			t.env.Report("heaps", n, last.Int64())
		}
		t.grow(int32(n))
	}
	return nil
}

// grow adds heap n.
func (t *ratioValues) grow(n int32) {
	for _, heap := range t.due[n] {
		t.renew(heap, n)
	}
	delete(t.due, n)
	t.steps = append(t.steps, step{})
	for value, offers := range t.offers {
		for len(offers) > 0 && offers[len(offers)-1].until <= n {
			offers = offers[:len(offers)-1]
		}
		if t.offers[value] = offers; len(offers) == 0 {
			break
		}
		// The mex passes this value once it and all below are in reach.
		if take := n - offers[len(offers)-1].heap; take > t.steps[len(t.steps)-1].limit {
			t.steps = append(t.steps, step{limit: take})
		}
		t.steps[len(t.steps)-1].value = game.Cell(value + 1)
	}
	t.starts = append(t.starts, len(t.steps))
	t.renew(n, n+1)
}

// renew files the value that a heap offers from heap n on.
func (t *ratioValues) renew(heap, n int32) {
	steps := t.of(int64(heap))
	i := stepAt(steps, t.k*int64(n-heap))
	fresh := offer{heap, math.MaxInt32}
	if i+1 < len(steps) {
		fresh.until = heap + int32((int64(steps[i+1].limit)+t.k-1)/t.k)
		t.due[fresh.until] = append(t.due[fresh.until], heap)
	}
	value := int(steps[i].value)
	for len(t.offers) <= value {
		t.offers = append(t.offers, nil)
	}
	// An offer is useless beside a nearer one that lasts as long. So along the
	// list the heaps rise and the ends fall.
	offers := t.offers[value]
	end := len(offers)
	for end > 0 && offers[end-1].heap > heap {
		end--
	}
	if end < len(offers) && offers[end].until >= fresh.until {
		return
	}
	start := end
	for start > 0 && offers[start-1].until <= fresh.until {
		start--
	}
	t.offers[value] = slices.Replace(offers, start, end, fresh)
}
