package box

import (
	"math"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/math/period"
)

// Periodic is a set that repeats along each axis from some threshold on. Only a
// set with one axis has a saltus.
type Periodic struct {
	Axes   []period.Fit
	Corner Box         // up to the end of the first period
	Cells  []game.Cell // of the corner, as Table.Dense gives them
	valued bool
}

// Periodic returns the least periods and thresholds that fit the table, or nil.
func (t *Table) Periodic(e *automaton.Engine) (*Periodic, error) {
	if err := e.Spend(t.Len() * t.Tracks * len(t.Sides)); err != nil {
		return nil, err
	}
	p := &Periodic{valued: t.Valued()}
	for axis, side := range t.Sides {
		fit, ok := period.Fit{Preperiod: side, Period: 1}, true
		if !t.Closed[axis] {
			fit, ok = period.Find(t.slices(axis), (side+2)/3)
		}
		if len(t.Sides) == 1 && t.Valued() && t.Len() == side && !ok {
			values, err := t.Dense(e, t.Box)
			if err != nil {
				return nil, err
			}
			fit, ok = period.FindSaltus(values, (side+2)/3)
		}
		if !ok {
			return nil, nil
		}
		p.Axes, p.Corner.Sides = append(p.Axes, fit), append(p.Corner.Sides, fit.Len())
	}
	var err error
	p.Cells, err = t.Dense(e, p.Corner)
	return p, err
}

// slices returns a hash of the members at each place along an axis. A collision
// can only give a wrong guess.
func (t *Table) slices(axis int) []uint32 {
	hashes := make([]uint32, t.Sides[axis])
	for i := range t.Len() {
		member, hash := t.Member(i), uint64(1)
		for track, n := range member {
			if track != axis {
				hash = (hash ^ hash>>29 + uint64(n)) * 0x9e3779b97f4a7c15
			}
		}
		hashes[member[axis]] += uint32((hash ^ hash>>29) * 0xbf58476d1ce4e5b9 >> 32)
	}
	return hashes
}

// Automaton returns the set in a base.
//
// A state holds each number so far, reduced into the corner. With values it also
// holds P·v − S·n for the period P and the saltus S, which ends as P·G(r) − S·r at
// the reduced position r exactly when v is G(n).
func (p *Periodic) Automaton(e *automaton.Engine, base automaton.System) (*automaton.DFA, error) {
	axes, scale, saltus := len(p.Axes), 1, int(p.Axes[0].Saltus)
	if saltus != 0 {
		scale = p.Axes[0].Period
	}
	target := func(index int) int { return scale*int(p.Cells[index]) - saltus*index }
	// From beyond −P or S the difference only moves away.
	low, high := -scale, saltus
	for index, cell := range p.Cells {
		if cell != Absent {
			low, high = min(low, target(index)), max(high, target(index))
		}
	}
	if high-low > math.MaxInt32 {
		return nil, errTooLarge()
	}
	tracks := axes
	if p.valued {
		tracks++
	}
	return e.Explore(base, tracks, make([]int32, axes+1), func(state []int32, digits []byte) bool {
		for axis, fit := range p.Axes {
			n := int(state[axis])*base.Radix() + int(digits[axis])
			if n >= fit.Len() {
				n = fit.Preperiod + (n-fit.Preperiod)%fit.Period
			}
			state[axis] = int32(n)
		}
		if !p.valued {
			return true
		}
		difference := int(state[axes])*base.Radix() + scale*int(digits[axes]) - saltus*int(digits[0])
		state[axes] = int32(difference)
		return low <= difference && difference <= high
	}, func(state []int32) bool {
		index := 0
		for axis, side := range p.Corner.Sides {
			index = index*side + int(state[axis])
		}
		return p.Cells[index] != Absent && int(state[axes]) == target(index)
	})
}
