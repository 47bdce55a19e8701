package gametest

import (
	"math/rand/v2"
	"strings"
)

// An Author writes random rules from a grammar. In a production, ‹x› is a text of kind x, and
// ‹block› is "statements" on new lines, indented.
type Author struct {
	Random  *rand.Rand
	Grammar map[string][]string
	Leaves  map[string]int // how many of a kind's first productions end the recursion
}

// Write returns a text of some kind, whose productions nest about so deep.
func (a Author) Write(kind string, depth int) string {
	choices := a.Grammar[kind]
	if depth <= 0 || a.Leaves[kind] > 0 && a.Random.IntN(3) == 0 {
		choices = choices[:max(1, a.Leaves[kind])]
	}
	var text strings.Builder
	for rest := choices[a.Random.IntN(len(choices))]; rest != ""; {
		before, after, found := strings.Cut(rest, "‹")
		if text.WriteString(before); !found {
			break
		}
		var inner string
		inner, rest, _ = strings.Cut(after, "›")
		if inner == "block" {
			text.WriteString(strings.ReplaceAll("\n"+a.Write("statements", depth-1), "\n", "\n    "))
		} else {
			text.WriteString(a.Write(inner, depth-1))
		}
	}
	return text.String()
}
