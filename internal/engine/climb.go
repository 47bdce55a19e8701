package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/phrase"
)

// A need is what a question asks of the methods.
type need struct {
	size   Size
	kinds  []game.Of // of the patterns that will do, the best first
	width  int       // of a state
	to     int64     // the largest heap to search for a pattern; 0 leaves that to the limits
	effort game.Steps

	// The part that is asked about and its opening, or those that a pattern is to cover.
	states, openings []game.Part

	shaped     bool // the part is not numbers, so no pattern in numbers is looked for
	conjecture bool // a conjecture may answer
	optional   bool // the answer can do without the result
	orOutcomes bool // if this fails, the outcomes will be asked for
	fallback   bool // they are being asked for

	// A question about one part is put to a solver. Any other takes a pattern or,
	// if it can, a table.
	bySolver  func(context.Context, game.Solver) error
	byPattern func(context.Context, game.Pattern) error
	byTable   func(context.Context, game.Of) error

	// A sum whose parts have no values to add is put to a quotient or a search, whole.
	bySum     func(context.Context, sumSolver, []game.Component) error
	searchSum func(game.Steps) error
	position  []game.Component // for a quotient: the part or the sum, in the games' twins
}

// A climb is one question on its way up the ladder. Each of its methods reports
// whether the climb is over.
type climb struct {
	*solver
	need
	ctx    context.Context
	timed  bool // the question has a timeout
	paused bool // the game's own solver has not had all the steps it wants
	used   []game.Pattern
	tried  uint           // a bit for each method
	err    error          // how the climb ended, or else the most telling limit so far
	none   game.NoPattern // how far the searches for a pattern got

	quotientTo int64 // the last heap of a misère quotient that did not get far enough
}

// climb tries one rung after another, until one answers.
func (s *solver) climb(ctx context.Context, n need) (err error) {
	c := climb{solver: s, need: n, ctx: ctx}
	var patience game.Steps
	patience, c.timed = patienceOf(ctx)
	methods := [...]func(*climb, game.Steps) bool{(*climb).useOwn, (*climb).useKnown, (*climb).list, (*climb).prove, (*climb).guess, (*climb).useQuotient, (*climb).useTwin,
		(*climb).useExtrapolated, (*climb).extrapolate, (*climb).useLaw}
	defer func() { err = c.withTried(err) }()
	for _, r := range ladder {
		steps := min(cmp.Or(r.steps, game.Unlimited), n.effort, cmp.Or(game.Steps(r.share*float64(patience)), game.Unlimited))
		applies := n.bySum == nil || r.method == byListing || r.method == byQuotient
		if !applies || !r.when(&c) {
			continue
		}
		c.tried |= 1 << r.method
		if before := c.err; methods[r.method](&c, steps) {
			if c.strays(r.method) {
				c.err = before
				continue
			}
			return c.withQuotient(c.err)
		}
	}
	if c.ofPart() {
		return c.withQuotient(cmp.Or(c.err, errUncovered))
	}
	return cmp.Or(c.err, error(&c.none))
}

// withTried says what was tried on a rule file's part, where not even a conjecture has answered.
func (c *climb) withTried(err error) error {
	if err == nil || !c.ofPart() || !c.mayExtrapolate() || !c.thorough() || !errors.Is(err, game.ErrOutOfReach) || errors.Is(err, search.ErrCircle) {
		return err
	}
	var names []string
	for m, name := range [...]string{byListing: "a search", byProver: "the prover", byConjecture: "patterns in a few numbers", byExtrapolation: "patterns of any size"} {
		if name != "" && c.tried>>m&1 == 1 && (!c.shaped || method(m) == byListing || method(m) == byExtrapolation) {
			names = append(names, name)
		}
	}
	text := phrase.List(names, "and")
	if c.none.Limit != nil && c.ctx.Err() == nil {
		text += "; " + c.none.Limit.Error()
	}
	return fmt.Errorf("%w (tried %s)", err, text)
}

// strays reports whether a method has met a fault of the rule's among positions of its own
// choosing. Play from the part may never reach that one; if it does, a search will say so.
func (c *climb) strays(m method) bool {
	return isOfRule(c.err) && errors.Is(c.err, game.ErrBadInput) && c.ofPart() && m != byOwn && m != byListing
}

var errUncovered = game.OutOfReach("the position is too large to search, and no pattern covers it")

