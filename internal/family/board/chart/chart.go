// Package chart reads graphs as researchers write them, and keeps the user's names
// for their vertices.
package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/graph"
)

// The largest graph that is held.
const (
	MostVertices = 1 << 22
	MostEdges    = 1 << 22
)

// A Chart is a graph with names. Its vertices are in the order of their names:
// numbers by size, and then words.
type Chart struct {
	Text            string // which Parse reads as the same chart
	Vertices, Edges int    // how many it has
	Connected       bool   // is known without a look at the graph

	// Graph builds one of a family when it is first needed, so that a solver can first
	// see whether it fits the memory.
	Graph func() *graph.Graph

	names []string // nil if each vertex is named by its number
	place func(v int) (x, y float64)
}

func chartOf(g *graph.Graph, text string, names []string) *Chart {
	return &Chart{Text: text, Vertices: g.Order(), Edges: len(g.Edges), Graph: func() *graph.Graph { return g }, names: names}
}

// Expected says what a graph looks like.
const Expected = "expected a graph such as path:7, cycle:7, complete:5, grid:3x9, petersen:13,2, queens:8, 0-1,1-2,2-0 or g6:Dhc"

// Parse reads a graph. Unless it is to be simple, it may have loops and repeated edges.
func Parse(text string, simple bool) (*Chart, error) {
	text = strings.TrimPrefix(text, ">>graph6<<")
	name, argument, named := strings.Cut(text, ":")
	switch name = strings.ToLower(name); {
	case text == "" || isNumber(text):
		return nil, game.BadInput("%s is not a graph; %s", game.Quote(text), Expected)
	case text[0] == ':' || text[0] == '&' || name == ">>sparse6<<":
		return nil, game.BadInput("%s is in sparse6 or digraph6; expected graph6, which nauty-copyg -g writes", game.Quote(text))
	case shape.IsLiteral(text) && strings.Contains(text, ","): // graph6 has brackets too, but no comma
		return parsePairs(text, simple)
	case named && name == "g6":
		return parseGraph6(argument)
	case named:
		return parseFamily(name, argument)
	case strings.ContainsAny(text, "-,"):
		return parseEdges(text, simple)
	}
	return parseGraph6(text)
}

// Fit refuses a graph that is too large to hold.
func Fit(what string, vertices, edges float64) error {
	if vertices > MostVertices || edges > MostEdges {
		return game.OutOfReach("%s is too large to hold: the limit is %d cells or vertices, and as many edges", what, MostVertices)
	}
	return nil
}

// Hold makes an account hold the memory for the graph, and for the work on it that takes linear time.
func (c *Chart) Hold(memory *game.Account) error {
	const bytesEach = 64
	return memory.Resize(bytesEach*float64(c.Vertices+c.Edges), "the board or graph")
}

// Name returns the user's name for a vertex.
func (c *Chart) Name(v int32) string {
	if c.names == nil {
		return strconv.Itoa(int(v))
	}
	return c.names[v]
}

// Vertex returns the vertex that has a name.
func (c *Chart) Vertex(name string) (int32, error) {
	v, found := 0, false
	if name = plain(name); c.names != nil {
		v, found = slices.BinarySearchFunc(c.names, name, compareNames)
	} else if isNumber(name) {
		v, _ = strconv.Atoi(name) // the largest int, if the number is larger
		found = v < c.Vertices
	}
	if !found {
		return 0, game.BadInput("the graph has no vertex %s", game.Quote(name))
	}
	return int32(v), nil
}

func isNumber(name string) bool {
	for i := range len(name) {
		if name[i]-'0' > 9 {
			return false
		}
	}
	return name != ""
}

// plain drops the leading zeros of a number.
func plain(name string) string {
	for len(name) > 1 && name[0] == '0' && isNumber(name) {
		name = name[1:]
	}
	return name
}

func compareNames(a, b string) int {
	switch aNumber, bNumber := isNumber(a), isNumber(b); {
	case aNumber && bNumber:
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	case aNumber:
		return -1
	case bNumber:
		return 1
	}
	return strings.Compare(a, b)
}
