package monoid

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// NoImage is the image of a heap that is no position.
const NoImage = -1

const theCheck = "the check of the quotient"

// A profile is the image of a sum, and the images of its options.
type profile struct {
	image   uint16
	options []uint16 // ascending
	heap    int      // with rest, a sum that has the profile
	rest    *profile
}

func (p *profile) String() string {
	var heaps []int
	for ; p.rest != nil; p = p.rest {
		heaps = append(heaps, p.heap)
	}
	return strings.Join(phrase.Cut(heaps, 40, strconv.Itoa, "…"), " + ")
}

// Sums checks that, under misère play, a sum of the heaps of g below a bound has the
// value of the product of their images.
//
// Moves lead to smaller heaps, so play ends, and by induction it is enough that
//
//  1. no sum has an option of its own value, unless that is the ceiling;
//  2. a sum that has a move has an option of each value below its own.
//
// A heap with no move must have the identity as its image, and that the value 1. So such
// heaps can be left out of every sum.
func (t *Table) Sums(ctx context.Context, g game.Game, bound int, image func(heap int) int) error {
	if t.values[0] != 1 {
		return game.Refuted("the identity is said to %s, though a player who cannot move has won, with the value 1", t.say(t.values[0]))
	}
	c := closure{Table: t, all: []*profile{{}}, byImage: make([][]*profile, len(t.values))}
	apart := map[[2]uint16]bool{} // the pairs that keep the first condition beside every element
	digits := t.readerOf(g, image)
	for heap := range bound {
		p, err := t.profileOf(ctx, g, digits, heap, image)
		if err != nil {
			return err
		} else if p == nil {
			continue
		}
		for _, option := range p.options {
			if pair := [2]uint16{p.image, option}; !apart[pair] {
				for z, product := range t.times[p.image] {
					if value := t.values[product]; value < t.ceiling && value == t.values[t.times[option][z]] {
						return game.Refuted("beside a sum with the image %d, heap %d and one of its options are both said to %s", z, heap, t.say(value))
					}
				}
				apart[pair] = true
			}
		}
		if err := c.add(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) say(value uint16) string {
	if t.ceiling == 1 || value == 0 {
		return game.LoseIf(value == 0).String()
	}
	return fmt.Sprint("have the value ", value)
}

// mex returns the least value that none of some elements has.
func (t *Table) mex(elements []uint16) uint16 {
	seen := make([]bool, len(elements)+1)
	for _, x := range elements {
		seen[min(int(t.values[x]), len(elements))] = true
	}
	return uint16(slices.Index(seen, false))
}

// profileOf returns nil for a heap that is no position, or has no move.
func (t *Table) profileOf(ctx context.Context, g game.Game, digits *reader, heap int, image func(int) int) (*profile, error) {
	err := g.Check(ctx, game.PartOf(int64(heap)))
	switch absent := errors.Is(err, game.ErrNoPosition); {
	case err != nil && !absent:
		return nil, err
	case absent != (image(heap) == NoImage):
		return nil, game.Refuted("heap %d must have an image if it is a position, and otherwise none", heap)
	case absent:
		return nil, nil
	}
	p := &profile{image: uint16(image(heap)), heap: heap}
	reached := make([]bool, len(t.values))
	add := func(x uint16) {
		if !reached[x] {
			reached[x], p.options = true, append(p.options, x)
		}
	}
	if digits != nil {
		err = digits.options(heap, add)
	} else {
		err = t.options(ctx, g, heap, image, add)
	}
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	if slices.Sort(p.options); len(p.options) > 0 {
		return p, nil
	} else if p.image != 0 {
		return nil, game.Refuted("heap %d has no move, and its image is not the identity", heap)
	}
	return nil, nil
}

// options yields the images of the options that the game lists for a heap.
func (t *Table) options(ctx context.Context, g game.Game, heap int, image func(int) int, yield func(uint16)) error {
	var fault error
	err := g.Options(ctx, game.PartOf(int64(heap)), func(o game.Option) bool {
		var product uint16
		for _, left := range o.Parts {
			n, small := left.Small()
			if !small || len(n) != 1 || n[0] < 0 || n[0] >= int64(heap) || image(int(n[0])) == NoImage {
				fault = game.Refuted("a move in heap %d leaves %s, which is not a smaller heap", heap, left.Brief())
				return false
			}
			product = t.times[product][image(int(n[0]))]
		}
		yield(t.power(product, o.Copies))
		return ctx.Err() == nil
	})
	return cmp.Or(fault, err)
}

func (t *Table) power(x uint16, exponent *big.Int) (power uint16) {
	if exponent == nil {
		return x
	}
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		if power = t.times[power][power]; exponent.Bit(i) == 1 {
			power = t.times[power][x]
		}
	}
	return power
}

// A closure has, for every sum of the heaps so far, a profile with its image and no
// more than its options. Adding a heap to both keeps that so, and if the profile meets
// the second condition, the sum does.
type closure struct {
	*Table
	all     []*profile // the first is the empty sum's, which stands for no other
	byImage [][]*profile
}

func (c *closure) has(p *profile) bool {
	return slices.ContainsFunc(c.byImage[p.image], func(q *profile) bool {
		return !slices.ContainsFunc(q.options, func(x uint16) bool {
			_, found := slices.BinarySearch(p.options, x)
			return !found
		})
	})
}

// add takes in the sums that have any number of one more heap.
func (c *closure) add(ctx context.Context, heap *profile) error {
	if c.has(heap) {
		return nil // a sum of earlier heaps stands for it
	}
	for i := 0; i < len(c.all); i++ { //nolint:intrange // the loop adds profiles
		rest := c.all[i]
		p := &profile{image: c.times[rest.image][heap.image], heap: heap.heap, rest: rest}
		for _, x := range rest.options {
			p.options = append(p.options, c.times[heap.image][x])
		}
		for _, x := range heap.options {
			p.options = append(p.options, c.times[rest.image][x])
		}
		slices.Sort(p.options)
		p.options = slices.Compact(p.options)
		switch value, mex := c.values[p.image], c.mex(p.options); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case mex < value:
			return game.Refuted("%s is said to %s, and none of its options to %s", p, c.say(value), c.say(mex))
		case !c.has(p):
			if err := c.memory.Take(1, int64(128+2*cap(p.options)), theCheck); err != nil {
				return err
			}
			c.all, c.byImage[p.image] = append(c.all, p), append(c.byImage[p.image], p)
		}
	}
	return nil
}
