package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/ask/count"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

func (a *app) countCommand() *cobra.Command {
	from, to := endsFlag(game.PartOf(0)), endsFlag(nil)
	var heaps countFlag
	var unordered bool
	command := &cobra.Command{
		Use:   "count GAME --to N",
		Short: "Count the positions that lose and win, with every heap in a range",
		Long: `Count the positions whose heaps all lie in --from..--to, by who wins them. A game
that has a pattern is counted at any size, and several heaps are not listed.`,
		Example: `  grundy count take:1,3,4 --to 10^100
  grundy count 0.07 --from 1 --to 50
  grundy count take:squares --to 100000 --heaps 3 --unordered
  grundy count wythoff --to 10^18
  grundy count euclid --from 3,1 --to 9,20`,
	}
	command.Flags().Var(&from, "from", "the least heap, or one for each number, as in 3,1")
	command.Flags().Var(&to, "to", "the largest heap, or one for each number, as in 9,20")
	command.Flags().Var(&heaps, "heaps", "how many heaps a position has (default one part)")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	command.Flags().BoolVar(&unordered, "unordered", false, "count multisets: only the positions whose heaps are in ascending order")
	return a.onGame(command, promptly(a, func(ctx context.Context, g game.Game) error {
		if len(to) > 1 && heaps == 0 && g.Info().Width() == 1 {
			// Nothing else says that there are several heaps.
			if whole := notation.AsOpening(game.Info{Opening: 1}, to.String()); whole != "" {
				return game.BadInput("--to %s could be the one heap %s, or a heap for each number; write the one, or add --heaps %d", &to, whole, len(to))
			}
		}
		q := count.Query{Game: g, From: game.Part(from), To: game.Part(to), Heaps: int(heaps), Unordered: unordered}
		result, err := count.Positions(ctx, a.engine, q)
		if err != nil {
			return err
		}
		return a.print(ask.NewCount(q, result))
	}))
}

// An endsFlag is an end of each number's range, or one number for all.
type endsFlag game.Part

func (f *endsFlag) Type() string { return "N" }

func (f *endsFlag) String() string {
	if len(*f) == 0 {
		return ""
	}
	return game.Part(*f).Brief()
}

func (f *endsFlag) Set(text string) error {
	numbers, err := notation.Numbers(context.Background(), text)
	*f = endsFlag(numbers)
	return err
}
