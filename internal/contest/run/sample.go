package run

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// mostQuestions bounds those that are collected from a sample.
const mostQuestions = 1 << 21

var errEnough = game.OutOfReach("main asks more than %d questions of the sample", mostQuestions)

// Collect returns the questions that a file's main asks of a sample, and prints nothing.
//
// Most programs only print their answers, so main is first given answers that are made up:
// a win and a loss in turn, with no move. Only if it fails on those does it get the true ones.
// An error comes with the questions that were asked before it.
func (r *Runner) Collect(ctx context.Context, g *rule.Game, sample []byte) (questions []*rule.Question, err error) {
	collect := func(answer func(context.Context, *rule.Question) (rule.Reply, error)) error {
		questions = nil
		return g.Run(ctx, r.host(bytes.NewReader(sample), io.Discard, func(ctx context.Context, q *rule.Question) (rule.Reply, error) {
			if len(questions) == mostQuestions {
				return rule.Reply{}, errEnough
			}
			questions = append(questions, q)
			return answer(ctx, q)
		}))
	}
	err = collect(func(_ context.Context, q *rule.Question) (rule.Reply, error) {
		if wins := len(questions)%2 == 1; wins && q.Kind != rule.WinningMoves {
			return rule.Reply{Outcome: game.Win, Number: big.NewInt(1)}, nil
		}
		return rule.Reply{Outcome: game.Lose, Number: new(big.Int)}, nil
	})
	if err != nil && len(questions) > 0 && ctx.Err() == nil {
		err = collect(r.answer)
	}
	return questions, err
}

// Query returns the query for the pattern of the questions that a file's main asks of a sample.
// Keywords that are natural numbers are more numbers of the position. Any other must be the
// same in every question, and the pattern is for that setting alone.
func (r *Runner) Query(ctx context.Context, g *rule.Game, sample []byte) (engine.PatternQuery, error) {
	questions, err := r.Collect(ctx, g, sample)
	if err != nil && (len(questions) == 0 || !errors.Is(err, game.ErrOutOfReach)) {
		return engine.PatternQuery{}, err
	}
	return QueryOf(questions)
}

// QueryOf is [Runner.Query] for questions that have been collected.
func QueryOf(questions []*rule.Question) (q engine.PatternQuery, err error) {
	q.Like = slices.DeleteFunc(slices.Clone(questions), func(asked *rule.Question) bool { return len(asked.Parts) == 0 })
	if len(q.Like) == 0 {
		return q, game.BadInput("main asks about no position on this sample; expected a call such as wins(position)")
	}
	first := q.Like[0]
	q.Game, q.Either = first.Game, true
	for _, asked := range q.Like {
		alike := engine.Numeric(first.Params) && engine.Numeric(asked.Params) &&
			slices.EqualFunc(first.Params, asked.Params, func(a, b rule.Param) bool { return a.Name == b.Name })
		if asked.Game != first.Game && !alike {
			return q, game.OutOfReach("main changes the rules from one question to the next, at line %d, and one pattern covers only params that are numbers", asked.Line)
		}
	}
	return q, nil
}
