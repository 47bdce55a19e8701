package cli

import (
	"math/big"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/ask/count"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) countCommand() *cobra.Command {
	var q count.Query
	from, to := numberFlag{new(big.Int)}, numberFlag{}
	command := &cobra.Command{
		Use:   "count GAME --to N",
		Short: "Count the positions that lose and win, with every heap in a range",
		Long: `Count the positions whose heaps all lie in --from..--to, by who wins them. A game
that has a pattern is counted at any size, and several heaps are not listed.`,
		Example: `  grundy count take:1,3,4 --to 10^100
  grundy count 0.07 --from 1 --to 50
  grundy count take:squares --to 100000 --heaps 3 --unordered
  grundy count wythoff --to 10^18`,
		Args:              needs("a game"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) (err error) {
			ctx, cancel := a.question(command)
			defer cancel()
			if q.Game, err = a.game(ctx, args); err != nil {
				return err
			}
			if command.Flags().Changed("heaps") && q.Heaps < 1 {
				return game.BadInput("--heaps %d: expected a number from 1 up", q.Heaps)
			}
			q.From, q.To = from.Int, to.Int
			result, err := count.Positions(ctx, a.engine, q)
			if err != nil {
				return err
			}
			return a.print(ask.NewCount(result))
		},
	}
	flags := command.Flags()
	flags.Var(&from, "from", "the least heap")
	flags.Var(&to, "to", "the largest heap")
	flags.IntVar(&q.Heaps, "heaps", 0, "how many heaps a position has (default one part)")
	flags.BoolVar(&q.Unordered, "unordered", false, "count multisets: only the positions whose heaps are in ascending order")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	return command
}
