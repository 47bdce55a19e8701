package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) solveCommand() *cobra.Command {
	var allMoves bool
	var maxMoves int
	command := &cobra.Command{
		Use:   "solve GAME PART… [+ GAME PART…]…",
		Short: "Find the winner, the value and a winning move",
		Example: `  grundy solve take:1,3,4 4 1
  grundy solve fibonacci-nim 10^100
  grundy solve nim 5 + kayles 10 12 --all-moves`,
		Args:              needs("a game and a position"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			if maxMoves < 1 {
				return game.BadInput("--max-moves %d: expected a number from 1 up", maxMoves)
			}
			if !allMoves {
				maxMoves = 0
			}
			ctx, cancel := a.question(command)
			defer cancel()
			position, err := a.parser.Position(ctx, args)
			if err != nil {
				return err
			}
			answer, err := ask.Solve(ctx, a.engine, position, min(maxMoves, math.MaxInt-1))
			if err != nil {
				return err
			}
			return a.print(answer)
		},
	}
	command.Flags().BoolVar(&allMoves, "all-moves", false, "list every winning move")
	command.Flags().IntVar(&maxMoves, "max-moves", 1000, "the most moves that --all-moves lists")
	return command
}
