package notation

import (
	"strings"

	"github.com/grundy/grundy/internal/game"
)

// A Problem is a judge's problem that is known by name.
type Problem struct {
	Name, Alias string
	Game        string // notation, in which {name} stands for a number of the input

	// The flags of its layout.
	Header, Case string
	Counted      bool

	// The limits of its statement.
	Largest    string // heap; the least is 1
	Cases      int    // in an input, exactly; 0 if that is open
	Increasing bool   // the numbers that make the game are
}

// Problems lists the judges' problems.
func Problems() []Problem {
	return []Problem{
		{Name: "baekjoon-2600", Game: "take:{a},{b},{c}", Header: "a b c", Case: "x y", Largest: "500", Cases: 5, Increasing: true},
		{Name: "51nod-1066", Alias: "bash-v1", Game: "take:1..{k}", Counted: true, Case: "n k", Largest: "10^9"},
		{Name: "51nod-1067", Alias: "bash-v2", Game: "take:1,3,4", Counted: true, Case: "n", Largest: "10^9"},
		{Name: "51nod-1068", Alias: "bash-v3", Game: "take:powers-of-2", Counted: true, Case: "n", Largest: "10^1000"},
		{Name: "51nod-1070", Alias: "bash-v4", Game: "fibonacci-nim", Counted: true, Case: "n", Largest: "10^9"},
	}
}

// ProblemNamed returns the problem that has a name or an alias.
func ProblemNamed(name string) (Problem, bool) {
	for _, p := range Problems() {
		if strings.EqualFold(name, p.Name) || name != "" && strings.EqualFold(name, p.Alias) {
			return p, true
		}
	}
	return Problem{}, false
}

// game returns the one game that the problem is about, under the name that the user gave.
func (p Problem) game(name string) (game.Game, error) {
	if strings.Contains(p.Game, "{") {
		return nil, game.BadInput("the game of %s is %s, with numbers from its input; write them in, or give an input to `grundy judge %[1]s`", p.Name, p.Game)
	}
	g, err := Builtin(p.Game)
	if known, ok := g.(interface{ As(alias string) game.Game }); ok {
		g = known.As(name + " (" + p.Game + ")")
	}
	return g, err
}
