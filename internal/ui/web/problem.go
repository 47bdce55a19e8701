package web

import (
	"context"
	"strings"

	"github.com/grundy/grundy/internal/contest/run"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/rule"
	"github.com/grundy/grundy/internal/store/userfile"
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

func runMain(ctx context.Context, j job) (any, error) {
	g, err := j.program(ctx)
	if err != nil {
		return nil, err
	}
	var out transcript
	basis, err := (&run.Runner{Engine: j.engine}).Run(ctx, g, userfile.Text(strings.NewReader(j.Input)), &out)
	if err != nil {
		return nil, cutShort{out.text.String(), err}
	}
	return struct {
		Output string `json:"output"`
		Basis  string `json:"basis"`
	}{out.text.String(), basis.String()}, nil
}
