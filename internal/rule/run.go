package rule

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/python"
	"github.com/grundy/grundy/internal/rule/script"
)

// An asker is a run of main, on a thread of its own.
type asker struct {
	Host
	worker *worker
	game   *Game
	ctx    context.Context
	out    *bufio.Writer
	coder

	// The time of main's own work starts when it first takes long enough to matter.
	stretch context.Context

	games        map[string]keyworded // by the fingerprint of their keywords
	fingerprints fingerprinter
	last         keyworded // of the last question that was loaded
	keptBytes    int

	module     *python.Module // main's own run of the top level
	constants  []python.Value // what the globals in Outline.Read were when it ended
	inputEnded bool
}

// ScriptLines returns the first line of each statement of the top level that only Run executes.
func (g *Game) ScriptLines() (lines []int) {
	for _, s := range g.outline.Script {
		lines = append(lines, s.Start().Line)
	}
	return lines
}

// Run runs the file's script, and its main unless the script calls that. What they have
// printed is written even if there is an error.
func (g *Game) Run(ctx context.Context, host Host) (err error) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	a := &asker{Host: host, worker: g.newWorker(), game: g, ctx: ctx, out: bufio.NewWriterSize(host.Out, 64<<10)}
	defer a.worker.close()
	t := a.worker.thread
	a.coder, a.fingerprints = g.newCoder(t), newFingerprinter(t, g.config.Budget)
	t.Stdout, t.Stderr = io.Discard, io.Discard // the top level has printed once already, to standard error
	if !g.outline.HasMain() {
		t.Stdout = a.out // it is the start of the script
	}
	if a.module, _, err = g.runTop(a.working(), a.worker, g.params); err != nil {
		return err
	}
	functions, err := a.functions(a.module)
	if err != nil {
		return err
	}
	t.Stdin, t.Stdout, t.Stderr = a, a.out, g.config.Print
	a.worker.enter(func(game.Steps) error { return context.Cause(a.working()) })
	g.asker = a
	defer func() { g.asker = nil }()
	for _, f := range functions {
		if err = t.Main(f); err != nil {
			err = a.fault(err)
			break
		}
	}
	return cmp.Or(err, a.out.Flush())
}

// functions returns what is to be called, having pinned what it may not change.
func (a *asker) functions(module *python.Module) (functions []python.Value, err error) {
	for _, name := range a.game.outline.Read {
		v, _ := module.Global(name)
		v.Pin()
		a.constants = append(a.constants, v)
	}
	if f, ok := module.Global(script.Function); ok {
		functions = append(functions, f)
	}
	if f, ok := module.Global("main"); ok && !a.game.outline.CallsMain {
		functions = append(functions, f)
	}
	if functions == nil {
		return nil, a.game.faultAt("main", "there is no function main; expected def main(), which reads the input and calls wins")
	}
	return functions, nil
}

// checkConstants refuses a question after main has had a global of the rules assigned, in a
// way that the file's text does not show. The rules would go on seeing the old value.
func (a *asker) checkConstants() error {
	for i, name := range a.game.outline.Read {
		if v, _ := a.module.Global(name); v != a.constants[i] {
			return game.BadInput("the rules read %s, and it has changed since the file ran; %s", name, script.ParamHint(name))
		}
	}
	return nil
}

// fault returns an error of main's. Only input() raises one of its own at the end of the
// input: the other ways of reading give nothing, which fails a little later.
func (a *asker) fault(err error) *Error {
	fault := a.game.fault(err, "")
	if raised, ok := errors.AsType[*python.Error](err); ok && a.inputEnded && raised.Hint == "" {
		switch empty := strings.HasSuffix(raised.Msg, "''") || strings.HasSuffix(raised.Msg, "got 0)"); {
		case raised.Class == "ValueError" && empty:
			fault.Message += "; the input may be shorter than this line expects"
		case raised.Class == "IndexError":
			fault.Message += "; if that is the input, it is too short"
		}
	}
	return fault
}

// working returns the context of main's own work.
func (a *asker) working() context.Context {
	if a.stretch == nil {
		a.stretch = a.Timed(a.ctx)
	}
	return a.stretch
}

// pause ends a stretch of main's own work.
func (a *asker) pause() { a.stretch = nil }

// Read gives main its input. Whoever is typing that sees the output first, and takes none of main's time.
func (a *asker) Read(p []byte) (int, error) {
	if err := a.out.Flush(); err != nil {
		return 0, err
	}
	n, err := a.In.Read(p)
	if a.inputEnded = errors.Is(err, io.EOF); !a.inputEnded {
		a.pause()
	}
	return n, err
}
