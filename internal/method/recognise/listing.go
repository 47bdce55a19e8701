package recognise

import (
	"context"
	"maps"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A listing is the options of some heaps of a game.
type listing struct {
	ctx     context.Context
	game    game.Game
	options map[int64]map[leaving]bool // nil for a heap whose options are no leavings

	// lengths has a bit for how many parts the options have had, by how many were not empty.
	lengths [mostHeaps + 1]uint
}

func newListing(ctx context.Context, g game.Game) *listing {
	return &listing{ctx: ctx, game: g, options: map[int64]map[leaving]bool{}}
}

func (l *listing) of(heap int64) map[leaving]bool {
	const stepsForOption = 300
	if options, known := l.options[heap]; known {
		return options
	}
	options, fits := map[leaving]bool{}, true
	err := l.game.Check(l.ctx, game.PartOf(heap))
	if err == nil {
		err = l.game.Options(l.ctx, game.PartOf(heap), func(o game.Option) bool {
			var left leaving
			if left, fits = leavingOf(o); fits {
				options[left] = true
				l.lengths[left.heaps()] |= 1 << len(o.Parts)
			}
			return fits && game.Spend(l.ctx, stepsForOption) == nil
		})
	}
	if err != nil || !fits || l.ctx.Err() != nil {
		options = nil
	}
	l.options[heap] = options
	return options
}

func leavingOf(o game.Option) (left leaving, ok bool) {
	if o.Copies != nil || len(o.Parts) > mostHeaps {
		return left, false
	}
	heaps := left[:0]
	for _, p := range o.Parts {
		if len(p) != 1 || p.Packed() || !p[0].IsInt64() {
			return left, false
		} else if p[0].Sign() > 0 {
			heaps = append(heaps, p[0].Int64())
		}
	}
	slices.Sort(heaps)
	return left, true
}

func (l *listing) allows(heap int64, left leaving) bool { return l.of(heap)[left] }

// agrees reports whether another game has the same options at some heaps.
func (l *listing) agrees(other game.Game, heaps []int64) bool {
	theirs := newListing(context.Background(), other)
	return !slices.ContainsFunc(heaps, func(heap int64) bool { return !l.same(theirs, heap) })
}

func (l *listing) same(other *listing, heap int64) bool {
	return l.of(heap) != nil && other.of(heap) != nil && maps.Equal(l.of(heap), other.of(heap))
}

func upTo(last int64) (heaps []int64) {
	for heap := range last + 1 {
		heaps = append(heaps, heap)
	}
	return heaps
}
