package conjecture

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A tally counts the probes that a form passed.
type tally struct {
	checked int
	largest *big.Int
}

// probe checks the mex rule at positions past the table, at ever larger scales
// until they have too many options. It reports false if the rule is broken, or if
// the context ends first.
func (p *pattern) probe(ctx context.Context, s *sample) (tally, bool) {
	const topScale, longest = 96, 1 << 11
	t := prober{pattern: p, sample: s, random: rand.New(rand.NewPCG(1, 2)), tally: tally{largest: new(big.Int)}}
	scale := big.NewInt(s.reach).BitLen()
	if s.width == game.AnyArity {
		scale = 1 // a long row is past the table, however small its numbers
	}
	for most := 0; scale <= topScale && most <= probeOptions/2 && !p.query.opens(); scale += 1 + scale/16 {
		var ok bool
		if most, ok = t.atScale(ctx, scale); !ok {
			return t.tally, false
		}
		if most > queryOptions && p.crowded == 0 {
			p.crowded = scale
		}
	}
	// Where a move takes a logarithm, what happens at heap k happens again near 2^k.
	// So a form that is irregular up to k is probed at numbers of more than k bits.
	if preperiod, _ := tail(p.claim.Form); scale > topScale && preperiod > topScale/4 {
		t.spent = 2 * probeBudget // the fewest probes will do
		if _, ok := t.atScale(ctx, int(min(4*preperiod+8, longest))); !ok {
			return t.tally, false
		}
	}
	return t.tally, ctx.Err() == nil
}

type prober struct {
	*pattern
	tally
	sample *sample
	random *rand.Rand
	spent  int
}

// atScale probes numbers of one length in bits, and returns the most options that
// it met. Each scale gets a share of the budget that is left.
func (t *prober) atScale(ctx context.Context, scale int) (most int, ok bool) {
	const fewest, enough = 2, 32
	share := t.spent + (probeBudget-t.spent)/3
	for i := 0; i < fewest || i < enough && t.spent <= share; i++ {
		state := t.sample.layout.arrange(t.landmark(ctx, t.random, scale))
		if _, ok := t.claim.Form.(form.Recurrence); ok && i == 0 {
			state = t.edge(ctx, state[0])
		} else if f, ok := t.claim.Form.(form.Bounded); ok && i < fewest {
			state = game.Part{nat.Plus(f.Start(nat.Plus(f.Bound(state[0]), 1)), -int64(i))} // each side of a rise
		}
		// A winning position leads on to a losing one, which is the rarer kind.
		for step := 0; step < 2 && state != nil && t.query.Game.Check(ctx, state) == nil; step++ {
			result, c := t.obeysMex(ctx, state, probeOptions)
			switch t.spent, most = t.spent+c.options+c.idle, max(most, c.options+c.idle); result {
			case broken:
				return most, false
			case crowded:
				return probeOptions, true
			case obeyed:
				t.note(state)
			}
			state = c.losing
		}
		if ctx.Err() != nil {
			return probeOptions, true
		}
	}
	return most, true
}

// edge returns a heap in n..2n at which the form changes, if bisection meets one.
func (t *prober) edge(ctx context.Context, n *big.Int) game.Part {
	value, err := t.at(ctx, game.Part{n})
	return game.Part{turning(n, nat.Affine(n, 2, 0), func(heap *big.Int) bool {
		other, otherErr := t.at(ctx, game.Part{heap})
		return err == nil && otherErr == nil && other.Cmp(value) == 0
	})}
}

func (t *prober) note(state game.Part) {
	largest := slices.MaxFunc(state, (*big.Int).Cmp)
	if largest.Cmp(big.NewInt(t.sample.reach)) > 0 || t.sample.width == game.AnyArity && len(state) > maxRow {
		t.checked, t.largest = t.checked+1, nat.Max(t.largest, largest)
	}
}

// breaks returns the sequence of heaps at which a form changes, or nil. Chance
// would miss them.
func breaks(shape game.Form) *form.Sequence {
	switch f := shape.(type) {
	case form.Numeration:
		return f.Terms
	case form.Intervals:
		return f.Starts
	}
	return nil
}

// landmark returns numbers of about the given length in bits, of the shapes at
// which patterns break: round, smooth, small, or close to one another.
func (p *pattern) landmark(ctx context.Context, random *rand.Rand, scale int) game.Part {
	width := p.query.Width
	if width == game.AnyArity {
		width = 1 + random.IntN(2*maxRow)
	}
	part := make(game.Part, width)
	for i := range part {
		n, exact := randomBits(random, scale), random.IntN(2) == 0
		marks := breaks(p.claim.Form)
		switch shape := random.IntN(6); {
		case shape < 4 && marks != nil:
			if terms, _ := marks.UpTo(ctx, n); len(terms) > 0 {
				n = new(big.Int).Set(terms[len(terms)-1])
			}
		case shape == 0:
			n = smooth(random, scale)
		case shape == 1 && i > 0:
			n.Set(part[random.IntN(i)])
		case shape == 2 && width > 1:
			n = randomBits(random, 1+random.IntN(scale))
		case shape == 3:
			zeros := uint(random.IntN(scale))
			n.Lsh(n.Rsh(n, zeros), zeros)
		}
		if !exact {
			n.Abs(n.Add(n, big.NewInt(random.Int64N(5)-2)))
		}
		part[i] = n
	}
	return part
}

// randomBits returns a number of exactly the given length in bits.
func randomBits(random *rand.Rand, length int) *big.Int {
	n := big.NewInt(1)
	for range length - 1 {
		n.SetBit(n.Lsh(n, 1), 0, random.UintN(2))
	}
	return n
}

// smooth returns a product of a few different small numbers, each many times over.
func smooth(random *rand.Rand, length int) *big.Int {
	factors := []int64{2, 3, 5, 7, 10, 11}
	random.Shuffle(len(factors), func(i, j int) { factors[i], factors[j] = factors[j], factors[i] })
	n, kinds := big.NewInt(1), 1+random.IntN(3)
	for n.BitLen() < length-1 {
		n.Mul(n, big.NewInt(factors[random.IntN(kinds)]))
	}
	return n
}
