package cli

import (
	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/batch"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/notation"
)

func (a *app) judgeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "judge NAME [FILE]",
		Short: "Solve a judge's problem, with its exact input and output",
		Long: `Solve a judge's problem, printing A or B for each case.

  baekjoon-2600          "a b c", then lines "x y": two heaps; take a, b or c
  51nod-1066 (bash-v1)   T, then T lines "N K": take 1 to K
  51nod-1067 (bash-v2)   T, then T lines "N": take 1, 3 or 4
  51nod-1068 (bash-v3)   T, then T lines "N": take a power of two
  51nod-1070 (bash-v4)   T, then T lines "N": Fibonacci Nim`,
		Example: `  printf '2\n7\n8\n' | grundy judge 51nod-1067
  grundy judge baekjoon-2600 input.txt`,
		Args: cobra.MatchAll(needs("a problem's name"), cobra.MaximumNArgs(2)),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return problemNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			problem, err := batch.Lookup(args[0], layout.Flags{})
			if err != nil {
				return err
			}
			return a.runBatch(command.Context(), problem, args[1:])
		},
	}
}

func problemNames() (names []string) {
	for _, p := range notation.Problems() {
		names = append(names, p.Name)
	}
	return names
}
