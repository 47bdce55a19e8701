package search

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

// remoteness settles states in rounds, from the definition: a state that round k settles has
// length k. It returns -1 for a draw.
func remoteness(options [][]int, play game.Play) []int {
	lengths := slices.Repeat([]int{-1}, len(options))
	loses := func(n int) bool { return lengths[n] >= 0 && lengths[n]%2 == int(play) }
	for round := range len(options) + 1 {
		next := slices.Clone(lengths)
		for n, moves := range options {
			if lengths[n] < 0 && (slices.ContainsFunc(moves, loses) || !slices.ContainsFunc(moves, func(m int) bool { return lengths[m] < 0 })) {
				next[n] = round
			}
		}
		lengths = next
	}
	return lengths
}

// randomGraph returns options that may make circles, and the game that has them. From
// the state past the last, play climbs for ever.
func randomGraph(rng *rand.Rand, size int, loopy, endless bool) ([][]int, *toy) {
	options := make([][]int, size+1)
	for n := 1; n < size; n++ {
		if endless && rng.IntN(3) == 0 {
			options[n] = []int{size}
		}
		for range rng.IntN(4) {
			if options[n] = append(options[n], rng.IntN(n)); loopy && rng.IntN(4) == 0 {
				options[n] = append(options[n], rng.IntN(size))
			}
		}
	}
	if endless {
		options[size] = []int{size} // as good as a draw
	}
	return options, &toy{game.Info{Arity: 1, Loopy: loopy}, func(p game.Part, yield func(game.Option) bool) {
		if n := p[0].Int64(); n >= int64(size) {
			yield(heaps(n + 1))
			return
		}
		for _, m := range options[p[0].Int64()] {
			if !yield(heaps(int64(m))) {
				return
			}
		}
	}}
}

func lengthOf(t *testing.T, l *Lengths, g game.Game, parts ...int) int {
	t.Helper()
	var position []game.Component
	for _, n := range parts {
		position = append(position, game.Component{Game: g, Part: game.PartOf(int64(n))})
	}
	length, err := l.Of(t.Context(), position)
	if err != nil {
		t.Fatal(err)
	} else if length == nil {
		return -1
	}
	return int(length.Int64())
}

func TestLengthsFollowTheDefinitionAloneAndInSums(t *testing.T) {
	const size = 9
	rng := rand.New(rand.NewPCG(5, 5))
	for round := range 100 {
		play, env := game.Play(round%2), game.NewEnv()
		options, g := randomGraph(rng, size, round%4 > 1, false)
		pairs := make([][]int, size*size)
		for n := range pairs {
			for _, m := range options[n/size] {
				pairs[n] = append(pairs[n], m*size+n%size)
			}
			for _, m := range options[n%size] {
				pairs[n] = append(pairs[n], n-n%size+m)
			}
		}
		l, want := NewLengths(env, play), remoteness(pairs, play)
		for _, n := range rng.Perm(len(pairs)) {
			if got := lengthOf(t, l, g, n/size, n%size); got != want[n] {
				t.Fatalf("%v under play %d: %d + %d has length %d, want %d", options, play, n/size, n%size, got, want[n])
			} else if n < size && lengthOf(t, l, g, n) != want[n] { // beside state 0, which has no move
				t.Fatalf("%v under play %d: %d alone does not have length %d", options, play, n, want[n])
			}
		}
		if l.Close(); env.Memory.Free() != env.Memory.Limit() {
			t.Fatalf("%d bytes are still reserved", env.Memory.Limit()-env.Memory.Free())
		}
	}
}

func TestWinsAndLossesAreFoundWherePlayNeedNotEnd(t *testing.T) {
	const size = 12
	rng := rand.New(rand.NewPCG(6, 6))
	for round := range 4 {
		play, env := game.Play(round%2), game.NewEnv()
		options, g := randomGraph(rng, size, true, true)
		s, l, want := New(g, env, play), NewLengths(env, play), remoteness(options, play)
		for _, n := range rng.Perm(size) {
			if want[n] < 0 {
				continue
			}
			v, err := s.Evaluate(t.Context(), game.PartOf(int64(n)), game.WantOutcome)
			if got := lengthOf(t, l, g, n); err != nil || got != want[n] || v.Outcome != game.LoseIf(got%2 == int(play)) {
				t.Fatalf("%v under play %d: %d is a %s (%v) of length %d, want %d", options, play, n, v.Outcome, err, got, want[n])
			}
		}
		if err := errors.Join(s.Close(), l.Close()); err != nil || env.Memory.Free() != env.Memory.Limit() {
			t.Fatalf("%d bytes are still reserved (%v)", env.Memory.Limit()-env.Memory.Free(), err)
		}
	}
}
