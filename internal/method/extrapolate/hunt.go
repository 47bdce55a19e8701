package extrapolate

import (
	"context"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/enumerate"
)

// A Depth says how hard to look. Most patterns show at once, so every reading of a position
// gets a quick look before any gets a deep one.
type Depth uint8

// The depths.
const (
	Quick Depth = 1 + iota // periods, laws, folds and short formulas
	Deep                   // long formulas too
)

// The steps of enumeration that one shape gets at each depth.
const quickSteps, deepSteps = game.Second, 3 * game.Second

// A hunt is the search for a pattern of one shape. It keeps its table from one depth to the next.
type hunt struct {
	*table
	kinds  []game.Of // the best first
	depth  Depth     // that it has had
	lesson *lesson   // nil if no formula can be found
	law    *pattern  // one that holds, but under which the example is still too much to search
}

// glance is the quick look. It returns nil if it finds nothing.
func (h *hunt) glance(ctx context.Context) (*pattern, error) {
	if p := h.sequence(ctx, h.kinds); p != nil {
		return p, nil
	} else if err := h.grow(ctx, tableSize, tableSteps); err != nil {
		return nil, err
	} else if h.shape.Holds == form.Bag {
		return h.findLaw(ctx), nil
	}
	h.lesson = h.newLesson()
	best, rest := h.kinds[:1], h.kinds[1:]
	return h.first(ctx, quickSteps, enumerate.Bytes/3,
		func(paid context.Context) *pattern { return h.lesson.formula(ctx, paid, 5, best) },
		func(context.Context) *pattern {
			if h.law = h.findLaw(ctx); h.law == nil || !h.law.pieces.reaches(ctx, h.shape.Like) {
				return nil
			}
			return h.law
		},
		func(paid context.Context) *pattern { return h.fold(ctx, paid, best) },
		func(paid context.Context) *pattern { return h.lesson.formula(ctx, paid, 5, rest) },
		func(paid context.Context) *pattern { return h.fold(ctx, paid, rest) },
		func(paid context.Context) *pattern { return h.withoutShortest(ctx, paid, h.kinds) })
}

// dig is the deep look.
func (h *hunt) dig(ctx context.Context) (*pattern, error) {
	if h.lesson == nil {
		return nil, nil
	}
	upTo := func(cost int) func(context.Context) *pattern {
		return func(paid context.Context) *pattern { return h.lesson.formula(ctx, paid, cost, h.kinds) }
	}
	return h.first(ctx, deepSteps, enumerate.Bytes, upTo(6), upTo(7), upTo(8), func(context.Context) *pattern { return h.law })
}

// first returns what the first of some methods finds. They share so many steps and bytes for enumeration.
func (h *hunt) first(ctx context.Context, steps game.Steps, bytes int64, methods ...func(paid context.Context) *pattern) (*pattern, error) {
	if err := h.memory.Take(1, bytes, "the search for a formula"); err != nil {
		return nil, err
	}
	paid, end := game.WithSteps(ctx, steps)
	defer func() {
		if paid.Err() != nil {
			h.spent += steps
		}
		end()
		h.memory.Give(bytes)
		h.lesson.bank = nil
	}()
	for _, method := range methods {
		if p := method(paid); p != nil {
			return p, nil
		}
	}
	return nil, nil
}

func (t *table) fold(ctx, paid context.Context, kinds []game.Of) (p *pattern) {
	for i := 0; i < len(kinds) && p == nil; i++ {
		switch t.shape.Holds {
		case form.Row, form.Set, form.Text:
			p = t.listFold(ctx, paid, kinds[i])
		case form.Tree:
			p = t.treeFold(ctx, paid, kinds[i])
		}
	}
	return p
}
