package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) emitCommand() *cobra.Command {
	var flags problemFlags
	var language string
	var to numberFlag
	command := &cobra.Command{
		Use:   "emit GAME --lang cpp|python|java",
		Short: "Write a stand-alone solution in C++, Python or Java",
		Long: `Write one source file that reads what batch reads, and prints the winner or the
value. It rests on a proved pattern, on a table with --to, or on a pattern that
has no proof with --conjecture. Its first comment states the basis and the limits.`,
		Example: `  grundy emit take:1,3,4 --counted --lang cpp > main.cpp
  grundy emit --judge 51nod-1070 --lang java > Main.java
  grundy emit grundys-game --to 10^6 --counted --case n --words first,second --lang python`,
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) (err error) {
			options := emit.Options{To: to.Int}
			if options.Language, err = emit.ParseLanguage(language); err != nil {
				return err
			}
			problem, err := flags.problem(args)
			if err != nil {
				return err
			}
			ctx, cancel := a.question(command)
			defer cancel()
			program, err := emit.Write(ctx, a.batch(problem), options)
			if err != nil {
				return err
			}
			if program.Basis == game.Conjectured.String() {
				a.label(game.Conjectured)
			}
			return a.print(program)
		},
	}
	flags.add(command)
	command.Flags().StringVar(&language, "lang", string(emit.CPP), "the `LANGUAGE`: cpp, python or java")
	command.Flags().Var(&to, "to", "no number of a position is larger than this, so a table will do")
	complete(command, "lang", "cpp", "python", "java")
	return command
}

// problemFlags give a problem as a game and a layout, or by a judge's name.
type problemFlags struct {
	layoutFlags
	judge string
}

func (f *problemFlags) add(command *cobra.Command) {
	f.layoutFlags.add(command)
	command.Flags().StringVar(&f.judge, "judge", "", "a judge's problem by `NAME`, in place of the game and its layout")
	complete(command, "judge", problemNames()...)
	for _, flag := range []string{"header", "counted", "case", "sized"} {
		command.MarkFlagsMutuallyExclusive("judge", flag)
	}
}

func (f *problemFlags) problem(args []string) (batch.Problem, error) {
	layout := f.layout()
	switch {
	case f.judge == "" && len(args) == 0:
		return batch.Problem{}, game.BadInput("expected a game, or --judge NAME")
	case f.judge == "":
		text, _, err := splitGame(args, 0)
		return batch.Problem{Game: text, Layout: layout}, err
	}
	problem, err := batch.Lookup(f.judge)
	if len(args) > 0 {
		err = errors.Join(err, game.BadInput("unexpected argument %s; --judge names the game", game.Quote(args[0])))
	}
	problem.Layout.Words, problem.Layout.Print = layout.Words, layout.Print
	return problem, err
}
