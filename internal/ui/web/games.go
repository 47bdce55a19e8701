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

// menu has the title of each example of the catalogue, and a position to start from.
var menu = map[string][2]string{
	"all-but:2,3,7":   {"Take anything but 2, 3 or 7", "3 5 7"},
	"nim":             {"Nim", "3 5 7"},
	"ratio:3":         {"Take up to three times the last take", "12"},
	"0.137":           {"An octal game: 0.137", "12"},
	"kayles":          {"Kayles", "12"},
	"dawsons-kayles":  {"Dawson’s Kayles", "12"},
	"dawsons-chess":   {"Dawson’s Chess", "12"},
	"officers":        {"Officers", "12"},
	"treblecross":     {"Treblecross", "12"},
	"grundys-game":    {"Grundy’s game", "12"},
	"laskers-nim":     {"Lasker’s Nim", "12"},
	"wythoff":         {"Wythoff’s game", "7,10"},
	"euclid":          {"Euclid’s game", "7,10"},
	"moore:2":         {"Moore’s Nim, from two heaps", "3 5 7"},
	"staircase":       {"Staircase Nim", "3 5 7"},
	"mock-turtles":    {"Mock Turtles", "3 5 7"},
	"ruler":           {"The Ruler game", "3 5 7"},
	"cram":            {"Cram", "4x5"},
	"chomp":           {"Chomp", "4x7"},
	"node-kayles":     {"Node Kayles", "petersen:5,2"},
	"arc-kayles":      {"Arc Kayles", "grid:3x3"},
	"hackenbush":      {"Green Hackenbush", "0-1,1-2,2-0,2-3,3-4,3-5"},
	"turning-corners": {"Turning Corners", "3,5"},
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
			e := example{"Other games of heaps", entry.Example, entry.Example, "3 5 7", strings.TrimSuffix(g.Info().Rules, ".")}
			if g.Info().Shaped {
				e.Group = "Boards and graphs"
			}
			if known, ok := menu[entry.Example]; ok {
				e.Title, e.Position = known[0], known[1]
			}
			examples = append(examples, e)
		}
	}
	(&reply{writer: w}).send(http.StatusOK, examples)
}
