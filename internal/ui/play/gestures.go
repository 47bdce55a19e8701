package play

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file says which stones can be picked up, so that a front end offers only legal moves.

// Gestures are moves of one part as they are made by hand, on the stones that are shown.
type Gestures struct {
	// Takes has, for each move, how many stones go from the end of each heap.
	Takes [][]int `json:"takes"`

	// Cuts are the moves of a game that splits: the first shown stone that goes, from 0,
	// and how many go. If none go, the heap is split before that stone.
	Cuts [][2]int `json:"cuts"`

	// Reach is above 0 where a move marks one cell, and so many on either side go with it.
	Reach int `json:"reach"`
}

// Shown returns how many stones are drawn of a heap: all, or the end of a large one.
func Shown(heap *big.Int) int {
	const most = 60
	if nat.AtMost(heap, most) {
		return int(heap.Int64())
	}
	return most / 2
}

// LegalGestures returns the gestures of a part. Where it has very many moves, some may be missing.
func LegalGestures(ctx context.Context, c game.Component) (Gestures, error) {
	const mostOptions = 1 << 13
	if len(Heaps(c)) == 0 {
		return GesturesOf(c, nil), nil
	}
	_, judges := c.Game.(game.Referee)
	if tried := candidates(c); judges && tried != nil && slices.ContainsFunc(Heaps(c), func(n *big.Int) bool { return !nat.AtMost(n, int64(Shown(n))) }) {
		// The first options of a large heap need not be those at its end.
		var legal []game.Option
		for _, o := range tried {
			found, err := ifLegal(ctx, c, o)
			if err != nil {
				return Gestures{}, err
			}
			legal = append(legal, found...)
		}
		return GesturesOf(c, legal), nil
	}
	options, err := listOptions(ctx, c, mostOptions)
	return GesturesOf(c, distinct(options)), err
}

// candidates returns what every gesture on one or two heaps would leave.
func candidates(c game.Component) (options []game.Option) {
	heaps := Heaps(c)
	if len(heaps) > 2 {
		return nil
	}
	shown := int64(Shown(heaps[0]))
	for count := range shown + 1 {
		left := nat.Plus(heaps[0], -count)
		switch {
		case len(heaps) == 2:
			for other := range int64(Shown(heaps[1])) + 1 {
				options = append(options, game.To(game.Part{left, nat.Plus(heaps[1], -other)}))
			}
		case c.Game.Info().Splits:
			for after := int64(1); after <= shown-count; after++ {
				options = append(options, game.To(game.Part{nat.Plus(left, -after)}, game.Part{big.NewInt(after)}))
			}
			fallthrough
		default:
			options = append(options, wish{take: big.NewInt(count)}.plainTake(c, 0))
		}
	}
	return options
}

// GesturesOf returns the gestures that make some options of a part.
func GesturesOf(c game.Component, options []game.Option) Gestures {
	g, heaps := Gestures{Takes: [][]int{}, Cuts: [][2]int{}}, Heaps(c)
	if marker, ok := c.Game.(interface{ Reach() int }); ok {
		g.Reach = marker.Reach()
	}
	splits := len(heaps) == 1 && len(c.Part) == 1 &&
		(c.Game.Info().Splits || slices.ContainsFunc(options, func(o game.Option) bool { return len(o.Parts) > 1 }))
	for _, o := range options {
		if len(heaps) == 0 || o.Copies != nil || slices.ContainsFunc(o.Parts, func(p game.Part) bool { return !game.Sized(c.Game, p) || len(p) != len(c.Part) }) {
			continue
		}
		if splits {
			g.Cuts = append(g.Cuts, cuts(heaps[0], o)...)
		} else if counts := takenFromEach(heaps, o); counts != nil {
			g.Takes = append(g.Takes, counts)
		}
	}
	return g
}

// cuts returns the ways in which a row falls into the heaps of an option: one, and its mirror image.
func cuts(heap *big.Int, o game.Option) (found [][2]int) {
	if len(o.Parts) > 2 {
		return nil
	}
	sides := [2]*big.Int{new(big.Int), new(big.Int)}
	for i, p := range o.Parts {
		sides[i] = p[0]
	}
	shown := int64(Shown(heap))
	count := nat.Sub(nat.Sub(heap, sides[0]), sides[1])
	for _, after := range []*big.Int{sides[1], sides[0]} {
		if count.Sign() < 0 || !nat.AtMost(new(big.Int).Add(count, after), shown) {
			continue
		}
		if cut := [2]int{int(shown - count.Int64() - after.Int64()), int(count.Int64())}; !slices.Contains(found, cut) {
			found = append(found, cut)
		}
	}
	return found
}

// takenFromEach returns nil unless an option takes only stones that are shown. Another
// heap may grow by a take from one, as on a staircase.
func takenFromEach(heaps game.Part, o game.Option) []int {
	if len(o.Parts) > 1 {
		return nil
	}
	counts, lowered, grown := make([]int, len(heaps)), 0, false
	for i, n := range heaps {
		count := n
		if len(o.Parts) == 1 {
			count = nat.Sub(n, o.Parts[0][i])
		}
		switch {
		case count.Sign() <= 0:
			grown = grown || count.Sign() < 0
		case !nat.AtMost(count, int64(Shown(n))):
			return nil
		default:
			counts[i], lowered = int(count.Int64()), lowered+1
		}
	}
	if lowered == 0 || grown && lowered > 1 {
		return nil
	}
	return counts
}

// LegalPicks returns the spots of each move on a board. A move of two spots is an edge of
// a graph, two cells side by side, or a head and another cell.
func LegalPicks(board game.Board, from game.Part, d *game.Diagram) (picks [][]string) {
	try := func(places ...int) {
		var names []string
		for _, i := range places {
			names = append(names, d.Spots[i].Name)
		}
		if _, err := board.Pick(from, names); err == nil {
			picks = append(picks, names)
		}
	}
	for _, edge := range d.Edges {
		if d.Picks == 2 {
			try(edge[0], edge[1])
		}
	}
	for i, a := range d.Spots {
		if d.Picks == 1 {
			try(i)
		} else if len(d.Rows) > 0 {
			for j, b := range d.Spots {
				if a.Role == "head" || j > i && b.X+b.Y == a.X+a.Y+1 && (a.X == b.X || a.Y == b.Y) {
					try(i, j)
				}
			}
		}
	}
	return picks
}
