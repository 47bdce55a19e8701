package conjecture_test

import (
	"errors"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
	"github.com/grundy/grundy/internal/method/conjecture"
	"github.com/grundy/grundy/internal/method/search"
	"github.com/grundy/grundy/internal/rule"
)

// load reads a rule file, or a rule's text, with parameters such as "k=3".
func load(t *testing.T, source string, params ...string) game.Game {
	t.Helper()
	s := rule.Source{Name: "rule.star", Text: source, Params: map[string]string{}}
	if strings.HasSuffix(source, ".py") {
		text, err := os.ReadFile(source)
		if err != nil {
			t.Fatal(err)
		}
		s.Name, s.Text = source, string(text)
	}
	for _, param := range params {
		name, value, _ := strings.Cut(param, "=")
		s.Params[name] = value
	}
	g, err := rule.Load(t.Context(), s, rule.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { g.Close() })
	return g
}

// query asks about a game with its family's table, or else with search.
func query(g game.Game, of game.Of) conjecture.Query {
	q := conjecture.Query{Game: g, Of: of, Width: g.Info().Width()}
	if g.Info().Misere {
		q.Play = game.Misere
	}
	if s, ok := g.(game.Specialist); ok {
		q.Solver = s.Solver(game.NewEnv(), q.Play)
	}
	if q.Table, _ = q.Solver.(game.Tabler); q.Table == nil {
		s := search.New(g, game.NewEnv(), q.Play)
		q.Solver, q.Table = s, s
	}
	return q
}

func find(t *testing.T, q conjecture.Query) game.Pattern {
	t.Helper()
	p, err := conjecture.Find(t.Context(), game.NewEnv(), q)
	if err != nil {
		t.Fatalf("%s: %v", q.Game.Info().Name, err)
	}
	t.Log(p.Claim().Statement, "\n", p.Claim().Reason)
	return p
}

// A problem is a rule file with its known solution: the value or, for outcomes,
// 0 for a loss and more for a win. It is negative where it is too slow to work out.
type problem struct {
	file, params string
	of           game.Of
	kind         string
	solution     func(x ...int64) int64
	quick        bool
}

func winsIf(wins bool) int64 {
	if wins {
		return 1
	}
	return 0
}

func twos(n int64) int64 { return int64(bits.TrailingZeros64(uint64(n))) }

