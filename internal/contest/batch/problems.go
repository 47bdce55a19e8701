package batch

import (
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/contest/layout"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/notation"
	"github.com/grundy/grundy/internal/phrase"
)

// A Problem is a game and the layout in which its cases come.
type Problem struct {
	Game   string // notation, in which {name} stands for a field of the input
	Layout layout.Layout

	// The limits of a judge's statement; zero where there are none.
	Largest    *big.Int // of a heap, which is at least 1
	Cases      int      // in an input, exactly
	Increasing bool     // the numbers that make the game are
}

// NewProblem returns a game in a layout. A judge's problem may stand for the game,
// and brings its own layout and limits unless the flags speak of the input.
func NewProblem(text string, flags layout.Flags) (p Problem, err error) {
	p.Game = text
	if known, ok := notation.ProblemNamed(text); ok {
		p.Game = known.Game
		if !flags.Reads() {
			flags.Header, flags.Counted, flags.Case = known.Header, known.Counted, known.Case
			p.Cases, p.Increasing = known.Cases, known.Increasing
			if p.Largest, err = game.ParseNumber(known.Largest); err != nil {
				return p, err
			}
		}
	}
	p.Layout, err = flags.Compile()
	return p, err
}

// Lookup is NewProblem for a name that must be that of a judge's problem.
func Lookup(name string, flags layout.Flags) (Problem, error) {
	if _, ok := notation.ProblemNamed(name); ok {
		return NewProblem(name, flags)
	}
	var known, all []string
	for _, p := range notation.Problems() {
		known, all = append(known, p.Name), append(all, p.Name)
		if p.Alias != "" {
			known, all[len(all)-1] = append(known, p.Alias), p.Name+" ("+p.Alias+")"
		}
	}
	return Problem{}, game.BadInput("unknown problem %s; did you mean %s? The problems are %s, and `grundy batch` takes any game",
		game.Quote(name), phrase.Nearest(strings.ToLower(name), known), phrase.List(all, "and"))
}
