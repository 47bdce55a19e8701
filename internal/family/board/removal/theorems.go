package removal

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/takebreak"
	"github.com/grundy/grundy/internal/family/takebreak/code"
	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
)

// A piece is a component of a position.
type piece struct {
	vertices []int32
	value    uint32
	known    bool
	claim    *game.Claim                // the theorem that gave the value
	after    func(taken []int32) uint32 // the value that a move leaves, if a theorem gives that too
}

// Below this size a search takes less time than looking for a theorem.
const fewestForTheorems = 17

// recognise applies a theorem to a piece, if one fits.
func (s *Solver) recognise(ctx context.Context, p Position, c *piece) error {
	size, ends, largest := len(c.vertices), 0, 0
	for _, v := range c.vertices {
		degree := p.degree(v)
		ends, largest = ends+degree, max(largest, degree)
	}
	switch {
	case ends == size*(size-1):
		s.clique(p, c)
	case size < fewestForTheorems:
	case largest == 2:
		return s.chain(ctx, p, c, ends == 2*size)
	case p.Columns == 0 && size <= mostForMirror && p.Induced(c.vertices).Mirror() != nil,
		p.mirrored(c.vertices, c.vertices[0]+c.vertices[size-1]):
		c.known, c.claim = true, s.claims.mirror
	}
	return nil
}

// mostForMirror bounds the graphs in which any symmetry is looked for, and not the half turn alone.
const mostForMirror = 1 << 16

type claims struct{ mirror, clique, chain *game.Claim }

func newClaims(arcs bool) claims {
	theorem := func(statement, reason string) *game.Claim {
		return &game.Claim{Of: game.Values, Basis: game.Proved, Form: form.Derived{}, Statement: statement, Reason: reason}
	}
	const period = " The values of that game have a period, which is proved by the theorem of Guy and Smith. Every move on a cycle leaves the same path."
	if arcs {
		return claims{mirrorClaim(),
			theorem("Where every two of n vertices are joined, the value is n div 2, mod 2.", "Every game there lasts n div 2 moves."),
			theorem("A path of n cells or vertices is a heap of n in Dawson's Kayles, the code 0.07.", "A move takes two in a row, and may split the rest."+period)}
	}
	return claims{mirrorClaim(),
		theorem("Where every two vertices are joined, the value is 1.", "Any move removes them all."),
		theorem("A path of n vertices is a heap of n in Dawson's Chess, the code 0.137.", "A move takes three in a row, or fewer at an end, and may split the rest."+period)}
}

func (s *Solver) clique(p Position, c *piece) {
	value := func(size int) uint32 {
		if p.Arcs {
			return uint32(size / 2 % 2)
		}
		return uint32(min(size, 1))
	}
	c.value, c.known, c.claim = value(len(c.vertices)), true, s.claims.clique
	c.after = func(taken []int32) uint32 { return value(len(c.vertices) - len(taken)) }
}

// chain settles a path or a cycle.
func (s *Solver) chain(ctx context.Context, p Position, c *piece, closed bool) error {
	size := len(c.vertices)
	if err := s.cover(ctx, size); err != nil {
		return err
	}
	paths := s.paths
	if c.known, c.claim = true, s.claims.chain; closed {
		c.after = func(taken []int32) uint32 { return paths[size-len(taken)] }
		for m := range p.Moves(c.vertices[:1]) {
			c.value = 1 - min(c.after(p.taken(m)), 1)
		}
		return nil
	}
	index := func(v int32) int {
		i, _ := slices.BinarySearch(c.vertices, v)
		return i
	}
	place := make([]int32, size) // of each vertex along the path
	v, last := c.vertices[slices.IndexFunc(c.vertices, func(v int32) bool { return p.degree(v) == 1 })], int32(-1)
	for i := range int32(size) {
		place[index(v)] = i
		for u := range p.near(v) {
			if u != last {
				v, last = u, v
				break
			}
		}
	}
	c.value, c.after = paths[size], func(taken []int32) uint32 {
		before := size
		for _, v := range taken {
			before = min(before, int(place[index(v)]))
		}
		return paths[before] ^ paths[size-before-len(taken)]
	}
	return nil
}

// cover finds the values of the paths up to a size.
func (s *Solver) cover(ctx context.Context, size int) error {
	if size < len(s.paths) {
		return nil
	}
	text := "0.137"
	if s.game.Arcs {
		text = "0.07"
	}
	octal, err := code.Parse(text)
	if err != nil {
		return err
	}
	heaps := takebreak.New(octal).Solver(s.env, game.Normal)
	defer heaps.(interface{ Close() error }).Close()
	// A far heap has the period proved, and the table is then read from that.
	if _, err = heaps.Evaluate(ctx, game.Part{big.NewInt(1 << 50)}, game.WantValue); err == nil {
		s.paths, err = game.Collect(ctx, heaps.(game.Tabler), game.Values, game.Span{To: int64(max(size, 2*len(s.paths)))})
	}
	return err
}
