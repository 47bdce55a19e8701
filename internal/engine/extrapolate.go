package engine

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/extrapolate"
	"github.com/grundy/grundy/internal/rule"
)

// extrapolator returns the finder of patterns of any size in a rule's states, or in its openings.
func (s *solver) extrapolator(openings bool) *extrapolate.Finder {
	finder, width := &s.ofStates, s.info.Arity
	if openings {
		finder, width = &s.ofOpenings, s.info.Opening
	}
	if *finder == nil {
		*finder = extrapolate.New(extrapolate.Query{Game: s.game, Play: s.play, Openings: openings, Width: width}, s.env)
		s.closers = append(s.closers, *finder)
	}
	return *finder
}

// mayExtrapolate reports whether a pattern of any size may answer. Built-in games have their own methods.
func (c *climb) mayExtrapolate() bool {
	_, isFile := c.game.(*rule.Game)
	return isFile && c.states != nil && c.conjecture && !c.optional
}

// unbounded reports whether the part, or its opening, is more than the few numbers that
// the prover and the other conjectures take.
func (c *climb) unbounded() bool {
	const widest = 8
	return c.shaped || c.width > widest || c.width != c.info.Arity && c.info.Arity != game.AnyArity ||
		slices.ContainsFunc(c.openings, func(p game.Part) bool { return len(p) > widest || p.Packed() })
}

// bulky reports whether a pattern of any size is far likelier to answer than a search.
func (c *climb) bulky() bool {
	const mostMembers, mostBits = 32, 16
	if !c.mayExtrapolate() || !c.thorough() || !c.unbounded() || len(c.states) == 0 {
		return false
	}
	p := c.states[0]
	return extrapolate.Longest(shape.Of(p)) > mostMembers || !p.Packed() && p.Bits() > mostBits
}

// weary reports whether short searches have cost so much in all that a pattern is worth looking for.
func (c *climb) weary() bool {
	return c.mayExtrapolate() && c.thorough() && (c.unbounded() || c.info.Arity == game.AnyArity) && c.search != nil && c.search.Used() > 3*game.Second
}

// useExtrapolated tries the patterns of any size that earlier questions found.
func (c *climb) useExtrapolated(game.Steps) bool {
	return slices.ContainsFunc([]*extrapolate.Finder{c.ofOpenings, c.ofStates}, func(f *extrapolate.Finder) bool {
		return f != nil && slices.ContainsFunc(f.Known(c.kinds), func(p game.Pattern) bool { return c.useOn(f, p, nil) })
	})
}

// extrapolate looks in the opening first, which says the same in fewer numbers. A single heap
// is left to the other conjectures, which know far more of them.
func (c *climb) extrapolate(game.Steps) bool {
	kinds := c.kinds
	if c.orOutcomes {
		kinds = eitherKind // one search finds both
	}
	find := func(f *extrapolate.Finder, parts []game.Part) bool {
		found, err := f.Find(c.ctx, parts, kinds)
		return c.useOn(f, found, err)
	}
	if c.openings != nil && find(c.extrapolator(true), c.openings) {
		return true
	}
	return len(c.states) > 0 && (c.shaped || c.width > 1 && (c.unbounded() || c.size != Small)) && find(c.extrapolator(false), c.states)
}

func (c *climb) useOn(f *extrapolate.Finder, p game.Pattern, err error) bool {
	if err == nil && f == c.ofOpenings && c.ofPart() {
		if c.openings == nil {
			return false
		}
		p = &opened{p, c.openings[0]}
	}
	return c.use(p, err)
}

// opened answers for a state from the opening that it came from.
type opened struct {
	game.Pattern
	opening game.Part
}

func (o *opened) Evaluate(ctx context.Context, _ game.Part, want game.Want) (game.Verdict, error) {
	return o.Pattern.Evaluate(ctx, o.opening, want)
}

// liken makes a need one for a pattern of positions like those of some questions.
func (s *solver) liken(ctx context.Context, n *need, questions []*rule.Question) {
	const mostOpened = 64
	limited, end := game.WithSteps(ctx, game.Moment)
	defer end()
	n.states = []game.Part{}
	for _, q := range questions {
		for _, given := range q.Parts {
			if given.IsState || s.info.Opening == 0 {
				n.states = append(n.states, given.Part)
			} else if n.openings = append(n.openings, given.Part); len(n.openings) <= mostOpened {
				components, _ := game.StartAll(limited, s.game, given.Part) // what is too large to build is no example
				for _, c := range components[:min(len(components), mostOpened)] {
					n.states = append(n.states, c.Part)
				}
			}
		}
	}
	// Positions that are a few numbers have the patterns of heaps, and those come first.
	n.shaped = n.shaped || slices.ContainsFunc(n.states, func(p game.Part) bool {
		return !s.sized(p) || len(p) != s.info.Arity || s.info.Opening == game.AnyArity
	})
}
