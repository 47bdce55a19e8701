package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/ui/survey"
)

func (a *app) surveyCommand() *cobra.Command {
	var codes, shard, out string
	var outcomes bool
	var to numberFlag
	command := &cobra.Command{
		Use:   "survey [FILE] --to N",
		Short: "Find the patterns of many games",
		Long: `Find the pattern and the summary of each game, one a line in FILE or every code
that fits --codes. Each gets a line of JSON, in order. A game with no pattern, or
a line that is no game, does not end the run. --timeout bounds each game.`,
		Example: `  grundy survey --codes '0.???' --to 10000
  grundy survey games.txt --to 2^20 --timeout 5m --out results.jsonl
  grundy survey --codes '0.????' --to 10^6 --shard 3/8 --out part3.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			flags := command.Flags()
			s := &survey.Survey{
				To: to.limit(), Misere: a.options.Misere, Settings: a.settings, Timeout: a.timeout, Env: a.env,
				Parser: a.newParser,
				Warn: func(message string) {
					if a.progress != nil {
						a.progress.hide()
					}
					fmt.Fprintln(a.stderr, "grundy:", message)
				},
			}
			if outcomes {
				s.Of = game.Outcomes
			}
			switch {
			case to.Sign() == 0 || to.BitLen() > 62:
				return game.BadInput("--to %s: expected a heap from 1 to 2^62", game.Brief(to.Int))
			case a.checkpoint != "":
				return game.BadInput("--checkpoint keeps the table of one game; a survey resumes with --out FILE")
			case flags.Changed("codes") && len(args) > 0:
				return game.BadInput("unexpected argument %s beside --codes; expected one or the other, with the ? in quotes", game.Quote(args[0]))
			case flags.Changed("codes"):
				s.Games, err = survey.Codes(codes)
			default:
				s.Games, err = a.readGames(command.Context(), args)
			}
			if err == nil {
				s.Games, err = s.Games.Shard(shard)
			}
			if err != nil {
				return err
			} else if flags.Changed("out") {
				return s.Resume(command.Context(), out)
			}
			return s.Write(command.Context(), a.stdout)
		},
	}
	flags := command.Flags()
	flags.Var(&to, "to", "the last heap of each game")
	flags.StringVar(&codes, "codes", "", "survey every code that fits `PATTERN`, in which ? is an octal digit")
	flags.StringVar(&shard, "shard", "1/1", "survey only part `I/N` of the games, counted from 1")
	flags.StringVar(&out, "out", "", "write to `FILE`, and resume where it ends")
	flags.BoolVar(&outcomes, "outcomes", false, "find the patterns of win and lose")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	return command
}

func (a *app) readGames(ctx context.Context, args []string) (survey.List, error) {
	in, name, err := a.open(ctx, args)
	if err != nil {
		return survey.List{}, err
	}
	defer in.Close()
	return survey.ReadList(in, name)
}
