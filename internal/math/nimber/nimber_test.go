package nimber_test

import (
	"math/rand/v2"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nimber"
)

type key = [2]uint64

// A randomGame lists for each piece its options, which are earlier pieces.
type randomGame [][][]uint64

func (randomGame) Rank(key, []uint32) {}

func (g randomGame) Options(k key, to *nimber.List[key]) {
	for _, option := range g[k[0]+7*k[1]] {
		sum(option...)(to)
	}
}

func sum(pieces ...uint64) func(*nimber.List[key]) {
	return func(to *nimber.List[key]) {
		for _, n := range pieces {
			to.Add(key{n % 7, n / 7}, int(n+1))
		}
		to.End(0)
	}
}

// newRandomGame returns a game, and its values by the mex.
func newRandomGame(r *rand.Rand, pieces, options int) (g randomGame, values []uint32) {
	g, values = make(randomGame, pieces), make([]uint32, pieces)
	for n := 1; n < pieces; n++ {
		seen := map[uint32]bool{}
		for range min(n, 1+r.IntN(options)) {
			var option []uint64
			var value uint32
			for range 1 + r.IntN(2)*r.IntN(3) {
				earlier := n - 1 - r.IntN(min(n, 300))
				option, value = append(option, uint64(earlier)), value^values[earlier]
			}
			g[n], seen[value] = append(g[n], option), true
		}
		for seen[values[n]] {
			values[n]++
		}
	}
	return g, values
}

func TestSearchAgreesWithTheMex(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		pieces, options, threads int
		reaches                  uint32 // so that values past the bits of a mask are tried
	}{{4000, 8, 1, 4}, {4000, 8, 4, 4}, {300, 300, 1, 35}, {300, 300, 3, 35}} {
		g, values := newRandomGame(r, c.pieces, c.options)
		s, largest := nimber.New(g, game.NewEnv(), c.threads), uint32(0)
		for n := c.pieces - 1; n > 0; n -= 1 + n/20 {
			want := values[n] ^ values[n/2]
			for _, v := range []uint32{want + 1, want, want / 2} {
				if is, err := s.Is(t.Context(), sum(uint64(n), uint64(n/2)), v); err != nil || is != (v == want) {
					t.Fatalf("%v: pieces %d and %d have value %d, but Is(%d) = %v, %v", c, n, n/2, want, v, is, err)
				}
			}
			if got, err := s.Value(t.Context(), sum(uint64(n))); err != nil || got != values[n] {
				t.Fatalf("%v: piece %d has value %d, not %d (%v)", c, n, values[n], got, err)
			}
			largest = max(largest, values[n])
		}
		if largest < c.reaches {
			t.Errorf("%v: no value is above %d", c, largest)
		}
	}
}
