package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
	"github.com/grundy/grundy/internal/ui/play"
)

func (a *app) playCommand() *cobra.Command {
	var first string
	command := &cobra.Command{
		Use:   "play GAME PART… [+ GAME PART…]…",
		Short: "Play against the engine",
		Long: `Play against the engine, which never loses a won position. Type a move as you
would say it: "take 3", "take 3 from heap 2", "10 -> 7", "leave 3 + 5".
"hint" gives the best move, "moves" lists them, "undo" takes one back, and
"quit" or the end of input leaves the game.`,
		Example: `  grundy play take:1,3,4 10
  grundy play nim 3 4 5 --misere
  grundy play wythoff 7 10 --first engine`,
	}
	command.Flags().StringVar(&first, "first", string(play.You), "`WHO` moves first: you or engine")
	complete(command, "first", string(play.You), string(play.Engine))
	return a.onPosition(command, func(ctx context.Context, position []game.Component) error {
		if first = strings.ToLower(first); first == "me" {
			first = string(play.You)
		}
		match, err := play.Start(ctx, a.engine, position, play.Player(first))
		if err != nil {
			return err
		}
		file, isFile := a.stdin.(*os.File)
		typed := isFile && term.IsTerminal(int(file.Fd()))
		terminal := play.Terminal{In: interruptible(command.Context(), a.stdin), Out: a.stdout, Timeout: a.timeout, Echo: !typed}
		if !typed {
			// Looking for a byte order mark waits for three bytes, which "3" and Enter are not.
			terminal.In = userfile.Text(terminal.In)
		}
		if a.json {
			terminal.Out = a.stderr
		}
		if screen, isFile := terminal.Out.(*os.File); isFile {
			terminal.Width, _, _ = term.GetSize(int(screen.Fd())) // 0 for a pipe
		}
		record, err := terminal.Run(command.Context(), match)
		if err != nil || !a.json {
			return err
		}
		return ask.WriteJSON(a.stdout, record)
	})
}
