package plot

import (
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// An axis has count slots of equal width. Slot i stands for first + i×step.
type axis struct {
	label              string
	first, count, step int64
	reversed           bool   // slot 0 is at the top
	shifted            bool   // its numbers are not the heaps themselves
	named              []tick // slots that are labelled by a word
	unnumbered         bool   // no other slot is labelled
}

// at returns where a point lies along an axis of the given length. Slot i spans
// the points i to i+1.
func (a axis) at(point float64, length vg.Length) vg.Length {
	fraction := vg.Length(point / float64(a.count))
	if a.reversed {
		fraction = 1 - fraction
	}
	return fraction * length
}

type tick struct {
	slot int64
	text string
}

// ticks labels round numbers, and no more than about most of them.
func (a axis) ticks(most int64) []tick {
	ticks := slices.Clone(a.named)
	if a.unnumbered {
		return ticks
	}
	stride := roundStride(a.count, most)
	slot := max(0, -a.first)
	if a.step == 1 && a.first > 0 {
		slot = (stride - a.first%stride) % stride
	}
	for ; slot < a.count; slot += stride {
		ticks = append(ticks, tick{slot, strconv.FormatInt(a.first+slot*a.step, 10)})
	}
	return ticks
}

// roundStride returns the least of 1, 2, 5, 10, 20… that crosses count in most strides.
func roundStride(count, most int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, stride := range []int64{power, 2 * power, 5 * power} {
			if (count-1)/stride <= max(1, most) {
				return stride
			}
		}
	}
}

// digits is the length of the longest number on the axis.
func (a axis) digits() int {
	return len(strconv.FormatInt(a.first+(a.count-1)*a.step, 10))
}
