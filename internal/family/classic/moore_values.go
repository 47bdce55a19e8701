package classic

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// mooreValues is a theorem on the values of one position of Moore's Nim.
type mooreValues interface {
	reason() string
	value() *big.Int
	moves(ctx context.Context, value *big.Int, yield func(game.Option) bool)
}

// values returns the theorem that covers p, if one does.
func (g moore) values(p game.Part) (mooreValues, bool) {
	var filled []int
	for i, heap := range p {
		if heap.Sign() > 0 {
			filled = append(filled, i)
		}
	}
	switch {
	case nat.Is(g.k, 1):
		return anyOneHeap(p), true
	case len(filled) <= g.reach(p):
		return allHeaps(p), true
	case len(filled) == g.reach(p)+1:
		return allButOneHeap{p, filled}, true
	}
	return nil, false
}

// anyOneHeap is Nim, whose value is the XOR of the heaps.
type anyOneHeap game.Part

func (anyOneHeap) reason() string { return "The value is the XOR of the heaps, as in Nim." }

func (p anyOneHeap) value() *big.Int {
	total, _ := nimSum(p)
	return total
}

func (p anyOneHeap) moves(ctx context.Context, value *big.Int, yield func(game.Option) bool) {
	change := nat.Xor(p.value(), value)
	for i, heap := range p {
		if left := nat.Xor(heap, change); ctx.Err() != nil || nat.Less(left, heap) && !yield(game.To(with(game.Part(p), i, left))) {
			return
		}
	}
}

// allHeaps is a position in which one move can reach every heap. It plays as
// one Nim heap of all the stones.
type allHeaps game.Part

func (allHeaps) reason() string {
	return "One move can reach every heap, so the value is the number of stones."
}

func (p allHeaps) value() *big.Int { return nat.Sum(p) }

func (p allHeaps) moves(ctx context.Context, value *big.Int, yield func(game.Option) bool) {
	if nat.Less(value, p.value()) {
		newBounds(game.Part(p)).spread(ctx, value, yield)
	}
}

// allButOneHeap is a position of n ≥ 3 filled heaps, one of which a move must
// leave alone (Jenkyns and Mayberry, 1980).
//
// Let m be the least heap, y = stones - n·m + 1 and T = y(y-1)/2. The value is
// the number of stones if m ≤ T, and otherwise T + (m-T-1) mod y.
type allButOneHeap struct {
	p      game.Part
	filled []int
}

func (allButOneHeap) reason() string {
	return "The value of K+1 heaps is given by Jenkyns and Mayberry's formula (1980)."
}

func triangle(y *big.Int) *big.Int { return nat.Quo(nat.Mul(y, nat.Plus(y, -1)), big.NewInt(2)) }

func (a allButOneHeap) n() *big.Int { return big.NewInt(int64(len(a.filled))) }

func (a allButOneHeap) y(stones, m *big.Int) *big.Int {
	return nat.Plus(nat.Sub(stones, nat.Mul(a.n(), m)), 1)
}

func (a allButOneHeap) value() *big.Int {
	stones := nat.Sum(a.p)
	m := stones
	for _, i := range a.filled {
		m = nat.Min(m, a.p[i])
	}
	y := a.y(stones, m)
	t := triangle(y)
	if !nat.Less(t, m) {
		return stones
	}
	return nat.Add(t, nat.Rem(nat.Plus(nat.Sub(m, t), -1), y))
}

func (a allButOneHeap) moves(ctx context.Context, value *big.Int, yield func(game.Option) bool) {
	if nat.Equal(value, a.value()) {
		return
	}
	// An option of the first kind has as many stones as its value, and a least
	// heap of at most low. The search for low starts from y = √(2·value/n).
	low := nat.Quo(nat.Sub(value, nat.Sqrt(nat.Quo(nat.Add(value, value), a.n()))), a.n())
	for low = nat.Min(nat.Plus(low, 1), nat.Quo(value, a.n())); nat.Less(triangle(a.y(value, low)), low); {
		low = nat.Plus(low, -1)
	}
	// For the second kind the value fixes y, and m modulo y. The heap that is
	// left alone is less than y above m, which fixes m.
	y := nat.Quo(nat.Plus(nat.Sqrt(nat.Plus(nat.Mul(value, big.NewInt(8)), 1)), 1), big.NewInt(2))
	untouched := newBounds(a.p)
	for _, i := range a.filled {
		b := untouched.clone()
		b.least[i] = a.p[i]
		m := nat.Sub(a.p[i], nat.Rem(nat.Plus(nat.Sub(a.p[i], value), -1), y))
		if !a.withLeast(ctx, b, new(big.Int), low, value, yield) ||
			nat.Less(triangle(y), m) && !a.withLeast(ctx, b, m, m, nat.Plus(nat.Add(y, nat.Mul(a.n(), m)), -1), yield) {
			return
		}
		untouched.most[i] = nat.Plus(a.p[i], -1)
	}
}

// withLeast yields the positions in b that have the given stones, and a least
// heap in from..to. It reports whether more are wanted.
func (a allButOneHeap) withLeast(ctx context.Context, b bounds, from, to, stones *big.Int, yield func(game.Option) bool) bool {
	b = b.clone()
	for _, i := range a.filled {
		b.least[i] = nat.Max(b.least[i], from)
	}
	for _, i := range a.filled {
		first := b.clone()
		first.most[i] = nat.Min(b.most[i], to)
		if !first.spread(ctx, stones, yield) {
			return false
		}
		b.least[i] = nat.Max(b.least[i], nat.Plus(to, 1))
	}
	return true
}

// bounds are the least and the most that each heap may hold.
type bounds struct{ least, most game.Part }

func newBounds(most game.Part) bounds {
	return bounds{slices.Repeat(game.PartOf(0), len(most)), slices.Clone(most)}
}

func (b bounds) clone() bounds { return bounds{slices.Clone(b.least), slices.Clone(b.most)} }

// spread yields every way to hold the stones within the bounds, and reports
// whether more are wanted.
func (b bounds) spread(ctx context.Context, stones *big.Int, yield func(game.Option) bool) bool {
	for i := range b.least {
		if nat.Less(b.most[i], b.least[i]) {
			return ctx.Err() == nil
		}
	}
	p := slices.Clone(b.least)
	var fill func(i int, stones, least, most *big.Int) bool
	fill = func(i int, stones, least, most *big.Int) bool {
		if i == len(p) {
			return yield(game.To(slices.Clone(p)))
		}
		least, most = nat.Sub(least, b.least[i]), nat.Sub(most, b.most[i]) // of the later heaps
		fewest := nat.Max(b.least[i], nat.Sub(stones, most))
		for p[i] = nat.Min(b.most[i], nat.Sub(stones, least)); !nat.Less(p[i], fewest); p[i] = nat.Plus(p[i], -1) {
			if ctx.Err() != nil || !fill(i+1, nat.Sub(stones, p[i]), least, most) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	return fill(0, stones, nat.Sum(b.least), nat.Sum(b.most))
}
