package stress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/grundy/grundy/internal/game"
)

// A run is what a program did with one input.
type run struct {
	output, errors string
	fault          Fault  // "" if it ended in good order
	detail         string // a sentence on the fault, without its stop
}

func findProgram(name string) error {
	_, err := exec.LookPath(name)
	if err == nil {
		return nil
	}
	hint := "it runs with no shell, so give the program and each argument separately"
	if info, failure := os.Stat(name); failure == nil && !info.IsDir() {
		hint = "name a program here as ./" + strings.TrimPrefix(name, "./") + " and make it executable, or put its interpreter first"
	}
	return game.BadInput("cannot run %s: %w; %s", game.Quote(name), errors.Unwrap(err), hint)
}

var (
	errHang  = errors.New("hang")
	errFlood = errors.New("flood")
)

// execute runs a command with no shell, and ends whatever processes it has started.
func execute(ctx context.Context, command []string, input string, limit time.Duration, mostOutput int) (run, error) {
	const keptErrors = 2000
	timed, cancel := context.WithTimeoutCause(ctx, limit, errHang)
	defer cancel()
	running, stop := context.WithCancelCause(timed)
	defer stop(nil)
	output, diagnostics := &capped{most: mostOutput, overflow: func() { stop(errFlood) }}, &capped{most: keptErrors, overflow: func() {}}
	cmd := exec.Command(command[0], command[1:]...)
	err := runGroup(running, cmd, input, output, diagnostics)
	if cmd.Process == nil {
		return run{}, game.BadInput("cannot run %s: %w", game.Quote(command[0]), err)
	}
	r := run{output: string(output.bytes), errors: string(diagnostics.bytes)}
	switch cause := context.Cause(running); {
	case ctx.Err() != nil:
		return r, context.Cause(ctx)
	case errors.Is(cause, errFlood):
		r.fault, r.detail = Flood, "It printed more than "+game.Bytes(float64(mostOutput))+", and was ended"
	case cmd.ProcessState == nil:
		return r, err
	case cmd.ProcessState.Success():
	case errors.Is(cause, errHang):
		r.fault, r.detail = Hang, fmt.Sprintf("It was still running after %s (--time-limit), and was ended", limit)
	default:
		r.fault, r.detail = Crash, "It ended with "+cmd.ProcessState.String()
	}
	return r, nil
}

// runGroup runs a command until it or the context ends, and then ends its children.
// The pipes are its own, because with those of exec it would wait for the children.
func runGroup(ctx context.Context, cmd *exec.Cmd, input string, stdout, stderr io.Writer) error {
	var copying sync.WaitGroup
	var ours, theirs []*os.File
	closeAll := func(files *[]*os.File) {
		for _, file := range *files {
			file.Close()
		}
	}
	defer copying.Wait()
	defer closeAll(&theirs)
	for _, to := range []io.Writer{stdout, stderr} {
		r, w, err := os.Pipe()
		if err != nil {
			return err
		}
		ours, theirs = append(ours, r), append(theirs, w)
		copying.Go(func() {
			defer r.Close()
			_, _ = io.Copy(to, r) // it fails only when the pipe is closed below
		})
	}
	cmd.Stdout, cmd.Stderr = theirs[0], theirs[1]
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	kill, err := startGroup(cmd)
	if err != nil {
		return err
	}
	// Only a process that has left the group can hold the pipes open for longer.
	defer func() { time.AfterFunc(5*time.Second, func() { closeAll(&ours) }) }()
	defer kill()
	defer context.AfterFunc(ctx, kill)()
	go func() {
		defer stdin.Close()
		_, _ = io.WriteString(stdin, input) // a program need not read it all
	}()
	return cmd.Wait()
}

// A capped writer keeps the first bytes, and takes the rest without keeping them.
type capped struct {
	bytes    []byte
	most     int
	overflow func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := c.most - len(c.bytes)
	if c.bytes = append(c.bytes, p[:min(len(p), room)]...); len(p) > room {
		c.overflow()
	}
	return len(p), nil
}
