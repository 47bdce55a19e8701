package engine

import (
	"context"
	"slices"

	"github.com/grundy/grundy/internal/game"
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

// widest is the most numbers that the prover and the conjectures of heaps are likely to cope with.
const widest = 8

// unbounded reports whether the part, or its opening, is more than the few numbers that
// the prover and the other conjectures take.
func (c *climb) unbounded() bool {
	return c.shaped || c.width > widest || c.width != c.info.Arity && c.info.Arity != game.AnyArity ||
		slices.ContainsFunc(c.openings, func(p game.Part) bool { return len(p) > widest || p.Packed() })
}

// wide reports whether a conjecture is allowed, and the part has too many numbers for the prover.
func (c *climb) wide() bool { return c.ofPart() && c.mayExtrapolate() && c.width > widest }

// extrapolates reports whether the question is about a part that patterns of any size are for.
func (c *climb) extrapolates() bool {
	return c.ofPart() && c.mayExtrapolate() && c.thorough() && c.unbounded()
}

// bulky reports whether such a pattern is far likelier to answer than a search.
func (c *climb) bulky() bool {
	const mostBits = 16
	if !c.extrapolates() {
		return false
	}
	p := c.states[0]
	return !p.Packed() && p.Bits() > mostBits || c.extrapolator(false).Bulky(c.ctx, p)
}

// weary reports whether short searches have cost so many steps in all that a pattern is worth more.
func (c *climb) weary(steps game.Steps) bool {
	return c.search != nil && c.search.Used() > steps && c.ofPart() && c.mayExtrapolate() && c.thorough() && (c.unbounded() || c.info.Arity == game.AnyArity)
}

// useExtrapolated tries the patterns of any size that earlier questions found.
func (c *climb) useExtrapolated(game.Steps) bool {
	return slices.ContainsFunc([]*extrapolate.Finder{c.ofOpenings, c.ofStates}, func(f *extrapolate.Finder) bool {
		return f != nil && slices.ContainsFunc(f.Known(c.kinds), func(p game.Pattern) bool { return c.useOn(f, p, nil) })
	})
}

// valuesFirst has the kind whose conjectures are tested more sharply, and which serves sums too.
var valuesFirst = []game.Of{game.Values, game.Outcomes}

// extrapolate looks in the opening first, which says the same in fewer numbers. A single heap
// is left to the other conjectures, which know far more of them.
//
// A rung of at most a second is a quick look.
func (c *climb) extrapolate(steps game.Steps) bool {
	kinds, depth := c.kinds, extrapolate.Deep
	if c.orOutcomes || c.fallback || c.ofPart() && len(kinds) > 1 {
		kinds = valuesFirst
	}
	if steps <= game.Second {
		depth = extrapolate.Quick
	}
	find := func(f *extrapolate.Finder, parts []game.Part) bool {
		found, err := f.Find(c.ctx, parts, kinds, depth)
		return c.useOn(f, found, err)
	}
	if c.openings != nil && find(c.extrapolator(true), c.openings) {
		return true
	}
	return len(c.states) > 0 && (c.shaped || c.width > 1) && find(c.extrapolator(false), c.states)
}

func (c *climb) useOn(f *extrapolate.Finder, p game.Pattern, err error) bool {
	if err == nil && f == c.ofOpenings && c.ofPart() {
		if c.openings == nil {
			return false
		}
		p = &opened{p, c.openings[0]}
	} else if err == nil && f == c.ofStates {
		p, err = c.confirmAtWidth(p)
	}
	return c.use(p, err)
}

// opened answers for a state from the opening that it came from.
type opened struct {
	game.Pattern
	opening game.Part
}

func (o *opened) Evaluate(ctx context.Context, _ game.Part, want game.Want) (game.Verdict, error) {
	v, err := o.Pattern.Evaluate(ctx, o.opening, want)
	if claim := v.Claim; claim != nil {
		v.Claim = new(*claim)
		v.Claim.Story = func(ctx context.Context, _ game.Part) ([]string, error) {
			return claim.Form.Explain(ctx, claim.Of, o.opening)
		}
	}
	return v, err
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
