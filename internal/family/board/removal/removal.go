// Package removal solves the games in which a move removes vertices from a graph:
// Node Kayles, and Arc Kayles, which on a grid is Cram. A position falls into its
// components, and each is settled by a theorem if it can be, and else by search.
package removal

import (
	"iter"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/board/chart"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/graph"
)

// A Game says how a part is a graph.
type Game struct {
	Arcs  bool // a move removes both ends of an edge, and not a vertex with its neighbours
	Chart func(game.Part) *chart.Chart
}

// At returns the position that a checked part is.
func (g Game) At(part game.Part) Position { return Position{g.Chart(part).Graph(), g.Arcs, part} }

// A Position is what is left of a graph.
type Position struct {
	*graph.Graph
	Arcs bool

	// Part is the game's own. Its last number has a bit for each vertex that is gone.
	Part game.Part
}

// A Move is an edge or, in Node Kayles, one vertex twice.
type Move = graph.Edge

func (p Position) removed() *big.Int { return p.Part[len(p.Part)-1] }

// Gone reports whether a vertex has been removed.
func (p Position) Gone(v int32) bool { return p.removed().Bit(int(v)) == 1 }

// Vertices returns those that are left, in order.
func (p Position) Vertices() (left []int32) {
	for v := range int32(p.Order()) {
		if !p.Gone(v) {
			left = append(left, v)
		}
	}
	return left
}

// near yields the neighbours of v that are left.
func (p Position) near(v int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, u := range p.Neighbours(v) {
			if !p.Gone(u) && !yield(u) {
				return
			}
		}
	}
}

func (p Position) degree(v int32) (count int) {
	for range p.near(v) {
		count++
	}
	return count
}

// Moves yields the moves that start at some of the vertices that are left.
func (p Position) Moves(vertices []int32) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, v := range vertices {
			if !p.Arcs {
				if !yield(Move{v, v}) {
					return
				}
				continue
			}
			for u := range p.near(v) {
				if u > v && !yield(Move{v, u}) {
					return
				}
			}
		}
	}
}

// taken returns the vertices that a move removes, in order.
func (p Position) taken(m Move) []int32 {
	taken := []int32{m[0], m[1]}
	if !p.Arcs {
		taken = slices.AppendSeq(taken[:1], p.near(m[0]))
	}
	slices.Sort(taken)
	return taken
}

// After returns the position that a move leaves.
func (p Position) After(m Move) Position {
	gone := chart.With(p.removed(), p.taken(m))
	p.Part = append(slices.Clone(p.Part[:len(p.Part)-1]), gone)
	return p
}

// Options is game.Game's.
func (p Position) Options(yield func(game.Option) bool) {
	for m := range p.Moves(p.Vertices()) {
		if !yield(game.To(p.After(m).Part)) {
			return
		}
	}
}

// MoveTo returns the first move that leaves an option, if one does.
func (p Position) MoveTo(o game.Option) (Move, bool) {
	last := len(p.Part) - 1
	if len(o.Parts) != 1 || o.Copies != nil || len(o.Parts[0]) != len(p.Part) || o.Parts[0][:last].Compare(p.Part[:last]) != 0 {
		return Move{}, false
	}
	changed := new(big.Int).Xor(p.removed(), o.Parts[0][last])
	var taken []int32
	for v := int(changed.TrailingZeroBits()); v < changed.BitLen(); v++ {
		if changed.Bit(v) == 1 {
			taken = append(taken, int32(v))
		}
	}
	if changed.BitLen() <= p.Order() && !slices.ContainsFunc(taken, p.Gone) {
		for m := range p.Moves(taken) {
			if slices.Equal(p.taken(m), taken) {
				return m, true
			}
		}
	}
	return Move{}, false
}

// without returns the members of one ordered list that are not in another.
func without(vertices, taken []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(vertices), func(v int32) bool {
		_, found := slices.BinarySearch(taken, v)
		return found
	})
}
