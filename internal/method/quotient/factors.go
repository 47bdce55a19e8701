package quotient

import (
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A factor is a cyclic monoid that counts the copies of one part: exactly below the
// tail, and from there on modulo the period.
type factor struct {
	part         int32
	tail, period int
}

func (s sum) count(part int32) (n int) {
	for _, p := range s {
		if p == part {
			n++
		}
	}
	return n
}

// factorsFor returns a few factors that tell a misjudged sum from every lesser sum
// with its image. It is then the least sum of a new element, which takes its value.
func (b *builder) factorsFor(g *guess, wrong sum) (factors []factor) {
	var counted []int32
	for {
		rival := b.leastLike(g, wrong, counted)
		if slices.Equal(rival, wrong) {
			break
		}
		differ := 0 // there the misjudged sum has more of a part
		for differ < len(rival) && rival[differ] == wrong[differ] {
			differ++
		}
		counted = append(counted, wrong[differ])
	}
	// A later part may have made an earlier one needless.
	for i := 0; i < len(counted)-1; i++ {
		if fewer := slices.Delete(slices.Clone(counted), i, i+1); slices.Equal(b.leastLike(g, wrong, fewer), wrong) {
			counted = fewer
			i--
		}
	}
	for _, part := range counted {
		// Nearly every period is 2. Many copies may be the sign of another, or of a long
		// tail, which doubling reaches soon.
		f := factor{part, 2 * wrong.count(part), 2}
		if f.tail >= 16 {
			f.period = 12
		}
		factors = append(factors, f)
	}
	return factors
}

// leastLike returns the least sum that has the image of s, and as many of each counted part.
func (b *builder) leastLike(g *guess, s sum, counted []int32) sum {
	var fixed sum
	var start, goal index
	for _, part := range s {
		if goal = g.Times(g.images[part], goal); slices.Contains(counted, part) {
			fixed, start = append(fixed, part), g.Times(g.images[part], start)
		}
	}
	seen, links, images := newMarks(g.Order()), make([]link, 1), []index{start}
	seen.add(int(start))
	used := newMarks(g.Order())
	for part := int32(0); !seen.has(int(goal)); part++ {
		if slices.Contains(counted, part) || !used.add(int(g.images[part])) {
			continue
		}
		times := g.Row(g.images[part])
		for at := 0; at < len(images); at++ {
			if x := times[images[at]]; seen.add(int(x)) {
				links, images = append(links, link{int32(at), part}), append(images, x)
			}
		}
		b.work += game.Steps(4 * len(images))
	}
	return sorted(append(sumAt(links, int32(slices.Index(images, goal))), fixed...))
}