// factors returns the prime factors of n by trial division, with repeats.
func factors(n int64) (primes []int64) {
	for p := int64(2); p*p <= n; p++ {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}

func count(x []int64, of int64) (n int64) {
	for _, item := range x {
		n += winsIf(item == of)
	}
	return n
}

func xor(x []int64, of func(i int) int64) (total int64) {
	for i := range x {
		total ^= of(i)
	}
	return total
}

func strangeNim(k int64) func(...int64) int64 {
	return func(x ...int64) int64 {
		n := x[0]
		for n%k != 0 {
			n -= n/k + 1
		}
		return n / k
	}
}

// queens is Wythoff's game in which the takes may differ by less than t.
func queens(t int64) func(...int64) int64 {
	return func(x ...int64) int64 {
		low, gap := min(x[0], x[1]), max(x[0]-x[1], x[1]-x[0])
		root := new(big.Int).Mul(big.NewInt(gap/t), big.NewInt(gap/t))
		root.Sqrt(root.Mul(root, big.NewInt(t*t+4)))
		return winsIf(gap%t != 0 || low != (root.Int64()+(2-t)*(gap/t))/2)
	}
}

// ratio walks the losing heaps of taking at most k times the previous take.
func ratio(k int64) func(...int64) int64 {
	return func(x ...int64) int64 {
		terms := []int64{1}
		for last := int64(1); last < x[0]; terms = append(terms, last) {
			last += terms[slices.IndexFunc(terms, func(t int64) bool { return k*t >= last })]
		}
		return winsIf(x[0] > 0 && !slices.Contains(terms, x[0]))
	}
}

func heapProblems() []problem {
	const examples = "../../../examples/"
	length := func(n int64) int64 { return int64(bits.Len64(uint64(n))) }
	return []problem{
		{"testdata/half-or-less.py", "", game.Values, "formula", strangeNim(2), false},
		{"testdata/half-or-less.py", "", game.Outcomes, "numeration", strangeNim(2), false},
		{"testdata/strange-nim.py", "k=3", game.Values, "recurrence", strangeNim(3), false},
		{"testdata/strange-nim.py", "k=50", game.Values, "recurrence", strangeNim(50), false},
		{"testdata/at-least-half.py", "", game.Values, "intervals", func(x ...int64) int64 { return length(x[0]) }, false},
		{"testdata/subtract-bit.py", "", game.Values, "formula", func(x ...int64) int64 { return int64(bits.OnesCount64(uint64(x[0])) % 3) }, false},
		{"testdata/mock-turtles.py", "", game.Values, "recurrence", func(x ...int64) int64 {
			return max(2*x[0]-1-int64(bits.OnesCount64(uint64(x[0]-1))%2), 0)
		}, false},
		{"testdata/any-divisor.py", "", game.Values, "formula", func(x ...int64) int64 { return twos(x[0]) }, false},
		{"testdata/tower-breakers.py", "", game.Values, "factors", func(x ...int64) int64 { return int64(len(factors(x[0]))) }, false},
		{"testdata/tower-splitters.py", "", game.Values, "factors", func(x ...int64) int64 {
			return int64(len(factors(x[0]>>twos(x[0])))) + 1 - x[0]%2
		}, false},
		{"testdata/prime-power.py", "", game.Values, "factors", func(x ...int64) int64 {
			all := factors(x[0])
			primes := slices.Compact(slices.Clone(all))
			return xor(primes, func(i int) int64 { return count(all, primes[i]) })
		}, false},
		{"testdata/coprime.py", "", game.Values, "factors", func(x ...int64) (rank int64) {
			if x[0] < 2 || x[0]%2 == 0 {
				return winsIf(x[0] == 1)
			}
			least := factors(x[0])[0]
			for n := int64(2); n <= least && least < 1e4; n++ {
				rank += winsIf(len(factors(n)) == 1)
			}
			return rank - winsIf(rank == 0)
		}, false},
		{"testdata/odd-divisor.py", "", game.Outcomes, "factors", func(x ...int64) int64 {
			n := x[0]
			return winsIf(n == 2 || n&(n-1) != 0 && (n%4 != 2 || len(factors(n)) > 2))
		}, false},
		{"testdata/win-or-freeze.py", "", game.Outcomes, "factors", func(x ...int64) int64 { return winsIf(len(factors(x[0])) != 2) }, false},
		{examples + "divisors-cf1537d.py", "", game.Outcomes, "factors", func(x ...int64) int64 {
			n := x[0]
			return winsIf(n > 0 && n%2 == 0 && (n&(n-1) != 0 || twos(n)%2 == 0))
		}, true},
		{examples + "divide-fdivgame.py", "", game.Values, "intervals", func(x ...int64) int64 {
			n := x[0]
			for n >= 12 {
				n /= 12
			}
			return []int64{0, 1, 2, 2, 3, 3, 0, 0, 0, 0, 0, 0}[n]
		}, true},
		{"testdata/multiplication.py", "", game.Outcomes, "recurrence", func(x ...int64) int64 {
			n := x[0]
			for n > 18 {
				n = (n + 17) / 18
			}
			return winsIf(n > 1 && n <= 9)
		}, false},
		{examples + "once-each-cf768e.py", "", game.Values, "formula", func(x ...int64) (k int64) {
			for (k+1)*(k+2)/2 <= x[0] {
				k++
			}
			return k
		}, false},
		{"testdata/same-or-less.py", "", game.Outcomes, "numeration", ratio(1), false},
		{examples + "ratio-hdu2486.py", "k=2", game.Outcomes, "numeration", ratio(2), false},
		{examples + "ratio-hdu2486.py", "k=7", game.Outcomes, "numeration", ratio(7), false},
	}
}

func partProblems() []problem {
	const examples = "../../../examples/"
	nim := func(x []int64) int64 { return xor(x, func(i int) int64 { return x[i] }) }
	return []problem{
		{"testdata/king.py", "", game.Outcomes, "formula", func(x ...int64) int64 { return (x[0] | x[1]) % 2 }, false},
		{"testdata/alice-and-brown.py", "", game.Outcomes, "formula", func(x ...int64) int64 { return winsIf(max(x[0]-x[1], x[1]-x[0]) > 1) }, false},
		{"testdata/empty-and-divide.py", "", game.Values, "formula", func(x ...int64) int64 { return twos(^((x[0] - 1) | (x[1] - 1))) }, false},
		{"testdata/chocolate-halves.py", "", game.Values, "xor", func(x ...int64) int64 {
			return int64((bits.Len64(uint64(x[0])) - 1) ^ (bits.Len64(uint64(x[1])) - 1))
		}, false},
		{"testdata/two-rules.py", "", game.Values, "xor", func(x ...int64) int64 {
			return []int64{0, 1, 0, 1, 2, 3, 2}[x[0]%7] ^ strangeNim(2)(x[1])
		}, false},
		{examples + "wythoff-51nod-1185.py", "", game.Outcomes, "slope", queens(1), true},
		{"testdata/wide-queen.py", "k=2", game.Outcomes, "slope", queens(3), false},
		{examples + "euclid-hdu1525.py", "", game.Outcomes, "slope", func(x ...int64) int64 {
			low, high := min(x[0], x[1]), max(x[0], x[1])
			for turn := int64(0); low > 0; turn, low, high = 1-turn, high-low, low {
				if high%low == 0 || high >= 2*low {
					return 1 - turn
				}
			}
			return 0
		}, false},
		{"testdata/two-of-three.py", "", game.Outcomes, "xor", func(x ...int64) int64 { return winsIf(slices.Min(x) != slices.Max(x)) }, false},
		{examples + "stairs-cses1099.py", "", game.Values, "xor", func(x ...int64) int64 {
			return xor(x, func(i int) int64 { return x[i] * int64(i%2) })
		}, false},
		{"testdata/misere-nim.py", "", game.Outcomes, "xor", func(x ...int64) int64 { return winsIf((nim(x) == 0) == (slices.Max(x) <= 1)) }, false},
		{"testdata/bounded-nim.py", "", game.Values, "xor", func(x ...int64) int64 { return nim(x) % 4 }, false},
		{"testdata/silver-dollars.py", "", game.Values, "xor", func(x ...int64) int64 {
			x = append([]int64{-1}, x...)
			return xor(x[1:], func(i int) int64 { return (x[i+1] - x[i] - 1) * int64((len(x)-1-i)%2) })
		}, false},
		{"testdata/greedy-nim.py", "", game.Outcomes, "formula", func(x ...int64) int64 {
			return winsIf(slices.Max(x) > 0 && count(x, slices.Max(x))%2 == 1)
		}, false},
		{"testdata/another-game.py", "", game.Outcomes, "formula", func(x ...int64) int64 {
			return winsIf(slices.ContainsFunc(x, func(n int64) bool { return n%2 == 1 }))
		}, false},
	}
}

// position returns numbers up to about 10^9, many of them round, equal or close.
func position(random *rand.Rand, width int) []int64 {
	if width == game.AnyArity {
		width = 1 + random.IntN(20)
	}
	x, scale := make([]int64, width), int64(2)<<random.IntN(30)
	for i := range x {
		x[i] = []int64{random.Int64N(scale), random.Int64N(scale), scale - random.Int64N(2), x[random.IntN(i+1)],
			int64(float64(x[0]) * 1.618033988749895)}[random.IntN(5)]
	}
	if random.IntN(2) == 0 {
		slices.Sort(x)
	}
	return x
}

func TestConjecturesMatchTheKnownSolutionsOfJudgeProblems(t *testing.T) {
	for _, c := range append(heapProblems(), partProblems()...) {
		if !c.quick && !gametest.Long() {
			continue
		}
		t.Run(strings.TrimSpace(c.file[strings.LastIndex(c.file, "/")+1:]+" "+c.params), func(t *testing.T) {
			g := load(t, c.file, strings.Fields(c.params)...)
			claim := find(t, query(g, c.of)).Claim()
			if claim.Form.Kind() != c.kind || claim.Basis != game.Conjectured {
				t.Errorf("a %s pattern of kind %s, want %s", claim.Basis, claim.Form.Kind(), c.kind)
			}
			random := rand.New(rand.NewPCG(3, 4))
			for range 1000 {
				x := position(random, g.Info().Width())
				if g.Info().Opening == 0 && errors.Is(g.Check(t.Context(), game.PartOf(x...)), game.ErrNoPosition) {
					continue
				}
				want := c.solution(x...)
				if c.of == game.Outcomes {
					want = min(want, 1)
				}
				got, err := claim.Form.(form.Function).Value(t.Context(), game.PartOf(x...))
				if want >= 0 && (err != nil || got.Int64() != want) {
					t.Fatalf("at %v: got %v (error %v), want %d", x, got, err, want)
				}
			}
		})
	}
}
