package batch

import (
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
)

// Print is what is printed for a case.
type Print string

// What can be printed. The zero Print is PrintWinner.
const (
	PrintWinner    Print = "winner"
	PrintValue     Print = "value"
	PrintMove      Print = "move" // the position after a winning move, or "none"
	PrintMoveCount Print = "move-count"
)

// Question returns what the engine must be asked for Text.
func (l Layout) Question() engine.Question {
	switch l.Print {
	case PrintValue:
		return engine.Question{Want: game.WantValue}
	case PrintMove:
		return engine.Question{Moves: 1}
	case PrintMoveCount:
		return engine.Question{Count: true}
	}
	return engine.Question{Want: game.WantOutcome}
}

// Text returns the line that is printed for an answer, without its end.
func (l Layout) Text(a *engine.Answer) (string, error) {
	switch {
	case l.Print == PrintValue:
		return a.Value.String(), nil
	case l.Print == PrintMoveCount:
		return strconv.Itoa(a.Count), a.Unfinished
	case l.Print != PrintMove:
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

// Word returns what is printed for an outcome.
func (l Layout) Word(o game.Outcome) string {
	if i := [...]int{game.Win: 0, game.Lose: 1, game.Draw: 2}[o]; i < len(l.Words) {
		return l.Words[i]
	}
	return o.Winner()
}
