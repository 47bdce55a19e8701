package rule

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A Game is a rule file under one set of params: a game.Game, Opener, Referee and Notation, and
// a search.Streamer and Expander. It is for one goroutine at a time, with all that With has made of it.
type Game struct {
	*program
	source Source
	params map[string]python.Value
	asked  []string // the names that the file gives to param, sorted

	moves, legal, start entry
	info                game.Info
	shape               clause.Shape
	numeric             bool // it translates, at the arity that it declares
	foldsTruth          bool // a truth value in a part is its number

	written  func() []*big.Int
	module   *clause.Module
	takes    *clause.Takes
	compiled map[int]*compiled // by the width of a state
	starts   map[int]opening   // by the width of an opening
}

// compiled is the translation for states of one width, or why there is none.
type compiled struct {
	rule  *clause.Rule
	plans func() []*clause.Plan
	idle  []*machine
	err   error
}

type opening struct {
	state []*expr.Expr
	err   error
}

// Info implements game.Game.
func (g *Game) Info() game.Info { return g.info }

// WrittenConstants returns the constants of the rule's text. Those of Info may come from a
// translation, in which a test such as K > 1000 of a param has left no trace.
func (g *Game) WrittenConstants() []*big.Int { return g.written() }

// Source returns what the game was loaded from.
func (g *Game) Source() Source { return g.source }

// Params returns the names that the file gives to param, sorted.
func (g *Game) Params() []string { return slices.Clone(g.asked) }

// Close gives back the memory that the rules have reserved.
func (g *Game) Close() error {
	g.close()
	return nil
}

func (g *Game) compile(width int) *compiled {
	c := g.compiled[width]
	if c == nil {
		c = &compiled{}
		c.rule, c.err = g.module.Translate(width)
		c.plans = sync.OnceValue(func() []*clause.Plan { return c.rule.Plans() })
		g.compiled[width] = c
	}
	return c
}

// compiledFor returns the translation that serves a state, or nil.
func (g *Game) compiledFor(p game.Part) *compiled {
	if p.Packed() || g.compile(len(p)).err != nil {
		return nil
	}
	return g.compile(len(p))
}

func (g *Game) firstState(width int) ([]*expr.Expr, error) {
	o, known := g.starts[width]
	if !known {
		o.state, o.err = g.module.Start(width)
		g.starts[width] = o
	}
	return o.state, o.err
}

// Rule returns the translated rule, or a *clause.Outside that says why there is
// none. The width matters only where a function takes any number of arguments, or a
// tuple: it is then that of the state, and of the opening.
func (g *Game) Rule(width int) (*clause.Rule, error) {
	opening, arity := g.shape.Opening, g.shape.Arity
	if opening == game.AnyArity {
		opening = width
	}
	if arity == game.AnyArity || opening == 0 && width > 1 && g.moves.takes(width) {
		arity = width
	}
	c := g.compile(arity)
	if c.err != nil || opening == 0 {
		return c.rule, c.err
	}
	start, err := g.firstState(opening)
	if err != nil {
		return nil, err
	} else if len(start) != arity {
		return nil, &clause.Outside{File: g.source.Name, Line: 1, What: "a start that changes the number of heaps"}
	}
	rule := *c.rule
	rule.Start, rule.Opening = start, opening
	return &rule, nil
}

// Takes returns the subtraction game that has exactly this game's positions and
// moves, if the rule can be shown to be one. Info.Misere still applies.
func (g *Game) Takes() *clause.Takes { return g.takes }

// Check implements game.Game.
func (g *Game) Check(ctx context.Context, p game.Part) error {
	if err := g.checkLength(&g.moves, p); err != nil || !g.shape.HasLegal {
		return err
	}
	legal, err := g.isLegal(ctx, p)
	if err == nil && !legal {
		return game.NoPosition("%s is no position of %s: legal is false for it", p.Brief(), g.source.Name)
	}
	return err
}

// checkLength refuses a part that has too few or too many members for a function.
func (g *Game) checkLength(e *entry, p game.Part) error {
	members := len(p)
	if p.Packed() && e.whole {
		return nil
	} else if p.Packed() {
		var head shape.Token
		if head.Next(shape.Unpack(p)[1:]); head.Kind == shape.Tuple {
			members = int(head.Int)
		}
	}
	if !e.takes(members) {
		return game.BadInput("%s is no part of %s, whose %s takes a tuple of %d", p.Brief(), g.source.Name, e.name, e.least)
	}
	return nil
}

