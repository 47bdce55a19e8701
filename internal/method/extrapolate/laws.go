package extrapolate

import (
	"context"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// laws returns the laws of independence that a shape could obey, the strongest first.
func laws(s *form.Shape) (all []*form.Independent) {
	const mostSeparators = 6
	add := func(law form.Law, letter int64) {
		all = append(all, &form.Independent{Shape: *s, Law: law, Letter: letter})
	}
	if s.Holds == form.Nothing || s.Holds == form.Tree || s.Opening {
		return nil
	}
	add(form.ByMember, 0)
	var separators []int64
	for _, letter := range s.Letters[:min(len(s.Letters), mostSeparators)] {
		separators = append(separators, int64(letter))
	}
	for n := s.Least; s.Holds == form.Row && n <= min(s.Most, 1); n++ {
		separators = append(separators, n)
	}
	for _, law := range []form.Law{form.AtLetter, form.RoundRing} {
		for _, letter := range separators {
			if s.Holds != form.Grid {
				add(law, letter)
			}
		}
	}
	if s.Holds == form.Row || s.Holds == form.Set || s.Holds == form.Bag {
		add(form.ByInteraction, 0)
	}
	return all
}

// findLaw returns the first law of independence that meets the standard.
func (t *table) findLaw(ctx context.Context) *pattern {
	if t.play == game.Misere {
		return nil
	}
	for _, f := range laws(t.shape) {
		p, split := t.newPattern(f, game.Values), 0
		if t.wrong(ctx, p, 1) != nil {
			p.pieces.close()
			continue
		}
		for _, e := range t.entries {
			if p.tells(ctx, e.position) {
				split++
			}
		}
		// A law that fails says nothing against the formulas that are still to be tried.
		refuted, accepted := t.refuted, false
		if split >= fewestRare {
			p.pieces.findEach(ctx)
			accepted, _ = t.examine(ctx, p)
		}
		if t.refuted = refuted; accepted {
			return p
		}
		p.pieces.close()
	}
	return nil
}

// tells reports whether a pattern says anything of a position. A law does only of one that it splits.
func (p *pattern) tells(ctx context.Context, position shape.Value) bool {
	if p.pieces == nil {
		return true
	}
	pieces, err := p.pieces.split(ctx, position)
	return err == nil && len(pieces) > 1
}
