package batch

import (
	"context"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// Question returns what the engine must be asked for Text.
func (p Problem) Question() engine.Question {
	switch p.Layout.Print {
	case layout.Value:
		return engine.Question{Want: game.WantValue}
	case layout.Move:
		return engine.Question{Moves: 1}
	case layout.MoveCount:
		return engine.Question{Count: true}
	}
	return engine.Question{Want: game.WantOutcome}
}

// Text returns the line that is printed for an answer, without its end and
// before layout.Numbered.
func (b Batch) Text(ctx context.Context, a *engine.Answer) (string, error) {
	l := b.Layout
	switch {
	case l.Print == layout.BestPlay:
		length, err := b.Engine.Length(ctx, a.Position, a.Play)
		if length == nil {
			return l.Word(game.Draw), err
		}
		return length.String(), err
	case l.Print == layout.Value:
		return a.Value.String(), nil
	case l.Print == layout.MoveCount:
		return strconv.Itoa(a.Count), a.Unfinished
	case l.Print != layout.Move:
		return l.Word(a.Outcome), nil
	case len(a.Moves) == 0:
		return "none", a.Unfinished
	}
	after, err := engine.After(a.Position, a.Moves[0])
	texts := make([]string, len(after))
	for i, c := range after {
		texts[i] = notation.Text(c)
	}
	return strings.Join(texts, " "), err
}
