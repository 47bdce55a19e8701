package engine

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
)

// Circle returns positions through which best play from a draw goes round, with the first
// again at the end. Every draw has a move to a draw, so following those comes back.
func (e *Engine) Circle(ctx context.Context, position []game.Component) ([][]game.Component, error) {
	memory := e.env.Memory.Account()
	defer memory.Close()
	var path [][]game.Component
	places := map[string]int{}
	for {
		key := positionKey(position)
		if first, seen := places[key]; seen {
			return append(path[first:], position), nil
		} else if err := memory.Take(1, int64(256*len(position)+2*len(key)), "the circle of play"); err != nil {
			return nil, err
		}
		places[key], path = len(path), append(path, position)
		var err error
		if position, err = e.drawnOption(ctx, position, places); err != nil {
			return nil, err
		}
	}
}

// drawnOption returns a draw that one move leads to: one that has been met, if it can. It
// moves in a part from which play ends only if it must, since no circle has such a move.
func (e *Engine) drawnOption(ctx context.Context, position []game.Component, met map[string]int) (next []game.Component, err error) {
	var places, ending []int
	for i, c := range position {
		if len(position) == 1 || e.cycles(ctx, c) {
			places = append(places, i)
		} else {
			ending = append(ending, i)
		}
	}
	for at, i := range append(places, ending...) {
		c, closes, ends := position[i], false, at >= len(places)
		if ends && next != nil {
			break
		}
		var stopped error
		err := c.Game.Options(ctx, c.Part, func(o game.Option) bool {
			var after []game.Component
			if after, stopped = After(position, Move{i, o}); stopped != nil {
				return false
			}
			if _, closes = met[positionKey(after)]; closes {
				next = after
			} else if next == nil {
				var a *Answer
				if a, stopped = e.Solve(ctx, after, Question{Play: e.Play(c.Game)}); stopped == nil && a.Outcome == game.Draw {
					next = after
				}
			}
			stopped = cmp.Or(stopped, context.Cause(ctx))
			return !closes && stopped == nil && (!ends || next == nil)
		})
		if err := cmp.Or(stopped, err); err != nil || closes {
			return next, err
		}
	}
	if next == nil {
		return nil, game.OutOfReach("no move keeps the draw")
	}
	return next, nil
}

// cycles reports whether play from a part may go round in a circle.
func (e *Engine) cycles(ctx context.Context, c game.Component) bool {
	s := e.solverUnder(c.Game, e.Play(c.Game))
	if !s.info.Loopy || s.play == game.Misere {
		return s.info.Loopy
	}
	_, err := s.Evaluate(ctx, c.Part, game.WantValue)
	return err != nil
}

// positionKey does not depend on the order of the parts.
func positionKey(position []game.Component) string {
	keys := make([]string, len(position))
	for i, c := range position {
		keys[i] = c.Game.Info().Name + " " + game.To(c.Part).Key()
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}

// OwnOption returns a part that a move leaves as it is, or nil if it finds none: the
// component's own or, if that is large, a small one of the same game. That is nearly
// always a slip in a rule, and it leaves no pattern to find.
func (e *Engine) OwnOption(ctx context.Context, c game.Component) game.Part {
	s := e.solverUnder(c.Game, e.Play(c.Game))
	switch {
	case !s.info.Loopy:
		return nil
	case search.OwnOption(ctx, c.Game, c.Part, game.Instant/4):
		return c.Part
	case s.sized(c.Part) && s.sizeOf(c.Part) != Small:
		return e.SmallOwnOption(ctx, c.Game, len(c.Part))
	}
	return nil
}

// SmallOwnOption is OwnOption for the first openings, of so many numbers if the game takes any.
func (e *Engine) SmallOwnOption(ctx context.Context, g game.Game, width int) game.Part {
	const mostParts, mostWidth = 128, 6
	s := e.solverUnder(g, e.Play(g))
	if s.info.Width() != game.AnyArity {
		width = s.info.Width()
	}
	if !s.info.Loopy || s.info.Shaped || width < 1 || width > mostWidth {
		return nil
	}
	ctx, end := game.WithSteps(ctx, game.Instant)
	defer end()
	for numbers := range odometer(slices.Repeat([]int64{int64(math.Pow(mostParts, 1/float64(width)))}, width)) {
		c, err := game.Start(ctx, s.game, game.PartOf(numbers...))
		if err == nil && search.OwnOption(ctx, s.game, c.Part, game.Instant/mostParts) {
			return c.Part
		}
	}
	return nil
}

// Hurried returns a view of the engine that gives each try at a huge position a thirtieth of
// the timeout's length. For a smaller position it returns the engine.
func (e *Engine) Hurried(ctx context.Context, position []game.Component) *Engine {
	if !slices.ContainsFunc(position, func(c game.Component) bool { return e.solverUnder(c.Game, e.Play(c.Game)).sizeOf(c.Part) == Huge }) {
		return e
	}
	view := *e
	if patience, timed := patienceOf(ctx); timed {
		view.effort = min(e.effort, patience/30)
	}
	return &view
}
