package notation

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/phrase"
)

// unknown returns the error of a name that is not in the catalogue, with what may be meant.
func unknown(text, name string) error {
	const more = "`grundy help games` lists the games, and a rule file is given by its path"
	if strings.ContainsAny(text, `/\`) || filepath.Ext(text) == ".py" {
		return game.BadInput("%s is neither a built-in game nor a file", game.Quote(text))
	}
	name = strings.NewReplacer("'", "", "’", "", "_", "-", " ", "-").Replace(name)
	examples := otherNames()
	for _, entry := range Catalogue() {
		if entry.Name != codes {
			examples[entry.Name] = entry.Example
		}
	}
	for _, p := range Problems() {
		examples[p.Name] = p.Name + ", which is " + p.Game
		if p.Alias != "" {
			examples[p.Alias] = p.Alias + ", which is " + p.Game
		}
	}
	nearest := phrase.Nearest(strings.TrimSuffix(name, "-game"), slices.Sorted(maps.Keys(examples)))
	return game.BadInput("unknown game %s; did you mean %s? %s", game.Quote(text), examples[nearest], more)
}

// otherNames returns what is meant by the names that games have in books and on judges.
func otherNames() map[string]string {
	const bash = "take:1..K, in which a move takes 1 to K"
	return map[string]string{
		"bash": bash + " (the Bash game)", "bachet": bash + " (Bachet's game)",
		"subtraction": "take:1,3,4", "s-nim": "take:1,3,4", "subtract-a-square": "take:squares",
		"squares": "take:squares", "primes": "take:primes", "powers-of-2": "take:powers-of-2",
		"octal": "a code such as 0.137", "nim-k": "moore:2", "misere-nim": "nim --misere", "anti-nim": "nim --misere",
	}
}
