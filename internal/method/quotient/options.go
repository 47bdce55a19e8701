package quotient

import (
	"github.com/grundy/grundy/internal/game"
)

// A part is what the builder knows of one: its options. A heap of a finite code has too
// many to keep, so they are read from the code as they are needed.
type part struct {
	listed []int32 // for each option, how many parts it leaves, and their numbers

	coded *row // nil if the options are listed
	heap  int
}

// eachOption yields the parts that each option leaves, in a slice that is used again.
func (p part) eachOption(yield func(left []int32) bool) {
	for list := p.listed; len(list) > 0; list = list[1+list[0]:] {
		if !yield(list[1 : 1+list[0]]) {
			return
		}
	}
	var split func(left []int32, counters, heaps, least int) bool
	split = func(left []int32, counters, heaps, least int) bool {
		if heaps == 0 {
			return counters > 0 || yield(left)
		}
		if heaps == 1 {
			least = max(least, counters)
		}
		for heap := least; heap <= counters/heaps; heap++ {
			if !split(append(left, p.coded.heaps[heap]), counters-heap, heaps-1, heap) {
				return false
			}
		}
		return true
	}
	for counters, heaps := range p.takes {
		if !split(make([]int32, 0, heaps), counters, heaps, 1) {
			return
		}
	}
}

// takes yields how many counters a move in a coded heap may leave, and in how many heaps.
func (p part) takes(yield func(counters, heaps int) bool) {
	for take := 0; p.coded != nil && take <= min(p.heap, p.coded.code.Last()); take++ {
		for heaps := 0; p.coded.code.Digits[take]>>heaps != 0; heaps++ {
			if p.coded.code.Digits[take].Leaves(heaps) && !yield(p.heap-take, heaps) {
				return
			}
		}
	}
}

// optionImages returns the images of a part's options, each once, and leaves them in p.seen.
func (b *builder) optionImages(p *proof, number int32) (images []index) {
	add := func(image index) {
		if p.seen.add(int(image)) {
			images = append(images, image)
		}
	}
	part := b.parts[number]
	if part.coded == nil {
		p.seen.reset()
		b.work += 6 * game.Steps(len(part.listed))
		for left := range part.eachOption {
			var image index
			for _, other := range left {
				image = p.Row(p.images[other])[image]
			}
			add(image)
		}
		return images
	}
	s := b.splitsUpTo(p, part)
	p.seen.reset()
	b.work += 3 * game.Steps(min(part.heap, part.coded.code.Last()))
	for counters, heaps := range part.takes {
		switch {
		case heaps == 0 && counters == 0:
			add(0)
		case heaps == 1 && counters > 0:
			add(s.whole[counters])
		case heaps > 1:
			b.work += 3 * game.Steps(len(s.into[heaps][counters]))
			for _, image := range s.into[heaps][counters] {
				add(image)
			}
		}
	}
	return images
}

// splits has the images of the ways to leave some counters in heaps. Every take that
// leaves so many shares them.
type splits struct {
	whole []index      // of one heap
	into  [4][][]index // by the number of heaps, from 2, and then by the counters
}

// splitsUpTo extends the splits of a code to all that a move in a heap can leave.
func (b *builder) splitsUpTo(p *proof, of part) *splits {
	r := of.coded
	s := p.splits[r]
	if s == nil {
		s = new(splits)
		p.splits[r] = s
	}
	for len(s.whole) < of.heap {
		s.whole = append(s.whole, p.images[r.heaps[len(s.whole)]])
	}
	for heaps := 2; heaps <= r.mostLeft; heaps++ {
		for counters := len(s.into[heaps]); counters <= of.heap; counters++ {
			s.into[heaps] = append(s.into[heaps], b.split(p, s, counters, heaps))
		}
	}
	return s
}

// split returns the images of the splits into two heaps or three: the smallest heap,
// beside any split of the rest.
func (b *builder) split(p *proof, s *splits, counters, heaps int) (images []index) {
	p.seen.reset()
	for heap := 1; heap <= counters/heaps; heap++ {
		times, rests := p.Row(s.whole[heap]), s.whole[counters-heap:][:1]
		if heaps > 2 {
			rests = s.into[heaps-1][counters-heap]
		}
		for _, rest := range rests {
			if p.seen.add(int(times[rest])) {
				images = append(images, times[rest])
			}
		}
		b.work += game.Steps(2 + 2*len(rests))
	}
	p.cacheBytes += 32 + 2*cap(images)
	return images
}
