package engine

import (
	"context"
	"errors"
	"io"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/recognise"
	"github.com/grundy/grundy/internal/rule"
)

// findOwn sets the game's own solver. A rule file borrows that of its twin, if its text shows one.
func (s *solver) findOwn() {
	twin := &recognise.Twin{Builtin: s.game}
	twin.Game, _ = s.game.(game.Specialist)
	if s.rules, _ = s.game.(*rule.Game); s.rules != nil {
		if twin = recognise.FromText(s.env, s.rules); twin == nil {
			return
		}
	}
	if twin.Builtin != nil {
		s.twin, s.likeness = twin.Builtin, twin
	}
	if s.play == game.Normal && s.game.Info().Misere {
		s.game, s.rules = s.twin, nil // the file cannot be played so
	}
	if twin.Game == nil {
		return
	}
	inner := twin.Game.Solver(s.env, s.play)
	if closer, ok := inner.(io.Closer); ok {
		s.closers = append(s.closers, closer)
	}
	own := twin.Adapt(inner)
	s.own, s.tabler, s.summarizer, s.finder = own.Solver, own.Tabler, own.Summarizer, own.Finder
	statable, ok := s.twin.(game.Statable)
	s.proverFirst = twin.Slow || s.own != nil && s.game.Info().Splits && ok && statable.RuleText() != ""
}

// foreign reports whether the question is about a part of a rule file that its twin does not have.
func (c *climb) foreign() bool {
	return c.rules == c.game && c.ofPart() && (c.shaped || c.width != c.info.Arity)
}

// nameless reports whether the game is a rule file that is not known to be a built-in game.
func (s *solver) nameless() bool { return s.rules == s.game && s.twin == s.game }

func (c *climb) mayGuessTwin() bool {
	return c.nameless() && c.ofPart() && c.conjecture && !c.foreign()
}

// guessTwin returns the built-in game that a rule file's options suggest, or nil.
func (s *solver) guessTwin(ctx context.Context) *recognise.Guessed {
	if !s.twinSought {
		guessed, err := recognise.Guess(ctx, s.env, s.game, s.play)
		if s.twinSought = ctx.Err() == nil; err == nil {
			s.guessed, s.closers = guessed, append(s.closers, guessed)
		}
	}
	return s.guessed
}

// useTwin puts the question to that game.
func (c *climb) useTwin(steps game.Steps) bool {
	if c.guessTwin(c.ctx) == nil {
		return false
	}
	ctx, end := game.WithSteps(c.ctx, steps)
	defer end()
	c.guessed.Limit(steps)
	defer c.guessed.Limit(game.Unlimited)
	err := c.bySolver(ctx, c.guessed)
	return !errors.Is(err, game.ErrSteps) && c.over(err)
}
