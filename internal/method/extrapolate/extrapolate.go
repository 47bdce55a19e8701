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

// failureSteps is the work that may come to nothing before a finder gives up.
const failureSteps = 9 * game.Second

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
	hunts   map[string]*hunt // by shape and kinds
	looked  Depth
	failed  game.Steps
	doubted error // what ended a hunt, or why a pattern that fitted was not believed
}

type found struct {
	game.Pattern
	pattern *pattern
}

// New returns a finder that has done no work yet.
func New(q Query, env *game.Env) *Finder {
	r := &rules{game: q.Game, info: q.Game.Info(), env: env, play: q.Play, opens: q.Openings, width: q.Width,
		searcher: search.New(q.Game, env, q.Play), lister: search.NewLister(q.Game)}
	return &Finder{rules: r, params: q.Params, constants: constantsOf(r.info), hunts: map[string]*hunt{}}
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
	for _, h := range f.hunts {
		if h.table != nil {
			h.close()
		}
	}
	clear(f.hunts)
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

// Looked reports whether the finder has been asked to look so deeply. It may be nil.
func (f *Finder) Looked(depth Depth) bool { return f != nil && f.looked >= depth }

// Find returns a pattern that covers the largest of some positions, and if it can the rest. It is of
// one of the kinds, and the earlier are preferred. Otherwise the error is *game.NoPattern.
func (f *Finder) Find(ctx context.Context, positions []game.Part, kinds []game.Of, depth Depth) (game.Pattern, error) {
	f.looked = max(f.looked, depth)
	examples := make([]shape.Value, len(positions))
	for i, p := range positions {
		examples[i] = f.valueOf(p)
	}
	kinds = slices.DeleteFunc(slices.Clone(kinds), func(of game.Of) bool { return !slices.Contains(f.kinds(), of) })
	for _, p := range f.found {
		if slices.Contains(kinds, p.Claim().Of) && !slices.ContainsFunc(examples, func(v shape.Value) bool { return p.pattern.shape.Read(v) == nil }) {
			return p.Pattern, nil
		}
	}
	if f.failed >= failureSteps || len(kinds) == 0 || len(examples) == 0 {
		return nil, &game.NoPattern{Limit: f.doubted}
	}
	shapes := f.shapesOf(ctx, examples)
	for d := Quick; d <= depth; d++ {
		for _, s := range shapes {
			if p := f.look(ctx, s, kinds, d); p != nil {
				return p, nil
			} else if ctx.Err() != nil {
				return nil, &game.NoPattern{Limit: context.Cause(ctx)}
			}
		}
	}
	return nil, &game.NoPattern{Limit: f.doubted}
}

// look takes the hunt for a shape to a depth, unless it has been there.
func (f *Finder) look(ctx context.Context, s *form.Shape, kinds []game.Of, depth Depth) game.Pattern {
	key := fmt.Sprintf("%v %s %v %v %v %d %d %s", kinds, s.Domain(), s.Numbers, s.Fixed, s.Path, s.Root, s.Order, string(s.Letters))
	h := f.hunts[key]
	if h != nil && h.depth >= depth || f.failed >= failureSteps || f.collectionsOnly && s.Holds == form.Nothing {
		return nil
	} else if h == nil {
		h = &hunt{table: f.newTable(s), kinds: kinds}
	}
	before, method := f.used(), h.glance
	if h.depth == Quick {
		method = h.dig
	}
	p, err := method(ctx)
	_ = f.searcher.Close() // its states are no use to another shape
	if h.depth++; p != nil || err != nil || h.depth == Deep || ctx.Err() != nil {
		h.close()
		h = &hunt{depth: Deep}
	}
	if f.hunts[key] = h; ctx.Err() != nil {
		delete(f.hunts, key)
		return nil
	}
	if f.doubted = cmp.Or(err, f.doubted); p == nil {
		f.failed += f.used() - before
		return nil
	}
	p.checks = game.Moment / 2
	if f.found = append(f.found, found{game.PatternOf(p, p.claim), p}); p.shape.Read(s.Like) != nil {
		return f.found[len(f.found)-1].Pattern
	}
	f.doubted = game.OutOfReach("play may change at the rule's constant %d, and the evidence for a pattern does not go past it", cmp.Or(p.shape.Largest, p.shape.Longest))
	f.failed = failureSteps
	return nil
}
