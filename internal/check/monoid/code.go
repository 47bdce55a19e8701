package monoid

import (
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
)

// A reader finds the images of a heap's options from the digits of a finite code. The
// game would list the same splits again for every take that leaves so many counters.
type reader struct {
	*Table
	code   code.Code
	image  func(heap int) int
	splits map[[2]int][]uint16 // by the counters and the number of heaps
}

// readerOf returns nil unless g is a finite code.
func (t *Table) readerOf(g game.Game, image func(int) int) *reader {
	coded, ok := g.(interface{ Code() code.Code })
	if !ok || !coded.Code().Finite() || coded.Code().Unequal {
		return nil
	}
	return &reader{t, coded.Code(), image, map[[2]int][]uint16{}}
}

// options yields the images of a heap's options, some of them more than once.
func (r *reader) options(heap int, yield func(uint16)) error {
	for take := range min(heap, r.code.Last()) + 1 {
		for heaps := range 4 {
			if !r.code.Digit(take).Leaves(heaps) {
				continue
			}
			images, err := r.leaving(heap-take, heaps)
			if err != nil {
				return err
			}
			for _, x := range images {
				yield(x)
			}
		}
	}
	return nil
}

// leaving returns the images of the sums of so many heaps, none of them empty, that have
// so many counters in all.
func (r *reader) leaving(counters, heaps int) ([]uint16, error) {
	switch {
	case heaps == 0 && counters == 0:
		return []uint16{0}, nil
	case heaps == 0 || counters < heaps:
		return nil, nil
	case heaps == 1:
		return []uint16{uint16(r.image(counters))}, nil
	}
	if images, known := r.splits[[2]int{counters, heaps}]; known {
		return images, nil
	}
	var images []uint16
	reached := make([]bool, len(r.values))
	for smallest := 1; smallest <= counters/heaps; smallest++ {
		rests, err := r.leaving(counters-smallest, heaps-1)
		if err != nil {
			return nil, err
		}
		times := r.times[r.image(smallest)]
		for _, rest := range rests {
			if x := times[rest]; !reached[x] {
				reached[x], images = true, append(images, x)
			}
		}
	}
	r.splits[[2]int{counters, heaps}] = images
	return images, r.memory.Take(1, int64(96+2*cap(images)), theCheck)
}
