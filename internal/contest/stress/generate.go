package stress

import (
	"context"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A generator makes the cases of a test, and gathers them into inputs.
type generator struct {
	*oracle
	random *rand.Rand
	yield  func(input) error

	pending input
	numbers int   // in pending
	made    int   // cases so far
	lost    int   // those that lose
	losers  []row // some of them, for when no other can be built
}

// generate yields the small cases, the boundaries, and then random cases.
func generate(ctx context.Context, o *oracle, yield func(input) error) error {
	g := &generator{oracle: o, random: rand.New(rand.NewPCG(o.Seed, 0)), yield: yield}
	for _, stage := range []func(context.Context) error{g.small, g.boundaries, g.scattered} {
		if err := stage(ctx); err != nil {
			return err
		}
		if err := g.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) flush() error {
	in := g.pending
	if g.pending, g.numbers = nil, 0; len(in) == 0 {
		return nil
	}
	return g.yield(in)
}

// add adds a row if it is a case, and the test has room for it.
func (g *generator) add(ctx context.Context, r row) error {
	const mostNumbers, mostLosers = 200_000, 256
	if g.made >= g.Count {
		return nil
	}
	e, err := g.example(ctx, r)
	if e == nil || err != nil {
		return err
	}
	if len(g.pending) > 0 && g.header(g.pending[0].row).Compare(g.header(r)) != 0 {
		if err := g.flush(); err != nil {
			return err
		}
	}
	g.pending, g.numbers, g.made = append(g.pending, *e), g.numbers+len(r), g.made+1
	if e.outcome == game.Lose {
		if g.lost++; len(g.losers) < mostLosers && !slices.ContainsFunc(g.losers, func(l row) bool { return l.Compare(r) == 0 }) {
			g.losers = append(g.losers, r)
		}
	}
	if len(g.pending) == g.Cases || g.numbers > mostNumbers {
		return g.flush()
	}
	return nil
}

// small adds every row of the least numbers, as far as its share of the cases goes.
func (g *generator) small(ctx context.Context) error {
	const longest, mostHeaders = 3, 6 // parts, and headers
	fewest, most := g.lengths()
	sizes := min(longest, (most-fewest)/g.step()+1)
	headers := 1
	if g.starts[g.Header] > 0 {
		headers = mostHeaders
	}
	share := max(1, g.Count/5/sizes/headers)
	for header := range g.leastRows(nil, g.starts[g.Header], tries*headers) {
		before := g.made
		for size := range sizes {
			end := g.made + share
			for r := range g.leastRows(header, fewest+size*g.step(), 4*share) {
				if err := g.add(ctx, r); err != nil {
					return err
				} else if g.made == end {
					break
				}
			}
		}
		if g.made > before {
			if headers--; headers == 0 {
				break
			}
		}
	}
	return nil
}

// leastRows yields at most so many rows that extend a prefix to a length, in the
// order of how far their largest number is above the least that it may be.
func (g *generator) leastRows(prefix row, length, most int) iter.Seq[row] {
	return func(yield func(row) bool) {
		left := most
		var fill func(r row, side int64, reached bool) bool
		fill = func(r row, side int64, reached bool) bool {
			if len(r) == length {
				left--
				return yield(slices.Clone(r)) && left > 0
			}
			if !g.uses(r, len(r)) {
				return len(r) == length-1 && !reached || fill(append(r, g.rangeOf(len(r)).Min), side, reached)
			}
			from := int64(0)
			if len(r) == length-1 && !reached {
				from = side
			}
			for bounds := g.rangeOf(len(r)); from <= side && bounds.has(nat.Plus(bounds.Min, from)); from++ {
				if !fill(append(r, nat.Plus(bounds.Min, from)), side, reached || from == side) {
					return false
				}
			}
			return true
		}
		for side := range int64(most) {
			if !fill(slices.Clone(prefix), side, false) || len(prefix) == length {
				return
			}
		}
	}
}

// tries is how many rows may be drawn for each that is wanted, since some are no case.
const tries = 8

// scattered adds random rows, and as many losing ones as make up half of the test.
func (g *generator) scattered(ctx context.Context) error {
	failures := 0 // to build a losing row, one after another
	for left := tries * g.Count; g.made < g.Count && left > 0; left-- {
		r := g.randomRow(nil)
		// The coin keeps the answers from falling into a pattern of their own.
		wanted := float64(g.Count/2-g.lost) / float64(g.Count-g.made)
		coin, beside := g.random.Float64(), g.random.IntN(4) == 0
		if coin < min(wanted, 0.8) || beside {
			var loser row
			if failures < tries*tries || left%tries == 0 {
				var err error
				if loser, err = g.loserNear(ctx, r); err != nil {
					return err
				}
			}
			if failures++; loser != nil {
				r, failures = loser, 0
			} else if known := g.knownLoser(r); known != nil {
				r = known
			}
			if coin >= min(wanted, 0.8) {
				// An off-by-one fault shows next to a losing position.
				open := g.changeable(r)
				i := open[g.random.IntN(len(open))]
				r = slices.Clone(r)
				r[i] = nat.Plus(r[i], int64(2*g.random.IntN(2)-1))
			}
		}
		if err := g.add(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// knownLoser returns a losing row that has been made, with the header of r, or nil.
func (g *generator) knownLoser(r row) row {
	if len(g.losers) > 0 {
		if loser := g.losers[g.random.IntN(len(g.losers))]; g.header(loser).Compare(g.header(r)) == 0 {
			return loser
		}
	}
	return nil
}

// randomRow draws a row for the input that is being filled. Its numbers are at most
// top if they can be; a nil top is drawn too, so that every size comes up.
func (g *generator) randomRow(top *big.Int) row {
	fewest, most := g.lengths()
	sizes := big.NewInt(int64((most - fewest) / g.step()))
	if sizes.Int64() > 64 {
		sizes = g.below(g.scale(sizes))
	} else {
		sizes = g.below(sizes)
	}
	if top == nil && g.random.IntN(2) == 0 {
		top = g.scale(g.Heaps.Max)
	}
	r := make(row, fewest+int(sizes.Int64())*g.step())
	rules := g.rules
	for i := range r {
		bounds := g.rangeOf(i)
		span := new(big.Int).Sub(bounds.Max, bounds.Min)
		isRule := i < len(g.named) && g.Fields[g.named[i].field].Role != layout.Position
		if isRule && span.BitLen() > 8 || !isRule && g.random.IntN(8) == 0 {
			span = g.scale(span)
		}
		if top != nil && !isRule && top.Cmp(span) < 0 {
			span = top
		}
		r[i] = new(big.Int).Add(bounds.Min, g.below(span))
	}
	if g.increasing {
		slices.SortFunc(r[rules[0]:rules[len(rules)-1]+1], (*big.Int).Cmp)
	}
	if len(g.pending) > 0 {
		copy(r, g.header(g.pending[0].row))
	}
	return r
}

// scale returns n without a random number of its last bits.
func (g *generator) scale(n *big.Int) *big.Int {
	return new(big.Int).Rsh(n, uint(g.random.IntN(max(1, n.BitLen()))))
}

// below draws a number in 0..n.
func (g *generator) below(n *big.Int) *big.Int {
	bytes := make([]byte, n.BitLen()/8+8)
	for i := range bytes {
		bytes[i] = byte(g.random.Uint32())
	}
	drawn := new(big.Int).SetBytes(bytes)
	return drawn.Mod(drawn, nat.Plus(n, 1))
}
