// Package schwenk is Schwenk's sequence for a ratio K. It starts at 1, and each term
// H is followed by H plus its step: the least term that is at least H/K.
//
// Taken greedily, the terms of a number are each more than K times the next,
// and no other sum of terms is like that.
package schwenk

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

// Next is the definition: it returns the term that follows the given ones.
func Next(k *big.Int, terms []*big.Int) *big.Int {
	last := terms[len(terms)-1]
	step, _ := slices.BinarySearchFunc(terms, nat.Quo(nat.Add(last, nat.Plus(k, -1)), k), (*big.Int).Cmp)
	return nat.Add(last, terms[step])
}

// Terms reaches numbers of any size without listing the terms below them.
type Terms struct {
	k      *big.Int
	budget *game.Budget
	runs   runs
	last   *Expansion // a verdict is usually followed by a question about its moves
}

// An Expansion is the greedy sum of terms of a positive number.
type Expansion struct {
	of, Least, Greatest *big.Int
	Count               int      // how many terms the sum has
	Rank                *big.Int // how many terms of the sequence are at most the number

	// Ascend yields the terms from the least. Each is valid only during the call.
	Ascend func(ctx context.Context, yield func(*big.Int) bool) error
}

// New returns the sequence of a ratio from 1 up. Close gives back its memory.
func New(k *big.Int, budget *game.Budget) *Terms {
	return &Terms{k: k, budget: budget, runs: runs{k: k, memory: budget.Account()}}
}

// Close forgets the terms.
func (t *Terms) Close() {
	t.runs.memory.Close()
	*t = *New(t.k, t.budget)
}

// Expand writes a positive n as a sum of terms, by the method that keeps less:
// the runs up to n are as many as a window's terms when n is about K³.
func (t *Terms) Expand(ctx context.Context, n *big.Int) (sum *Expansion, err error) {
	switch {
	case t.last != nil && nat.Equal(t.last.of, n):
		return t.last, nil
	case nat.Is(t.k, 1):
		sum = binaryExpansion(n)
	case n.BitLen() <= max(64, 3*t.k.BitLen()):
		sum, err = t.runs.expand(ctx, n)
	default:
		sum, err = windowExpansion(ctx, t.k, n, t.budget)
	}
	t.last = sum
	return sum, err
}

// Above returns a function that gives the least term above any number up to n.
func (t *Terms) Above(ctx context.Context, n *big.Int) (func(*big.Int) *big.Int, error) {
	return t.runs.after, t.runs.extend(ctx, n)
}

// binaryExpansion is Expand for K = 1, whose terms are the powers of 2.
func binaryExpansion(n *big.Int) *Expansion {
	ascend := func(ctx context.Context, yield func(*big.Int) bool) error {
		for bit := 0; bit < n.BitLen() && ctx.Err() == nil; bit++ {
			if n.Bit(bit) == 1 && !yield(nat.Pow2(bit)) {
				break
			}
		}
		return context.Cause(ctx)
	}
	return &Expansion{n, nat.LowestBit(n), nat.Pow2(n.BitLen() - 1), nat.OnesCount(n), big.NewInt(int64(n.BitLen())), ascend}
}

func termsUpTo(k, n *big.Int) string {
	return fmt.Sprintf("the sequence of ratio:%s up to %s", game.Brief(k), game.Brief(n))
}

// runs keeps the sequence as its arithmetic progressions, one for each step.
// So reaching n takes only as many entries as there are terms up to n/K.
type runs struct {
	k      *big.Int
	list   []run
	end    run // the run after the last; its step is not known yet
	memory game.Account
}

type run struct{ first, step, rank *big.Int }

// extend makes the list cover the terms up to n.
func (r *runs) extend(ctx context.Context, n *big.Int) error {
	if len(r.list) > 0 && nat.Less(n, r.end.first) {
		return nil
	}
	// The terms are 1..K, and from there each is at least 1+1/K times the last.
	steps := nat.Plus(nat.Quo(n, r.k), 2)
	count := nat.Float(steps)
	if nat.Less(r.k, steps) {
		count = (nat.Float(r.k) + 1) * (2 + nat.Log(steps) - nat.Log(r.k))
	}
	if err := r.memory.Resize(count*3*nat.Bytes(n), termsUpTo(r.k, n)); err != nil {
		return err
	}
	if len(r.list) == 0 {
		r.end = run{first: big.NewInt(1), rank: big.NewInt(1)}
	}
	for len(r.list) == 0 || !nat.Less(n, r.end.first) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		next := r.end
		next.step = next.first // for the first run, and for all when K = 1
		if len(r.list) > 0 {
			next.step = r.after(r.list[len(r.list)-1].step)
		}
		// The step serves every term up to K times itself.
		length := nat.Plus(nat.Quo(nat.Sub(nat.Mul(r.k, next.step), next.first), next.step), 1)
		r.list = append(r.list, next)
		r.end = run{first: nat.Add(next.first, nat.Mul(length, next.step)), rank: nat.Add(next.rank, length)}
	}
	return nil
}

