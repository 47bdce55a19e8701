// Command plain is "grundy run" with nothing but plain search to answer value(position), as in baselines/memo.py.
// The real command would prove a law for some of the benchmark's rules, and so would not time the evaluator.
//
//	plain FILE
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: plain FILE")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal("plain: ", err)
	}
}

func run(ctx context.Context, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	env := game.NewEnv()
	g, err := rule.Load(ctx, rule.Source{Name: path, Text: string(text)}, rule.Config{Budget: env.Memory})
	if err != nil {
		return err
	}
	solver := search.New(g, env, game.Normal)
	answer := func(ctx context.Context, q *rule.Question) (rule.Reply, error) {
		if q.Kind != rule.Value || len(q.Parts) != 1 || len(q.Params) > 0 {
			return rule.Reply{}, errors.New("only the value of one part can be asked")
		}
		verdict, err := solver.Evaluate(ctx, q.Parts[0].Part, game.WantValue)
		return rule.Reply{Outcome: verdict.Outcome, Number: verdict.Value}, err
	}
	untimed := func(ctx context.Context) context.Context { return ctx }
	return g.Run(ctx, rule.Host{In: os.Stdin, Out: os.Stdout, Answer: answer, Timed: untimed})
}
