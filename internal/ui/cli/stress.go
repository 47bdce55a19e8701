package cli

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/contest/stress"
	"github.com/grundy/grundy/internal/game"
)

func (a *app) stressCommand() *cobra.Command {
	var problemFlags problemFlags
	var limitFlags limitFlags
	var test stress.Test
	var seed numberFlag
	command := &cobra.Command{
		Use:   "stress GAME --max N -- COMMAND…",
		Short: "Test your program against the engine, or write tests",
		Long: `Run a program on small, boundary and random positions, about half of them losing,
and compare it with the engine. The first failure is shrunk to a small input.
The command runs with no shell, and reads the layout that batch reads.`,
		Example: `  grundy stress fibonacci-nim --max 10^18 --counted -- ./a.out
  grundy stress --judge 51nod-1067 -- python3 main.py
  grundy stress nim --max 10^9 --counted --sized --write tests`,
		ValidArgsFunction: completeGame,
		RunE: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 && dash < len(args) {
				args, test.Command = args[:dash], args[dash:]
			}
			problem, err := problemFlags.problem(args)
			if err != nil && test.Command == nil && len(args) > 0 {
				return fmt.Errorf("%w; the command to test goes after --", err)
			} else if err != nil {
				return err
			}
			test.Batch, test.Limits = a.batch(problem), stress.LimitsOf(problem)
			if err := limitFlags.apply(command, &test.Limits); err != nil {
				return err
			}
			flags := command.Flags()
			switch {
			case seed.Int == nil:
				test.Seed = rand.Uint64N(1e9)
			case seed.IsUint64():
				test.Seed = seed.Uint64()
			default:
				return game.BadInput("--seed %s: expected a number below 2^64", game.Brief(seed.Int))
			}
			if !flags.Changed("time-limit") && flags.Changed("timeout") && a.timeout > 0 {
				test.TimeLimit = a.timeout
			}
			result, err := test.Run(command.Context())
			if err != nil {
				return err
			}
			if err := a.print(result); err != nil || result.Failure == nil {
				return err
			}
			return game.Refuted("the program failed")
		},
	}
	problemFlags.add(command)
	limitFlags.add(command)
	flags := command.Flags()
	flags.Var(&seed, "seed", "repeat the run that printed this `SEED` (default a random one)")
	flags.Var((*countFlag)(&test.Count), "count", "try `N` cases in all (default 3000, or fewer if they would be slow)")
	flags.DurationVar(&test.TimeLimit, "time-limit", 5*time.Second, "the most time for the program on one input; --timeout if only that is given")
	flags.StringVar(&test.Dir, "write", "", "save the inputs and answers in `DIR`, as 001.in, 001.ans and so on")
	return command
}

// limitFlags are the limits of a problem's statement.
type limitFlags struct {
	least, most  numberFlag
	ranges       []string
	parts, cases int
}

func (f *limitFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.Var(&f.most, "max", "the largest number in a position; --judge has its own")
	flags.Var(&f.least, "min", "the least number in a position (default 0)")
	flags.StringArrayVar(&f.ranges, "range", nil, "the range of a named number, as in k=1..100; the value is `NAME=MIN..MAX`")
	flags.Var((*countFlag)(&f.parts), "parts", "at most `N` parts in a sized case (default 8)")
	flags.Var((*countFlag)(&f.cases), "cases", "at most `N` cases in an input; 1 for a program that reads one (default 100)")
}

// apply overrides the limits for which a flag is given.
func (f *limitFlags) apply(command *cobra.Command, limits *stress.Limits) error {
	if f.least.Int != nil {
		limits.Heaps.Min = f.least.Int
	}
	if f.most.Int != nil {
		limits.Heaps.Max = f.most.Int
	}
	if command.Flags().Changed("parts") {
		limits.Parts = f.parts
	}
	if command.Flags().Changed("cases") {
		limits.Cases = f.cases
	}
	for _, text := range f.ranges {
		name, ends, _ := strings.Cut(strings.Join(strings.Fields(text), ""), "=")
		low, high, isRange := strings.Cut(ends, "..")
		var least, most numberFlag
		if !isRange || least.Set(low) != nil || most.Set(high) != nil {
			return game.BadInput("--range %s: expected NAME=MIN..MAX, as in k=1..100", game.Quote(text))
		}
		limits.Named[name] = stress.Range{Min: least.Int, Max: most.Int}
	}
	return nil
}
