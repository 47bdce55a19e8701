package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
)

// An app is what the commands share: the streams, the common flags, and the
// parser and the engine that those flags configure.
type app struct {
	stdin  io.Reader
	stdout *watchedWriter
	stderr io.Writer

	json       bool
	options    engine.Options
	memory     bytesFlag
	timeout    time.Duration // 0 is none
	threads    countFlag
	checkpoint string
	settings   []string

	started   bool // the command line was understood
	abandoned bool // some work is still using the engine
	params    map[string]string
	env       *game.Env
	parser    *notation.Parser
	engine    *engine.Engine
	progress  *progress // nil unless standard error is a terminal
}

func (a *app) addFlags(root *cobra.Command) {
	a.memory = game.DefaultMemory
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	flags.BoolVar(&a.options.Misere, "misere", false, "the player who moves last loses")
	flags.BoolVar(&a.options.Conjecture, "conjecture", false, "allow an answer from a pattern that has no proof")
	flags.StringArrayVar(&a.settings, "set", nil, "set a rule file's param as `NAME=VALUE`; the value is JSON")
	flags.Var(&a.memory, "memory", "the most memory to use")
	flags.DurationVar(&a.timeout, "timeout", 30*time.Second, "the most time for one question; 0 is no limit, as is the default with --to or --checkpoint")
	flags.Var(&a.threads, "threads", "how many cores to use (default all)")
	flags.StringVar(&a.checkpoint, "checkpoint", "", "keep a long table in `FILE` between runs")
}

// advice names the flags that bring a question within reach.
var advice = game.Advice{
	game.MoreMemory:   "raise --memory",
	game.MoreTime:     "raise --timeout",
	game.SmallerRange: "lower --to",
	game.LargerRange:  "raise --to",
	game.WinnerAlone:  "try --outcomes",
	game.UpperBound:   "with --to N the program can have a table",
	game.Conjecture:   "--conjecture allows a pattern that has no proof",
}

// untimed is the annotation of a command whose timeout defaults to none.
const untimed = "untimed"

// start applies the common flags, before any command runs.
func (a *app) start(command *cobra.Command, args []string) error {
	flags := command.Flags()
	if err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
		return err
	}
	if a.timeout < 0 {
		return fmt.Errorf("--timeout %s is negative; expected a duration such as 30s, or 0 for none", a.timeout)
	}
	a.params = map[string]string{}
	for _, setting := range a.settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return fmt.Errorf("--set %s: expected NAME=VALUE, as in k=5", game.Quote(setting))
		}
		a.params[strings.TrimSpace(name)] = value
	}
	if len(a.params) > 0 && len(args) > 0 && command.Name() != "survey" && !slices.ContainsFunc(append(notation.Words(args), args...), notation.IsRuleFile) {
		return fmt.Errorf("--set %s: only a rule file has params", game.Quote(a.settings[0]))
	}
	if !flags.Changed("timeout") && (a.checkpoint != "" || flags.Changed("to") || command.Annotations[untimed] != "") {
		a.timeout = 0
	}
	a.env = &game.Env{Memory: game.NewBudget(int64(a.memory)), Threads: runtime.GOMAXPROCS(0), Checkpoint: a.checkpoint, Advice: advice}
	if a.threads > 0 {
		a.env.Threads = min(int(a.threads), 4*runtime.NumCPU())
	}
	if a.progress = newProgress(a.stderr); a.progress != nil {
		a.env.Progress, a.stdout.before = a.progress.report, a.progress.hide
	}
	// Solvers keep within the budget; this keeps their garbage near it too.
	debug.SetMemoryLimit(int64(a.memory) + 16<<20)
	a.parser = a.newParser(a.env)
	a.engine, a.started = engine.New(a.env, a.options), true
	return nil
}

// newParser returns a parser whose rule files take their memory from env.
func (a *app) newParser(env *game.Env) *notation.Parser {
	return &notation.Parser{Params: a.params, Rules: rule.Config{Budget: env.Memory, Print: a.stderr}}
}

func (a *app) close() error {
	if a.progress != nil {
		defer a.progress.hide()
	}
	if !a.started || a.abandoned {
		return nil
	}
	return errors.Join(a.engine.Close(), a.parser.Close())
}

// question returns the context for one question.
func (a *app) question(command *cobra.Command) (context.Context, context.CancelFunc) {
	return engine.WithTimeout(command.Context(), a.timeout)
}

// print writes a result as JSON or as text.
func (a *app) print(r ask.Result) error { return ask.Write(a.stdout, r, a.json) }

// label says on standard error that bare answers rest on a conjecture.
func (a *app) label(basis game.Basis) {
	if basis == game.Conjectured {
		fmt.Fprintln(a.stderr, "basis:", ask.BasisText(basis))
	}
}

// onGame makes a command put one question about the game that is its only argument.
func (a *app) onGame(command *cobra.Command, run func(context.Context, game.Game) error) *cobra.Command {
	return asking(a, command, "a game", run, func(ctx context.Context, args []string) (game.Game, error) {
		text, _, err := splitGame(args, 0)
		if err != nil {
			return nil, err
		}
		return a.parser.Game(ctx, text)
	})
}

// onPosition is onGame for a position.
func (a *app) onPosition(command *cobra.Command, run func(context.Context, []game.Component) error) *cobra.Command {
	return asking(a, command, "a game and a position", run, func(ctx context.Context, args []string) ([]game.Component, error) {
		return a.parser.Position(ctx, args)
	})
}

func asking[T any](a *app, command *cobra.Command, what string, run func(context.Context, T) error, read func(context.Context, []string) (T, error)) *cobra.Command {
	command.Args, command.ValidArgsFunction = needs(what), completeGame
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, cancel := a.question(command)
		defer cancel()
		subject, err := read(ctx, args)
		if err != nil {
			return err
		}
		return run(ctx, subject)
	}
	return command
}

// report prints a result, unless there is an error in its place.
func (a *app) report(r ask.Result, err error) error {
	if err != nil {
		return err
	}
	return a.print(r)
}

// splitGame returns the notation that the arguments start with, which spaces after
// its commas may have split. At most the given number of arguments may follow.
func splitGame(args []string, most int) (text string, rest []string, err error) {
	for text, rest = args[0], args[1:]; len(rest) > 0 && strings.HasSuffix(text, ","); rest = rest[1:] {
		text += " " + rest[0]
	}
	if len(rest) > most {
		return "", nil, game.BadInput("unexpected argument %s", game.Quote(rest[most]))
	}
	return text, rest, nil
}

// open returns the file that the arguments name, or else standard input, and its
// name for messages. An interrupt ends a read that is waiting.
func (a *app) open(ctx context.Context, args []string) (in io.ReadCloser, name string, err error) {
	if len(args) == 0 || args[0] == "-" {
		return io.NopCloser(interruptible(ctx, a.stdin)), "standard input", nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, "", game.BadInput("%w", err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, "", errors.Join(game.BadInput("%s is a directory; expected a file", args[0]), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{interruptible(ctx, file), file}, args[0], nil
}

func interruptible(ctx context.Context, in io.Reader) io.Reader {
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return in // it never waits
		}
	}
	return readerFunc(func(p []byte) (int, error) {
		var n int
		done := make(chan error, 1)
		go func() {
			var err error
			n, err = in.Read(p)
			done <- err
		}()
		select {
		case err := <-done:
			return n, err
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		}
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
