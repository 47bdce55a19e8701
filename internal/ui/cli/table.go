package cli

import (
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) tableCommand() *cobra.Command {
	var table ask.Table
	var outcomes, values, summary bool
	from, to := numberFlag{new(big.Int)}, numberFlag{}
	command := &cobra.Command{
		Use:   "table GAME --to N",
		Short: "Print the values, or who wins, for every heap up to a size",
		Long: `Print the Grundy value of each heap from --from to --to. In a grid of outcomes,
O is a win for the player to move, X a loss, D a draw, and . is no position.`,
		Example: `  grundy table kayles --to 30
  grundy table take:1,3,4 --to 4 --heaps 2 --outcomes
  grundy table wythoff --to 20 --losing
  grundy table officers --to 2^20 --summary`,
		Args:              needs("a game"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) (err error) {
			ctx, cancel := a.question(command)
			defer cancel()
			if table.Game, err = a.game(ctx, args); err != nil {
				return err
			}
			if command.Flags().Changed("heaps") && table.Heaps < 1 {
				return game.BadInput("--heaps %d: expected a number from 1 up", table.Heaps)
			}
			if table.From, table.To = from.Int, to.Int; outcomes || table.Losing || table.Heaps > 1 && !values {
				table.Of = game.Outcomes
			}
			if a.json = a.json || strings.EqualFold(table.Format, "json"); a.json {
				table.Format = "json"
			}
			if !summary {
				basis, err := table.Write(ctx, a.engine, a.stdout)
				if err == nil {
					a.label(basis)
				}
				return err
			}
			if !a.json && !strings.EqualFold(table.Format, "text") {
				return game.BadInput("--format %s: a summary is text or json", game.Quote(table.Format))
			}
			totals, err := a.engine.Summarize(ctx, table.Box)
			if err != nil {
				return err
			}
			return a.print(ask.NewSummary(table.Box, totals))
		},
	}
	flags := command.Flags()
	flags.Var(&from, "from", "the first heap")
	flags.Var(&to, "to", "the last heap")
	flags.BoolVar(&outcomes, "outcomes", false, "print win or lose alone")
	flags.BoolVar(&table.Losing, "losing", false, "print only the losing positions")
	flags.IntVar(&table.Heaps, "heaps", 0, "print who wins with this many heaps; 2 makes a grid")
	flags.BoolVar(&values, "values", false, "with --heaps, print values in place of who wins")
	flags.BoolVar(&summary, "summary", false, "print only the largest value and the number of losing heaps")
	flags.StringVar(&table.Format, "format", "text", "text, csv, json or bfile")
	complete(command, "format", "text", "csv", "json", "bfile")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	command.MarkFlagsMutuallyExclusive("values", "outcomes")
	return command
}
