package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/method/extrapolate"
	"github.com/grundy/grundy/internal/method/loopy"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// A solver is what the engine knows of one game under one convention. It is a
// game.Solver and a game.Tabler.
type solver struct {
	game     game.Game
	twin     game.Game // the built-in game that it turns out to be, or else itself
	info     game.Info
	env      *game.Env
	play     game.Play
	mayGuess bool

	// The game's own solver, and what more that can do. Each may be nil.
	own        game.Solver
	tabler     game.Tabler
	summarizer game.Summarizer
	finder     game.Finder

	likeness   *recognise.Twin    // how the twin writes the game's states and options
	guessed    *recognise.Guessed // a twin that only the options suggest; may be nil
	twinSought bool

	proverFirst bool
	rules       *rule.Game // for the prover; nil until it needs them
	noProof     string     // why it cannot take a rule file

	search               *search.Solver
	searchedCells        int                 // of tables, without a climb
	graph                *loopy.Graph        // nil until a sum cycles
	quotients            *quotients          // nil until they are needed
	ofStates, ofOpenings *extrapolate.Finder // nil until they are needed
	laws                 []*rows             // nil until they are looked for
	attempts             map[attempt]result
	patterns             []found // what the attempts have found, the proved ones first
	outrun               [2]bool // by game.Of: some part was beyond the game's own solver
	closers              []io.Closer
}

func newSolver(g game.Game, env *game.Env, play game.Play, mayGuess bool) *solver {
	s := &solver{game: g, twin: g, likeness: &recognise.Twin{}, env: env, play: play, mayGuess: mayGuess, attempts: map[attempt]result{}}
	s.findOwn()
	s.info = s.game.Info()
	return s
}

// Close frees what the solver has made.
func (s *solver) Close() (err error) {
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// terms are what a whole position sets for the questions about its parts.
type terms struct {
	effort game.Steps
	size   Size // no part counts as smaller, so that one proof serves them all
	exact  bool // no conjecture may answer
}

var alone = terms{game.Unlimited, Small, false}

// sized is game.Sized. It is the gate to every method that reads numbers as sizes.
func (s *solver) sized(p game.Part) bool { return !s.info.Shaped && !p.Packed() }

func (s *solver) sizeOf(p game.Part) Size {
	const smallSteps, hugeBits = 1 << 22, 32
	switch {
	case !s.sized(p):
		return Medium
	case p.Bits() > hugeBits:
		return Huge
	case p.Below()*nat.Float(nat.Sum(p)) > smallSteps: // few games have more options than stones
		return Medium
	}
	return Small
}

// needOf returns the need of a question about a part.
func (s *solver) needOf(p game.Part, values bool, t terms, task func(context.Context, game.Solver) error) need {
	n := need{size: min(s.sizeOf(p), t.size), kinds: eitherKind, width: len(p), shaped: !s.sized(p), effort: t.effort, conjecture: s.mayGuess && !t.exact, bySolver: task}
	if s.rules == s.game {
		n.states = []game.Part{p}
	}
	if values {
		n.kinds = valuesOnly
	}
	if s.play == game.Misere && s.info.Splits {
		n.position = []game.Component{{Game: s.twin, Part: p}}
	}
	return n
}

var eitherKind, valuesOnly = []game.Of{game.Outcomes, game.Values}, []game.Of{game.Values}

// Evaluate implements game.Solver.
func (s *solver) Evaluate(ctx context.Context, p game.Part, want game.Want) (game.Verdict, error) {
	return s.evaluate(ctx, game.Component{Part: p}, want, alone)
}

func (s *solver) evaluate(ctx context.Context, c game.Component, want game.Want, t terms) (v game.Verdict, err error) {
	p := c.Part
	var by game.Solver
	n := s.needOf(p, want == game.WantValue, t, func(ctx context.Context, solver game.Solver) (err error) {
		by = solver
		v, err = solver.Evaluate(ctx, p, want)
		return err
	})
	if n.conjecture && c.Opening != nil && s.info.Opening != 0 {
		n.openings = []game.Part{c.Opening}
	}
	switch err := s.climb(ctx, n); {
	case err != nil && s.info.Shaped && s.exhaustive(): // no conjecture is about boards
		return v, err
	case n.size == Small && isOfRule(err): // a conjecture would start from parts like this
		return v, err
	case errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, search.ErrCircle) && !s.mayGuess:
		return v, game.Conjecture.To(err)
	case MayGoOn(ctx, err) && !errors.Is(err, search.ErrCircle):
		return v, fmt.Errorf("%w, and no conjecture covers it", err)
	case err != nil || v.Value != nil || v.Outcome == game.Draw || s.play == game.Misere:
		return v, err
	case v.Outcome == game.Lose && !s.mayCycle(v):
		v.Value = new(big.Int)
	case want == game.WantBest && v.Claim != nil && by != s.own:
		// A pattern gave the winner. The value is welcome if its size makes it cheap.
		winner := v
		n.kinds, n.effort, n.optional, want = valuesOnly, Brief, true, game.WantValue
		if s.searcher(game.Unlimited).Estimate(ctx, p, Brief/2) > Brief/2 {
			n.size = Huge
		}
		if err = s.climb(ctx, n); errors.Is(err, game.ErrOutOfReach) && n.size != Huge || ctx.Err() != nil {
			winner.Unvalued = err
		}
		if errors.Is(err, game.ErrOutOfReach) || err == nil && v.Outcome != winner.Outcome {
			return winner, nil
		}
	}
	return v, err
}

// mayCycle reports whether play from the part that has this verdict may go on for
// ever. A value rules that out, and so does a pattern: it holds only where play ends.
func (s *solver) mayCycle(v game.Verdict) bool {
	return s.info.Loopy && v.Value == nil && v.Claim == nil
}

// knowsValues reports whether the method behind a verdict gives values.
func knowsValues(v *game.Verdict) bool {
	return v != nil && (v.Claim == nil || v.Claim.Of == game.Values)
}

// Moves implements game.Solver.
func (s *solver) Moves(ctx context.Context, p game.Part, value *big.Int, yield func(game.Option) bool) error {
	return s.moves(ctx, p, value, game.Conjectured, alone, yield)
}

// moves uses no method that is weaker than floor. A move may come twice, when one
// method gives up part of the way.
func (s *solver) moves(ctx context.Context, p game.Part, value *big.Int, floor game.Basis, t terms, yield func(game.Option) bool) error {
	n := s.needOf(p, value.Sign() != 0, t, func(ctx context.Context, solver game.Solver) error { return solver.Moves(ctx, p, value, yield) })
	if n.conjecture = s.mayGuess && floor == game.Conjectured; n.conjecture {
		n.effort = Brief // a conjecture gave the verdict, so the full search is known to be long
	}
	return s.climb(ctx, n)
}

// Table implements game.Tabler, for a game of single numbers.
func (s *solver) Table(ctx context.Context, of game.Of, span game.Span, yield func([]game.Cell) error) error {
	if s.tabler != nil {
		return s.tabler.Table(ctx, of, span, yield)
	}
	return s.searcher(game.Unlimited).Table(ctx, of, span, yield)
}

// searcher returns the search, with so many steps.
func (s *solver) searcher(steps game.Steps) *search.Solver {
	if s.search == nil {
		s.search = search.New(s.game, s.env, s.play)
		s.closers = append(s.closers, s.search)
	}
	s.search.Limit(steps)
	return s.search
}

// isOfRule reports whether an error has a place in a rule file.
func isOfRule(err error) bool {
	_, is := errors.AsType[*rule.Error](err)
	return is
}