func (g *Game) isLegal(ctx context.Context, p game.Part) (bool, error) {
	c := g.compiledFor(p)
	if c == nil {
		return g.interpretLegal(ctx, p, unlimited)
	}
	holds, err := c.rule.Legal.Eval(p)
	return err == nil && holds.Sign() != 0, err
}

// Open implements game.Opener. Without a start, an opening is its own first state.
func (g *Game) Open(ctx context.Context, opening game.Part) (first game.Option, err error) {
	if g.shape.Opening == 0 {
		return game.To(opening), nil
	} else if err := g.checkLength(&g.start, opening); err != nil {
		return first, err
	}
	if start, outside := g.firstState(len(opening)); outside == nil && !opening.Packed() && g.foldsTruth {
		first, err = translatedStart(start, opening)
	} else {
		first, err = g.interpretStart(ctx, opening, unlimited)
	}
	if errors.Is(err, errNegative) {
		err = game.NoPosition("%s is no opening of %s: start gives a negative number", opening.Brief(), g.source.Name)
	}
	return first, err
}

// translatedStart is interpretStart by the translation.
func translatedStart(start []*expr.Expr, opening game.Part) (_ game.Option, err error) {
	state := make(game.Part, len(start))
	for i := 0; i < len(state) && err == nil; i++ {
		if state[i], err = start[i].Eval(opening); err == nil && state[i].Sign() < 0 {
			err = errNegative
		}
	}
	return game.To(state), err
}

// Options implements game.Game.
func (g *Game) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.WeighedOptions(ctx, p, 0, yield)
	return err
}

// WeighedOptions implements search.Streamer.
func (g *Game) WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (weight int64, err error) {
	if c := g.compiledFor(p); c != nil {
		// Where the rule fails, the interpreter says how.
		if err := c.options(ctx, p, yield); !errors.Is(err, expr.ErrUndefined) {
			return 0, err
		}
	}
	steps, err := g.interpretMoves(ctx, p, game.Steps(min(limit, math.MaxInt64/search.OptionSteps))*search.OptionSteps, yield)
	if errors.Is(err, errWeighed) {
		return limit, nil
	}
	return int64(steps / search.OptionSteps), err
}

// Allows implements game.Referee. What it cannot judge in a moment is out of reach.
func (g *Game) Allows(ctx context.Context, from game.Part, to game.Option) (found bool, err error) {
	if c := g.compiledFor(from); c != nil {
		if slices.ContainsFunc(to.Parts, func(p game.Part) bool { return p.Packed() || len(p) != len(from) }) {
			return false, nil
		} else if found, err = c.rule.Allows(ctx, from, to); !errors.Is(err, expr.ErrUndefined) {
			return found, err
		}
	}
	key := to.Key()
	_, err = g.interpretMoves(ctx, from, game.Second/2, func(o game.Option) bool {
		found = o.Key() == key
		return !found
	})
	return found, err
}

// options lists in machine words, and goes on in long numbers if they overflow.
func (c *compiled) options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	listed := 0
	if state, small := p.Small(); small {
		if len(c.idle) == 0 {
			c.idle = append(c.idle, newMachine(c.rule, c.plans()))
		}
		m := c.idle[len(c.idle)-1]
		c.idle = c.idle[:len(c.idle)-1]
		defer func() { c.idle = append(c.idle, m) }()
		finished := m.stream(state, func(r *search.Run) bool {
			for k := range r.Count {
				if listed++; ctx.Err() != nil || !yield(optionOf(r, k)) {
					return false
				}
			}
			return ctx.Err() == nil
		})
		if finished {
			return context.Cause(ctx)
		}
	}
	return clause.Walk(ctx, c.plans(), c.rule.Vars, p, func(o game.Option) bool {
		listed--
		return listed >= 0 || yield(o)
	})
}

func optionOf(r *search.Run, k int64) game.Option {
	parts := make([]game.Part, len(r.Parts))
	for i, first := range r.Parts {
		parts[i] = make(game.Part, len(first))
		for j, n := range first {
			parts[i][j] = big.NewInt(n + k*r.Steps[i][j])
		}
	}
	if r.Copies == 1 {
		return game.To(parts...)
	}
	return clause.Repeat(parts, big.NewInt(r.Copies))
}

// Stream implements search.Streamer.
func (g *Game) Stream(width int) search.Stream {
	if c := g.compile(width); c.err == nil {
		return newMachine(c.rule, c.plans()).stream
	}
	return nil
}
