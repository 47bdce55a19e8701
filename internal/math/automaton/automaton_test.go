package automaton

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
)

func systems() []System {
	return []System{Base(2), Base(3), Base(10), Zeckendorf(), {2, 1}, {2, 2}, {3, 2}}
}

func newEngine(t *testing.T) *Engine {
	e := NewEngine(t.Context(), game.NewBudget(game.DefaultMemory), Unlimited)
	t.Cleanup(e.Close)
	return e
}

func compile(t *testing.T, s System, f *Formula, vars ...Var) *DFA {
	t.Helper()
	d, err := newEngine(t).Compile(s, f, vars...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func contains(t *testing.T, d *DFA, numbers ...int64) bool {
	in, err := d.Contains(t.Context(), game.PartOf(numbers...))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// greedy writes n by the definition of the system.
func greedy(s System, n *big.Int) []byte {
	places := []*big.Int{big.NewInt(1), big.NewInt(int64(s.A + 1))}
	for last := 1; places[last].Cmp(n) <= 0; last++ {
		places = append(places, combine(big.NewInt(int64(s.A)), places[last], big.NewInt(int64(s.B)), places[last-1]))
	}
	var digits []byte
	for _, place := range slices.Backward(places) {
		digit, rest := new(big.Int).QuoRem(n, place, new(big.Int))
		if n = rest; digit.Sign() > 0 || digits != nil {
			digits = append(digits, byte(digit.Int64()))
		}
	}
	return digits
}

func TestDigitsAreGreedyAndReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range append(systems(), Base(MaxRadix), System{MaxRadix - 1, 7}, System{5, 5}) {
		for length := range 260 {
			// The numbers next to a word of few digits are where carries go wrong.
			word := make([]byte, length+1)
			word[0], word[random.IntN(length+1)] = 1, 1
			dense := new(big.Int).Exp(big.NewInt(3), big.NewInt(int64(length)), nil)
			for _, n := range []*big.Int{s.Number(word), new(big.Int).Sub(s.Number(word), big.NewInt(1)), dense, big.NewInt(math.MaxInt64 >> (length % 8))} {
				digits, err := s.Digits(t.Context(), n)
				if err != nil || !slices.Equal(digits, greedy(s, n)) || s.Number(digits).Cmp(n) != 0 {
					t.Fatalf("%v in %s: got %v (%v), want %v", n, s, digits, err, greedy(s, n))
				}
			}
		}
	}
}

// A sentence is a formula together with its meaning in arithmetic.
type sentence struct {
	formula *Formula
	holds   func(values []int64) bool
}

// randomSentence draws a formula over variables 0..vars-1. Its quantifiers are bounded, so that it can be evaluated.
func randomSentence(random *rand.Rand, vars, depth int) sentence {
	if depth == 0 {
		return randomAtom(random, vars)
	}
	a := randomSentence(random, vars, depth-1)
	switch random.IntN(4) {
	case 0:
		return sentence{Not(a.formula), func(v []int64) bool { return !a.holds(v) }}
	case 1:
		b := randomSentence(random, vars, depth-1)
		return sentence{Any(a.formula, b.formula), func(v []int64) bool { return a.holds(v) || b.holds(v) }}
	case 2:
		b := randomSentence(random, vars, depth-1)
		return sentence{All(a.formula, b.formula), func(v []int64) bool { return a.holds(v) && b.holds(v) }}
	}
	// The bound lets the hidden number have more digits than the others.
	b, c, hidden := randomAtom(random, vars+1), randomAtom(random, vars+1), Var(vars)
	bound := AtMost(hidden.Linear(), Var(0).Linear().Plus(Int(30)))
	return sentence{Exists([]Var{hidden}, bound, b.formula, c.formula), func(v []int64) bool {
		for k := range v[0] + 31 {
			if longer := append(slices.Clip(v), k); b.holds(longer) && c.holds(longer) {
				return true
			}
		}
		return false
	}}
}

func randomAtom(random *rand.Rand, vars int) sentence {
	weights, constant, modulus := make([]int, vars), random.IntN(21)-10, random.Int64N(3)+2
	for i := range weights {
		weights[i] = random.IntN(5) - 2
	}
	l := Sum(weights, Vars(vars)).Plus(Int(constant))
	value := func(v []int64) int64 {
		sum := int64(constant)
		for i, w := range weights {
			sum += int64(w) * v[i]
		}
		return sum
	}
	return []sentence{
		{Equal(l, Linear{}), func(v []int64) bool { return value(v) == 0 }},
		{Less(l, Linear{}), func(v []int64) bool { return value(v) < 0 }},
		{Divides(big.NewInt(modulus), l), func(v []int64) bool { return value(v)%modulus == 0 }},
	}[random.IntN(3)]
}

func TestFormulasAgreeWithArithmetic(t *testing.T) {
	const side = 20
	for _, s := range systems() {
		random := rand.New(rand.NewPCG(uint64(s.A), uint64(s.B)))
		for round := range 40 {
			f := randomSentence(random, 2, round%3)
			d := compile(t, s, f.formula, 0, 1)
			var members int64
			for i := range int64(side * side) {
				a, b := i/side, i%side
				if contains(t, d, a, b) != f.holds([]int64{a, b}) {
					t.Fatalf("%s, round %d: wrong at %d,%d", s, round, a, b)
				}
				if a >= 3 && b >= 5 && f.holds([]int64{a, b}) {
					members++
				}
			}
			if a, b := random.Int64N(2000), random.Int64N(2000); contains(t, d, a, b) != f.holds([]int64{a, b}) {
				t.Fatalf("%s, round %d: wrong at %d,%d", s, round, a, b)
			}
			if count, err := d.Count(t.Context(), game.PartOf(3, 5), game.PartOf(side-1, side-1)); err != nil || count.Int64() != members {
				t.Fatalf("%s, round %d: counted %v (%v), want %d", s, round, count, err, members)
			}
			example, err := newEngine(t).Satisfy(s, f.formula, 0, 1)
			if small, _ := game.Part(example).Small(); err != nil || (example == nil) != d.Empty() || example != nil && !f.holds(small) {
				t.Fatalf("%s, round %d: the example is %v (%v)", s, round, example, err)
			}
			if same, ok, err := newEngine(t).Canonical(d); err != nil || !ok || !same.Equal(d) {
				t.Fatalf("%s, round %d: the automaton is not canonical (%v)", s, round, err)
			}
		}
	}
}

func TestLargeConstantsAreExact(t *testing.T) {
	const far = 1_000_000_000_000
	x, y := Var(0).Linear(), Var(1).Linear()
	for _, s := range systems() {
		gap := Number(big.NewInt(far))
		equal, below := compile(t, s, Equal(x.Minus(y), gap), 0, 1), compile(t, s, Less(x, y.Plus(gap)), 0, 1)
		for _, b := range []int64{0, 1, 977, far, 7 * far} {
			for off := int64(-2); off <= 2; off++ {
				if contains(t, equal, b+far+off, b) != (off == 0) || contains(t, below, b+far+off, b) != (off < 0) {
					t.Errorf("%s: wrong at %d,%d", s, b+far+off, b)
				}
			}
		}
	}
}

func TestPowersAndXorNeedTheirBase(t *testing.T) {
	eights, xors := compile(t, Base(2), Power(0, big.NewInt(8)), 0), compile(t, Base(4), Xor(0, 1, 2), 0, 1, 2)
	for n := range int64(4096) {
		if contains(t, eights, n) != slices.Contains([]int64{1, 8, 64, 512}, n) {
			t.Errorf("powers of 8: wrong at %d", n)
		}
		if a, b, c := n>>8, n>>4&15, n&15; contains(t, xors, a, b, c) != (a^b == c) {
			t.Errorf("XOR: wrong at %d,%d,%d", a, b, c)
		}
	}
	for _, f := range []*Formula{Power(0, big.NewInt(2)), Power(0, big.NewInt(6)), Xor(0, 1, 2)} {
		for _, s := range []System{Base(3), Zeckendorf()} {
			if _, err := newEngine(t).Compile(s, f, 0, 1, 2); !errors.Is(err, ErrSystem) {
				t.Errorf("%s: got %v, want ErrSystem", s, err)
			}
		}
	}
}

func TestWalkListsMembersInDescendingOrder(t *testing.T) {
	x, y, z := Var(0).Linear(), Var(1).Linear(), Var(2).Linear()
	f := All(Equal(y.Plus(z).Plus(z), x.Plus(Int(25))), Not(Divides(big.NewInt(3), z)))
	for _, s := range systems() {
		w, err := NewWalker(compile(t, s, f, 0, 1, 2), 1)
		if err != nil {
			t.Fatal(err)
		}
		for n := range int64(30) {
			var got, want []string
			for k := range (n+25)/2 + 1 {
				if k%3 != 0 {
					want = append(want, game.PartOf(n+25-2*k, k).String())
				}
			}
			word, _ := s.Spell(t.Context(), game.PartOf(n))
			err := w.Walk(t.Context(), word, func(rest []*big.Int) bool {
				got = append(got, game.Part(rest).String())
				return true
			})
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s from %d: got %v (%v), want %v", s, n, got, err, want)
			}
		}
		if _, err := NewWalker(compile(t, s, Less(x, y), 0, 1), 1); err == nil {
			t.Errorf("%s: a walker lists all the numbers above x", s)
		}
	}
}

func TestCanonicalRefusesWhatIsNoSetOfNumbers(t *testing.T) {
	for name, d := range map[string]*DFA{
		"words of even length": {Base(2), 1, []int32{1, 1, 0, 0}, []bool{true, false}},
		"invalid words":        {Zeckendorf(), 1, []int32{0, 0}, []bool{true}},
	} {
		if _, ok, err := newEngine(t).Canonical(d); ok || err != nil {
			t.Errorf("%s: got %v, %v", name, ok, err)
		}
	}
}

func TestLimitsEndTheWorkAndGiveMemoryBack(t *testing.T) {
	f := Divides(big.NewInt(1_000_003), Var(0).Linear())
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx           context.Context
		memory, steps int64
		want          error
	}{
		{t.Context(), game.DefaultMemory, 1000, ErrSteps},
		{t.Context(), 1 << 20, Unlimited, game.ErrOutOfReach},
		{ended, game.DefaultMemory, Unlimited, context.Canceled},
	} {
		memory := game.NewBudget(c.memory)
		e := NewEngine(c.ctx, memory, c.steps)
		_, err := e.Compile(Base(2), f, 0)
		if e.Close(); !errors.Is(err, c.want) || memory.Free() != c.memory {
			t.Errorf("got %v with %d bytes free, want %v", err, memory.Free(), c.want)
		}
	}
}
