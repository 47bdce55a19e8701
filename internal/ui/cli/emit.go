package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/store/userfile"
)

func (a *app) emitCommand() *cobra.Command {
	var flags problemFlags
	var language, output, sample, like string
	var to numberFlag
	var function bool
	command := &cobra.Command{
		Use:   "emit GAME --lang cpp|python|java",
		Short: "Write a stand-alone solution in C++, Python or Java",
		Long: `Write one source file that reads what batch reads, and prints the winner or the
value. It rests on a proved pattern, on a table with --to, or on a pattern that
has no proof with --conjecture. Its first comment states the basis and the limits.

With --sample, a rule file that has a main becomes one Python program: that main,
and a fast wins for positions like those of the sample. With a layout or --function
as well, the sample only shows the shape of a position.`,
		Example: `  grundy emit take:1,3,4 --counted --lang cpp > main.cpp
  grundy emit --judge 51nod-1070 --lang java > Main.java
  grundy emit grundys-game --to 10^6 --counted --case n --words first,second --lang python
  grundy emit problem.py --sample input.txt --conjecture -o main.py`,
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) (err error) {
			options := emit.Options{To: to.Int, Function: function}
			whole := command.Flags().Changed("sample") && !slices.ContainsFunc(
				[]string{"judge", "header", "counted", "case", "sized", "until", "words", "print", "function"}, command.Flags().Changed)
			if !command.Flags().Changed("lang") {
				usual := map[bool]emit.Language{false: emit.CPP, true: emit.Python}[whole]
				language = string(cmp.Or(emit.LanguageOf(output), usual))
			}
			if options.Language, err = emit.ParseLanguage(language); err != nil {
				return err
			}
			if output != "" {
				if err := userfile.Check(output, emit.File()); err != nil {
					return err
				}
			}
			var program *emit.Program
			if whole {
				program, err = a.emitProblem(command, args, sample, options)
			} else {
				program, err = a.emitLayout(command, args, &flags, sample, like, options)
			}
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
	command.Flags().StringVar(&sample, "sample", "", "cover the positions that the file's main asks about on the input in `FILE`")
	command.Flags().StringVar(&like, "like", "", "cover the positions that have the shape of `PART`")
	command.MarkFlagsMutuallyExclusive("sample", "like")
	complete(command, "lang", "cpp", "python", "java")
	return command
}

func (a *app) emitLayout(command *cobra.Command, args []string, flags *problemFlags, sample, like string, options emit.Options) (*emit.Program, error) {
	problem, err := flags.problem(args)
	if err != nil {
		return nil, err
	}
	ctx, cancel := a.question(command)
	defer cancel()
	if changed := command.Flags().Changed; changed("sample") || changed("like") {
		g, err := a.parser.Game(ctx, problem.Game)
		if err != nil {
			return nil, err
		}
		var query engine.PatternQuery
		if changed("sample") {
			query, err = a.sampleQuery(ctx, g, sample)
		} else {
			query, err = likeQuery(ctx, g, like)
		}
		if options.Like = query.Like; options.Like == nil {
			return nil, err
		}
	}
	return emit.Write(ctx, a.batch(problem), options)
}

func (a *app) emitProblem(command *cobra.Command, args []string, path string, options emit.Options) (*emit.Program, error) {
	switch {
	case options.Language != emit.Python:
		return nil, game.BadInput("--sample keeps the file's own main, which is Python; for %s also describe the input with --case and the other layout flags, or use --function", options.Language)
	case len(args) == 0:
		return nil, game.BadInput("expected a rule file")
	case len(args) > 1:
		return nil, game.BadInput("unexpected argument %s", game.Quote(args[1]))
	}
	file, err := a.program(command, args[0])
	if err != nil {
		return nil, err
	}
	sample, err := a.sample(command.Context(), path)
	if err != nil {
		return nil, err
	}
	return emit.WriteProblem(command.Context(), a.runner(), file, sample, options.To)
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
