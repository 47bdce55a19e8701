package rule

import (
	"context"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/python"
)

// This file tells what another Python needs to run the file as Run does.

// Main reports whether the file has a main, and whether its script calls that, so that Run does not.
func (g *Game) Main() (has, isCalled bool) { return g.outline.HasMain(), g.outline.CallsMain }

// Settings returns the params that the game was loaded with, as a Python dict.
func (g *Game) Settings(ctx context.Context) (string, error) {
	defer g.leave(g.enter(g.budgetOf(ctx, unlimited)))
	repr, _ := python.Builtin("repr")
	var pairs []string
	for _, name := range keysOf(g.params) {
		spelt, err := g.thread.Call(repr, g.params[name])
		if err != nil {
			return "", g.fault(err, "")
		}
		text, _ := spelt.Text()
		pairs = append(pairs, strconv.Quote(name)+": "+text)
	}
	return "{" + strings.Join(pairs, ", ") + "}", nil
}
