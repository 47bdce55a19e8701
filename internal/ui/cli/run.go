package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) runCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "run FILE [INPUT]",
		Short: "Run a rule file's main on a judge's input",
		Long: `Call the file's main(), which reads with input() or sys.stdin, and prints. It may ask
wins(position), outcome, value, length and winning_moves. Keywords of a question, as in
wins(n, k=5), set the file's params.`,
		Example: `  grundy run problem.py input.txt
  grundy run problem.py --conjecture < input.txt`,
		Args: needs("a rule file"),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 2 {
				return game.BadInput("unexpected argument %s", game.Quote(args[2]))
			} else if a.json {
				return game.BadInput("--json: run prints only what main does")
			}
			g, err := a.program(command, args[0])
			if err != nil {
				return err
			}
			in, _, err := a.open(command.Context(), args[1:])
			if err != nil {
				return err
			}
			defer in.Close()
			basis, err := a.runner().Run(command.Context(), g, userfile.Text(in), a.stdout)
			a.label(basis)
			return err
		},
	}
}

func (a *app) runner() *run.Runner { return &run.Runner{Engine: a.engine, Timeout: a.timeout} }

// program loads a rule file whose main is to be run.
func (a *app) program(command *cobra.Command, path string) (*rule.Game, error) {
	ctx, cancel := a.question(command)
	defer cancel()
	g, err := a.parser.Game(ctx, path)
	if err != nil {
		return nil, err
	}
	return run.Program(g)
}
