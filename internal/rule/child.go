package rule

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// childVariable is set in the environment of a child.
const childVariable = "GRUNDY_INTERPRETER"

// ChildMain serves the parent and exits, if this process was started to interpret
// a rule. In any other it returns at once.
func ChildMain() {
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // the parent decides what Ctrl-C ends
	runtime.GOMAXPROCS(2)       // the watchdog runs even while the rule cannot be preempted
	requests := bufio.NewReader(os.Stdin)
	var s setup
	if _, data, err := readFrame(requests); err != nil || json.Unmarshal(data, &s) != nil || limitData(s.Share) != nil {
		os.Exit(1)
	}
	debug.SetGCPercent(400) // nearly all that a call allocates is garbage at its end
	debug.SetMemoryLimit(s.Share * 3 / 4)

	var sending sync.Mutex
	send := func(kind byte, data []byte) {
		sending.Lock()
		defer sending.Unlock()
		if writeFrame(os.Stdout, kind, data) != nil {
			os.Exit(1)
		}
	}
	var busy atomic.Bool
	go watch(s.Share, &busy, func() { send(framePrint, nil) })
	in := s.interpreter(func(line string) { send(framePrint, []byte(line)) })
	for {
		frame, request, err := readFrame(requests)
		if err != nil {
			os.Exit(0)
		}
		busy.Store(true)
		kind, reply := frameReply, []byte(nil)
		if frame == frameGuesses {
			reply = in.guess(request)
		} else if reply, err = in.answer(context.Background(), request); err != nil {
			kind = frameError
			reply, _ = json.Marshal(err) // an *Error is plain data
		}
		busy.Store(false)
		send(kind, reply)
	}
}

// watch ends the process when it takes too much memory, or has lost its parent.
// An idle child learns that from its input, and a busy one by failing to write.
func watch(limit int64, busy *atomic.Bool, write func()) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		if !busy.Load() {
			continue
		}
		if metrics.Read(samples); samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(limit) {
			os.Exit(1)
		}
		write()
	}
}
