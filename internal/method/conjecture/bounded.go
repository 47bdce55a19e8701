package conjecture

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// boundAt returns the largest take from a heap, if a move takes any amount from 1 up to
// that, and no other. It reports as crowded a heap that has more options than the limit.
func (p *pattern) boundAt(ctx context.Context, n *big.Int, limit int) (bound int64, r result) {
	takes, plain := map[int64]bool{}, true
	complete, _ := p.walk(ctx, game.Part{n}, limit, func(o game.Option) bool {
		if plain = len(o.Parts) == 1 && o.Copies == nil && len(o.Parts[0]) == 1 && !o.Parts[0].Packed(); plain {
			take := nat.Sub(n, o.Parts[0][0])
			if plain = take.Sign() > 0; plain {
				bound = max(bound, nat.Min(take, big.NewInt(math.MaxInt64)).Int64())
				takes[take.Int64()] = true
			}
		}
		return plain
	})
	switch {
	case !plain, complete && int64(len(takes)) != bound:
		return 0, broken
	case !complete:
		return 0, crowded
	}
	return bound, obeyed
}

// keepsBound is obeysMex for a bounded form, whose values follow from its bound.
func (p *pattern) keepsBound(ctx context.Context, f form.Bounded, n *big.Int, limit int) (result, check) {
	if nat.AtMost(n, int64(len(f.First))) {
		return undecided, check{}
	}
	bound, r := p.boundAt(ctx, n, limit)
	if r == obeyed && !nat.Is(f.Bound(n), bound) {
		r = broken
	}
	return r, check{options: int(bound)}
}

// findBounded returns the detector that fits a polynomial to the heaps at which the
// largest take rises. It reads those from the options of the first heaps.
func findBounded(q Query) detector {
	return func(ctx context.Context, s *sample) *candidate {
		const mostRises, mostRead = 1 << 9, 1 << 14
		if q.opens() || s.first() > 1 || slices.Contains(s.cells[s.first():], game.Illegal) {
			return nil
		}
		rules, starts := &pattern{query: q}, []int64{0} // the least heap that allows each take
		for n := int64(1); n <= min(s.reach/4, mostRead) && len(starts) <= mostRises; n++ {
			bound, r := rules.boundAt(ctx, big.NewInt(n), 4*mostRises)
			if r != obeyed || bound < int64(len(starts))-1 {
				return nil
			}
			for int64(len(starts)) <= bound {
				starts = append(starts, n)
			}
		}
		for degree := 1; degree <= 3; degree++ {
			for _, times := range s.moduli(1, 32) {
				if f, ok := fitBound(starts, degree, times); ok && s.continues(&f) {
					return &candidate{f, f.Statement(), starts[len(starts)-1], len(f.First) + 2*degree}
				}
			}
		}
		return nil
	}
}

// fitBound fits starts[t] = ⌈P(t)/times⌉ to the last starts, for a polynomial P of a degree.
// Rounding adds the same at takes that are times apart, so their differences are exact.
func fitBound(starts []int64, degree int, times int64) (form.Bounded, bool) {
	const spare = 4
	from, stride := len(starts)/4+1, int(times)
	f := form.Bounded{Powers: make([]int64, degree+1), Times: times}
	if from+(degree+1)*stride+spare > len(starts) {
		return f, false
	}
	rests := make([]int64, len(starts))
	for t, start := range starts {
		rests[t] = times * start
	}
	for i := degree; i > 0; i-- {
		differences, scale := make([]int64, i+1), int64(1)
		for j := range differences {
			differences[j] = rests[from+j*stride]
		}
		for order := 1; order <= i; order++ {
			for j := range i + 1 - order {
				differences[j] = differences[j+1] - differences[j]
			}
			scale *= int64(order) * times
		}
		f.Powers[i] = differences[0] / scale
		for t := range rests {
			rests[t] -= f.Powers[i] * int64(math.Pow(float64(t), float64(i)))
		}
	}
	f.Powers[0] = slices.Min(rests[from:])
	// A bound that rises at every heap is Nim's, which has a simpler form.
	return f, slices.Max(rests[from:])-f.Powers[0] < times && f.Powers[degree] > 0 && (degree > 1 || f.Powers[1] > times)
}

// continues gives a form the first cells that it needs, and reports whether they are few
// and it gives all the others.
func (s *sample) continues(f *form.Bounded) bool {
	bound, n := f.Bound(big.NewInt(s.reach)), s.reach
	start := f.Start(bound).Int64()
	for ; n > 0 && bound.Sign() > 0; n-- {
		if want := s.of.Cell(game.Cell(bound.Int64())); n == start {
			// A bound that has no start of its own here would rise by 2 at once.
			if bound, start = nat.Plus(bound, -1), f.Start(nat.Plus(bound, -1)).Int64(); s.cells[n] != want || start >= n {
				break
			}
		} else if smaller := n - bound.Int64() - 1; smaller < int64(s.first()) || s.cells[n] != s.cells[smaller] {
			break
		}
	}
	// A polynomial such as (t - 3)² falls before it rises.
	if n = max(n, f.Start(big.NewInt(1)).Int64()); n > s.reach/8 {
		return false
	}
	f.Of, f.First = s.of, slices.Clone(s.cells[:n+1])
	return true
}

// boundedMoves yields the one option that has the target value, if there is one.
func (p *pattern) boundedMoves(ctx context.Context, f form.Bounded, n, target *big.Int, yield func(game.Option) bool) error {
	var last *big.Int
	if err := f.Heaps(ctx, target, nat.Plus(n, -1), func(heap *big.Int) { last = heap }); err != nil {
		return err
	}
	if last != nil && !nat.Less(f.Bound(n), nat.Sub(n, last)) {
		yield(game.To(game.Part{last}))
	}
	return nil
}
