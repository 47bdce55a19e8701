package extrapolate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/shape"
)

var eitherKind = []game.Of{game.Values, game.Outcomes}

func row(numbers ...int64) shape.Value {
	members := make([]shape.Value, len(numbers))
	for i, n := range numbers {
		members[i] = shape.Int(n)
	}
	return shape.TupleOf(members...)
}

func random(r *rand.Rand, length int, least, most int64) []int64 {
	a := make([]int64, length)
	for i := range a {
		a[i] = least + r.Int64N(most-least+1)
	}
	return a
}

// Package run has more kinds of pattern, in whole problems.
func TestPatternsAgreeWithTheEditorials(t *testing.T) {
	for _, c := range []struct {
		name, moves string
		draw        func(r *rand.Rand) (position shape.Value, wins bool)
	}{
		{"the first heap above 1 decides", "[(x,) + a[1:] for x in range(1, a[0])] + [a[1:]] if a else []", func(r *rand.Rand) (shape.Value, bool) {
			ones := r.IntN(50)
			return row(slices.Concat(random(r, ones, 1, 1), random(r, 50, 2, 1e9))...), ones%2 == 0
		}},
		{"each heap has period 7", "[a[:i] + (x - t,) + a[i + 1:] for i, x in enumerate(a) for t in (1, 3, 4) if t <= x]", func(r *rand.Rand) (shape.Value, bool) {
			a, sum := random(r, 100, 1, 1e9), 0
			for _, x := range a {
				sum ^= []int{0, 1, 0, 1, 2, 3, 2}[x%7]
			}
			return row(a...), sum != 0
		}},
		{"each run is a row of Dawson's Kayles", "[a[:i] + '--' + a[i + 2:] for i in range(len(a)) if a[i:i + 2] == '++']", func(r *rand.Rand) (shape.Value, bool) {
			text, sum := "", 0
			for _, n := range random(r, 30, 1, 10) {
				text, sum = text+strings.Repeat("+", int(n))+"-", sum^[]int{0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3}[n]
			}
			return shape.Text(text), sum != 0
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(3, 4))
			like, _ := c.draw(r)
			_, found := conjectureOf(t, "def moves(a):\n    return "+c.moves+"\n", like, Deep)
			if found == nil {
				t.Fatal("no pattern")
			}
			for range 20 {
				position, wins := c.draw(r)
				v, err := found.Evaluate(t.Context(), position.Part(), game.WantOutcome)
				if err != nil || v.Outcome != game.LoseIf(!wins) || v.Basis != game.Conjectured {
					t.Fatalf("%s: %s, %s (%v)", game.Part(position.Part()).Brief(), v.Outcome, v.Basis, err)
				}
			}
		})
	}
}

func TestAPatternMayLeaveOutTinyRows(t *testing.T) {
	// A row of one is its own option. Any other loses one stone a move, until a single one is left in each heap.
	const text = "def moves(a):\n    return [a] if len(a) == 1 else [a[:i] + (x - 1,) + a[i + 1:] for i, x in enumerate(a) if x > 1][:1]\n"
	_, p := conjectureOf(t, text, row(3, 1, 4, 1, 5), Quick)
	if p == nil || !strings.Contains(p.Claim().Statement, "at least 2 members") {
		t.Fatal("no pattern for the longer rows")
	}
	if v, err := p.Evaluate(t.Context(), row(1e9, 1e9+1).Part(), game.WantOutcome); err != nil || v.Outcome != game.Win {
		t.Errorf("got %s (%v), want a win", v.Outcome, err)
	}
}
