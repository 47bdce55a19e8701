package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// A need is what a question asks of a method.
type need struct {
	width      int // numbers in the state
	of         game.Of
	conjecture bool // a conjecture may answer
	cheap      bool // no method may take the rest of the time

	// huge says that a number is far past any table. If a quick search does not
	// reach it, because moves divide it, then a somewhat longer one will not either.
	huge bool
}

func (l *ladder) needOf(p game.Part, of game.Of) need {
	huge := slices.ContainsFunc(p, func(n *big.Int) bool { return n.BitLen() > 32 })
	return need{width: len(p), of: of, conjecture: l.conjecture, huge: huge}
}

// A task puts a question to one solver.
type task func(context.Context, game.Solver) error

// A bound limits a search by its steps and, because one step of a rule can be
// slow, by the clock. Either only hands the question on to the next method.
type bound struct {
	steps int64
	time  time.Duration
}

const (
	quickSteps, quickTime   = 300_000, 500 * time.Millisecond
	mediumSteps, mediumTime = 10_000_000, 3 * time.Second

	// A specialist may look for a period until the deadline. It is paused after
	// these times, to give the prover or a conjecture its turn.
	turnBeforeProof, turnBeforeConjecture = 250 * time.Millisecond, 5 * time.Second
)

// climb runs a task on each method in turn, until one can do it.
func (l *ladder) climb(ctx context.Context, n need, do task) error {
	c := climber{ladder: l, need: n, task: do}
	done := c.byPatterns(ctx) ||
		l.proverFirst && (c.bySpecialist(ctx, turnBeforeProof) || c.byEither(ctx, shortProof)) ||
		n.conjecture && c.bySpecialist(ctx, turnBeforeConjecture) ||
		!n.conjecture && c.bySpecialist(ctx, 0) ||
		c.bySearch(ctx, bound{quickSteps, quickTime}) ||
		c.byEither(ctx, shortProof) ||
		!n.huge && c.bySearch(ctx, bound{mediumSteps, mediumTime}) ||
		n.conjecture && c.byEither(ctx, byGuess) ||
		!n.cheap && (c.paused && c.bySpecialist(ctx, 0) || c.by(ctx, fullProof, n.of) || c.bySearch(ctx, bound{}))
	if !done && c.err == nil {
		return game.OutOfReach("the position is too large to search, and no pattern covers it")
	}
	return c.err
}

// A climber tries methods. Each of its steps reports whether the climb is over.
type climber struct {
	*ladder
	need   need
	task   task
	err    error // how the climb ended, or else the most telling limit so far
	paused bool  // the specialist has not had all the time it wants
}

// over notes the result of a step.
func (c *climber) over(ctx context.Context, err error) bool {
	if !MayGoOn(ctx, err) || errors.Is(err, search.ErrCircle) {
		c.err = err
		return true
	}
	if c.err == nil && !errors.Is(err, search.ErrSteps) {
		c.err = err
	}
	return false
}

// byPatterns uses what earlier questions found. The proved patterns come first.
func (c *climber) byPatterns(ctx context.Context) bool {
	for _, p := range c.patterns {
		serves := p.width == c.need.width && (p.Claim().Of == game.Values || c.need.of == game.Outcomes)
		if serves && (c.need.conjecture || p.Claim().Basis == game.Proved) && c.over(ctx, c.task(ctx, p.Pattern)) {
			return true
		}
	}
	return false
}

// turn returns the context of a method that is paused after a time, unless that is 0.
func turn(ctx context.Context, most time.Duration) (context.Context, context.CancelFunc) {
	if most == 0 {
		return ctx, func() {}
	}
	return share(ctx, 0.3, most)
}

func (c *climber) bySpecialist(ctx context.Context, most time.Duration) bool {
	if c.specialist == nil {
		return false
	}
	turn, cancel := turn(ctx, most)
	defer cancel()
	c.err = nil // nothing says better than a specialist why its game is out of reach
	err := c.task(turn, c.specialist)
	c.paused = turn.Err() != nil
	return c.over(ctx, err)
}

func (c *climber) bySearch(ctx context.Context, b bound) bool {
	if _, tabled := c.specialist.(game.Tabler); tabled {
		return false // a search is no match for the table that has failed
	}
	turn, cancel := turn(ctx, b.time)
	defer cancel()
	if b.steps == 0 && c.specialist == nil {
		c.err = nil
	}
	return c.over(ctx, c.task(turn, c.searcher(b.steps)))
}

// byEither looks for a pattern of outcomes if that will do, and then for one of
// values: a game that splits has no other kind.
func (c *climber) byEither(ctx context.Context, m method) bool {
	if m == byGuess {
		// A conjecture about values is tested more sharply, so it goes first.
		return c.by(ctx, m, game.Values) || c.need.of == game.Outcomes && c.by(ctx, m, game.Outcomes)
	}
	return c.need.of == game.Outcomes && c.by(ctx, m, game.Outcomes) || c.by(ctx, m, game.Values)
}

func (c *climber) by(ctx context.Context, m method, of game.Of) bool {
	a := attempt{method: m, of: of, width: c.need.width}
	if _, tried := c.attempts[a]; tried {
		return false // byPatterns has used whatever it found
	}
	p, err := c.attempt(ctx, a)
	if MayGoOn(ctx, err) {
		return false
	} else if err != nil {
		return c.over(ctx, err)
	}
	return c.over(ctx, c.task(ctx, p))
}

// advise adds what else would help to the error of a verdict that is out of reach.
func (l *ladder) advise(err error, width int) error {
	switch _, tried := l.attempts[attempt{method: byGuess, of: game.Values, width: width}]; {
	case !errors.Is(err, game.ErrOutOfReach) || errors.Is(err, search.ErrCircle):
		return err
	case !l.conjecture:
		return fmt.Errorf("%w (or try --conjecture, which answers from a pattern that has no proof)", err)
	case tried:
		return fmt.Errorf("%w (no conjecture covers it either)", err)
	}
	return err
}
