package removal

import (
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// The mirror strategy. Let a symmetry swap the vertices in pairs, and no pair be an
// edge. A move cannot then spoil its own image, and after both the position is
// symmetric again, so the second player always has a reply.

func mirrorClaim() *game.Claim {
	return &game.Claim{Of: game.Outcomes, Basis: game.Proved, Form: form.Derived{},
		Statement: "A position is lost if a symmetry, such as a half turn, swaps its cells or vertices in pairs that are not adjacent. So a move that leaves such a position wins.",
		Reason:    "The mirror strategy: no move spoils its own image, so the opponent can always reply with that."}
}

// mirrored reports whether v → sum - v is such a symmetry of some whole components. On a
// board that is a half turn.
func (p Position) mirrored(vertices []int32, sum int32) bool {
	return !slices.ContainsFunc(vertices, func(v int32) bool {
		if p.unpaired(v, sum) {
			return true
		}
		var images []int32 // the neighbours of v's image, which are met from the last down
		if image := sum - v; image >= 0 && int(image) < p.Order() {
			images = p.Neighbours(image)
		}
		for u := range p.near(v) {
			for len(images) > 0 && images[len(images)-1] > sum-u {
				images = images[:len(images)-1]
			}
			if len(images) == 0 || images[len(images)-1] != sum-u {
				return true
			}
		}
		return false
	})
}

// unpaired reports whether a vertex that has a move lacks an image that would do.
func (p Position) unpaired(v, sum int32) bool {
	image := sum - v
	return (image == v || image < 0 || int(image) >= p.Order() || p.Gone(image) || p.Adjacent(v, image)) && p.outlasts(v, nil)
}

// centres returns the sums that are worth a try: that of the whole graph, and that of what is left.
func (p Position) centres(vertices []int32) []int32 {
	if len(vertices) == 0 {
		return nil
	}
	return slices.Compact([]int32{int32(p.Order() - 1), vertices[0] + vertices[len(vertices)-1]})
}

// lostByMirror reports whether the position is its own half turn.
func (p Position) lostByMirror() bool {
	vertices := p.Vertices()
	return slices.ContainsFunc(p.centres(vertices), func(sum int32) bool { return p.mirrored(vertices, sum) })
}

// mirrorMove returns a move to such a position, as in the centre of a board, or in
// reply to a move that broke the symmetry.
func (p Position) mirrorMove() (Move, bool) {
	const mostTried = 16 // of the moves that pass the quick test, which on a board are fewer
	vertices := p.Vertices()
	for _, sum := range p.centres(vertices) {
		odd := slices.DeleteFunc(slices.Clone(vertices), func(v int32) bool { return !p.unpaired(v, sum) })
		if len(odd) == 0 {
			continue
		}
		tried := 0
		for m := range p.Moves(p.around(odd[0])) {
			taken := p.taken(m)
			if slices.ContainsFunc(odd, func(v int32) bool { return p.outlasts(v, taken) }) {
				continue
			} else if p.After(m).mirrored(without(vertices, taken), sum) {
				return m, true
			} else if tried++; tried == mostTried {
				break
			}
		}
	}
	return Move{}, false
}

// around returns, in order, where a move may start that removes v or leaves it no move.
func (p Position) around(v int32) []int32 {
	starts := slices.AppendSeq([]int32{v}, p.near(v))
	if p.Arcs && len(starts) <= 3 {
		for u := range p.near(v) {
			starts = slices.AppendSeq(starts, p.near(u))
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// outlasts reports whether a vertex still has a move once some are taken.
func (p Position) outlasts(v int32, taken []int32) bool {
	left := func(v int32) bool {
		_, found := slices.BinarySearch(taken, v)
		return !found && !p.Gone(v)
	}
	return left(v) && (!p.Arcs || slices.ContainsFunc(p.Neighbours(v), left))
}
