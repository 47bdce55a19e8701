package rule

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule/clause"
)

// A Game is a loaded rule file: a game.Game, Opener and Referee, and a
// search.Streamer. It is safe for concurrent use.
type Game struct {
	source  Source
	info    game.Info
	shape   clause.Shape
	takes   *clause.Takes
	session *session
	module  *clause.Module // nil if the top level does not translate
	outside error          // and why

	mutex    sync.Mutex
	compiled map[int]*compiled // by the width of a state
	starts   map[int]opening   // by the width of an opening
}

// compiled is the translation for states of one width, or why there is none.
type compiled struct {
	rule     *clause.Rule
	plans    func() []*clause.Plan
	machines sync.Pool
	err      error
}

type opening struct {
	state []*expr.Expr
	err   error
}

// Info implements game.Game.
func (g *Game) Info() game.Info { return g.info }

// Source returns what the game was loaded from.
func (g *Game) Source() Source { return g.source }

// Params returns the names that the file gives to param, sorted.
func (g *Game) Params() []string { return slices.Clone(g.shape.Params) }

// Close ends the child process, if there is one. A later call starts another.
func (g *Game) Close() error {
	g.session.close()
	return nil
}

func (g *Game) compile(width int) *compiled {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	c := g.compiled[width]
	if c == nil {
		c = &compiled{err: g.outside}
		if g.module != nil {
			c.rule, c.err = g.module.Translate(width)
		}
		c.plans = sync.OnceValue(func() []*clause.Plan { return c.rule.Plans() })
		c.machines.New = func() any { return newMachine(c.rule, c.plans()) }
		g.compiled[width] = c
	}
	return c
}

func (g *Game) start(width int) ([]*expr.Expr, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	o, known := g.starts[width]
	if !known {
		if o.err = g.outside; g.module != nil {
			o.state, o.err = g.module.Start(width)
		}
		g.starts[width] = o
	}
	return o.state, o.err
}

// Rule returns the translated rule, or a *clause.Outside that says why there is
// none. The width matters only where a function takes any number of arguments: it
// is then that of the state, and of the opening.
func (g *Game) Rule(width int) (*clause.Rule, error) {
	opening, arity := g.shape.Opening, g.shape.Arity
	if opening == game.AnyArity {
		opening = width
	}
	if arity == game.AnyArity {
		arity = width
	}
	c := g.compile(arity)
	if c.err != nil || opening == 0 {
		return c.rule, c.err
	}
	start, err := g.start(opening)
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
	if !g.shape.HasLegal {
		return nil
	}
	legal, err := g.legal(ctx, p)
	if err == nil && !legal {
		return game.NoPosition("%s is no position of %s: legal is false for it", p.Brief(), g.source.Name)
	}
	return err
}

func (g *Game) legal(ctx context.Context, p game.Part) (bool, error) {
	c := g.compile(len(p))
	if c.err != nil {
		return g.session.legal(ctx, p, unlimited)
	}
	holds, err := c.rule.Legal.Eval(p)
	return err == nil && holds.Sign() != 0, err
}

// Open implements game.Opener. Without a start, an opening is its own first state.
func (g *Game) Open(ctx context.Context, opening game.Part) (_ game.Option, err error) {
	if g.shape.Opening == 0 {
		return game.To(opening), nil
	}
	var state game.Part
	if start, outside := g.start(len(opening)); outside == nil {
		state, err = evalAll(start, opening)
	} else {
		state, err = g.session.start(ctx, opening, unlimited)
	}
	if err == nil && isNegative(state) {
		return game.Option{}, game.NoPosition("%s is no opening of %s: start gives a negative number", opening.Brief(), g.source.Name)
	}
	return game.To(state), err
}

func isNegative(p game.Part) bool {
	return slices.ContainsFunc(p, func(n *big.Int) bool { return n.Sign() < 0 })
}

func evalAll(expressions []*expr.Expr, vars game.Part) (values game.Part, err error) {
	values = make(game.Part, len(expressions))
	for i := 0; i < len(values) && err == nil; i++ {
		values[i], err = expressions[i].Eval(vars)
	}
	return values, err
}

// Options implements game.Game.
func (g *Game) Options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	_, err := g.WeighedOptions(ctx, p, unlimited, yield)
	return err
}

// WeighedOptions implements search.Streamer.
func (g *Game) WeighedOptions(ctx context.Context, p game.Part, limit int64, yield func(game.Option) bool) (steps int64, err error) {
	const interpretedToAStep = 4
	if c := g.compile(len(p)); c.err == nil {
		// Where the rule fails, the interpreter says how.
		if err := c.options(ctx, p, yield); !errors.Is(err, expr.ErrUndefined) {
			return 0, err
		}
	}
	interpreted, err := g.session.moves(ctx, p, uint64(limit)*interpretedToAStep, yield)
	if fault := (*Error)(nil); errors.As(err, &fault) && fault.Message == outOfSteps {
		return limit, nil
	}
	return int64(interpreted / interpretedToAStep), err
}

// Allows implements game.Referee. What it cannot judge in a moment is out of reach.
func (g *Game) Allows(ctx context.Context, from game.Part, to game.Option) (found bool, err error) {
	const steps = 1 << 24
	if c := g.compile(len(from)); c.err == nil {
		if found, err = c.rule.Allows(ctx, from, to); !errors.Is(err, expr.ErrUndefined) {
			return found, err
		}
	}
	key := to.Key()
	_, err = g.session.moves(ctx, from, steps, func(o game.Option) bool {
		found = o.Key() == key
		return !found
	})
	return found, err
}

// options lists in machine words, and goes on in long numbers if they overflow.
func (c *compiled) options(ctx context.Context, p game.Part, yield func(game.Option) bool) error {
	listed := 0
	if state, small := p.Small(); small {
		m := c.machines.Get().(*machine)
		defer c.machines.Put(m)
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
