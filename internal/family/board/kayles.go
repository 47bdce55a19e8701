package board

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/family/board/removal"
	"github.com/grundy/grundy/internal/game"
)

// NodeKayles returns the game in which a move removes a vertex with its neighbours.
func NodeKayles() game.Game {
	return newKayles("node-kayles", "Remove a vertex with its neighbours.", false)
}

// ArcKayles returns the game in which a move removes both ends of an edge.
func ArcKayles() game.Game { return newKayles("arc-kayles", "Remove both ends of an edge.", true) }

// A part is a graph on the shelf, and a bit for each vertex that is gone. It is written
// as the graph and then those vertices, "path:7/2,3,4", so that the rest keep their names.
type kayles struct {
	remover
	info game.Info
	chart.Shelf
}

func newKayles(name, rules string, arcs bool) *kayles {
	k := &kayles{info: game.Info{Name: name, Rules: rules, Arity: 2, Shaped: true}, Shelf: chart.Shelf{Simple: true}}
	k.remover = remover{removal.Game{Arcs: arcs, Chart: k.Checked}}
	return k
}

func (k *kayles) Info() game.Info { return k.info }

func (k *kayles) Check(_ context.Context, p game.Part) error {
	if c, err := k.Lookup(p); err != nil || p[1].BitLen() > c.Vertices {
		return game.NoPosition("%s is not a graph; %s", p.Brief(), chart.Expected)
	}
	return nil
}

func (k *kayles) ReadPart(word string) (game.Part, bool, error) {
	if word == "+" {
		return nil, false, nil
	}
	number, c, removed, err := k.Read(word)
	gone := make([]int32, len(removed))
	for i := 0; i < len(gone) && err == nil; i++ {
		gone[i], err = c.Vertex(removed[i])
	}
	return game.Part{number, chart.With(new(big.Int), gone)}, true, err
}

func (k *kayles) WritePart(p game.Part) (string, bool) {
	c := k.Checked(p)
	var gone []string
	for v := range p[1].BitLen() {
		if p[1].Bit(v) == 1 {
			gone = append(gone, c.Name(int32(v)))
		}
	}
	return strings.TrimSuffix(c.Text+"/"+strings.Join(gone, ","), "/"), true
}

func (*kayles) Verb() string { return "remove" }

func (k *kayles) Picks(from game.Part, to game.Option) []string {
	return k.picks(from, to, k.Checked(from).Name)
}

func (k *kayles) Pick(from game.Part, names []string) (game.Option, error) {
	return k.pick(from, names, "vertex", "removed", k.Checked(from).Vertex)
}

func (k *kayles) Diagram(p game.Part) *game.Diagram {
	c, gone := k.Checked(p), func(v int32) bool { return p[1].Bit(int(v)) == 1 }
	return c.Diagram(k.size(), gone, func(i int) bool { return !slices.ContainsFunc(c.Graph().Edges[i][:], gone) })
}
