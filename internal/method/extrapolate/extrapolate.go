// Package extrapolate finds patterns in positions of any size: rows, sets, strings, grids
// and trees, and the numbers of an opening or of a rule's params. They have no proof.
//
// A [Finder] reads a shape from the positions that were asked about, and solves a table of
// small positions of that shape. It tries laws of independence, folds, and formulas from
// package enumerate. Whatever fits must then meet the standard in evidence.go: a false
// pattern is far worse than none.
package extrapolate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/method/search"
)

const (
	enumerationSteps = 3 * game.Second // for one shape
	failureSteps     = 9 * game.Second // no new shape is begun after this much has come to nothing
)

// A Query says what to find patterns in.
type Query struct {
	Game     game.Game
	Play     game.Play
	Openings bool     // the positions are what the game's start is given
	Params   []string // if there are any, Game is a [Family] with these
	Width    int      // how many arguments the rule takes for a position, or game.AnyArity
}

// A Finder keeps the patterns that it has found in one game, and what it has tried in vain.
type Finder struct {
	*rules
	params          []string
	constants       []int64
	collectionsOnly bool

	// A pattern of states that carries a table of openings further, and whether it has been looked for.
	relied *pattern
	leaned bool

	found   []found
	tried   map[string]bool // by shape and kinds
	failed  game.Steps
	doubted string // why the last pattern that fitted was not believed
}

type found struct {
	game.Pattern
	pattern *pattern
}

// New returns a finder that has done no work yet.
func New(q Query, env *game.Env) *Finder {
	r := &rules{game: q.Game, info: q.Game.Info(), env: env, play: q.Play, opens: q.Openings, width: q.Width,
		searcher: search.New(q.Game, env, q.Play), lister: search.NewLister(q.Game)}
	return &Finder{rules: r, params: q.Params, constants: constantsOf(r.info), tried: map[string]bool{}}
}

// Close implements io.Closer.
func (f *Finder) Close() error {
	f.release()
	return nil
}

func (f *Finder) release() {
	for _, closer := range f.closers {
		closer()
	}
	_ = f.searcher.Close() // it only gives back memory
}

// Known returns the patterns that have been found, of the kinds that will do, values first.
func (f *Finder) Known(kinds []game.Of) (patterns []game.Pattern) {
	for _, of := range f.kinds() {
		for _, p := range f.found {
			if p.Claim().Of == of && slices.Contains(kinds, of) {
				patterns = append(patterns, p.Pattern)
			}
		}
	}
	return patterns
}

// Find returns a pattern of one of the kinds that covers the largest of some positions, and
// if it can the rest. Otherwise the error is *game.NoPattern.
func (f *Finder) Find(ctx context.Context, positions []game.Part, kinds []game.Of) (game.Pattern, error) {
	examples := make([]shape.Value, len(positions))
	for i, p := range positions {
		examples[i] = f.valueOf(p)
	}
	kinds = slices.DeleteFunc(f.kinds(), func(of game.Of) bool { return !slices.Contains(kinds, of) })
	for _, p := range f.found {
		if slices.Contains(kinds, p.Claim().Of) && !slices.ContainsFunc(examples, func(v shape.Value) bool { return p.pattern.shape.Read(v) == nil }) {
			return p.Pattern, nil
		}
	}
	none := &game.NoPattern{}
	if f.failed >= failureSteps || len(kinds) == 0 || len(examples) == 0 {
		return nil, none
	}
	for _, s := range f.shapesOf(ctx, examples) {
		key := fmt.Sprint(kinds, s.Domain(), s.Numbers, s.Fixed, s.Path, s.Root, s.Order, s.Letters)
		if f.tried[key] || f.failed >= failureSteps || f.collectionsOnly && s.Holds == form.Nothing {
			continue
		}
		before := f.used()
		p, err := f.hunt(ctx, s, kinds)
		_ = f.searcher.Close() // its states are no use to another shape
		if f.tried[key] = ctx.Err() == nil; p != nil && ctx.Err() == nil {
			p.checks = game.Moment
			f.found = append(f.found, found{game.PatternOf(p, p.claim), p})
			if p.shape.Read(s.Like) != nil {
				return f.found[len(f.found)-1].Pattern, nil
			}
			err = game.OutOfReach("play may change at the rule's constant %d, and the evidence for a pattern does not go past it", cmp.Or(p.shape.Largest, p.shape.Longest))
			f.failed = failureSteps
		}
		f.failed += f.used() - before
		if none.Limit = cmp.Or(context.Cause(ctx), err, none.Limit); ctx.Err() != nil {
			break
		}
	}
	if none.Limit == nil && f.doubted != "" {
		none.Limit = game.OutOfReach("%s", f.doubted)
	}
	return nil, none
}
