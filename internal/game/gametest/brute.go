// Package gametest holds what the tests of every solver share: a brute force
// from the definition, and access to the published reference data.
package gametest

import (
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

// Brute evaluates a game that always ends by plain recursion over its options.
// It shares no code with any solver. Under misère play the game must not split.
type Brute struct {
	t      testing.TB
	game   game.Game
	play   game.Play
	values map[string]int64
}

// NewBrute returns a brute force for g.
func NewBrute(t testing.TB, g game.Game, play game.Play) *Brute {
	return &Brute{t, g, play, map[string]int64{}}
}

// Options lists the options of p.
func (b *Brute) Options(p game.Part) []game.Option {
	var options []game.Option
	err := b.game.Options(b.t.Context(), p, func(o game.Option) bool {
		options = append(options, o)
		return true
	})
	if err != nil {
		b.t.Fatalf("%s: options of %s: %v", b.game.Info().Name, p, err)
	}
	return options
}

// Value returns the mex of the values of p's options.
func (b *Brute) Value(p game.Part) int64 {
	value, known := b.values[p.String()]
	if known {
		return value
	}
	seen := map[int64]bool{}
	for _, o := range b.Options(p) {
		seen[b.OptionValue(o)] = true
	}
	for seen[value] {
		value++
	}
	if len(seen) == 0 && b.play == game.Misere {
		value = 1
	}
	b.values[p.String()] = value
	return value
}

// OptionValue returns the XOR of the values of an option's parts.
func (b *Brute) OptionValue(o game.Option) int64 {
	if b.play == game.Misere && (len(o.Parts) != 1 || o.Copies != nil) {
		b.t.Fatalf("%s splits, so it has no misère values by XOR", b.game.Info().Name)
	}
	var value int64
	if o.Copies == nil || o.Copies.Bit(0) == 1 {
		for _, p := range o.Parts {
			value ^= b.Value(p)
		}
	}
	return value
}

// Check fails the test unless s agrees on p: the outcome, the value if s gives
// one, and the exact set of moves to each value up to one past p's own.
func (b *Brute) Check(s game.Solver, p game.Part, want game.Want) {
	b.t.Helper()
	name, value := b.game.Info().Name, b.Value(p)
	got, err := s.Evaluate(b.t.Context(), p, want)
	switch {
	case err != nil:
		b.t.Fatalf("%s at %s: %v", name, p, err)
	case got.Outcome != game.LoseIf(value == 0),
		got.Value == nil && want == game.WantValue,
		got.Value != nil && got.Value.Cmp(big.NewInt(value)) != 0:
		b.t.Fatalf("%s at %s: got %s with value %v, want value %d", name, p, got.Outcome, got.Value, value)
	}
	b.checkMoves(s, p, 0)
	for target := int64(1); want == game.WantValue && target <= value+1; target++ {
		b.checkMoves(s, p, target)
	}
}

func (b *Brute) checkMoves(s game.Solver, p game.Part, target int64) {
	b.t.Helper()
	got, want := map[string]bool{}, map[string]bool{}
	for _, o := range b.Options(p) {
		if b.OptionValue(o) == target {
			want[o.Key()] = true
		}
	}
	err := s.Moves(b.t.Context(), p, big.NewInt(target), func(o game.Option) bool {
		got[o.Key()] = true
		return true
	})
	if err != nil || !maps.Equal(got, want) {
		b.t.Fatalf("%s: moves from %s to value %d: got %q (error %v), want %q", b.game.Info().Name,
			p, target, slices.Sorted(maps.Keys(got)), err, slices.Sorted(maps.Keys(want)))
	}
}
