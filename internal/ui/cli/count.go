package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/ask/count"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) countCommand() *cobra.Command {
	var box boxFlags
	var unordered bool
	command := &cobra.Command{
		Use:   "count GAME --to N",
		Short: "Count the positions that lose and win, with every heap in a range",
		Long: `Count the positions whose heaps all lie in --from..--to, by who wins them. A game
that has a pattern is counted at any size, and several heaps are not listed.`,
		Example: `  grundy count take:1,3,4 --to 10^100
  grundy count 0.07 --from 1 --to 50
  grundy count take:squares --to 100000 --heaps 3 --unordered
  grundy count wythoff --to 10^18`,
	}
	box.add(command, "how many heaps a position has (default one part)", "")
	command.Flags().BoolVar(&unordered, "unordered", false, "count multisets: only the positions whose heaps are in ascending order")
	return a.onGame(command, func(ctx context.Context, g game.Game) error {
		result, err := count.Positions(ctx, a.engine, count.Query{Game: g, From: box.from.Int, To: box.to.Int, Heaps: int(box.heaps), Unordered: unordered})
		if err != nil {
			return err
		}
		return a.print(ask.NewCount(result))
	})
}
