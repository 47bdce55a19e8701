package run

import (
	"bytes"
	"context"
	"io"
	"math/big"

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
