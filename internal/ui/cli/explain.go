package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain GAME PART… [+ GAME PART…]…",
		Short: "Show why a position wins or loses",
		Example: `  grundy explain take:1,3,4 4 1
  grundy explain take:1..3 8
  grundy explain fibonacci-nim 85`,
		Args:              needs("a game and a position"),
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			ctx, cancel := a.question(command)
			defer cancel()
			position, err := a.parser.Position(ctx, args)
			if err != nil {
				return err
			}
			explanation, err := ask.Explain(ctx, a.engine, position)
			if err != nil {
				return err
			}
			return a.print(explanation)
		},
	}
}