// floor returns the greatest term up to a positive n, its run, and its place there.
func (r *runs) floor(n *big.Int) (term *big.Int, in run, place *big.Int) {
	in = r.list[sort.Search(len(r.list), func(i int) bool { return nat.Less(n, r.list[i].first) })-1]
	place, rest := new(big.Int).QuoRem(nat.Sub(n, in.first), in.step, new(big.Int))
	return rest.Sub(n, rest), in, place
}

// after returns the least term above n.
func (r *runs) after(n *big.Int) *big.Int {
	if n.Sign() == 0 {
		return big.NewInt(1)
	}
	term, in, _ := r.floor(n)
	return term.Add(term, in.step)
}

func (r *runs) expand(ctx context.Context, n *big.Int) (*Expansion, error) {
	if err := r.extend(ctx, n); err != nil {
		return nil, err
	}
	greatest, in, place := r.floor(n)
	sum := []*big.Int{greatest}
	for rest := nat.Sub(n, greatest); rest.Sign() > 0; rest.Sub(rest, sum[len(sum)-1]) {
		term, _, _ := r.floor(rest)
		sum = append(sum, term)
	}
	ascend := func(_ context.Context, yield func(*big.Int) bool) error {
		for _, term := range slices.Backward(sum) {
			if !yield(term) {
				break
			}
		}
		return nil
	}
	return &Expansion{n, sum[len(sum)-1], greatest, len(sum), nat.Add(in.rank, place), ascend}, nil
}

// A window walks up and down the sequence for K ≥ 2. It keeps only the terms
// from the step that led to the top term, up to that term.
//
// Steps never skip a term: if S is the step of H and S' the term after S, then
// K·S' ≥ K·S + S ≥ H + S. So a window moves by one term at each end.
type window struct {
	k        *big.Int
	ring     []big.Int // term number i, counted from 0, is at i mod the length
	low, top int
	steady   int // how many moves up in a row have moved both ends
	product  big.Int
}

// windowLength bounds the terms in a window: each is at least 1+1/K times the
// last, and the top is at most K+1 times the lowest.
func windowLength(k *big.Int) float64 { return (nat.Float(k)+1)*math.Log(nat.Float(k)+1) + 3 }

func newWindow(k *big.Int) *window {
	w := &window{k: k, ring: make([]big.Int, int(windowLength(k)))}
	w.ring[0].SetInt64(1)
	return w
}

func (w *window) term(i int) *big.Int { return &w.ring[i%len(w.ring)] }

// up moves to the next term.
//
// While both ends move, the terms obey one recurrence H(i+1) = H(i) + H(i-lag),
// and so does the margin H(i) - K·H(i-lag-1) that moves the low end. Once that
// has been positive for two lags it is a sum of positive margins for ever, and
// needs no more computing.
func (w *window) up() {
	settled := w.steady > 2*(w.top-w.low+1)
	if settled || nat.Less(w.product.Mul(w.k, w.term(w.low)), w.term(w.top)) {
		w.low++
		w.steady++
	} else {
		w.steady = 0
	}
	w.term(w.top+1).Add(w.term(w.top), w.term(w.low))
	w.top++
}

// down undoes up, for a walk that never goes up again. The step that led to a
// term is its distance from the one before.
func (w *window) down() {
	w.top--
	if w.low == 0 {
		return
	}
	step := w.term(w.low-1).Sub(w.term(w.top), w.term(w.top-1))
	if nat.Less(step, w.term(w.low)) {
		w.low--
	}
}

// windowExpansion climbs past n and takes its terms on the way down. The time
// is quadratic in the length of n, and only the terms' numbers are kept.
func windowExpansion(ctx context.Context, k, n *big.Int, budget *game.Budget) (*Expansion, error) {
	memory := budget.Account()
	// Growing numbers leave as much garbage as they hold.
	if err := memory.Resize(2*(windowLength(k)+2)*nat.Bytes(n), termsUpTo(k, n)); err != nil {
		return nil, err
	}
	defer memory.Close()
	w := newWindow(k)
	finished := func() bool { return w.top%64 == 0 && ctx.Err() != nil }
	for !nat.Less(n, w.term(w.top)) {
		if w.up(); finished() {
			return nil, context.Cause(ctx)
		}
	}
	sum := &Expansion{of: n, Rank: big.NewInt(int64(w.top)), Greatest: new(big.Int).Set(w.term(w.top - 1))}
	var places []int
	for rest := new(big.Int).Set(n); rest.Sign() > 0; {
		if w.down(); finished() {
			return nil, context.Cause(ctx)
		}
		if !nat.Less(rest, w.term(w.top)) {
			rest.Sub(rest, w.term(w.top))
			places = append(places, w.top)
		}
	}
	sum.Least, sum.Count = new(big.Int).Set(w.term(w.top)), len(places)
	sum.Ascend = func(ctx context.Context, yield func(*big.Int) bool) error {
		w := newWindow(k)
		for _, place := range slices.Backward(places) {
			for w.top < place && ctx.Err() == nil {
				w.up()
			}
			if ctx.Err() != nil || !yield(w.term(place)) {
				break
			}
		}
		return context.Cause(ctx)
	}
	return sum, nil
}
