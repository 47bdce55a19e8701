package extrapolate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/game/shape"
	"github.com/grundy/grundy/internal/math/nat"
)

var eitherKind = []game.Of{game.Values, game.Outcomes}

func finderOf(t *testing.T, g *toy) *Finder {
	q := Query{Game: g, Openings: g.start != nil, Width: 1}
	if g.pairs {
		q.Width = 2
	}
	if g.misere {
		q.Play = game.Misere
	}
	f := New(q, game.NewEnv())
	t.Cleanup(f.release)
	return f
}

func random(r *rand.Rand, length int, least, most int64) []int64 {
	a := make([]int64, length)
	for i := range a {
		a[i] = least + r.Int64N(most-least+1)
	}
	return a
}

// A problem has a large position, and the winner there as its editorial gives it.
type problem struct {
	name, kind string
	game       *toy
	quick      bool
	draw       func(r *rand.Rand) (position shape.Value, wins bool)
}

func problems() []problem {
	odd := func(n int) bool { return n%2 == 1 }
	misere := func(g *toy) *toy { g.misere = true; return g }
	opening := func(g *toy, start func(shape.Value) []shape.Value) *toy { g.start = start; return g }
	return []problem{
		{"the first heap", "fold", onRows(firstHeap), true, func(r *rand.Rand) (shape.Value, bool) {
			ones := r.IntN(50)
			return row(append(random(r, ones, 1, 1), random(r, 50, 2, 1e9)...)...), !odd(ones)
		}},
		{"every heap", "fold", onRows(everyHeap), false, func(r *rand.Rand) (shape.Value, bool) {
			run := r.Int64N(50)
			a := append(upTo(1, run), random(r, 50, 100, 1e9)...)
			r.Shuffle(len(a), func(i, j int) { a[i], a[j] = a[j], a[i] })
			return row(a...), run%2 == 0
		}},
		{"one or two from any heap", "", onRows(anyHeap(1, 3, 4), 3, 4), true, func(r *rand.Rand) (shape.Value, bool) {
			a, sum := random(r, 100, 1, 1e9), 0
			for _, x := range a {
				sum ^= []int{0, 1, 0, 1, 2, 3, 2}[x%7]
			}
			return row(a...), sum != 0
		}},
		{"round the circle", "lists", onRows(roundTheCircle), false, func(r *rand.Rand) (shape.Value, bool) {
			a := random(r, 49+r.IntN(2), 1e9-20, 1e9)
			return row(a...), odd(len(a)) || odd(slices.Index(a, slices.Min(a)))
		}},
		{"differences", "lists", onRows(differences), false, func(r *rand.Rand) (shape.Value, bool) {
			a := random(r, 60, 1, 1e8)
			for i := range a {
				a[i] *= 6
			}
			s := set(append(a, 6)...)
			return s, odd(int(slices.Max(a)/6) - len(s.Members))
		}},
		{"a XOR of zero", "lists", onRows(untilXorIsZero), false, func(r *rand.Rand) (shape.Value, bool) {
			a := random(r, 100+r.IntN(2), 1, 1e12)
			if r.IntN(2) == 0 {
				a[1] = xorOf(a[2:])
			}
			return row(a...), odd(len(a)) || slices.Contains(a, xorOf(a))
		}},
		{"candies", "lists", misere(onRows(candies)), false, func(r *rand.Rand) (shape.Value, bool) {
			a := slices.Sorted(slices.Values(random(r, 300, 1, 200)))
			slices.Reverse(a)
			corner := 0
			for a[corner+1] > int64(corner+1) {
				corner++
			}
			right := len(lowered(a[corner+1:], int64(corner)))
			r.Shuffle(len(a), func(i, j int) { a[i], a[j] = a[j], a[i] })
			return row(a...), odd(int(slices.Sorted(slices.Values(a))[len(a)-1-corner])-corner-1) || odd(right)
		}},
		{"unlike pairs", "lists", onText(unlikePair), true, func(r *rand.Rand) (shape.Value, bool) {
			zeros := 1 + r.IntN(90)
			return shape.Text(strings.Repeat("0", zeros) + strings.Repeat("1", 100-zeros)), odd(min(zeros, 100-zeros))
		}},
		{"flips", "independent", onText(flip), false, func(r *rand.Rand) (shape.Value, bool) {
			text, sum := "", 0
			for _, n := range random(r, 30, 1, 10) {
				text, sum = text+strings.Repeat("+", int(n))+"-", sum^[]int{0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3}[n]
			}
			return shape.Text(text), sum != 0
		}},
		{"cutting edges", "tree", &toy{moves: cutEdge}, false, func(r *rand.Rand) (shape.Value, bool) {
			// Paths from the root are Nim heaps.
			lengths, next := random(r, 6, 1, 4), int64(2)
			var edges []shape.Value
			for _, length := range append(lengths, 20, 20) {
				for parent := int64(1); length > 0; parent, next, length = next, next+1, length-1 {
					edges = append(edges, row([][]int64{{parent, next}, {next, parent}}[r.IntN(2)]...))
				}
			}
			return shape.SetOf(edges...), xorOf(lengths) != 0
		}},
		{"intervals", "independent", &toy{moves: chooseInterval}, false, func(r *rand.Rand) (shape.Value, bool) {
			// Each position is beside its mirror image, and perhaps one more interval.
			var intervals []shape.Value
			for _, l := range random(r, 30, 1, 40) {
				length := 1 + r.Int64N(8)
				intervals = append(intervals, row(l, l+length), row(100-l-length, 100-l))
			}
			extra := r.IntN(2)
			return shape.TupleOf(append(intervals, row(200, 201))[:60+extra]...), extra == 1
		}},
		{"not twice", "lists", notTwice(), false, func(r *rand.Rand) (shape.Value, bool) {
			a := random(r, 30, 1, 100)
			a = append(a, sumOf(a)+r.Int64N(5)-2)
			return row(a...), 2*slices.Max(a) > sumOf(a) || sumOf(a)%2 == 1
		}},
		{"a run of heaps", "formula", opening(&toy{pairs: true, moves: func(v shape.Value, yield func(shape.Value) bool) {
			for n := int64(0); n < v.Int && yield(shape.Int(n)); n++ {
			}
		}}, func(v shape.Value) []shape.Value {
			return row(upTo(v.Members[0].Int, v.Members[0].Int+v.Members[1].Int-1)...).Members
		}), false, func(r *rand.Rand) (shape.Value, bool) {
			x, m := 1+r.Int64N(1e16), 1+r.Int64N(100)
			return row(x, m), xorOf(upTo(x, x+m-1)) != 0
		}},
		{"primes up to n", "formula", opening(onRows(primesAndMultiples), func(v shape.Value) []shape.Value { return []shape.Value{set(upTo(1, v.Int)...)} }),
			false, func(r *rand.Rand) (shape.Value, bool) {
				n := 1 + r.Int64N(1e5)
				return shape.Int(n), odd(len(slices.DeleteFunc(upTo(1, n), func(x int64) bool { return !nat.Prime(x) })))
			}},
	}
}

func TestPatternsAgreeWithTheEditorials(t *testing.T) {
	for _, p := range problems() {
		t.Run(p.name, func(t *testing.T) {
			if !p.quick && !gametest.Long() {
				t.Skip("a long run")
			}
			f, r := finderOf(t, p.game), rand.New(rand.NewPCG(3, 4))
			for i := range 20 {
				position, wins := p.draw(r)
				found, err := f.Find(t.Context(), []game.Part{position.Part()}, eitherKind, Deep)
				if err != nil {
					t.Fatal(err)
				} else if claim := found.Claim(); i == 0 {
					t.Log(claim.Form.Kind(), claim.Statement, claim.Reason, f.used())
				}
				v, err := found.Evaluate(t.Context(), position.Part(), game.WantOutcome)
				if err != nil || v.Outcome != game.LoseIf(!wins) || v.Basis != game.Conjectured {
					t.Fatalf("%s: %s, %s (%v)", game.Part(position.Part()).Brief(), v.Outcome, v.Basis, err)
				}
			}
		})
	}
}
