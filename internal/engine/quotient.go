package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/quotient"
)

// Quotient returns the misère quotient of a game of single heaps: for all heaps if its
// period is proved by a last one, and otherwise up to that. With no last heap it goes on
// to the limits. The error of a limit or of the context comes with as much as was verified.
//
// It starts afresh, since a monoid that has grown for larger heaps is not the quotient
// of the smaller.
func (e *Engine) Quotient(ctx context.Context, g game.Game, last *big.Int, effort game.Steps) (*form.MisereQuotient, error) {
	switch info := g.Info(); {
	case info.NormalOnly:
		return nil, game.BadInput("%s is defined for normal play only, so it has no misère quotient", info.Name)
	case !quotient.OfHeaps(g):
		return nil, game.BadInput("a part of %s is not a single heap; expected a game of single heaps, such as kayles or 0.123", info.Name)
	}
	finder := quotient.New(e.env, game.Outcomes)
	defer finder.Close()
	q, err := finder.Reach(ctx, e.Twin(g), last, effort)
	if (errors.Is(err, game.ErrOutOfReach) || err != nil && ctx.Err() != nil) && q.Last() >= 0 {
		return q, fmt.Errorf("%s: %w", verifiedTo(g, game.Outcomes, q.Last()), err)
	} else if err != nil {
		return nil, err
	}
	return q, nil
}

// QuotientFor returns a quotient for work on all the sums of heaps up to a last one, which
// may be nil. It has at most a share of the time, so that another method may follow, and
// fails as Quotient does.
func (e *Engine) QuotientFor(ctx context.Context, g game.Game, last *big.Int, effort game.Steps) (*form.MisereQuotient, error) {
	if info := g.Info(); e.Play(g) != game.Misere || !quotient.OfHeaps(g) || info.Opening != 0 ||
		!quotient.MayRepeat(e.Twin(g)) && (last == nil || !quotient.InRow(game.Component{Game: g, Part: game.Part{last}})) {
		return nil, game.OutOfReach("no misère quotient of %s covers such heaps", info.Name)
	}
	patience, _ := patienceOf(ctx)
	q, err := e.Quotient(ctx, g, last, min(effort, patience/5*2))
	if errors.Is(err, game.ErrSteps) && q != nil {
		return q, game.Limited(game.MoreTime, "%s", verifiedTo(g, game.Outcomes, q.Last()))
	}
	return q, err
}

// KnownQuotient returns as much of the quotient of a game as sums of its heaps have
// needed, or nil.
func (e *Engine) KnownQuotient(g game.Game) *form.MisereQuotient {
	s := e.solverUnder(g, game.Misere)
	if s.quotients == nil || s.info.Opening != 0 || s.quotients.heaps[game.Outcomes].LastHeap(s.twin) < 0 {
		return nil
	}
	return s.quotients.heaps[game.Outcomes].Known(s.twin)
}

func verifiedTo(g game.Game, of game.Of, heap int64) string {
	name := "misère quotient"
	if of == game.Values {
		name = "quotient for misère values"
	}
	return fmt.Sprintf("the %s of %s is verified only up to heap %d", name, g.Info().Name, heap)
}

// quotients are the finders that a solver keeps, by game.Of.
type quotients struct {
	heaps [2]*quotient.Finder // for sums of its own heaps

	// Other parts may make a quotient infinite, so each position starts afresh.
	latest   [2]*quotient.Finder
	position [2][]game.Component

	playout *quotient.Playout // for a genus that no quotient reaches
}

func (q *quotients) Close() error {
	for _, f := range append(q.heaps[:], q.latest[:]...) {
		f.Close()
	}
	return q.playout.Close()
}

func (s *solver) finders() *quotients {
	if s.quotients == nil {
		s.quotients = &quotients{playout: quotient.NewPlayout(s.env)}
		for _, of := range eitherKind {
			s.quotients.heaps[of], s.quotients.latest[of] = quotient.New(s.env, of), quotient.New(s.env, of)
		}
		s.closers = append(s.closers, s.quotients)
	}
	return s.quotients
}