// over notes the result of putting the question.
func (c *climb) over(err error) bool {
	if !MayGoOn(c.ctx, err) || errors.Is(err, search.ErrCircle) && c.ofPart() {
		c.err = err
		return true
	}
	if c.err == nil && (c.optional || !errors.Is(err, game.ErrSteps)) {
		c.err = err
	}
	return false
}

// use puts the question to what a search for a pattern has returned.
func (c *climb) use(p game.Pattern, err error) bool {
	if none, failed := errors.AsType[*game.NoPattern](err); failed || errors.Is(err, game.ErrOutOfReach) {
		none = cmp.Or(none, &game.NoPattern{Limit: err})
		c.none.CheckedTo = max(c.none.CheckedTo, none.CheckedTo)
		if c.none.Limit == nil && !errors.Is(none.Limit, game.ErrSteps) {
			c.none.Limit = none.Limit
		}
		if c.ctx.Err() == nil {
			return false
		}
		if err = context.Cause(c.ctx); !c.ofPart() && errors.Is(err, game.ErrOutOfReach) {
			c.none.Limit, err = err, &c.none
		}
	}
	if err != nil {
		return c.over(err)
	} else if slices.Contains(c.used, p) {
		return false
	}
	if c.used = append(c.used, p); c.ofPart() {
		return c.over(c.bySolver(c.ctx, p))
	}
	return c.over(c.byPattern(c.ctx, p))
}

func (c *climb) useOwn(steps game.Steps) bool {
	if c.own == nil || c.foreign() {
		return false
	}
	ctx, end := game.WithSteps(c.ctx, steps)
	defer func() {
		c.paused = ctx.Err() != nil
		end()
	}()
	if c.ofPart() {
		c.err = nil // nothing says better why the game is out of reach
		over := c.over(c.bySolver(ctx, c.own))
		c.outrun[c.kinds[0]] = c.outrun[c.kinds[0]] || !over
		return over
	}
	return c.finder != nil && slices.ContainsFunc(c.kinds, func(of game.Of) bool {
		p, err := c.finder.Find(ctx, of, c.to)
		if err == nil && c.fallback {
			// The search for the outcomes may have settled the values after all.
			values, _ := c.finder.Find(ctx, game.Values, 1)
			p = cmp.Or(values, p)
		}
		return c.use(p, err)
	})
}

// useKnown takes the proved patterns first.
func (c *climb) useKnown(game.Steps) bool {
	return slices.ContainsFunc(c.patterns, func(p found) bool {
		claim := p.Claim()
		return c.ofPart() && !c.shaped && p.width == c.width && slices.Contains(c.kinds, claim.Of) &&
			(c.conjecture || claim.Basis == game.Proved) && c.use(p.Pattern, nil)
	})
}

func (c *climb) list(steps game.Steps) bool {
	var err error
	switch {
	case c.byTable != nil:
		err = c.byTable(c.ctx, c.kinds[0])
	case c.bySum != nil:
		err = c.searchSum(steps)
	case !c.ofPart() || c.tabler != nil && !c.foreign() || c.exhaustive(): // a search is no match for what has failed
		return false
	default:
		err = c.bySolver(c.ctx, c.searcher(steps))
	}
	if c.byTable != nil || steps == game.Unlimited && (c.own == nil || c.bySum != nil) {
		c.err = nil // the limit that ended this is the one to raise
	}
	return c.over(err)
}

func (s *solver) exhaustive() bool {
	_, is := s.own.(game.Exhaustive)
	return is
}

func (c *climb) prove(steps game.Steps) bool {
	return !c.shaped && slices.ContainsFunc(c.kinds, func(of game.Of) bool {
		// Of a game that splits the prover finds the values, whatever is asked.
		wasted := of == game.Outcomes && c.info.Splits && c.ofPart() && c.play == game.Normal
		return !wasted && c.use(c.attempt(c.ctx, attempt{byProver, of, c.width, c.to, steps}))
	})
}

// guess tries the values first, because a conjecture about them is tested more sharply.
func (c *climb) guess(game.Steps) bool {
	whole := c.width != c.info.Arity && c.info.Arity != game.AnyArity // a row that the rule takes as one argument
	return !c.shaped && !whole && slices.ContainsFunc([]game.Of{game.Values, game.Outcomes}, func(of game.Of) bool {
		return slices.Contains(c.kinds, of) && c.use(c.attempt(c.ctx, attempt{byConjecture, of, c.width, c.to, 0}))
	})
}
