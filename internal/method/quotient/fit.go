package quotient

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// fit gives the next part an image in the monoid as it is, if one will do. Most parts
// are covered, and then add nothing to the proof.
func (b *builder) fit(ctx context.Context, part int32) (fits bool, err error) {
	p := b.proof
	options := b.optionImages(p, part)
	if err := b.accept(p); err != nil {
		return false, err
	} else if len(options) == 0 {
		p.images = append(p.images, 0)
		return true, nil
	}
	b.work += game.Steps(len(options)*p.words() + 8*len(p.sums))
	taken := p.optionsBeside(options)
	for x := range index(p.Order()) {
		if p.covers(x) && p.clash(x, taken) < 0 {
			p.images = append(p.images, x)
			return true, nil
		}
	}
	// This has the whole table made, so a large monoid is better left to a trial.
	const mostOrder = 1 << 11
	for x := index(0); int(x) < p.Order() && p.Order() <= mostOrder && !fits && err == nil; x++ {
		if b.work += game.Steps(p.words()); p.clash(x, taken) < 0 {
			fits, err = b.try(ctx, part, x, options)
		}
	}
	return fits, err
}

// try extends the proof to a part whose image keeps the first condition, or else leaves
// it as it was.
func (b *builder) try(ctx context.Context, part int32, image index, options []index) (fits bool, err error) {
	p := b.proof
	sums := len(p.sums)
	p.images = append(p.images, image)
	wrong, err := b.follow(ctx, p, part, options, false)
	if wrong == nil && err == nil {
		if err = b.accept(p); err == nil {
			return true, nil
		}
	}
	for _, x := range slices.Backward(p.product[sums:]) {
		p.byImage[x] = p.byImage[x][:len(p.byImage[x])-1]
	}
	p.images, p.options = p.images[:part], p.options[:p.ends[sums-1]]
	p.sums, p.product, p.ends = p.sums[:sums], p.product[:sums], p.ends[:sums]
	return false, err
}
