package cli

import (
	"io"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
	"github.com/grundy/grundy/internal/ui/plot"
)

func (a *app) plotCommand() *cobra.Command {
	var query plot.Query
	var outcomes, values bool
	var path string
	from, to, wrap := numberFlag{new(big.Int)}, numberFlag{}, numberFlag{}
	command := &cobra.Command{
		Use:   "plot GAME --to N -o FILE",
		Short: "Draw the values, or who wins, as an SVG or a PNG",
		Long: `Draw the Grundy values against heap size, with the preperiod and the period
marked. Two heaps, or a game of two numbers, make a grid.`,
		Example: `  grundy plot kayles --to 150 -o kayles.svg
  grundy plot kayles --to 239 --wrap 12 -o stripes.png
  grundy plot wythoff --to 100 --outcomes -o wythoff.png
  grundy plot take:1,3,4 --to 27 --heaps 2 -o grid.svg`,
		Args:              needs("a game"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			format, err := plot.ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
			if err != nil {
				return game.BadInput("-o %s: expected a name that ends in .svg or .png", game.Quote(path))
			}
			if command.Flags().Changed("heaps") && query.Heaps < 1 {
				return game.BadInput("--heaps %d: expected 1 or 2", query.Heaps)
			}
			if wrap.Int != nil && wrap.Sign() == 0 {
				return game.BadInput("--wrap 0: expected a number from 1 up")
			}
			ctx, cancel := a.question(command)
			defer cancel()
			if query.Game, err = a.game(ctx, args); err != nil {
				return err
			}
			if query.From, query.To, query.Wrap = from.Int, to.Int, wrap.limit(); outcomes || query.Heaps > 1 && !values {
				query.Of = game.Outcomes
			}
			picture, err := plot.Make(ctx, a.engine, query)
			if err != nil {
				return err
			}
			if err := userfile.Write(path, func(w io.Writer) error { return picture.Write(w, format) }); err != nil {
				return err
			}
			picture.File = path
			return a.print(picture)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&path, "out", "o", "", "write the picture to `FILE`, which ends in .svg or .png")
	flags.Var(&from, "from", "the first heap")
	flags.Var(&to, "to", "the last heap")
	flags.BoolVar(&outcomes, "outcomes", false, "draw win or lose alone")
	flags.IntVar(&query.Heaps, "heaps", 0, "with 2, draw who wins with two heaps as a grid")
	flags.BoolVar(&values, "values", false, "with --heaps 2, draw a heat map of values in place of who wins")
	flags.Var(&wrap, "wrap", "fold the heaps into rows of this many, so that a period shows as stripes")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	cobra.CheckErr(command.MarkFlagRequired("out"))
	command.MarkFlagsMutuallyExclusive("values", "outcomes")
	return command
}
