package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/conjecture"
)

// A PatternQuery asks for the pattern of a game.
type PatternQuery struct {
	Game  game.Game
	Of    game.Of
	To    int64 // the largest heap to search; 0 leaves that to the limits
	Width int   // the numbers in a part, for a game that takes any number; may be 0

	OrOutcomes bool // if the values show no pattern, look for one of win and lose
	Proved     bool // look for no conjecture
}

// Pattern returns a proved pattern if it can, and otherwise a conjectured one or
// *game.NoPattern. The engine's option on conjectures does not bear on it.
func (e *Engine) Pattern(ctx context.Context, q PatternQuery) (game.Pattern, error) {
	l, err := e.ladder(q.Game)
	if err != nil {
		return nil, err
	}
	s := seeker{ladder: l, query: q, none: &game.NoPattern{}}
	if s.query.Width == 0 || l.info.Arity != game.AnyArity {
		s.query.Width = l.info.Arity
	}
	done := l.proverFirst && (s.byFinder(ctx, q.Of, 0.3, turnBeforeProof) || s.by(ctx, shortProof, q.Of))
	s.none.Limit = nil // a pause is no limit
	if q.Of == game.Values && q.OrOutcomes {
		done = done || s.byFinder(ctx, game.Values, 0.7, 0) ||
			s.hasTheoremOfOutcomes(ctx) && (s.by(ctx, shortProof, game.Values) || s.byFinder(ctx, game.Outcomes, 1, 0)) ||
			s.by(ctx, longProof, game.Values) || s.by(ctx, byGuess, game.Values) ||
			s.byFinder(ctx, game.Outcomes, 0.5, 0) || s.by(ctx, fullProof, game.Outcomes) || s.by(ctx, byGuess, game.Outcomes)
	} else {
		done = done || s.byFinder(ctx, q.Of, 0.8, 0) || s.by(ctx, fullProof, q.Of) || s.by(ctx, byGuess, q.Of)
	}
	if !done {
		return nil, s.none
	}
	return s.pattern, s.err
}

// A seeker tries the ways to a pattern. Each of its steps reports whether the
// search is over.
type seeker struct {
	*ladder
	query   PatternQuery
	pattern game.Pattern
	err     error
	none    *game.NoPattern // the failure that got furthest
}

func (s *seeker) over(ctx context.Context, p game.Pattern, err error) bool {
	if !errors.Is(err, game.ErrOutOfReach) {
		s.pattern, s.err = p, err
		return true
	}
	none, ok := errors.AsType[*game.NoPattern](err)
	if !ok {
		none = &game.NoPattern{Limit: err}
	}
	s.none.CheckedTo = max(s.none.CheckedTo, none.CheckedTo)
	if s.none.Limit == nil {
		s.none.Limit = none.Limit
	}
	if cause := context.Cause(ctx); cause != nil && !errors.Is(cause, game.ErrOutOfReach) {
		s.err = cause
		return true
	}
	return false
}

// byFinder gives the family's own search a fraction of the time that is left.
func (s *seeker) byFinder(ctx context.Context, of game.Of, fraction float64, most time.Duration) bool {
	finder, ok := s.specialist.(game.Finder)
	if !ok {
		return false
	}
	if s.query.Proved {
		fraction = 0.95
	}
	turn, cancel := share(ctx, fraction, most)
	defer cancel()
	p, err := finder.Find(turn, of, s.query.To)
	return s.over(ctx, p, err)
}

// hasTheoremOfOutcomes reports whether the game is a classic whose theorem gives
// the winner alone. Its values have been studied, and deserve only a short try.
func (s *seeker) hasTheoremOfOutcomes(ctx context.Context) bool {
	finder, ok := s.specialist.(game.Finder)
	if !ok {
		return false
	}
	p, err := finder.Find(ctx, game.Outcomes, 1)
	return err == nil && p.Claim().CheckedTo == 0
}

func (s *seeker) by(ctx context.Context, m method, of game.Of) bool {
	if m == byGuess && s.query.Proved {
		return false
	}
	p, err := s.attempt(ctx, attempt{m, of, s.query.Width, s.query.To})
	return s.over(ctx, p, err)
}

// A method is a way to a pattern that any game may take.
type method uint8

const (
	shortProof method = iota
	longProof
	fullProof
	byGuess
)

// An attempt is made once, and its result is kept.
type attempt struct {
	method method
	of     game.Of
	width  int // of a state
	to     int64
}

type result struct {
	pattern game.Pattern
	err     error
}

type found struct {
	game.Pattern
	width int
}

func (l *ladder) attempt(ctx context.Context, a attempt) (game.Pattern, error) {
	if r, ok := l.attempts[a]; ok {
		return r.pattern, r.err
	}
	var r result
	if a.method == byGuess {
		r.pattern, r.err = l.guess(ctx, a)
	} else {
		r.pattern, r.err = l.prove(ctx, a)
	}
	if r.err == nil {
		l.patterns = append(l.patterns, found{r.pattern, a.width})
		slices.SortStableFunc(l.patterns, func(p, q found) int { return int(q.Claim().Basis) - int(p.Claim().Basis) })
	}
	if r.err == nil || ctx.Err() == nil {
		l.attempts[a] = r
	}
	return r.pattern, r.err
}

func (l *ladder) guess(ctx context.Context, a attempt) (game.Pattern, error) {
	q := conjecture.Query{Game: l.game, Play: l.play, Solver: l.searcher(0), Of: a.of, Width: l.info.Width(), To: a.to}
	if q.Width == game.AnyArity && l.info.Opening == 0 && a.width > 0 {
		q.Width = a.width
	} else if q.Width == 1 {
		q.Table = l.tabler()
	}
	if _, tabled := l.specialist.(game.Tabler); tabled {
		q.Solver = l.specialist
	}
	return conjecture.Find(ctx, l.env, q)
}
