package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain GAME PART… [+ GAME PART…]…",
		Short: "Show why a position wins or loses",
		Example: `  grundy explain take:1,3,4 4 1
  grundy explain take:1..3 8
  grundy explain fibonacci-nim 85`,
	}
	return a.onPosition(command, promptly(a, func(ctx context.Context, position []game.Component) error {
		return a.report(ask.Explain(ctx, a.engine, position))
	}))
}
