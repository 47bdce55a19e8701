package run

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// solve builds a question's position, and puts it to the engine.
func (r *Runner) solve(ctx context.Context, q *rule.Question, most effort) (reply rule.Reply, err error) {
	question := engine.Question{Want: game.WantOutcome, Play: r.Engine.Play(q.Game), Exact: most.exact}
	opened, err := open(ctx, q, most.opening)
	if err != nil {
		return reply, err
	} else if most.opening != game.Unlimited {
		r.built += words(opened) - 8*len(q.Parts)
	}
	if q.Kind <= rule.Value && question.Play == game.Normal {
		if err := r.pairOff(ctx, q.Game, opened); err != nil {
			return reply, err
		}
	}
	position, err := components(q.Game, opened)
	if err != nil {
		return reply, err
	}
	switch q.Kind {
	case rule.Length:
		r.basis = min(r.basis, game.Computed)
		if reply.Number, err = r.Engine.Length(ctx, position, question.Play); reply.Number == nil {
			reply.Outcome = game.Draw
		}
		return reply, err
	case rule.Value:
		question.Want = game.WantValue
	case rule.WinningMoves:
		question.Moves = math.MaxInt
	}
	a, err := r.Engine.Solve(ctx, position, question)
	if err != nil {
		return reply, err
	} else if a.Unfinished != nil {
		return reply, a.Unfinished
	}
	r.basis = min(r.basis, a.Basis)
	reply.Outcome, reply.Number = a.Outcome, a.Value
	if len(a.Moves) > 0 {
		reply.Moves, err = inOrder(ctx, position, a.Moves)
	}
	return reply, err
}

// inOrder sorts moves by part and, where the rule lists a part's options in a moment, as it does.
func inOrder(ctx context.Context, position []game.Component, moves []engine.Move) ([]rule.Move, error) {
	sorted := make([]rule.Move, len(moves))
	for i, m := range moves {
		sorted[i] = rule.Move(m)
	}
	slices.SortStableFunc(sorted, func(a, b rule.Move) int { return a.Part - b.Part })
	ctx, end := game.WithSteps(ctx, game.Moment)
	defer end()
	for rest := sorted; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Part == rest[0].Part {
			n++
		}
		if n > 1 || len(rest[0].To.Parts) > 1 {
			if err := asListed(ctx, position[rest[0].Part], rest[:n]); errors.Is(err, game.ErrSteps) {
				break
			} else if err != nil {
				return nil, err
			}
		}
		rest = rest[n:]
	}
	return sorted, nil
}

// asListed puts the moves of one part in the order of its options. A split that the rule lists
// in several orders has the place of the first and the order of the last, as a key of a dict would.
func asListed(ctx context.Context, c game.Component, moves []rule.Move) error {
	const stepsForOne, unlisted = 1000, -1
	places, splits := map[string]int{}, false
	for _, m := range moves {
		places[m.To.Key()], splits = unlisted, splits || len(m.To.Parts) > 1
	}
	var listed []rule.Move
	err := c.Game.Options(ctx, c.Part, func(o game.Option) bool {
		key := o.Key()
		if place, wins := places[key]; wins && place == unlisted {
			places[key], listed = len(listed), append(listed, rule.Move{Part: moves[0].Part, To: o})
		} else if wins {
			listed[place].To = o
		}
		return (splits || len(listed) < len(moves)) && game.Spend(ctx, stepsForOne) == nil
	})
	if len(listed) == len(moves) {
		copy(moves, listed)
		return nil
	}
	return cmp.Or(context.Cause(ctx), err)
}
