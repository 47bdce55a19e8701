package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
)

func (a *app) batchCommand() *cobra.Command {
	var flags layout.Flags
	command := &cobra.Command{
		Use:   "batch GAME [FILE]",
		Short: "Answer many positions, in a judge's input layout",
		Long: `Read one position to a line, and print A or B for each. The flags describe other
layouts. A named number fills {name} in GAME, or sets a rule file's param; the
other numbers are the position.`,
		Example: `  grundy batch kayles positions.txt
  grundy batch 'take:1..{k}' --counted --case 'n k'
  grundy batch nim --counted --sized --words first,second`,
		Args:              needs("a game"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			text, rest, err := splitGame(args, 1)
			if err != nil {
				return err
			}
			problem, err := batch.NewProblem(text, flags)
			if err != nil {
				return err
			}
			return a.runBatch(command.Context(), problem, rest)
		},
	}
	addLayoutFlags(command, &flags)
	return command
}

// batch returns a batch under the common flags.
func (a *app) batch(problem batch.Problem) batch.Batch {
	return batch.Batch{Problem: problem, Parser: a.parser, Engine: a.engine, Timeout: a.timeout, JSON: a.json}
}

func (a *app) runBatch(ctx context.Context, problem batch.Problem, file []string) error {
	in, name, err := a.open(ctx, file)
	if err != nil {
		return err
	}
	defer in.Close()
	basis, err := a.batch(problem).Run(ctx, name, in, a.stdout)
	a.label(basis)
	return err
}
