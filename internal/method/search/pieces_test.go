package search

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// shrinking is a random game on masks, in which a move drops a bit and splits the rest.
// From one mask, unless it is 0, a move also leads to a lesser one that has more bits.
func shrinking(rng *rand.Rand, masks, odd int64) *toy {
	options := make([][]game.Option, masks)
	for mask := range masks {
		for range rng.IntN(1 + 3*bits.OnesCount64(uint64(mask))) {
			if left := mask &^ (1 << rng.IntN(bits.Len64(uint64(mask)))); left != mask {
				some := left & rng.Int64() & rng.Int64()
				o := heaps(some, left^some)
				o.Copies = game.PartOf(1 + rng.Int64N(8)/5*rng.Int64N(3))[0]
				options[mask] = append(options[mask], o)
			}
		}
	}
	if odd != 0 {
		options[odd] = append(options[odd], heaps(odd-1))
	}
	return listed(options, game.Info{Splits: true})
}

func TestPiecesAgreeWithBruteForceAndGiveWayWhereTheyDoNotShrink(t *testing.T) {
	const masks = 1 << 9
	rng := rand.New(rand.NewPCG(1, 1))
	for _, odd := range []int64{0, 0, 0, 0b1100, 0b111000} {
		g := shrinking(rng, masks, odd)
		s, brute := New(g, game.NewEnv(), game.Normal), gametest.NewBrute(t, g, game.Normal)
		// The pieces take over only from a search that has run long, or once they hold a state.
		if _, err := s.pieces.evaluate(t.Context(), game.PartOf(0), game.WantValue); err != nil {
			t.Fatal(err)
		}
		for mask := int64(masks - 1); mask >= 0; mask-- {
			brute.Check(s, game.PartOf(mask), game.Want(mask%3))
		}
		if s.pieces.unsuited != (odd != 0) || odd == 0 && len(s.pieces.states) != masks {
			t.Errorf("with a move up from %b: unsuited is %v, and the pieces hold %d states", odd, s.pieces.unsuited, len(s.pieces.states))
		}
	}
}
