package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) solveCommand() *cobra.Command {
	allMoves, length, maxMoves := false, false, countFlag(1000)
	command := &cobra.Command{
		Use:   "solve GAME PART… [+ GAME PART…]…",
		Short: "Find the winner, the value and a winning move",
		Example: `  grundy solve take:1,3,4 4 1
  grundy solve fibonacci-nim 10^100
  grundy solve nim 5 + kayles 10 12 --all-moves`,
	}
	command.Flags().BoolVar(&allMoves, "all-moves", false, "list every winning move")
	command.Flags().Var(&maxMoves, "max-moves", "the most moves that --all-moves lists")
	command.Flags().BoolVar(&length, "length", false, "add the number of moves when the winner hurries and the loser delays")
	return a.onPosition(command, promptly(a, func(ctx context.Context, position []game.Component) error {
		if !allMoves {
			maxMoves = 0
		}
		answer, err := ask.Solve(ctx, a.engine, position, int(maxMoves))
		if err == nil && length {
			err = answer.AddLength(ctx, a.engine)
		}
		return a.report(answer, err)
	}))
}
