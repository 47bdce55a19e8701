package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/rule"
)

// The limits on a request.
const (
	mostBytes  = 512 << 10
	mostInput  = 8 << 20 // in place of mostBytes, where a route takes a judge's input
	mostDigits = 100_000 // in all of its numbers together
	seats      = 4       // requests at once with rule text, and as many without
	seatWait   = 2 * time.Second
)

// ruleName is the one rule file that a request can name: its own rule text.
const ruleName = "rules.py"

// A desk gives each request its share of the limits. Requests with rule text
// have seats of their own, so that runaway rules cannot keep the others out.
type desk struct {
	Config
	builtIn, ruled chan struct{}
}

func newDesk(config Config) *desk {
	return &desk{config, make(chan struct{}, seats), make(chan struct{}, seats)}
}

// A job is a request that has its seat.
type job struct {
	*request
	parser *notation.Parser
	engine *engine.Engine
}

// advice says what can be done about a limit. The page puts the label of a field in place of its flag.
var advice = game.Advice{
	game.MoreMemory:   "start the server with more --memory",
	game.MoreTime:     "start the server with a longer --timeout",
	game.SmallerRange: "lower --to",
	game.LargerRange:  "raise --to",
	game.WinnerAlone:  "ask only who wins",
	game.UpperBound:   "with --to, a largest number, the program can have a table",
	game.Conjecture:   "or see --conjecture",
}

// A route returns the object that answers a job, from the keys that it names.
type route struct {
	answer func(context.Context, job) (any, error)
	keys   string
}

func (d *desk) handler(to route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := &reply{writer: w, streams: strings.Contains(r.Header.Get("Accept"), linesType), last: time.Now()}
		var object any
		request, err := readRequest(w, r, to.keys)
		if err == nil {
			object, err = d.run(r.Context(), request, to, out.progress)
		}
		if err != nil {
			out.fail(err)
		} else {
			out.send(http.StatusOK, object)
		}
	})
}

func (d *desk) run(ctx context.Context, q *request, to route, progress func(game.Progress)) (object any, err error) {
	row := d.builtIn
	if q.Rules != "" {
		row = d.ruled
	}
	select {
	case row <- struct{}{}:
		defer func() { <-row }()
	case <-time.After(seatWait):
		return nil, refusal{http.StatusServiceUnavailable, fmt.Sprintf("the server is busy with %d such requests; try again in a moment", seats)}
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if err := q.checkDigits(); err != nil {
		return nil, err
	}
	ctx, cancel := engine.WithTimeout(ctx, d.Timeout)
	defer cancel()
	env := &game.Env{Memory: game.NewBudget(d.Memory / (2 * seats)), Threads: d.Threads, Progress: progress, Advice: advice}
	parser := &notation.Parser{Params: q.Set, Read: q.readRules, Rules: rule.Config{Budget: env.Memory}}
	j := job{q, parser, engine.New(env, engine.Options{Misere: q.Misere, Conjecture: q.Conjecture})}
	defer func() { err = errors.Join(err, j.engine.Close(), j.parser.Close()) }()
	return to.answer(ctx, j)
}
