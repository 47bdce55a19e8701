package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/notation"
)

// An example is a game that the page offers, with a position to start from.
type example struct {
	Group    string `json:"group"`
	Title    string `json:"title"`
	Game     string `json:"game"`
	Position string `json:"position"`
	About    string `json:"about"`
}

func serveGames(w http.ResponseWriter, r *http.Request) {
	const stones = "Stone games"
	examples := []example{
		{stones, "Two heaps, three amounts", "take:1,2,4", "10 14", "Take 1, 2 or 4 stones from one of the heaps (Baekjoon 2600)"},
		{stones, "Take 1 to K", "take:1..3", "14", "Take 1, 2 or 3 stones (51nod 1066)"},
		{stones, "Take 1, 3 or 4", "take:1,3,4", "17", "Take 1, 3 or 4 stones (51nod 1067)"},
		{stones, "Take a power of two", "take:powers-of-2", "20", "Take 1, 2, 4, 8… stones (51nod 1068)"},
		{stones, "Fibonacci Nim", "fibonacci-nim", "20", "Take at most twice what was just taken, and not everything at first (51nod 1070)"},
	}
	var parser notation.Parser
	for _, entry := range notation.Catalogue() {
		g, err := parser.Game(r.Context(), entry.Example)
		if err != nil {
			(&reply{writer: w}).fail(err)
			return
		}
		if !slices.ContainsFunc(examples, func(e example) bool { return e.Game == entry.Example }) {
			position, about := "3 5 7", g.Info().Rules
			if g.Info().Width() == 2 {
				position = "7,10"
			} else if g.Info().Splits || g.Info().Opening != 0 {
				position = "12"
			}
			examples = append(examples, example{"Other games", entry.Example, entry.Example, position, strings.TrimSuffix(about, ".")})
		}
	}
	(&reply{writer: w}).send(http.StatusOK, examples)
}
