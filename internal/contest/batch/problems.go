package batch

import (
	"math/big"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/phrase"
)

// A Problem is a game and the layout in which its cases come.
type Problem struct {
	Name, Alias string
	Game        string // notation, in which {name} stands for a number of the input
	Layout      Layout

	// The limits of a judge's statement; zero where there are none.
	Largest    *big.Int // of a heap, which is at least 1
	Cases      int      // in an input, exactly
	Increasing bool     // the numbers that make the game are
}

// Problems returns the judges' problems that are known by name.
func Problems() []Problem {
	counted := func(names string) Layout { return Layout{Counted: true, Case: Names(names)} }
	billion := nat.Pow10(9)
	return []Problem{
		{"baekjoon-2600", "", "take:{a},{b},{c}", Layout{Header: Names("a b c"), Case: Names("x y")}, big.NewInt(500), 5, true},
		{"51nod-1066", "bash-v1", "take:1..{k}", counted("n k"), billion, 0, false},
		{"51nod-1067", "bash-v2", "take:1,3,4", counted("n"), billion, 0, false},
		{"51nod-1068", "bash-v3", "take:powers-of-2", counted("n"), nat.Pow10(1000), 0, false},
		{"51nod-1070", "bash-v4", "fibonacci-nim", counted("n"), billion, 0, false},
	}
}

// Lookup returns the problem that has the given name or alias.
func Lookup(name string) (Problem, error) {
	var known []string
	for _, p := range Problems() {
		if strings.EqualFold(name, p.Name) || name != "" && strings.EqualFold(name, p.Alias) {
			return p, nil
		}
		known = append(known, p.Name)
	}
	return Problem{}, game.BadInput("unknown problem %s; did you mean %s? The problems are %s",
		game.Quote(name), phrase.Nearest(strings.ToLower(name), known), phrase.List(known, "and"))
}
