package quotient

import (
	"context"
	"math"
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// movesBeside yields the options of a covered part that have a wanted value beside other parts
// with the given image, in the order of the game's rules.
func (f *Finder) movesBeside(ctx context.Context, c game.Component, beside, wanted index, yield func(game.Option) bool) error {
	serves := func(x index) bool { return f.proof.values[x] == wanted }
	if r := f.row(c.Game); r.repeats(f.proof) {
		s := splitter{MisereQuotient: r.complete, ctx: ctx, serves: serves, yield: yield}
		for take := 0; take <= r.code.Last() && !nat.AtMost(c.Part[0], int64(take)-1); take++ {
			s.counters = nat.Plus(c.Part[0], -int64(take))
			for heaps := range 4 {
				if r.code.Digit(take).Leaves(heaps) && !s.stopped {
					s.split(s.standIn(), heaps, 1, beside)
				}
			}
		}
		return context.Cause(ctx)
	}
	m := f.Monoid()
	return c.Game.Options(ctx, c.Part, func(o game.Option) bool {
		product := beside
		for _, p := range o.Parts {
			image, _ := f.image(game.Component{Game: c.Game, Part: p})
			for range int(copiesOf(o)) {
				product = m.Times(image, product)
			}
		}
		return !serves(product) || yield(o)
	})
}

// A splitter lists the winning ways to leave some counters in heaps, by the period.
type splitter struct {
	*form.MisereQuotient
	ctx      context.Context
	serves   func(product index) bool
	yield    func(game.Option) bool
	counters *big.Int
	chosen   []int64 // the smaller heaps
	stopped  bool
}

// standIn returns a number that fits a word and splits as the counters do, as far as
// any list of moves will get: the two differ by whole periods.
func (s *splitter) standIn() int64 {
	const far = math.MaxInt64 / 8
	if nat.AtMost(s.counters, far) {
		return s.counters.Int64()
	}
	return far - far%s.Period + nat.Mod(s.counters, s.Period)
}

// split shares a total among so many heaps, in rising order from least, and reports
// whether some way won.
//
// If a split wins, so does the one in which its smallest heap passes a period to its
// largest. So the search ends once a whole period has brought nothing.
func (s *splitter) split(total int64, heaps int, least int64, product index) (found bool) {
	if heaps < 2 {
		if (total == 0) != (heaps == 0) || !s.serves(s.Times(s.At(total), product)) {
			return false
		}
		s.stopped = !s.yield(s.option()) || s.ctx.Err() != nil
		return true
	}
	lap := func(from int64) int64 { return max(from, s.Preperiod) + s.Period }
	for heap, end := least, lap(least); heap < end && heap <= total/int64(heaps) && !s.stopped; heap++ {
		s.chosen = append(s.chosen, heap)
		if s.split(total-heap, heaps-1, heap, s.Times(s.At(heap), product)) {
			found, end = true, lap(heap+1)
		}
		s.chosen = s.chosen[:len(s.chosen)-1]
	}
	return found
}

func (s *splitter) option() (o game.Option) {
	largest := s.counters
	for _, heap := range s.chosen {
		o.Parts, largest = append(o.Parts, game.PartOf(heap)), nat.Plus(largest, -heap)
	}
	o.Parts = append(o.Parts, game.Part{largest})
	return o
}
