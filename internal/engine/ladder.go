package engine

import (
	"context"
	"errors"
	"io"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// A ladder is the solver of one game. It tries one method after another, from
// the cheapest, for as long as the answer is out of their reach.
type ladder struct {
	game        game.Game
	info        game.Info
	env         *game.Env
	play        game.Play
	conjecture  bool
	tame        bool
	proverFirst bool

	specialist game.Solver // nil if the game has none
	search     *search.Solver
	attempts   map[attempt]result
	patterns   []found // what the attempts have found
	noProof    string  // why the prover cannot take a rule file

	farValuesMissed bool // no cheap method gave the value of a huge part
}

func newLadder(g game.Game, env *game.Env, play game.Play, conjecture bool) *ladder {
	l := &ladder{game: g, info: g.Info(), env: env, play: play, conjecture: conjecture, attempts: map[attempt]result{}}
	twin := Twin(g)
	if s, ok := twin.(game.Specialist); ok {
		l.specialist, l.tame = s.Solver(env, play), twin.Info().Tame
	}
	l.proverFirst = l.suitsProverFirst()
	return l
}

func (l *ladder) close() error {
	var err error
	if closer, ok := l.specialist.(io.Closer); ok {
		err = closer.Close()
	}
	for _, p := range l.patterns {
		if closer, ok := p.Pattern.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	if l.search != nil {
		err = errors.Join(err, l.search.Close())
	}
	return err
}

// Evaluate implements game.Solver.
func (l *ladder) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	n := l.needOf(p, game.Outcomes)
	if want == game.WantValue {
		n.of = game.Values
	}
	v, by, err := l.evaluate(ctx, n, p, want)
	if err != nil || v.Value != nil || v.Outcome == game.Draw || l.play == game.Misere {
		return v, l.advise(err, len(p))
	}
	if v.Outcome == game.Lose && !l.mayCycle(v) {
		v.Value = new(big.Int)
	} else if want == game.WantBest && v.Claim != nil && by != l.specialist && (!n.huge || !l.farValuesMissed) {
		// A pattern gave the winner. The value is welcome if it comes cheaply.
		n.of, n.cheap = game.Values, true
		valued, _, err := l.evaluate(ctx, n, p, game.WantValue)
		if err == nil && valued.Outcome == v.Outcome {
			return valued, nil
		} else if err != nil && !errors.Is(err, game.ErrOutOfReach) {
			return v, err
		}
		// Without a pattern of values, the next huge part would be searched in vain too.
		l.farValuesMissed = l.farValuesMissed || n.huge && !slices.ContainsFunc(l.patterns, func(p found) bool { return p.Claim().Of == game.Values })
	}
	return v, nil
}

func (l *ladder) evaluate(ctx context.Context, n need, p game.Part, want game.Want) (v game.Verdict, by game.Solver, err error) {
	err = l.climb(ctx, n, func(ctx context.Context, s game.Solver) error {
		by = s
		v, err = s.Evaluate(ctx, p, want)
		return err
	})
	return v, by, err
}

// mayCycle reports whether play from the part that has this verdict may go on for
// ever. A value rules that out, and so does a pattern: it holds only where play ends.
func (l *ladder) mayCycle(v game.Verdict) bool {
	return l.info.Loopy && v.Value == nil && v.Claim == nil
}

// knowsValues reports whether the method behind a verdict gives values.
func knowsValues(v *game.Verdict) bool {
	return v != nil && (v.Claim == nil || v.Claim.Of == game.Values)
}

// Moves implements game.Solver.
func (l *ladder) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	return l.moves(ctx, p, value, game.Conjectured, yield)
}

// moves uses no method that is weaker than floor. A move may come twice, when one
// method gives up part of the way.
func (l *ladder) moves(ctx context.Context, p game.Part, value *big.Int, floor game.Basis, yield func(game.Option) bool) error {
	n := l.needOf(p, game.Values)
	if n.conjecture = l.conjecture && floor == game.Conjectured; value.Sign() == 0 {
		n.of = game.Outcomes
	}
	// Where a conjecture gave the verdict, the full search is known to be long.
	n.cheap = n.conjecture
	return l.climb(ctx, n, func(ctx context.Context, s game.Solver) error { return s.Moves(ctx, p, value, yield) })
}

// Table implements game.Tabler, for a game of single numbers.
func (l *ladder) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	return l.tabler().Table(ctx, of, span, yield)
}

func (l *ladder) tabler() game.Tabler {
	if t, ok := l.specialist.(game.Tabler); ok && l.info.Width() == 1 {
		return t
	}
	return l.searcher(0)
}

// searcher returns the search, with the given number of steps or no bound.
func (l *ladder) searcher(steps int64) *search.Solver {
	if l.search == nil {
		l.search = search.New(l.game, l.env, l.play)
	}
	l.search.Limit(steps)
	return l.search
}
