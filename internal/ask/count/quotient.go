package count

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
	"github.com/grundy/grundy/internal/math/nat"
)

// A spread says how many positions have each image in a misère quotient. A zero may be nil.
type spread []*big.Int

func (s spread) add(image algebra.Index, count *big.Int) {
	if s[image] == nil {
		s[image] = new(big.Int)
	}
	s[image].Add(s[image], count)
}

// spreadOf counts the heaps from..to by their images.
func spreadOf(q *form.MisereQuotient, from, to *big.Int) spread {
	s := make(spread, q.Order())
	for heap, image := range q.Images {
		// upTo counts the heaps up to n that this one stands for.
		upTo := func(n *big.Int) *big.Int {
			switch past := nat.Plus(n, -int64(heap)); {
			case past.Sign() < 0:
				return new(big.Int)
			case q.Complete() && int64(heap) >= q.Preperiod:
				return nat.Plus(nat.Quo(past, big.NewInt(q.Period)), 1)
			}
			return big.NewInt(1)
		}
		if count := nat.Sub(upTo(to), upTo(nat.Plus(from, -1))); count.Sign() > 0 && image != form.NoImage {
			s.add(image, count)
		}
	}
	return s
}

// A multiplier puts positions side by side. Its error is the context's.
type multiplier struct {
	*algebra.Monoid
	ctx context.Context
}

// addProduct adds to a spread the pairs of one position from each of two others.
func (m multiplier) addProduct(sum, a, b spread) spread {
	product := new(big.Int)
	for x := 0; x < len(a) && m.ctx.Err() == nil; x++ {
		for y := 0; y < len(b) && a[x] != nil; y++ {
			if b[y] != nil {
				sum.add(m.Times(algebra.Index(x), algebra.Index(y)), product.Mul(a[x], b[y]))
			}
		}
	}
	return sum
}

func (m multiplier) empty() spread {
	s := make(spread, m.Order())
	s[0] = big.NewInt(1)
	return s
}

// ordered spreads the lists of so many heaps, by repeated squaring.
func (m multiplier) ordered(one spread, heaps int) spread {
	if heaps == 0 {
		return m.empty()
	}
	half := m.ordered(one, heaps/2)
	all := m.addProduct(make(spread, len(one)), half, half)
	if heaps%2 == 1 {
		all = m.addProduct(make(spread, len(one)), one, all)
	}
	return all
}

// unordered spreads the multisets, by Newton's identity: k times the multisets of k heaps
// are those of k-i heaps beside i copies of one heap, for all i from 1 to k.
func (m multiplier) unordered(one spread, heaps int, memory *game.Account) (spread, error) {
	multisets, copies := []spread{m.empty()}, []spread{nil}
	powers := make([]algebra.Index, len(one))
	for k := 1; k <= heaps && m.ctx.Err() == nil; k++ {
		copies = append(copies, make(spread, len(one)))
		for x, count := range one {
			if count != nil {
				powers[x] = m.Times(algebra.Index(x), powers[x])
				copies[k].add(powers[x], count)
			}
		}
		sum, bytes := make(spread, len(one)), 16.0*float64(len(one))
		for i := 1; i <= k; i++ {
			m.addProduct(sum, copies[i], multisets[k-i])
		}
		for _, count := range sum {
			if count != nil {
				bytes += 2 * nat.Bytes(count.Quo(count, big.NewInt(int64(k))))
			}
		}
		if err := memory.Take(1, int64(bytes), "the counts of multisets"); err != nil {
			return nil, err
		}
		multisets = append(multisets, sum)
	}
	return multisets[len(multisets)-1], nil
}

// misereSums counts sums that are not tame, by their quotient or else one by one.
func (c counter) misereSums(ctx context.Context) (Result, error) {
	q, limit := c.engine.QuotientFor(ctx, c.Game, c.largest(), game.Unlimited)
	if limit == nil {
		return c.byQuotient(ctx, q)
	} else if ctx.Err() != nil {
		return Result{}, limit
	}
	r, err := outcomes(c.byTable(ctx, game.Outcomes, c.parts))
	if q != nil && errors.Is(err, game.ErrOutOfReach) {
		err = fmt.Errorf("%w, and %w", limit, err)
	}
	return r, err
}

func (c counter) byQuotient(ctx context.Context, q *form.MisereQuotient) (r Result, err error) {
	memory := c.engine.Env().Memory.Account()
	defer memory.Close()
	m := multiplier{q.Monoid, ctx}
	all, heaps := m.empty(), c.parts/len(c.From) // of each range
	for part := range c.kinds() {
		some := spreadOf(q, part.From[0], part.To[0])
		if !c.Unordered {
			some = m.ordered(some, heaps)
		} else if some, err = m.unordered(some, heaps, &memory); err != nil {
			return r, err
		}
		all = m.addProduct(make(spread, len(all)), some, all)
	}
	r = Result{Losing: new(big.Int), Winning: new(big.Int), Drawn: new(big.Int), Basis: q.Basis()}
	for image, count := range all {
		if count != nil && q.Losing()[image] {
			r.Losing.Add(r.Losing, count)
		} else if count != nil {
			r.Winning.Add(r.Winning, count)
		}
	}
	return r, context.Cause(ctx)
}
