package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// A numberFlag is a number of any size, written as a heap is. Its Int is nil
// until it is set, unless it has a default.
type numberFlag struct{ *big.Int }

func (f *numberFlag) Type() string { return "N" }

func (f *numberFlag) String() string {
	if f.Int == nil {
		return ""
	}
	return f.Int.String()
}

func (f *numberFlag) Set(text string) (err error) {
	f.Int, err = game.ParseNumber(strings.TrimSpace(text))
	return err
}

// limit returns the flag as a cap on a search, in which 0 is none. No search
// gets as far as a machine word does.
func (f *numberFlag) limit() int64 {
	switch {
	case f.Int == nil:
		return 0
	case f.BitLen() > 62:
		return 1 << 62
	}
	return max(1, f.Int64())
}

// A bytesFlag is an amount of memory.
type bytesFlag int64

func (f *bytesFlag) Type() string { return "SIZE" }

func (f *bytesFlag) String() string { return strings.ReplaceAll(game.Bytes(float64(*f)), " ", "") }

func (f *bytesFlag) Set(text string) error {
	digits := strings.TrimRight(strings.ToUpper(text), "KMGTIB ")
	unit := strings.TrimSpace(strings.ToUpper(text)[len(digits):])
	scale := map[string]float64{"": 1, "B": 1}
	for i, prefix := range []string{"K", "M", "G", "T"} {
		binary := math.Pow(1024, float64(i+1))
		scale[prefix], scale[prefix+"IB"], scale[prefix+"B"] = binary, binary, math.Pow(1000, float64(i+1))
	}
	amount, err := strconv.ParseFloat(digits, 64) // as in 1.5GiB
	if n, notWhole := game.ParseNumber(digits); notWhole == nil {
		amount, err = nat.Float(n), nil
	}
	if amount *= scale[unit]; err != nil || !(amount >= 1 && amount < 1<<62) {
		return errors.New("expected a size such as 512MiB or 8GiB")
	}
	*f = bytesFlag(amount)
	return nil
}

// complete makes the shell offer the given values for a flag.
func complete(command *cobra.Command, flag string, values ...string) {
	// It fails only for a flag that does not exist, which any run would show.
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// needs is the check of a command that takes at least one argument.
func needs(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			example, _, _ := strings.Cut(command.Example, "\n")
			return fmt.Errorf("expected %s, as in: %s", what, strings.TrimSpace(example))
		}
		return nil
	}
}

// boxFlags are the flags that table, plot and count share.
type boxFlags struct {
	from, to         numberFlag
	heaps            countFlag
	outcomes, values bool
}

// add takes the help on --heaps, and on --values if the command has that and --outcomes.
func (f *boxFlags) add(command *cobra.Command, heaps, values string) {
	flags := command.Flags()
	f.from.Int = new(big.Int)
	flags.Var(&f.from, "from", "the first heap")
	flags.Var(&f.to, "to", "the last heap")
	flags.Var(&f.heaps, "heaps", heaps)
	cobra.CheckErr(command.MarkFlagRequired("to"))
	if values != "" {
		flags.BoolVar(&f.outcomes, "outcomes", false, "show win or lose alone")
		flags.BoolVar(&f.values, "values", false, values)
		command.MarkFlagsMutuallyExclusive("values", "outcomes")
	}
}

func (f *boxFlags) box(g game.Game) engine.Box {
	box := engine.Box{Game: g, From: f.from.Int, To: f.to.Int, Heaps: int(f.heaps)}
	if f.outcomes || f.heaps > 1 && !f.values {
		box.Of = game.Outcomes
	}
	return box
}

// A countFlag is a small number from 1 up, or 0 until it is set.
type countFlag int

func (f *countFlag) Type() string   { return "COUNT" }
func (f *countFlag) String() string { return strconv.Itoa(int(*f)) }

func (f *countFlag) Set(text string) error {
	n, err := game.ParseNumber(strings.TrimSpace(text))
	if err != nil && strings.Contains(text, ",") {
		return err
	} else if err != nil || n.Sign() == 0 {
		return errors.New("expected a number from 1 up")
	}
	*f = countFlag((&numberFlag{n}).limit())
	return nil
}