// finderOf returns the finder for a position that starts with a part of this game.
func (s *solver) finderOf(ctx context.Context, position []game.Component, of game.Of) *quotient.Finder {
	q := s.finders()
	if slices.ContainsFunc(position, func(c game.Component) bool { return c.Game != s.twin || !quotient.InRow(c) }) {
		same := func(a, b game.Component) bool { return a.Game == b.Game && a.Part.Compare(b.Part) == 0 }
		if !slices.EqualFunc(position, q.position[of], same) && !q.latest[of].Covers(position) {
			q.latest[of].Close()
			q.position[of] = position
		}
		return q.latest[of]
	}
	if of == game.Outcomes {
		q.heaps[of].Glance(ctx, s.twin)
	}
	return q.heaps[of]
}

// hasQuotient reports whether a misère quotient may answer, and a search is all that
// would otherwise.
func (c *climb) hasQuotient() bool {
	switch {
	case c.play != game.Misere || c.bySum == nil && (c.own != nil || !c.info.Splits):
		return false
	case !c.ofPart():
		return quotient.MayRepeat(c.twin)
	}
	return c.ofHeaps() || c.bySum != nil && c.size != Huge
}

// ofHeaps reports whether the question is about heaps alone. The quotients of other parts
// are seldom small, so they get no long try.
func (c *climb) ofHeaps() bool {
	return !slices.ContainsFunc(c.position, func(part game.Component) bool { return !quotient.InRow(part) })
}

// useQuotient passes over any failure of the rules, which may be at a heap that play
// from this position never reaches.
func (c *climb) useQuotient(steps game.Steps) bool {
	if !c.ofPart() {
		return c.use(c.quotientPattern(steps))
	}
	sum := quotient.Sum{Finder: c.finderOf(c.ctx, c.position, c.kinds[0]), Steps: steps}
	var err error
	if c.bySum != nil {
		err = c.bySum(c.ctx, sum, c.position)
	} else {
		err = c.bySolver(c.ctx, c.likeness.Adapt(sum.Of(c.twin)).Solver)
	}
	if err == nil || errors.Is(err, game.ErrOutOfReach) && sum.Covers(c.position) {
		return c.over(err)
	}
	if heap := sum.LastHeap(c.twin); heap > 0 && c.quotients.heaps[c.kinds[0]] == sum.Finder {
		c.quotientTo = heap
	}
	return c.ctx.Err() != nil && c.over(context.Cause(c.ctx))
}

// quotientPattern looks for the period of the images. Where outcomes would do, they come
// first: the values have no period unless they have.
func (c *climb) quotientPattern(steps game.Steps) (game.Pattern, error) {
	var last *big.Int
	if c.to > 0 {
		last = big.NewInt(c.to)
	}
	find := func(of game.Of, steps game.Steps) (game.Pattern, error) {
		return quotient.Sum{Finder: c.finderOf(c.ctx, nil, of), Steps: steps}.Pattern(c.ctx, c.twin, last)
	}
	if !c.orOutcomes {
		return find(c.kinds[0], steps)
	}
	outcomes, err := find(game.Outcomes, steps)
	if err == nil {
		if values, err := find(game.Values, min(max(steps, game.Second), c.effort)); err == nil {
			return values, nil
		}
	}
	return outcomes, err
}

// withQuotient adds to the limit that ended a climb how far a quotient got.
func (c *climb) withQuotient(err error) error {
	if c.quotientTo == 0 || !errors.Is(err, game.ErrOutOfReach) {
		return err
	}
	return fmt.Errorf("%s, and past it: %w", verifiedTo(c.game, c.kinds[0], c.quotientTo), err)
}

// twins returns a position in the built-in games that its games turn out to be.
func (e *Engine) twins(position []game.Component) []game.Component {
	position = slices.Clone(position)
	for i, c := range position {
		s := e.solverUnder(c.Game, e.Play(c.Game))
		if p, err := s.likeness.Carry(c.Part); err == nil {
			position[i].Game, position[i].Part = s.twin, p
		}
	}
	return position
}

// explainQuotient returns nothing if no quotient covers the position.
func (e *Engine) explainQuotient(ctx context.Context, position []game.Component) []string {
	s, position := e.solverUnder(position[0].Game, game.Misere), e.twins(position)
	if finder := s.finderOf(ctx, position, game.Outcomes); finder.Covers(position) {
		return finder.Explain(position)
	}
	return nil
}
