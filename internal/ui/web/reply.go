package web

import (
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/grundy/grundy/internal/ask"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// linesType is what a client accepts to get lines of progress before the object.
const linesType = "application/x-ndjson"

// A refusal is an error of the server's own, with its status.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// A failure is the object that stands in for an answer.
type failure struct {
	Error string `json:"error"`
	Kind  string `json:"kind"`
	Key   string `json:"key,omitempty"`  // whose value is at fault
	Line  int    `json:"line,omitempty"` // of the rule text

	Output string `json:"output,omitempty"` // what main had printed
}

// A reply is one object, perhaps after lines of progress.
type reply struct {
	writer  http.ResponseWriter
	streams bool // the client takes progress

	mu    sync.Mutex
	last  time.Time // of the start, or of the last line
	begun bool
}

func (r *reply) progress(p game.Progress) {
	const interval = 200 * time.Millisecond
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.streams || time.Since(r.last) < interval {
		return
	}
	line := map[string]string{"unit": p.Unit, "done": strconv.FormatInt(p.Done, 10), "total": strconv.FormatInt(p.Total, 10)}
	r.write(http.StatusOK, linesType, map[string]any{"progress": line})
}

func (r *reply) send(status int, object any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.streams = false
	r.write(status, "application/json", object)
}

// write ignores its errors: they mean that the client has gone, which also ends
// the request's context.
func (r *reply) write(status int, contentType string, object any) {
	if !r.begun {
		r.writer.Header().Set("Content-Type", contentType)
		r.writer.WriteHeader(status)
	}
	control := http.NewResponseController(r.writer)
	_ = control.SetWriteDeadline(time.Now().Add(clientPatience))
	_ = ask.WriteJSON(r.writer, object)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
	r.begun, r.last = true, time.Now()
}

func (r *reply) fail(err error) {
	status, f := http.StatusInternalServerError, failure{Error: advice.On(err).Error(), Kind: "failed"}
	if own, ok := errors.AsType[refusal](err); ok {
		status, f.Kind = own.status, "refused"
	} else if errors.Is(err, game.ErrBadInput) {
		status, f.Kind = http.StatusBadRequest, "bad input"
	} else if errors.Is(err, game.ErrOutOfReach) {
		status, f.Kind = http.StatusUnprocessableEntity, "out of reach"
	}
	if fault, ok := errors.AsType[keyFault](err); ok {
		f.Key = fault.key
	}
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		f.Line = fault.Line
	}
	if run, ok := errors.AsType[cutShort](err); ok {
		f.Output = run.output
	}
	r.send(status, f)
}
