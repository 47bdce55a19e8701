package cli

import (
	"context"
	"io"
	"sync"
	"time"
)

// grace is how long work may go on after its context has ended, to print what it has.
const grace = time.Second

// promptly makes a command give up if its work outlasts its context. Package math/big cannot be
// interrupted, and a few operations on a million digits take seconds. Only the end of the process
// stops such work, so this must be all that the command does.
func promptly[T any](a *app, run func(context.Context, T) error) func(context.Context, T) error {
	return func(ctx context.Context, subject T) error {
		return a.await(ctx, func() error { return run(ctx, subject) })
	}
}

func (a *app) await(ctx context.Context, work func() error) error {
	if a.checkpoint != "" { // saving it is worth the wait
		return work()
	}
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(grace):
		}
		if a.abandoned = a.stdout.shut(); a.abandoned {
			return context.Cause(ctx)
		}
	}
}

// A watchedWriter keeps its first error, so that no failed write ends in success.
type watchedWriter struct {
	io.Writer
	before func() // may be nil

	mu  sync.Mutex
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.before != nil {
		w.before()
	}
	n, err := w.Writer.Write(p)
	if w.err == nil {
		w.err = err
	}
	return n, err
}

// shut drops all later output, unless a write is waiting for a slow reader.
func (w *watchedWriter) shut() bool {
	if !w.mu.TryLock() {
		return false
	}
	defer w.mu.Unlock()
	w.Writer, w.before = io.Discard, nil
	return true
}
