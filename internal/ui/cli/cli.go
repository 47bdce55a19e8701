// Package cli is the command line, with one file for each command. It has no
// game logic: it reads flags, and passes them to the notation, the engine and
// the reports.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// The exit codes.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitOutOfReach  = 3
	exitInterrupted = 130
)

var errInterrupted = errors.New("interrupted")

// Main runs the command that the process was given, and returns its exit code.
func Main() int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	go watchSignals(cancel)
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// watchSignals ends the work in good order at the first interrupt, and leaves a
// second to end the process. It is off the main goroutine, because starting to
// watch takes longer than most answers.
func watchSignals(cancel context.CancelCauseFunc) {
	// With SIGPIPE caught, a write to a closed pipe fails like any other.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	<-interrupts
	signal.Stop(interrupts)
	cancel(errInterrupted)
}

// Run runs one command, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: &watchedWriter{Writer: stdout}, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(quoteDashes(args))
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !a.started {
		err = game.BadInput("%w\nRun '%s --help' for usage.", err, command.CommandPath())
	}
	if closed := a.close(); closed != nil {
		err = errors.Join(err, closed)
	}
	if err == nil {
		err = a.stdout.err
	}
	if err != nil && !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintln(stderr, "grundy:", phrase.Printable(advice.On(err).Error(), "\n\t"))
	}
	return exitCode(err)
}

func exitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errInterrupted):
		return exitInterrupted
	case errors.Is(err, game.ErrRefuted):
		return exitFailed
	case errors.Is(err, game.ErrBadInput):
		return exitBadInput
	case errors.Is(err, game.ErrOutOfReach):
		return exitOutOfReach
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "grundy",
		Short: "Solve impartial games",
		Long: `grundy solves games in which two players have the same moves and whoever cannot
move loses. It finds the winner and a winning move at any size, and says whether
the answer is computed, proved or conjectured. A is the player to move.

Exit codes: 0 answered, 1 a check or a write failed, 2 bad input, 3 out of reach.`,
		Example: `  grundy solve take:1,3,4 10^100
  grundy explain fibonacci-nim 85
  grundy pattern kayles
  grundy help games`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.start,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	a.addFlags(root)
	root.AddCommand(
		a.solveCommand(),
		a.explainCommand(),
		a.tableCommand(),
		a.patternCommand(),
		a.quotientCommand(),
		a.runCommand(),
		a.judgeCommand(),
		a.batchCommand(),
		a.emitCommand(),
		a.stressCommand(),
		a.countCommand(),
		a.playCommand(),
		a.plotCommand(),
		a.surveyCommand(),
		a.verifyCommand(),
		a.serveCommand(),
		gamesTopic(),
	)
	return root
}

// quoteDashes puts quotes round each string such as --++ that follows a rule file, since it
// has no letter or digit with which to be a flag.
func quoteDashes(args []string) []string {
	quoted := append([]string{}, args...)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		named := strings.ContainsFunc(arg, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsSpace(r) })
		if len(arg) > 1 && arg[0] == '-' && !named && slices.ContainsFunc(args[:i], notation.IsRuleFile) {
			quoted[i] = shape.Text(arg).Literal()
		}
	}
	return quoted
}

// explainFlagError tells a negative number from the unknown flag that it seems to be.
func explainFlagError(_ *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && strings.IndexAny(unknown.GetSpecifiedShortnames(), "0123456789") == 0 {
		return fmt.Errorf("%s is negative; expected a number from 0 up", game.Quote("-"+unknown.GetSpecifiedShortnames()))
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && bad.GetFlag().Value.Type() == "COUNT" {
		return fmt.Errorf("--%s %s: %w", bad.GetFlag().Name, bad.GetValue(), bad.Unwrap())
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
