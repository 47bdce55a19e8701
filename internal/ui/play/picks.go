package play

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/grundy/grundy/internal/engine"
	"github.com/grundy/grundy/internal/game"
)

// pickedMoves reads "[N:] [VERB] NAME [NAME] [in part N]" as a move on each board of the
// position, with equal boards once. If it is none, why is the reason on the first board
// that the words are surely meant for.
func (m Match) pickedMoves(text string) (moves []engine.Move, why string) {
	c := readChange(strings.TrimRight(text, ". "))
	if c.before != "" {
		return nil, ""
	}
	words := strings.FieldsFunc(strings.ReplaceAll(strings.Join(c.result, " "), ", ", ","), func(r rune) bool { return r == '-' || unicode.IsSpace(r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "and" && len(words) > 2 })
	for i, at := range m.Position {
		board, isBoard := at.Game.(game.Board)
		if !isBoard || c.part != 0 && c.part != i+1 || m.repeats(moves, at) {
			continue
		}
		names, meant := words, c.part != 0 || m.onBoards()
		if len(words) > 1 && strings.EqualFold(words[0], board.Verb()) {
			names, meant = words[1:], true
		}
		switch to, err := pick(board, at.Part, names); {
		case err == nil:
			moves = append(moves, engine.Move{Part: i, To: to})
		case why == "" && meant && len(m.Position) > 1:
			why = fmt.Sprintf("in part %d, %v", i+1, err)
		case why == "" && meant:
			why = err.Error()
		}
	}
	return moves, why
}

// pick takes a comma as part of a name, as in the cell "2,3", or else as standing between two.
func pick(board game.Board, from game.Part, names []string) (game.Option, error) {
	to, err := board.Pick(from, names)
	if err != nil && len(names) == 1 {
		if to, err := board.Pick(from, strings.Split(names[0], ",")); err == nil {
			return to, nil
		}
	}
	return to, err
}

// repeats reports whether one of the moves is from a part like this one.
func (m Match) repeats(moves []engine.Move, at game.Component) bool {
	return slices.ContainsFunc(moves, func(move engine.Move) bool {
		earlier := m.Position[move.Part]
		return earlier.Game == at.Game && earlier.Part.Compare(at.Part) == 0
	})
}

func (m Match) onBoards() bool {
	return !slices.ContainsFunc(m.Position, func(c game.Component) bool {
		_, isBoard := c.Game.(game.Board)
		return !isBoard
	})
}
