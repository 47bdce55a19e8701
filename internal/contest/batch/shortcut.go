package batch

import (
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A shortcut evaluates heaps that fit a machine word, by a proved pattern.
type shortcut struct {
	// value returns declined for a case that is left to the engine. The numbers
	// are those of the whole case.
	value  func(heap uint64, numbers []uint64) uint64
	valued bool    // it gives Grundy values; otherwise only 0 for a loss
	folder *folder // nil unless long heaps can be folded
}

const declined = ^uint64(0)

// shortcutOf returns nil unless the claim has a form that suits machine words.
func shortcutOf(claim *game.Claim, play game.Play) *shortcut {
	if claim == nil || claim.Basis != game.Proved {
		return nil
	}
	s := &shortcut{valued: claim.Of == game.Values && play == game.Normal}
	switch f := claim.Form.(type) {
	case form.Periodic:
		if f.Cells == nil || slices.Max(f.Cells) >= game.MaxValue {
			return nil
		}
		if s.value = periodicValue(f); f.Saltus == 0 {
			s.folder = newFolder(uint64(f.Preperiod), uint64(f.Period))
		}
	case form.Interval:
		period := f.Period()
		if !period.IsUint64() {
			return nil
		}
		low, high := f.Low.Uint64(), f.High.Uint64()
		if s.value = func(n uint64, _ []uint64) uint64 { return subtract.IntervalValue(low, high, n) }; period.BitLen() < 30 {
			s.folder = newFolder(0, period.Uint64())
		}
	case form.Numeration:
		losing, ok := f.Terms.Words(1 << 13)
		if !ok {
			return nil
		}
		s.valued, s.value = false, func(n uint64, _ []uint64) uint64 {
			if _, loses := slices.BinarySearch(losing, n); loses {
				return 0
			}
			return 1
		}
	default:
		return nil
	}
	return s
}

func periodicValue(f form.Periodic) func(uint64, []uint64) uint64 {
	cells, start, period, saltus := f.Cells, uint64(f.Preperiod), uint64(f.Period), uint64(f.Saltus)
	return func(n uint64, _ []uint64) uint64 {
		if n < start {
			return uint64(cells[n])
		}
		laps, rest := (n-start)/period, (n-start)%period
		if overflow, raised := bits.Mul64(laps, saltus); overflow == 0 && raised < 1<<63 {
			return raised + uint64(cells[start+rest])
		}
		return declined
	}
}

// rangeShortcut serves "take:LOW..HIGH" where an end comes with each case, so
// that no game need be built for it. It returns nil for any other notation.
func rangeShortcut(b *Binding) *shortcut {
	ends, ok := b.Range()
	low, high := ends[0], ends[1]
	// An end is found by its field, so each field up to it must be one number.
	if !ok || slices.ContainsFunc(b.Fields[:max(0, low.Index, high.Index)], func(f layout.Field) bool { return f.Span != layout.One }) {
		return nil
	}
	return &shortcut{valued: true, value: func(n uint64, numbers []uint64) uint64 {
		if low, high := low.In(numbers), high.In(numbers); 0 < low && low <= high {
			return subtract.IntervalValue(low, high, n)
		}
		return declined
	}}
}
