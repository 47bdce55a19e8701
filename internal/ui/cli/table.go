package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) tableCommand() *cobra.Command {
	var table ask.Table
	var box boxFlags
	var summary, length, genus bool
	command := &cobra.Command{
		Use:   "table GAME --to N",
		Short: "Print the values, or who wins, for every heap up to a size",
		Long: `Print the Grundy value of each heap from --from to --to. In a grid of outcomes,
O is a win for the player to move, X a loss, D a draw, and . is no position.`,
		Example: `  grundy table kayles --to 30
  grundy table take:1,3,4 --to 4 --heaps 2 --outcomes
  grundy table wythoff --to 20 --losing
  grundy table officers --to 2^20 --summary`,
	}
	box.add(command, "print who wins with this many heaps; 2 makes a grid", "with --heaps, print values in place of who wins")
	flags := command.Flags()
	flags.BoolVar(&table.Losing, "losing", false, "print only the losing positions")
	flags.BoolVar(&summary, "summary", false, "print only the largest value and the number of losing heaps")
	flags.BoolVar(&length, "length", false, "print the number of moves when the winner hurries and the loser delays")
	flags.BoolVar(&genus, "genus", false, "print Conway's genus symbol, which describes misère play")
	command.MarkFlagsMutuallyExclusive("genus", "length")
	for _, other := range []string{"outcomes", "values", "losing", "summary"} {
		command.MarkFlagsMutuallyExclusive("length", other)
		command.MarkFlagsMutuallyExclusive("genus", other)
	}
	flags.StringVar(&table.Format, "format", "text", "text, csv, json or bfile")
	complete(command, "format", "text", "csv", "json", "bfile")
	return a.onGame(command, promptly(a, func(ctx context.Context, g game.Game) error {
		box.outcomes = box.outcomes || table.Losing
		box.values = box.values || length || genus
		table.Box = box.box(g)
		table.Lengths, table.Genus = length, genus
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
	}))
}
