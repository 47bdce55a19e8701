// Package hackenbush is Green Hackenbush: a move cuts an edge, and drops what is no
// longer joined to the ground, which is the least vertex.
package hackenbush

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
)

// New returns the game.
func New() game.Game { return &hackenbush{} }

// A part is a graph on the shelf, and a bit for each edge that is cut or has fallen.
// It is written as the graph and then the cut edges: "cycle:5/0-1".
type hackenbush struct{ chart.Shelf }

const ground = 0

// A bush is a part as a graph.
type bush struct {
	*graph.Graph
	chart *chart.Chart
	part  game.Part
}

func (h *hackenbush) bush(p game.Part) bush {
	c := h.Checked(p)
	return bush{c.Graph(), c, p}
}

func (b bush) gone(edge int32) bool { return b.part[1].Bit(int(edge)) == 1 }

// standing returns which vertices are joined to the ground.
func (b bush) standing() []bool {
	stands := make([]bool, b.Order())
	if len(stands) == 0 {
		return nil
	}
	stands[ground] = true
	for queue := []int32{ground}; len(queue) > 0; queue = queue[1:] {
		edges := b.Incident(queue[0])
		for i, v := range b.Neighbours(queue[0]) {
			if !stands[v] && !b.gone(edges[i]) {
				stands[v], queue = true, append(queue, v)
			}
		}
	}
	return stands
}

// cut returns the part without some edges, and without all that then falls.
func (b bush) cut(edges ...int32) game.Part {
	b.part = game.Part{b.part[0], chart.With(b.part[1], edges)}
	var fallen []int32
	stands := b.standing()
	for i, e := range b.Edges {
		if !stands[e[0]] {
			fallen = append(fallen, int32(i))
		}
	}
	return game.Part{b.part[0], chart.With(b.part[1], fallen)}
}

// between returns the first edge between two vertices that passes a test, or -1.
func (b bush) between(u, v int32, passes func(edge int32) bool) int32 {
	near, edges := b.Neighbours(u), b.Incident(u)
	for i, _ := slices.BinarySearch(near, v); i < len(near) && near[i] == v; i++ {
		if passes(edges[i]) {
			return edges[i]
		}
	}
	return -1
}

// isMove reports whether an edge is there, and the first of its like. To cut any
// of those is the same move.
func (b bush) isMove(edge int32) bool {
	e := b.Edges[edge]
	return !b.gone(edge) && b.between(e[0], e[1], func(other int32) bool { return !b.gone(other) }) == edge
}

// named returns the first edge that two names stand for, among those that are there and not spared.
func (b bush) named(names []string, spared map[int32]bool) (int32, error) {
	if err := chart.Picked(names, 2, "vertex"); err != nil {
		return 0, err
	}
	u, err := b.chart.Vertex(names[0])
	if err != nil {
		return 0, err
	}
	v, err := b.chart.Vertex(names[1])
	if err != nil {
		return 0, err
	}
	if edge := b.between(u, v, func(edge int32) bool { return !b.gone(edge) && !spared[edge] }); edge >= 0 {
		return edge, nil
	}
	return 0, game.BadInput("no edge joins %s and %s", names[0], names[1])
}

// cuts returns the edges that are gone since an earlier part, and that did not just fall.
func (b bush) cuts(earlier *big.Int) (edges []int32) {
	stands := b.standing()
	for i, e := range b.Edges {
		if b.gone(int32(i)) && earlier.Bit(i) == 0 && (stands[e[0]] || stands[e[1]]) {
			edges = append(edges, int32(i))
		}
	}
	return edges
}

func (b bush) ends(edge int32) []string {
	return []string{b.chart.Name(b.Edges[edge][0]), b.chart.Name(b.Edges[edge][1])}
}

func (*hackenbush) Info() game.Info {
	return game.Info{Name: "hackenbush", Rules: "Cut an edge, and drop what is no longer joined to the ground, the least vertex.", Arity: 2, Shaped: true}
}

func (h *hackenbush) Check(_ context.Context, p game.Part) error {
	if c, err := h.Lookup(p); err != nil || p[1].BitLen() > c.Edges {
		return game.NoPosition("%s is not a graph; %s", p.Brief(), chart.Expected)
	}
	return nil
}

func (h *hackenbush) Options(_ context.Context, p game.Part, yield func(game.Option) bool) error {
	b := h.bush(p)
	for edge := range int32(len(b.Edges)) {
		if b.isMove(edge) && !yield(game.To(b.cut(edge))) {
			break
		}
	}
	return nil
}

func (h *hackenbush) Allows(ctx context.Context, from game.Part, to game.Option) (bool, error) {
	if len(to.Parts) != 1 || to.Copies != nil || to.Parts[0][0].Cmp(from[0]) != 0 {
		return false, nil
	}
	cuts := h.bush(to.Parts[0]).cuts(from[1])
	return len(cuts) == 1 && h.bush(from).cut(cuts[0]).Compare(to.Parts[0]) == 0, context.Cause(ctx)
}

func (h *hackenbush) ReadPart(word string) (game.Part, bool, error) {
	if word == "+" {
		return nil, false, nil
	}
	number, c, gone, err := h.Read(word)
	if err != nil {
		return nil, true, err
	}
	whole := game.Part{number, new(big.Int)}
	if len(gone) == 0 && c.Connected {
		return whole, true, nil
	}
	b, cuts, taken := bush{c.Graph(), c, whole}, make([]int32, len(gone)), map[int32]bool{}
	for i, edge := range gone {
		if cuts[i], err = b.named(strings.Split(edge, "-"), taken); err != nil {
			return nil, true, game.BadInput("%s, after the slash, is not an edge to cut: %w", game.Quote(edge), err)
		}
		taken[cuts[i]] = true
	}
	return b.cut(cuts...), true, nil
}

func (h *hackenbush) WritePart(p game.Part) (string, bool) {
	if p[1].Sign() == 0 {
		return h.Checked(p).Text, true
	}
	b := h.bush(p)
	var cuts []string
	for _, edge := range b.cuts(new(big.Int)) {
		cuts = append(cuts, strings.Join(b.ends(edge), "-"))
	}
	return strings.TrimSuffix(b.chart.Text+"/"+strings.Join(cuts, ","), "/"), true
}

func (*hackenbush) Verb() string { return "cut" }

func (h *hackenbush) Picks(from game.Part, to game.Option) []string {
	b := h.bush(to.Parts[0])
	return b.ends(b.cuts(from[1])[0])
}

func (h *hackenbush) Pick(from game.Part, names []string) (game.Option, error) {
	b := h.bush(from)
	edge, err := b.named(names, nil)
	if err != nil {
		return game.Option{}, err
	}
	return game.To(b.cut(edge)), nil
}

func (h *hackenbush) Diagram(p game.Part) *game.Diagram {
	if h.Checked(p).Vertices > game.MostSpots {
		return nil
	}
	b := h.bush(p)
	stands := b.standing()
	d := b.chart.Diagram(2, func(v int32) bool { return !stands[v] }, func(edge int) bool { return !b.gone(int32(edge)) })
	if d != nil && len(d.Spots) > 0 {
		d.Spots[ground].Role = "ground"
	}
	return d
}
