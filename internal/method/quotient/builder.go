package quotient

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/algebra"
)

type index = algebra.Index

// A sum is the numbers of its parts, the largest first. Sums are ordered as
// slices.Compare orders them, so an option is less than the sum that it is from, and
// adding a part keeps the order. Parts with no move are left out.
type sum []int32

func sorted(parts sum) sum {
	slices.Sort(parts)
	slices.Reverse(parts)
	return parts
}

// A link is a sum as its largest part, and the place of the rest in some list whose
// first entry is the empty sum.
type link struct{ rest, part int32 }

func sumAt(links []link, at int32) (s sum) {
	for ; at != 0; at = links[at].rest {
		s = append(s, links[at].part)
	}
	return s
}

// A guess is a reduced monoid that may be the quotient.
type guess struct {
	*algebra.Monoid
	values []index // of each element, up to the builder's ceiling
	images []index // of each part
	least  []link  // the least sum that has each image; they are in ascending order
}

// A builder finds the quotient of parts that it knows only by number.
type builder struct {
	// Misère values from this one up are not told apart. For win and lose it is 1.
	ceiling index

	parts []part // each after all that its moves leave

	proof  *proof // of the quotient of the parts that have images
	trial  *guess // for one more part, while that is unfinished
	rounds int    // that the trial has had

	work          game.Steps
	kept, scratch game.Account // for the options and the proof, and for one round
}

func newBuilder(memory *game.Budget, of game.Of) builder {
	b := builder{ceiling: 1, kept: memory.Account(), scratch: memory.Account()}
	if of == game.Values {
		b.ceiling = algebra.MaxOrder // which no monoid has room for
	}
	b.proof = b.newProof(&guess{Monoid: algebra.NewMonoid(nil, []bool{false}), values: []index{1}, least: make([]link, 1)})
	return b
}

// advance does one round of the work on the first part that has no image. After an
// error the round can be tried again.
func (b *builder) advance(ctx context.Context) (err error) {
	defer b.scratch.Close()
	if b.trial == nil {
		next := int32(len(b.proof.images))
		if fits, err := b.fit(ctx, next); fits || err != nil {
			return err
		}
		wider := *b.proof.guess
		wider.images, b.rounds = append(slices.Clip(wider.images), 0), 0
		b.trial, err = b.enlarge(ctx, &wider, []factor{{next, 2, 2}})
		return err
	}
	// Most faults are among the first sums of each image, which are quick to check. Only
	// mending the very least is sure to be progress, so that is done now and then.
	const hastyRounds = 32
	var wrong sum
	if (b.rounds+1)%hastyRounds != 0 {
		wrong, err = b.check(ctx, b.newProof(b.trial), true)
	}
	p := b.newProof(b.trial)
	if wrong == nil && err == nil {
		wrong, err = b.check(ctx, p, false)
	}
	if err != nil {
		return err
	} else if wrong == nil {
		return b.accept(p)
	}
	next, err := b.enlarge(ctx, b.trial, b.factorsFor(b.trial, wrong))
	if err == nil {
		b.trial = next
		b.rounds++
	}
	return err
}

// accept makes a proof the builder's own, and reserves what it has grown to.
func (b *builder) accept(p *proof) error {
	b.scratch.Close()
	if err := b.kept.Take(1, p.bytes()-b.proof.held, aQuotient); err != nil {
		return err
	}
	p.held, b.proof, b.trial = p.bytes(), p, nil
	return nil
}

const aQuotient = "the misère quotient"
