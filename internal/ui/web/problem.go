package web

import (
	"context"
	"strings"

	"github.com/grundy/grundy/internal/contest/emit"
	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
)

// A transcript is what a file's main has printed.
type transcript struct {
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	if t.text.Len()+len(p) > mostInput {
		return 0, game.OutOfReach("main prints more than the %s that a request may have; try the command line", game.Bytes(mostInput))
	}
	return t.text.Write(p)
}

// A cutShort is the error of a run that had printed something, which is still right.
type cutShort struct {
	output string
	error
}

func (c cutShort) Unwrap() error { return c.error }

func (j job) program(ctx context.Context) (*rule.Game, error) {
	g, err := j.game(ctx)
	if err != nil {
		return nil, err
	}
	file, err := run.Program(g)
	return file, blame("game", err)
}

// runner has no timeout of its own, since the request's covers all of its questions.
func (j job) runner() *run.Runner { return &run.Runner{Engine: j.engine} }

func runMain(ctx context.Context, j job) (any, error) {
	g, err := j.program(ctx)
	if err != nil {
		return nil, err
	}
	var out transcript
	basis, err := j.runner().Run(ctx, g, strings.NewReader(j.Input), &out)
	if err != nil {
		return nil, cutShort{out.text.String(), err}
	}
	return struct {
		Output string `json:"output"`
		Basis  string `json:"basis"`
	}{out.text.String(), basis.String()}, nil
}

func (j job) sampleQuery(ctx context.Context) (q engine.PatternQuery, err error) {
	g, err := j.program(ctx)
	if err != nil {
		return q, err
	}
	return j.runner().Query(ctx, g, []byte(*j.Sample))
}

func (j job) submission(ctx context.Context, options emit.Options) (*emit.Program, error) {
	if j.Lang != "" && options.Language != emit.Python || j.Function || j.Flags != (layout.Flags{}) {
		return nil, game.BadInput("sample: the program is then the file's own main, in Python, so it takes no other language and no layout")
	}
	g, err := j.program(ctx)
	if err != nil {
		return nil, err
	}
	return emit.WriteProblem(ctx, j.runner(), g, []byte(*j.Sample), options.To)
}
