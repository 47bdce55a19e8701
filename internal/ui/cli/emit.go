package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) emitCommand() *cobra.Command {
	var flags problemFlags
	var language, output string
	var to numberFlag
	var function bool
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
			options := emit.Options{To: to.Int, Function: function}
			if !command.Flags().Changed("lang") {
				language = string(emit.LanguageOf(output))
			}
			if options.Language, err = emit.ParseLanguage(language); err != nil {
				return err
			}
			problem, err := flags.problem(args)
			if err != nil {
				return err
			}
			if output != "" {
				if err := userfile.Check(output, emit.File()); err != nil {
					return err
				}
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
			if output == "" {
				return a.print(program)
			}
			return a.save(program, output)
		},
	}
	flags.add(command)
	command.Flags().StringVar(&language, "lang", string(emit.CPP), "the `LANGUAGE`: cpp, python or java")
	command.Flags().Var(&to, "to", "no number of a position is larger than this, so a table will do")
	command.Flags().BoolVar(&function, "function", false, "write only the function wins, or value, to paste into your own program")
	command.Flags().StringVarP(&output, "output", "o", "", "write the program to `FILE`, whose suffix also gives the language")
	complete(command, "lang", "cpp", "python", "java")
	return command
}

// save writes a program to a file. With --json its object is still printed.
func (a *app) save(program *emit.Program, path string) error {
	err := userfile.Write(path, emit.File(), func(w io.Writer) error {
		_, err := io.WriteString(w, program.Source)
		return err
	})
	if err != nil || !a.json {
		return err
	}
	return a.print(program)
}
