package extrapolate

import (
	"cmp"
	"context"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/enumerate"
)

// hunt tries the methods on one shape, the cheapest first, and values before outcomes.
// It returns nil if none finds anything.
func (f *Finder) hunt(ctx context.Context, s *form.Shape, kinds []game.Of) (*pattern, error) {
	t := f.newTable(s)
	defer t.close()
	if err := cmp.Or(t.memory.Take(1, enumerate.Bytes, "the search for a formula"), t.grow(ctx, tableSize, tableSteps)); err != nil {
		return nil, err
	} else if s.Holds == form.Bag {
		return t.law(ctx), nil
	}
	paid, end := game.WithSteps(ctx, enumerationSteps)
	defer end()
	l, best, rest := t.newLesson(), kinds[:1], kinds[1:]
	var law *pattern // under which the example may still be too much to search
	for _, method := range []func() *pattern{
		func() *pattern { return t.sequence(ctx, kinds) },
		func() *pattern { return l.formula(ctx, paid, 5, best) },
		func() *pattern {
			if law = t.law(ctx); law == nil || !law.pieces.reaches(ctx, s.Like) {
				return nil
			}
			return law
		},
		func() *pattern { return t.fold(ctx, paid, best) },
		func() *pattern { return l.formula(ctx, paid, 5, rest) },
		func() *pattern { return t.fold(ctx, paid, rest) },
		func() *pattern { return l.formula(ctx, paid, 6, kinds) },
		func() *pattern { return l.formula(ctx, paid, 7, kinds) },
		func() *pattern { return l.formula(ctx, paid, 8, kinds) },
	} {
		if p := method(); p != nil {
			return p, nil
		}
	}
	if len(l.taught) > 0 {
		f.spent += enumerationSteps
	}
	return law, nil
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
