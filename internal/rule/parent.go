package rule

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/grundy/grundy/internal/game"
)

// The kinds of frame between the processes. A frame is its kind, its length and its data.
const (
	frameRequest byte = iota // the first is a setup, in JSON
	frameGuesses             // several requests, with their lengths
	frameReply
	frameError // an Error, in JSON
	framePrint // also sent empty, to learn whether the parent is still there
)

func writeFrame(w io.Writer, kind byte, data []byte) error {
	_, err := w.Write(appendBytes(append(make([]byte, 0, 11+len(data)), kind), data))
	return err
}

func readFrame(r *bufio.Reader) (kind byte, data []byte, err error) {
	if kind, err = r.ReadByte(); err != nil {
		return 0, nil, err
	}
	length, err := binary.ReadUvarint(r)
	if err != nil {
		return 0, nil, err
	}
	data = make([]byte, length)
	_, err = io.ReadFull(r, data)
	return kind, data, err
}

// A setup is what an interpreter is started with.
type setup struct {
	Source       Source
	Share        int64 // the memory that a child may take
	LongestReply int
}

// leastShare is what a process needs to run at all. As with the parent's own,
// the budget does not pay for it.
const leastShare = 32 << 20

func largestShare(budget *game.Budget) int64 { return max(budget.Limit()/2, leastShare) }

func (s setup) interpreter(write func(string)) *interpreter {
	return &interpreter{source: s.Source, print: write, longestReply: s.LongestReply}
}

// ended is the error of an interpreter that had to be stopped.
type ended struct {
	why    string
	remedy game.Remedy
}

func (e *ended) Error() string { return e.why }

// A child is an interpreter in another process, which is started when it is needed
// and killed when a call must end.
//
// Its memory comes out of the budget for as long as it lives. Few rules need much,
// and the search has a use for the rest; so it starts with a small share, and is
// started again with a large one if that runs out.
type child struct {
	setup   setup
	memory  game.Account
	hungry  bool // the small share has run out
	print   io.Writer
	command *exec.Cmd // nil while there is no process
	in      io.Writer
	out     *bufio.Reader
}

func (c *child) begin() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	want := c.memory.Budget().Limit() / 512 // a batch may keep dozens of games
	if c.hungry {
		want = largestShare(c.memory.Budget()) - leastShare
	}
	_ = c.memory.Take(min(want, c.memory.Budget().Free()), 1, "") // it can do with the least share
	c.setup.Share = leastShare + c.memory.Held()
	command := exec.Command(program)
	command.Env = append(os.Environ(), childVariable+"=1")
	if c.in, err = command.StdinPipe(); err != nil {
		return err
	}
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	c.command, c.out = command, bufio.NewReaderSize(out, 64<<10)
	data, err := json.Marshal(c.setup)
	if err != nil {
		return err
	}
	return writeFrame(c.in, frameRequest, data)
}

func (c *child) end() {
	if c.command != nil {
		_ = c.command.Process.Kill() // it may be dead already
		_ = c.command.Wait()
		c.command = nil
	}
	c.memory.Close()
}

func (c *child) answer(ctx context.Context, frame byte, request []byte) ([]byte, error) {
	reply, err := c.attempt(ctx, frame, request)
	if stopped := (*ended)(nil); errors.As(err, &stopped) && ctx.Err() == nil && frame == frameRequest && !c.hungry {
		c.hungry = true
		return c.attempt(ctx, frame, request)
	}
	return reply, err
}

func (c *child) attempt(ctx context.Context, frame byte, request []byte) ([]byte, error) {
	if c.command == nil {
		if err := c.begin(); err != nil {
			c.end()
			return nil, fmt.Errorf("starting the interpreter of rule files: %w", err)
		}
	}
	process := c.command.Process
	spared := context.AfterFunc(ctx, func() { _ = process.Kill() })
	kind, data, err := c.exchange(frame, request)
	if !spared() || err != nil {
		c.end()
	}
	if err != nil {
		// The watchdog and the kernel both end it without a word.
		return nil, &ended{fmt.Sprintf("the rule was stopped: it may take %s of the %s of memory that is the limit",
			game.Bytes(float64(c.setup.Share)), game.Bytes(float64(c.memory.Budget().Limit()))), game.MoreMemory}
	} else if kind == frameReply {
		return data, nil
	}
	fault := &Error{}
	if err := json.Unmarshal(data, fault); err != nil {
		return nil, err
	}
	return nil, fault
}

func (c *child) exchange(frame byte, request []byte) (kind byte, data []byte, err error) {
	for err = writeFrame(c.in, frame, request); err == nil; {
		if kind, data, err = readFrame(c.out); kind != framePrint {
			break
		} else if len(data) > 0 {
			_, _ = c.print.Write(data) // a lost line of print changes no answer
		}
	}
	return kind, data, err
}
