package rule

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule/clause"
)

// longestCall bounds one call into a rule when the caller has set no deadline.
const longestCall = 30 * time.Second

// A session puts questions to the interpreter, one at a time. It starts nothing
// until the first.
type session struct {
	source Source
	turn   chan struct{} // a lock that a context can stop waiting for
	answer func(ctx context.Context, request []byte) ([]byte, error)
	child  *child // nil if the interpreter is in this process
}

func newSession(source Source, config Config, prints bool) *session {
	s := &session{source: source, turn: make(chan struct{}, 1)}
	setup := setup{Source: source, LongestReply: int(largestShare(config.Budget) / 4)}
	if config.Isolate {
		s.child = &child{setup: setup, memory: config.Budget.Account(), print: config.Print}
		s.answer = (&lookahead{child: s.child, off: prints}).answer
	} else {
		s.answer = setup.interpreter(func(line string) { _, _ = io.WriteString(config.Print, line) }).answer
	}
	return s
}

func (s *session) close() {
	if s.child != nil {
		s.turn <- struct{}{}
		s.child.end()
		<-s.turn
	}
}

// ask returns a reply, and the steps that it took.
func (s *session) ask(ctx context.Context, ask byte, p game.Part, steps uint64) (reader, uint64, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, 0, context.Cause(ctx)
	}
	request, call := newRequest(ask, p, steps), ctx
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		call, cancel = context.WithTimeout(ctx, longestCall)
		defer cancel()
	}
	data, err := s.answer(call, request)
	var stopped *ended
	switch {
	case err == nil:
		reply := reader(data)
		steps := reply.count()
		return reply, steps, nil
	case ctx.Err() != nil:
		return nil, 0, context.Cause(ctx)
	case call.Err() != nil:
		err = &ended{"one call took more than " + longestCall.String(), game.MoreTime}
	}
	if errors.As(err, &stopped) {
		err = stopped.remedy.To(&Error{File: s.source.Name, Call: callName(request), Message: stopped.why, OutOfReach: true})
	}
	return nil, 0, err
}

func (s *session) describe(ctx context.Context) (d description, err error) {
	reply, _, err := s.ask(ctx, askDescription, nil, unlimited)
	if err == nil {
		err = json.Unmarshal(reply, &d)
	}
	return d, err
}

func (s *session) legal(ctx context.Context, p game.Part, steps uint64) (bool, error) {
	reply, _, err := s.ask(ctx, askLegal, p, steps)
	return len(reply) > 0, err
}

func (s *session) start(ctx context.Context, opening game.Part, steps uint64) (game.Part, error) {
	reply, _, err := s.ask(ctx, askStart, opening, steps)
	if err != nil {
		return nil, err
	}
	return reply.part(), nil
}

// moves yields the options of p, and returns the steps that they took.
func (s *session) moves(ctx context.Context, p game.Part, steps uint64, yield func(game.Option) bool) (uint64, error) {
	reply, steps, err := s.ask(ctx, askMoves, p, steps)
	for len(reply) > 0 {
		copies, parts := reply.number(), make([]game.Part, reply.count())
		for i := range parts {
			parts[i] = reply.part()
		}
		if !yield(clause.Repeat(parts, copies)) {
			break
		}
	}
	return steps, err
}
