package quotient

import (
	"context"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

// A pair is an element of a product: one of the guess, and one of the factors.
type pair struct{ old, counts index }

// A product is the part of a guess times some factors that sums reach. Its elements
// are numbered in the order of their least sums.
type product struct {
	old, counts *algebra.Monoid
	images      []pair  // of each part
	numbers     []int32 // 1 + the number of each pair that is reached
	pairs       []pair
	least       []link
	generators  []int32 // the parts that occur in least sums
}

// A multiplier is the rows of a pair.
type multiplier struct{ old, counts []index }

func (p *product) by(x pair) multiplier { return multiplier{p.old.Row(x.old), p.counts.Row(x.counts)} }

func (m multiplier) times(x pair) pair { return pair{m.old[x.old], m.counts[x.counts]} }

func (p *product) slot(x pair) int     { return int(x.old)*p.counts.Order() + int(x.counts) }
func (p *product) number(x pair) int32 { return p.numbers[p.slot(x)] - 1 }

// enlarge multiplies a guess by some factors, gives each element the value that the
// options of its least sum imply, and merges the elements that play alike.
//
// The product tells apart whatever the guess did. So the new guess agrees with the
// old up to the least sum that the old misjudged.
func (b *builder) enlarge(ctx context.Context, g *guess, factors []factor) (*guess, error) {
	const mostPairs = 1 << 22
	size := 1
	for _, f := range factors {
		if size *= f.tail + f.period; size > algebra.MaxOrder || size*g.Order() > mostPairs {
			return nil, errTooLarge()
		}
	}
	if err := b.hold(ctx, int64(g.Bytes()+32*size*g.Order())); err != nil {
		return nil, err
	}
	p := newProduct(g, factors, size)
	if err := b.hold(ctx, b.scratch.Held()+int64(4*len(p.pairs)*len(p.generators))); err != nil {
		return nil, err
	}
	actions := make([][]int32, len(p.generators))
	for i, part := range p.generators {
		actions[i] = make([]int32, len(p.pairs))
		by := p.by(p.images[part])
		for at, x := range p.pairs {
			actions[i][at] = p.number(by.times(x))
		}
	}
	b.work += game.Steps(4*len(p.numbers) + 10*len(p.pairs)*len(actions))
	values := b.values(p)
	class, first, err := b.merge(ctx, actions, values)
	if err != nil {
		return nil, err
	}
	next := &guess{}
	merged, loses := make([][]index, len(actions)), make([]bool, len(first))
	for i, act := range actions {
		for _, at := range first {
			merged[i] = append(merged[i], class[act[at]])
		}
	}
	for x, at := range first {
		loses[x], next.values = values[at] == 0, append(next.values, values[at])
		next.least = append(next.least, link{int32(class[p.least[at].rest]), p.least[at].part})
	}
	for _, image := range p.images {
		next.images = append(next.images, class[p.number(image)])
	}
	next.Monoid = algebra.NewMonoid(merged, loses)
	return next, nil
}

func newProduct(g *guess, factors []factor, size int) *product {
	p := &product{old: g.Monoid, numbers: make([]int32, g.Order()*size), pairs: make([]pair, 1), least: make([]link, 1)}
	for _, image := range g.images {
		p.images = append(p.images, pair{old: image})
	}
	// The counts are the digits of a number.
	actions, unit := make([][]index, len(factors)), 1
	for i, f := range factors {
		base := f.tail + f.period
		for x := range size {
			step := 1
			if x/unit%base == base-1 {
				step -= f.period
			}
			actions[i] = append(actions[i], index(x+step*unit))
		}
		p.images[f.part].counts, unit = index(unit), unit*base
	}
	p.counts, p.numbers[0] = algebra.NewMonoid(actions, make([]bool, size)), 1
	for part, image := range p.images {
		if p.number(image) >= 0 {
			continue
		}
		p.generators = append(p.generators, int32(part))
		for at, by := 0, p.by(image); at < len(p.pairs); at++ {
			if x := by.times(p.pairs[at]); p.number(x) < 0 {
				p.pairs, p.least = append(p.pairs, x), append(p.least, link{int32(at), int32(part)})
				p.numbers[p.slot(x)] = int32(len(p.pairs))
			}
		}
	}
	return p
}

// values returns that of each element. The options of a least sum are less than it, so
// their elements come earlier.
func (b *builder) values(p *product) []index {
	options, seen := make([][]multiplier, len(p.images)), newMarks(len(p.numbers))
	for _, part := range p.generators {
		seen.reset()
		for left := range b.parts[part].eachOption {
			var image pair
			for _, other := range left {
				image = p.by(p.images[other]).times(image)
			}
			b.work += game.Steps(10 * (1 + len(left)))
			if seen.add(p.slot(image)) {
				options[part] = append(options[part], p.by(image))
			}
		}
	}
	values, bySlot := make([]index, len(p.pairs)), make([]index, len(p.numbers))
	values[0], bySlot[0], seen = 1, 1, newMarks(int(b.ceiling))
	for at := 1; at < len(p.pairs); at++ {
		lacks, passed, last := lacking(b.ceiling, &seen), pair{}, int32(-1)
		for l := p.least[at]; lacks.count > 0; l = p.least[l.rest] {
			if l.part != last {
				rest := p.pairs[l.rest]
				others := pair{p.old.Times(passed.old, rest.old), p.counts.Times(passed.counts, rest.counts)}
				for i := 0; i < len(options[l.part]) && lacks.count > 0; i++ {
					lacks.strike(bySlot[p.slot(options[l.part][i].times(others))])
					b.work += 4
				}
				b.work += 30
			}
			if passed, last = p.by(p.images[l.part]).times(passed), l.part; l.rest == 0 {
				break
			}
		}
		values[at] = lacks.least()
		bySlot[p.slot(p.pairs[at])] = values[at]
	}
	return values
}

func errTooLarge() error {
	return game.OutOfReach("the monoid has grown past %d elements, and may be infinite", algebra.MaxOrder)
}
