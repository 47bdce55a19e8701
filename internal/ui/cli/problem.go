package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// addLayoutFlags adds the flags that batch, emit and stress share.
func addLayoutFlags(command *cobra.Command, f *layout.Flags) {
	flags := command.Flags()
	flags.StringVar(&f.Header, "header", "", "the input starts with these `NAMES`, as in 'a b c'")
	flags.BoolVar(&f.Counted, "counted", false, "then comes the number of cases")
	flags.StringVar(&f.Case, "case", "", "each case is these `NAMES`, as in 'n k'; s[m] is a list of m numbers, and _ skips one")
	flags.BoolVar(&f.Sized, "sized", false, "each case starts with its number of parts, and line breaks do not matter")
	flags.StringVar(&f.Until, "until", "", "these `NUMBERS` at the start of a case end the input, as in '0 0'")
	flags.StringVar(&f.Words, "words", "", "print these `WORDS` in place of A and B, as in First,Second; {case} is the number of the case")
	flags.StringVar(&f.Print, "print", string(layout.Winner), "`WHAT` to print for a case: "+phrase.List(layout.Prints(), "or"))
	complete(command, "print", layout.Prints()...)
}

// problemFlags give a problem as a game and a layout, or by a judge's name.
type problemFlags struct {
	layout.Flags
	judge string
}

func (f *problemFlags) add(command *cobra.Command) {
	addLayoutFlags(command, &f.Flags)
	command.Flags().StringVar(&f.judge, "judge", "", "a judge's problem by `NAME`, in place of the game and its layout")
	complete(command, "judge", problemNames()...)
	for _, flag := range []string{"header", "counted", "case", "sized", "until"} {
		command.MarkFlagsMutuallyExclusive("judge", flag)
	}
}

func (f *problemFlags) problem(args []string) (batch.Problem, error) {
	switch {
	case f.judge != "" && len(args) > 0:
		return batch.Problem{}, game.BadInput("unexpected argument %s; --judge names the game", game.Quote(args[0]))
	case f.judge != "":
		return batch.Lookup(f.judge, f.Flags)
	case len(args) == 0:
		return batch.Problem{}, game.BadInput("expected a game, or --judge NAME")
	}
	text, _, err := splitGame(args, 0)
	if err != nil {
		return batch.Problem{}, err
	}
	return batch.NewProblem(text, f.Flags)
}
