package form

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// Bounded is the form of a game in which a move takes from 1 up to a bound, and the bound
// rises by at most 1 from each heap to the next: a root or a quotient of the heap.
//
// Where the bound rises to t, the value is t. Any other heap n has the value of n - t - 1,
// the one heap that was an option of n - 1 and is none of n (Levine, 2006).
type Bounded struct {
	Of    game.Of
	First []game.Cell // of the heaps for which that does not hold yet

	// A heap n allows the take t exactly when Σ Powers[i]·t^i ≤ Times·n.
	Powers []int64
	Times  int64
}

// mostRounds bounds the heaps on one way down or up. Under a square root there are about √n.
const mostRounds = 1 << 24

// Kind implements game.Form.
func (Bounded) Kind() string { return "bounded" }

// Start returns the least heap that allows a take.
func (f Bounded) Start(take *big.Int) *big.Int {
	sum, word := new(big.Int), new(big.Int)
	for _, c := range slices.Backward(f.Powers) {
		sum.Add(sum.Mul(sum, take), word.SetInt64(c))
	}
	sum.Add(sum, word.SetInt64(f.Times-1))
	return sum.Div(sum, word.SetInt64(f.Times))
}

// Bound returns the largest take from a heap that is past the first ones.
func (f Bounded) Bound(n *big.Int) *big.Int {
	return f.boundBelow(n, n)
}

// boundBelow is Bound, given a take that is no smaller.
func (f Bounded) boundBelow(n, most *big.Int) *big.Int {
	return gallop(most, -1, func(take *big.Int) bool { return take.Sign() <= 0 || !nat.Less(n, f.Start(take)) })
}

// gallop returns the first number that passes a test, going from one in a direction. All
// later ones must pass too. It takes steps of twice the length each time, and then bisects.
func gallop(from *big.Int, direction int64, test func(*big.Int) bool) *big.Int {
	if test(from) {
		return from
	}
	step := big.NewInt(direction)
	for ; !test(nat.Add(from, step)); step.Lsh(step, 1) {
		from = nat.Add(from, step)
	}
	for step.BitLen() > 1 {
		if middle := nat.Add(from, step.Rsh(step, 1)); !test(middle) {
			from = middle
		}
	}
	return nat.Add(from, step)
}

// Value implements Function.
func (f Bounded) Value(ctx context.Context, p game.Part) (*big.Int, error) {
	n, bound := p[0], p[0]
	for round := 0; !nat.AtMost(n, int64(len(f.First))-1); round++ {
		if err := goOn(ctx, round, p[0]); err != nil {
			return nil, err
		}
		bound = f.boundBelow(n, bound)
		start := f.Start(bound)
		if nat.Equal(n, start) && f.Of == game.Outcomes {
			return big.NewInt(1), nil
		} else if nat.Equal(n, start) {
			return bound, nil
		}
		// All the steps under one bound are alike, so they are taken at once.
		step := nat.Plus(bound, 1)
		floor := nat.Max(nat.Plus(start, 1), big.NewInt(int64(len(f.First))))
		n = nat.Sub(nat.Add(floor, nat.Rem(nat.Sub(n, floor), step)), step)
	}
	return big.NewInt(int64(f.First[n.Int64()])), nil
}

func goOn(ctx context.Context, round int, n *big.Int) error {
	if round*len(n.Bits()) > mostRounds {
		return tooLong(n)
	}
	return context.Cause(ctx)
}

// Heaps yields the heaps up to n that have a value, in order. Of outcomes it takes only 0.
func (f Bounded) Heaps(ctx context.Context, value, n *big.Int, yield func(*big.Int)) error {
	heap, first := f.Start(value), big.NewInt(int64(len(f.First)))
	if nat.Less(heap, first) || value.Sign() == 0 {
		heap = nil
	}
	for i, cell := range f.First {
		if nat.Is(value, int64(cell)) && !nat.AtMost(n, int64(i)-1) {
			if heap != nil && nat.Less(heap, first) {
				yield(heap)
			}
			heap = big.NewInt(int64(i))
		}
	}
	bound := f.Bound(first)
	for round := 0; heap != nil && !nat.Less(n, heap); round++ {
		if err := goOn(ctx, round, n); err != nil {
			return err
		}
		yield(heap)
		// The next is the least heap that cannot move to this one.
		bound = gallop(bound, 1, func(take *big.Int) bool {
			more := nat.Plus(take, 1)
			return nat.Less(nat.Add(heap, more), f.Start(more))
		})
		if heap = nat.Add(heap, nat.Plus(bound, 1)); nat.Less(heap, first) || nat.Equal(heap, f.Start(bound)) {
			break // the value has died out among the first heaps
		}
	}
	return nil
}

// Count returns how many heaps in from..to have a value.
func (f Bounded) Count(ctx context.Context, from, to game.Part, value *big.Int) (*big.Int, error) {
	var count int64
	err := f.Heaps(ctx, value, to[0], func(heap *big.Int) {
		if !nat.Less(heap, from[0]) {
			count++
		}
	})
	return big.NewInt(count), err
}

// Explain implements game.Form.
func (f Bounded) Explain(ctx context.Context, of game.Of, p game.Part) ([]string, error) {
	if nat.AtMost(p[0], int64(len(f.First))-1) {
		return conclude(ctx, f, of, p)
	}
	return conclude(ctx, f, of, p, fmt.Sprintf("The bound at %s is %s.", p.Brief(), game.Brief(f.Bound(p[0]))))
}

// Statement says the form in one sentence.
func (f Bounded) Statement() string {
	var addends []phrase.Addend
	for i, c := range slices.Backward(f.Powers) {
		addends = append(addends, phrase.Times(c, []string{"", "t", "t²", "t³"}[i]))
	}
	law := "G(n) = t where t has just risen, and otherwise G(n) = G(n - t - 1)"
	if f.Of == game.Outcomes {
		law = "n wins where t has just risen, and otherwise loses exactly when n - t - 1 does"
	}
	return fmt.Sprintf("From heap %d on, with t the largest take, for which %s ≤ %s, %s.", len(f.First), sum(addends...), sum(phrase.Times(f.Times, "n")), law)
}
