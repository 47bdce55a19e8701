package recognise

import (
	"context"
	"errors"
	"math/big"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/check/same"
	"github.com/grundy/grundy/internal/family/classic"
	"github.com/grundy/grundy/internal/family/subtract"
	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/automaton"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/rule/clause"
)

const (
	mostHeaps = same.MostHeaps
	glance    = 10 // the heaps up to this show whether a game may have a code
)

// codeTwin guesses a code, and has automata decide whether it has the rule's moves at every heap.
func codeTwin(ctx context.Context, env *game.Env, file *rule.Game, r *clause.Rule) *Twin {
	const mostTransitions = 1 << 22
	small := newListing(ctx, file)
	if !small.looksCoded() {
		return nil
	}
	e := automaton.NewEngine(context.Background(), env.Memory, mostTransitions)
	defer e.Close()
	moves := same.MovesOf(e, r)
	if moves == nil {
		return nil
	}
	c, ok := continued(digitsOf(4*moves.Largest+32, func(heap int64, l leaving) bool { return moves.Allow(heap, l[:l.heaps()]) }))
	if !ok || gameOf(c) == nil || !moves.Are(c) || file.CheckTranslation(context.Background(), r) != nil {
		return nil
	}
	return heapTwin(gameOf(c), small, false)
}

func (l *listing) looksCoded() bool {
	return l.agrees(takebreak.New(digitsOf(glance+1, l.allows)), upTo(glance))
}

// A leaving is the heaps of an option that are not empty, in rising order, and then zeros.
type leaving [mostHeaps]int64

func (l leaving) heaps() int { return slices.Index(append(l[:], 0), 0) }

// digitsOf reads the first digits of a code from the smallest move that each bit allows.
func digitsOf(count int, allows func(heap int64, l leaving) bool) code.Code {
	if allows(3, leaving{1, 2}) && !allows(2, leaving{1, 1}) {
		return takebreak.Grundy().Code()
	}
	c := code.Code{Digits: make([]code.Digit, count)}
	for take := range c.Digits {
		for heaps, l := range []leaving{{}, {1}, {1, 1}, {1, 1, 1}} {
			if (take > 0 || heaps > 1) && allows(int64(take+heaps), l) {
				c.Digits[take] |= code.None << heaps
			}
		}
	}
	return c
}

// continued returns the code that goes on as the second half of some digits does.
func continued(c code.Code) (code.Code, bool) {
	const longestCycle = 6
	half := len(c.Digits) / 2
	if c.Unequal {
		return c, true
	}
	for length := 1; length <= longestCycle; length++ {
		if slices.Equal(c.Digits[half:len(c.Digits)-length], c.Digits[half+length:]) {
			shortest, err := code.Parse(code.Code{Digits: c.Digits[:half], Cycle: c.Digits[half : half+length]}.String())
			return shortest, err == nil
		}
	}
	return c, false
}

// gameOf returns the game of a code that has the fastest solver, or nil if the prover
// is better than any.
func gameOf(c code.Code) game.Game {
	var takes, spares []amounts.Range
	for take := 1; take <= c.Last(); take++ {
		amount := amounts.Range{Low: big.NewInt(int64(take)), High: big.NewInt(int64(take))}
		if c.Digit(take) == code.None|code.One {
			takes = append(takes, amount)
		} else if c.Digit(take) == 0 {
			spares = append(spares, amount)
		}
	}
	subtracts := c.MaxHeaps() == 1 && len(takes) > 0 && len(takes)+len(spares) == c.Last()
	switch {
	case c.Unequal:
		return takebreak.Grundy()
	case c.IsLasker():
		return takebreak.Lasker()
	case subtracts && c.Finite():
		return subtract.Take(amounts.Of(takes...))
	case subtracts && len(c.Cycle) == 1 && len(spares) == 0:
		return classic.Nim()
	case subtracts && len(c.Cycle) == 1:
		return subtract.AllBut(amounts.Of(spares...))
	case c.MaxHeaps() == 1 && (!c.Finite() || c.Last() == 0):
		return nil
	}
	return takebreak.New(c)
}

// heapTwin returns a twin whose options are the file's but for their empty heaps. The
// options that have been seen show how many of those the file writes. Unless they are
// trusted, that serves only where the file takes too long to say.
func heapTwin(builtin game.Game, seen *listing, trusted bool) *Twin {
	t, file := twinOf(builtin), seen.game
	if !file.Info().Splits {
		return t
	}
	t.options = func(ctx context.Context, from game.Part, theirs game.Option) (ours []game.Option, err error) {
		parts := slices.DeleteFunc(slices.Clone(theirs.Parts), func(p game.Part) bool { return p[0].Sign() == 0 })
		for heaps := len(parts); len(parts) <= mostHeaps; parts = slices.Concat([]game.Part{game.PartOf(0)}, parts) {
			if trusted && seen.lengths[heaps] == 1<<len(parts) {
				return []game.Option{game.To(parts...)}, nil
			} else if trusted && seen.lengths[heaps]>>len(parts)&1 == 0 {
				continue
			}
			allowed, err := game.Allows(ctx, file, from, game.To(parts...))
			if errors.Is(err, game.ErrOutOfReach) && ctx.Err() == nil && bits.OnesCount(seen.lengths[heaps]) == 1 {
				allowed, err = seen.lengths[heaps] == 1<<len(parts), nil
			}
			if err != nil {
				return nil, err
			} else if allowed {
				ours = append(ours, game.To(parts...))
			}
		}
		return ours, nil
	}
	return t
}
