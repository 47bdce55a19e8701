package chart

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/graph/encoding/graph6"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/graph"
)

// parseEdges reads "a-b,b-c". An item may also be a longer walk, or one vertex alone.
func parseEdges(text string, simple bool) (*Chart, error) {
	if err := Fit("the list of edges", 0, float64(strings.Count(text, "-"))); err != nil {
		return nil, err
	}
	index := nameIndex{numbered: make([]int32, min(len(text), MostVertices)), others: map[string]int32{}}
	edges, place := make([]graph.Edge, 0, strings.Count(text, "-")), 0
	for item := range strings.SplitSeq(text, ",") {
		place++
		last := int32(-1)
		for name := range strings.SplitSeq(item, "-") {
			if name == "" || strings.ContainsFunc(name, notInName) {
				return nil, game.BadInput("item %d of the graph, %s, is not an edge such as 0-1 or a-b; a name has letters, digits and _", place, game.Quote(item))
			}
			v := index.of(plain(name))
			if err := Fit("the list of edges", float64(v+1), 0); err != nil {
				return nil, err
			} else if v == last && simple {
				return nil, game.BadInput("item %d of the graph, %s, is a loop, which this game does not have", place, game.Quote(item))
			} else if last >= 0 {
				edges = append(edges, graph.Edge{last, v})
			}
			last = v
		}
	}
	if len(edges) == 0 && len(index.others) == 0 {
		return nil, game.BadInput("%s has no edge; %s", game.Quote(text), Expected)
	}
	names, rank := index.sorted()
	for i, e := range edges {
		edges[i] = graph.Edge{rank[e[0]], rank[e[1]]}
	}
	c := chartOf(graph.New(len(names), edges), text, names)
	if simple {
		return c, c.checkRepeats()
	}
	return c, nil
}

// parsePairs reads edges as Python prints them: "[(0, 1), (1, 2)]".
func parsePairs(text string, simple bool) (*Chart, error) {
	list, err := shape.Read(text, game.ParseNumber)
	if err != nil {
		return nil, game.BadInput("%s is not a list of edges such as [(0, 1), (1, 2)]: %w", game.Quote(text), err)
	}
	items := make([]string, len(list.Members))
	for i, pair := range list.Members {
		var names []string
		for _, end := range pair.Members {
			if end.Kind == shape.Number {
				end.Text = end.Literal()
			}
			names = append(names, end.Text)
		}
		if len(names) != 2 || slices.Contains(names, "") || strings.ContainsFunc(names[0]+names[1], notInName) {
			return nil, game.BadInput("item %d of the graph, %s, is not an edge such as (0, 1) or ('a', 'b')", i+1, game.Quote(pair.Literal()))
		}
		items[i] = names[0] + "-" + names[1]
	}
	return parseEdges(strings.Join(items, ","), simple)
}

func notInName(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }

func (c *Chart) checkRepeats() error {
	g := c.Graph()
	for v := range int32(g.Order()) {
		near, edges := g.Neighbours(v), g.Incident(v)
		for i := 1; i < len(near); i++ {
			if near[i] == near[i-1] {
				return game.BadInput("edge %d of the graph, %s, repeats edge %d, and this game has no repeated edges",
					edges[i]+1, game.Quote(c.Name(v)+"-"+c.Name(near[i])), edges[i-1]+1)
			}
		}
	}
	return nil
}

// A nameIndex numbers names as they come. Small numbers, as the names of a large
// graph mostly are, need neither hashing nor sorting.
type nameIndex struct {
	names    []string
	numbered []int32 // 1 + the place in names
	others   map[string]int32
}

func (x *nameIndex) of(name string) int32 {
	if isNumber(name) {
		if n, _ := strconv.Atoi(name); n < len(x.numbered) {
			if x.numbered[n] == 0 {
				x.names = append(x.names, name)
				x.numbered[n] = int32(len(x.names))
			}
			return x.numbered[n] - 1
		}
	}
	v, known := x.others[name]
	if !known {
		v = int32(len(x.names))
		x.others[name], x.names = v, append(x.names, name)
	}
	return v
}

// sorted returns the names in order, and the place there of each as it came.
func (x *nameIndex) sorted() (names []string, rank []int32) {
	names, rank = make([]string, 0, len(x.names)), make([]int32, len(x.names))
	add := func(v int32) { rank[v], names = int32(len(names)), append(names, x.names[v]) }
	for _, v := range x.numbered {
		if v > 0 {
			add(v - 1)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(x.others), compareNames) {
		add(x.others[name])
	}
	return names, rank
}

func parseGraph6(text string) (*Chart, error) {
	damaged := func(format string, args ...any) error {
		return game.BadInput("%s is not a graph in graph6: "+format, append([]any{game.Quote(text)}, args...)...)
	}
	code := graph6.Graph(text)
	if i := strings.IndexFunc(text, func(r rune) bool { return r < '?' || r > '~' }); i >= 0 {
		return nil, damaged("character %d, %+q, is outside ? to ~", i+1, []rune(text[i:])[0])
	}
	// A count of 36 bits would overflow gonum's check of the length, and is past any limit here.
	if strings.HasPrefix(text, "~~") || !graph6.IsValid(code) {
		return nil, damaged("its length, %d, does not fit the number of vertices that it begins with; %s", len(text), Expected)
	}
	n := code.Nodes().Len()
	if spare := (6 - n*(n-1)/2%6) % 6; (text[len(text)-1]-'?')&(1<<spare-1) != 0 {
		return nil, damaged("its last character, %q, has bits past the last edge", text[len(text)-1])
	}
	var edges []graph.Edge
	for v := range int32(n) {
		for u := range v {
			if code.HasEdgeBetween(int64(u), int64(v)) {
				edges = append(edges, graph.Edge{u, v})
			}
		}
		if err := Fit("the graph", 0, float64(len(edges))); err != nil {
			return nil, err
		}
	}
	return chartOf(graph.New(n, edges), "g6:"+text, nil), nil
}
