package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/method/search"
)

// Under normal play a rule file's parts get their values one by one, each from whatever
// conjecture covers it. Under misère play a whole position is put to the built-in games
// that its rule files seem to be, whose theorems and quotients then apply.

// solveMisereGuessing does that if a conjecture is allowed. Small parts first get a short try without it.
func (s *sum) solveMisereGuessing(ctx context.Context) error {
	unknown := func(l *solver) bool { return l.nameless() && (len(s.Position) > 1 || l.info.Splits) }
	if !slices.ContainsFunc(s.solvers, unknown) {
		return s.solveMisere(ctx)
	} else if !s.engine.options.Conjecture {
		err := s.solveMisere(ctx)
		if errors.Is(err, game.ErrOutOfReach) && !errors.Is(err, search.ErrCircle) && len(s.Position) > 1 { // of one part it is said already
			err = game.Conjecture.To(err)
		}
		return err
	}
	if s.terms.size == Small {
		hurried, view := *s, *s.engine
		view.effort = min(view.effort, Brief)
		hurried.engine, hurried.terms.effort = &view, view.effort
		err := hurried.solveMisere(ctx)
		if s.memory = hurried.memory; !MayGoOn(ctx, err) {
			s.Answer = hurried.Answer
			return err
		}
	}
	if err := s.solveByLookalikes(ctx); !MayGoOn(ctx, err) {
		return err
	}
	return s.solveMisere(ctx)
}

func (s *sum) solveByLookalikes(ctx context.Context) error {
	position, guesses := slices.Clone(s.Position), make([]*recognise.Guessed, len(s.Position))
	var claims []*game.Claim
	for i, c := range position {
		if !s.solvers[i].nameless() {
			continue
		}
		guess := s.engine.solverUnder(c.Game, game.Normal).guessTwin(ctx) // the options are the same
		if guess == nil || guess.Twin.Builtin == nil {
			return errUncovered
		} else if err := guess.Covers(c.Part); err != nil {
			return err
		}
		if position[i].Game, guesses[i] = guess.Twin.Builtin, guess; !slices.Contains(claims, guess.Claim()) {
			claims = append(claims, guess.Claim())
		}
	}
	view := *s.engine
	view.options.Misere = true // which a file may have said for itself
	theirs, err := view.Solve(ctx, position, s.question)
	if err != nil {
		return err
	}
	s.Outcome, s.Basis, s.AsNim, s.Unfinished, s.Guesses = theirs.Outcome, game.Conjectured, theirs.AsNim, theirs.Unfinished, claims
	if len(position) == 1 {
		s.Parts[0] = &game.Verdict{Outcome: s.Outcome, Basis: s.Basis}
	}
	s.Count = theirs.Count - len(theirs.Moves)
	return s.note(s.collect(func(add func(int, game.Option) bool) (err error) {
		for _, m := range theirs.Moves {
			own := []game.Option{m.To}
			if guess := guesses[m.Part]; guess != nil {
				own, err = guess.Twin.Back(ctx, s.Position[m.Part].Part, m.To)
			}
			if err != nil || slices.ContainsFunc(own, func(o game.Option) bool { return !add(m.Part, o) }) {
				break
			}
		}
		return err
	}))
}
