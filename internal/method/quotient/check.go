package quotient

import (
	"context"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// By induction on play, a guess is right about every sum if two conditions hold:
//
//  1. No sum has an option of its own value, unless that is the ceiling.
//  2. A sum that has a move has an option of every value below its own.
//
// With the ceiling 1 they say that no loss has a move to a loss, and every win has.
//
// Call a sum's image, with the set of its options' images, its profile. The profile
// of a sum follows from those of its parts, and there are finitely many. If a
// profile has the image of another and at least its options, it is covered: it meets the
// second condition in any company in which the other does, and need not be followed.

// A proof is what the check of a guess has found.
type proof struct {
	*guess
	exact    int        // how many values are below the ceiling
	contexts [][]uint64 // what valuesBeside has found

	// The sums that no lesser sum covers, in ascending order, with their profiles.
	sums    []link
	product []index
	options []index // run together
	ends    []int32 // where the options of each sum end
	byImage [][]int32

	splits     map[*row]*splits
	cacheBytes int // of those, and of the contexts

	seen, seenValues marks
	held             int64 // the bytes that are reserved for it
}

func (b *builder) newProof(g *guess) *proof {
	n := g.Order()
	return &proof{
		guess: g, exact: int(min(b.ceiling, slices.Max(g.values)+1)),
		contexts: make([][]uint64, n), byImage: make([][]int32, n), seen: newMarks(n), seenValues: newMarks(n + 1),
		sums: make([]link, 1), product: make([]index, 1), ends: make([]int32, 1), splits: map[*row]*splits{},
	}
}

func (p *proof) bytes() int64 {
	return int64(p.Bytes() + 4*cap(p.options) + 40*cap(p.sums) + p.cacheBytes)
}

func (p *proof) words() int { return (p.Order()*p.exact + 63) / 64 }

// valuesBeside returns the set of the pairs of an element z and the value of xz, where that
// is below the ceiling.
func (p *proof) valuesBeside(x index) []uint64 {
	if p.contexts[x] == nil {
		set := make([]uint64, p.words())
		for z, product := range p.Row(x) {
			if value := int(p.values[product]); value < p.exact {
				pair := uint(z*p.exact + value)
				set[pair/64] |= 1 << (pair % 64)
			}
		}
		p.contexts[x] = set
		p.cacheBytes += 8 * len(set)
	}
	return p.contexts[x]
}

// optionsBeside returns the union of valuesBeside over some options.
func (p *proof) optionsBeside(options []index) []uint64 {
	set := make([]uint64, p.words())
	for _, option := range options {
		for i, word := range p.valuesBeside(option) {
			set[i] |= word
		}
	}
	return set
}

// clash returns the least element beside which a part with the image x would break the
// first condition, or -1.
func (p *proof) clash(x index, optionsBeside []uint64) int {
	for i, word := range p.valuesBeside(x) {
		if word &= optionsBeside[i]; word != 0 {
			return (64*i + bits.TrailingZeros64(word)) / p.exact
		}
	}
	return -1
}

// covers reports whether some sum has the image x, and only options that are in p.seen.
func (p *proof) covers(x index) bool {
sums:
	for _, at := range p.byImage[x] {
		for _, option := range p.options[p.ends[at-1]:p.ends[at]] {
			if !p.seen.has(int(option)) {
				continue sums
			}
		}
		return true
	}
	return false
}

// check returns the least sum at which a guess breaks a condition, or nil. That sum is
// misjudged, since its options are all less and so are judged rightly. A hasty check
// follows only a few sums of each image, and proves nothing.
func (b *builder) check(ctx context.Context, p *proof, hasty bool) (wrong sum, err error) {
	for part := range int32(len(p.images)) {
		if part%64 == 0 {
			if err := b.hold(ctx, p.bytes()); err != nil {
				return nil, err
			}
		}
		options := b.optionImages(p, part)
		b.work += game.Steps(len(options) * p.words())
		if z := p.clash(p.images[part], p.optionsBeside(options)); z >= 0 {
			wrong = lesser(wrong, sorted(append(sumAt(p.least, int32(z)), part)))
		}
		if len(options) == 0 || p.covers(p.images[part]) {
			continue
		}
		if s, err := b.follow(ctx, p, part, options, hasty); s != nil || err != nil {
			return lesser(wrong, s), err
		}
	}
	return wrong, nil
}

func lesser(a, b sum) sum {
	if a == nil || slices.Compare(b, a) < 0 {
		return b
	}
	return a
}

// follow adds a part, any number of times, to each sum so far. It returns the first
// that breaks the second condition.
func (b *builder) follow(ctx context.Context, p *proof, part int32, options []index, hasty bool) (sum, error) {
	const fewSums = 2
	times := p.Row(p.images[part])
	rows := make([][]index, len(options))
	for i, option := range options {
		rows[i] = p.Row(option)
	}
	b.work += game.Steps(len(options) * p.Order())
	for at := int32(0); int(at) < len(p.sums); at++ {
		if at%1024 == 0 {
			if err := b.hold(ctx, p.bytes()); err != nil {
				return nil, err
			}
		}
		rest, own := p.product[at], p.options[p.ends[max(at-1, 0)]:p.ends[at]]
		image := times[rest]
		b.work += game.Steps(20 + len(own))
		lacks := lacking(p.values[image], &p.seenValues)
		for i := 0; i < len(own) && lacks.count > 0; i++ {
			lacks.strike(p.values[times[own[i]]])
		}
		for i := 0; i < len(rows) && lacks.count > 0; i++ {
			lacks.strike(p.values[rows[i][rest]])
		}
		if lacks.count > 0 {
			return append(sum{part}, sumAt(p.sums, at)...), nil
		}
		if hasty && len(p.byImage[image]) >= fewSums {
			continue
		}
		start := len(p.options)
		p.seen.reset()
		for _, x := range own {
			if p.seen.add(int(times[x])) {
				p.options = append(p.options, times[x])
			}
		}
		for _, row := range rows {
			if p.seen.add(int(row[rest])) {
				p.options = append(p.options, row[rest])
			}
		}
		b.work += game.Steps(6*(len(own)+len(rows)) + 20*len(p.byImage[image]))
		if p.covers(image) {
			p.options = p.options[:start]
			continue
		}
		p.byImage[image] = append(p.byImage[image], int32(len(p.sums)))
		p.sums, p.product, p.ends = append(p.sums, link{at, part}), append(p.product, image), append(p.ends, int32(len(p.options)))
	}
	return nil, nil
}

// hold reserves the memory of the round so far, unless the context has ended.
func (b *builder) hold(ctx context.Context, bytes int64) error {
	const mostBytes = 1 << 31 // so that a place in a list fits 32 bits
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if bytes > mostBytes {
		return errTooLarge()
	}
	return b.scratch.Resize(float64(bytes), aQuotient)
}
