package rule

import (
	"context"
	"io"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

// A Kind is one of the functions with which main asks about a position.
type Kind uint8

// The kinds of question.
const (
	Wins Kind = iota
	Outcome
	Value
	Length
	WinningMoves
	kinds
)

// String returns the function's name.
func (k Kind) String() string {
	return [...]string{"wins", "outcome", "value", "length", "winning_moves"}[k]
}

// A Question is one call by main. It may be kept.
type Question struct {
	Kind   Kind
	Game   *Game   // under the question's params; equal params give the same game, until Host.Forget
	Params []Param // its keywords, by name
	Parts  []Given
	Line   int
}

// A Param is a keyword of a question.
type Param struct {
	Name  string
	Value shape.Value
	Plain bool // the value has a shape, as one with a dict or a float in it has not
}

// A Given is a part as main gave it, before start.
type Given struct {
	Part    game.Part
	IsState bool
	Copies  *big.Int // nil means one
}

// A Reply has what the kind of its question needs.
type Reply struct {
	Outcome game.Outcome
	Number  *big.Int // the value or the length
	Moves   []Move
}

// A Move replaces one part of a position, counted after start.
type Move struct {
	Part int
	To   game.Option
}

// A Host is what main has outside its file.
type Host struct {
	In     io.Reader
	Out    io.Writer
	Answer func(context.Context, *Question) (Reply, error)

	// Foresee may answer a question whose params are all numbers before the file is loaded with
	// them, which takes longer than most answers. Its Game is under other numbers. It may be nil.
	Foresee func(context.Context, *Question) (reply Reply, answered bool)

	// Timed returns the context for one question, or for main's own work between two. It
	// is always given the same one, which ends with the run.
	Timed func(context.Context) context.Context

	// Forget is called when the games of earlier questions are dropped, to make room.
	Forget func() error
}
