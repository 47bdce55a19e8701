package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
	"github.com/grundy/grundy/internal/ui/plot"
)

func (a *app) plotCommand() *cobra.Command {
	var box boxFlags
	var wrap countFlag
	var path string
	command := &cobra.Command{
		Use:   "plot GAME --to N -o FILE",
		Short: "Draw the values, or who wins, as an SVG or a PNG",
		Long: `Draw the Grundy values against heap size, with the preperiod and the period
marked. Two heaps, or a game of two numbers, make a grid.`,
		Example: `  grundy plot kayles --to 150 -o kayles.svg
  grundy plot kayles --to 239 --wrap 12 -o stripes.png
  grundy plot wythoff --to 100 --outcomes -o wythoff.png
  grundy plot take:1,3,4 --to 27 --heaps 2 -o grid.svg`,
	}
	box.add(command, "with 2, draw who wins with two heaps as a grid", "with --heaps 2, draw a heat map of values in place of who wins")
	command.Flags().StringVarP(&path, "out", "o", "", "write the picture to `FILE`, which ends in .svg or .png")
	command.Flags().Var(&wrap, "wrap", "fold the heaps into rows of this many, so that a period shows as stripes")
	cobra.CheckErr(command.MarkFlagRequired("out"))
	return a.onGame(command, func(ctx context.Context, g game.Game) error {
		format, err := plot.ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
		if err != nil {
			return game.BadInput("-o %s: expected a name that ends in .svg or .png", game.Quote(path))
		}
		if err := userfile.Check(path, plot.File()); err != nil {
			return err
		}
		picture, err := plot.Make(ctx, a.engine, plot.Query{Box: box.box(g), Wrap: int64(wrap)})
		if err != nil {
			return err
		}
		if err := userfile.Write(path, plot.File(), func(w io.Writer) error { return picture.Write(w, format) }); err != nil {
			return err
		}
		picture.File = path
		return a.print(picture)
	})
}
