package takebreak

import (
	"context"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A mover lists the options of one heap that have a given value.
type mover struct {
	*solver
	ctx   context.Context
	yield func(game.Option) bool
	steps int
	err   error
}

// Moves implements game.Solver. It is lazy: each move costs at most one pass
// over the preperiod and the period for each heap that it splits off.
func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	if err := s.cover(ctx, p[0]); err != nil {
		return err
	}
	m := &mover{solver: s, ctx: ctx, yield: yield}
	if s.code.IsLasker() {
		// Its values only swap 4k+3 with 4k+4, so one heap has each: G(value).
		if heap := s.value(value); m.split(p[0], 2, 1, value, nil) && heap.Cmp(p[0]) < 0 {
			yield(leaving(heap))
		}
		return m.err
	}
	for take, rest := range takes(s.code, p[0]) {
		for heaps := range 4 {
			if s.code.Digit(take).Leaves(heaps) && !m.split(rest, heaps, 1, value, nil) {
				return m.err
			}
		}
	}
	return nil
}

// alive counts a step, and reports whether to go on.
func (m *mover) alive(cost int) bool {
	if m.steps += cost; m.steps >= 1<<14 {
		m.steps, m.err = 0, context.Cause(m.ctx)
	}
	return m.err == nil
}

// split yields each way to add to chosen so many heaps, in rising order from
// least, that hold rest counters and whose values XOR to the given one. It
// reports whether to go on.
func (m *mover) split(rest *big.Int, heaps int, least int64, value *big.Int, chosen []*big.Int) bool {
	switch {
	case !m.alive(16 + len(rest.Bits())):
		return false
	case heaps < 2:
		if (rest.Sign() == 0) != (heaps == 0) || m.value(rest).Cmp(value) != 0 {
			return true
		}
		return m.yield(leaving(append(chosen, rest)...))
	case m.proved != nil && m.proved.fit.Saltus != 0:
		return m.splitRising(rest, heaps, least, value, chosen)
	case !value.IsInt64():
		return true
	}
	leave := func(first ...int64) bool {
		left, all := rest, chosen
		for _, heap := range first {
			left, all = nat.Plus(left, -heap), append(all, big.NewInt(heap))
		}
		return m.yield(leaving(append(all, left)...))
	}
	total, target := m.standIn(rest), value.Int64()
	if heaps == 2 {
		_, more := m.pairs(total, least, target, func(a int64) bool { return leave(a) })
		return more
	}
	for a, stop := least, m.lapAfter(least); a < stop && 3*a <= total; a++ {
		found, more := m.pairs(total-a, a, target^m.at(a), func(b int64) bool { return leave(a, b) })
		if !more {
			return false
		} else if found {
			stop = m.lapAfter(a + 1)
		}
	}
	return true
}

// pairs yields the smaller side, from least up, of each split of total in two
// that has the target value. It reports whether there was one, and whether to go on.
func (m *mover) pairs(total, least, target int64, yield func(int64) bool) (found, more bool) {
	most := largestFirst(m.code, big.NewInt(total), 2)
	for a, stop := least, m.lapAfter(least); a < stop && a <= most; a++ {
		if !m.alive(1) {
			return found, false
		}
		if m.at(a)^m.at(total-a) == target {
			if found, stop = true, m.lapAfter(a+1); !yield(a) {
				return true, false
			}
		}
	}
	return found, true
}

// lapAfter returns where a scan from a heap may stop if it finds nothing. Any
// later split could pass a period from its smallest heap to its largest.
func (m *mover) lapAfter(heap int64) int64 {
	if m.proved == nil {
		return endless
	}
	return max(heap, m.proved.form.Preperiod) + m.proved.form.Period
}

// standIn returns a machine-size total that splits as the given one does, as far
// as any scan will ever get: it differs by whole periods.
func (m *mover) standIn(total *big.Int) int64 {
	if small := clamp(total); small < endless {
		return small
	}
	first, _ := m.proved.form.Reduce(total)
	return first + (endless-first)/m.proved.form.Period*m.proved.form.Period
}
