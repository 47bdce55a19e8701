package search

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/game/gametest"
)

// toy is a game given by a function.
type toy struct {
	info  game.Info
	moves func(p game.Part, yield func(game.Option) bool)
}

func (t *toy) Info() game.Info                        { return t.info }
func (t *toy) Check(context.Context, game.Part) error { return nil }
func (t *toy) Options(_ context.Context, p game.Part, yield func(game.Option) bool) error {
	t.moves(p, yield)
	return nil
}

func heaps(sizes ...int64) game.Option {
	var o game.Option
	for _, n := range sizes {
		o.Parts = append(o.Parts, game.PartOf(n))
	}
	return o
}

// listed is the game whose states 0, 1, … have the given options.
func listed(options [][]game.Option, info game.Info) *toy {
	info.Arity = 1
	return &toy{info, func(p game.Part, yield func(game.Option) bool) { slices.Values(options[p[0].Int64()])(yield) }}
}

// taking is the game of taking one of some amounts, from heaps of any size.
func taking(loopy bool, amounts ...*big.Int) *toy {
	return &toy{game.Info{Arity: 1, Loopy: loopy}, func(p game.Part, yield func(game.Option) bool) {
		for _, t := range amounts {
			if left := new(big.Int).Sub(p[0], t); left.Sign() >= 0 && !yield(game.To(game.Part{left})) {
				return
			}
		}
	}}
}

func kayles() *toy {
	return &toy{game.Info{Arity: 1, Splits: true}, func(p game.Part, yield func(game.Option) bool) {
		for _, n := range []int64{p[0].Int64() - 1, p[0].Int64() - 2} {
			for a := int64(0); n >= 0 && a <= n/2; a++ {
				if !yield(heaps(a, n-a)) {
					return
				}
			}
		}
	}}
}

// randomGame has moves only to smaller states.
func randomGame(rng *rand.Rand, size int64, splits bool) *toy {
	options := make([][]game.Option, size)
	for n := int64(1); n < size; n++ {
		for range rng.IntN(5) {
			o := heaps(rng.Int64N(n))
			switch kind := rng.IntN(8); {
			case splits && kind == 0:
				o.Copies = big.NewInt(rng.Int64N(4))
			case splits && kind == 1:
				o = heaps(rng.Int64N(n), rng.Int64N(n))
			case splits && kind == 2:
				o = heaps()
			}
			options[n] = append(options[n], o)
		}
	}
	return listed(options, game.Info{Splits: splits, Loopy: rng.IntN(2) == 0})
}

func TestAgreesWithBruteForceInAnyOrderOfQuestions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 300 {
		play, env := game.Play(round%2), game.NewEnv()
		g := randomGame(rng, 40, play == game.Normal)
		s, brute := New(g, env, play), gametest.NewBrute(t, g, play)
		for _, n := range rng.Perm(40) {
			brute.Check(s, game.PartOf(int64(n)), game.Want(rng.IntN(3)))
		}
		if s.Close(); env.Memory.Free() != env.Memory.Limit() {
			t.Fatalf("%d bytes are still reserved", env.Memory.Limit()-env.Memory.Free())
		}
	}
}

func TestLongChainsAndLongNumbers(t *testing.T) {
	length := int64(300_001)
	if gametest.Long() {
		length = 10_000_001
	}
	for _, unit := range []*big.Int{big.NewInt(1), new(big.Int).Lsh(big.NewInt(3), 70)} {
		g := taking(true, unit, new(big.Int).Lsh(unit, 1))
		got, err := New(g, game.NewEnv(), game.Normal).Evaluate(t.Context(),
			game.Part{new(big.Int).Mul(unit, big.NewInt(length))}, game.WantValue)
		if err != nil || got.Value.Int64() != length%3 {
			t.Errorf("unit %d: got %v, %v; want value %d", unit, got.Value, err, length%3)
		}
	}
}

func TestALongChainKeepsItsValueWhenTheOutcomeWouldDo(t *testing.T) {
	const length = 1_200_001 // past the plain allowance, at the cost of listing by Game.Options
	got, err := New(taking(true, big.NewInt(1)), game.NewEnv(), game.Normal).Evaluate(t.Context(), game.PartOf(length), game.WantBest)
	if err != nil || got.Value == nil || got.Value.Int64() != length%2 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAStateOfThreeNumbersTakesAtMost100Bytes(t *testing.T) {
	const states, far = 100_000, 1 << 45
	chain := &toy{game.Info{Arity: 3, Loopy: true}, func(p game.Part, yield func(game.Option) bool) {
		if n := p[0].Int64() - 1; n >= 0 {
			yield(game.To(game.PartOf(n, far+n, far-n)))
		}
	}}
	env := &game.Env{Memory: game.NewBudget(100 * states)}
	if _, err := New(chain, env, game.Normal).Evaluate(t.Context(), game.PartOf(states, 0, 0), game.WantValue); err != nil {
		t.Error(err)
	}
}

func TestStaysUsableAfterEachLimit(t *testing.T) {
	env := &game.Env{Memory: game.NewBudget(1 << 20)}
	s := New(taking(true, big.NewInt(1), big.NewInt(2)), env, game.Normal)
	ask := func(ctx context.Context, n int64) error {
		got, err := s.Evaluate(ctx, game.PartOf(n), game.WantBest)
		if err == nil && got.Value.Int64() != n%3 {
			t.Errorf("heap %d has value %d", n, got.Value)
		}
		return err
	}
	if err := ask(t.Context(), 1e18); !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("past the memory: %v", err)
	}
	s.Limit(128 * 1000)
	if err := ask(t.Context(), 5000); !errors.Is(err, game.ErrSteps) || !errors.Is(err, game.ErrOutOfReach) {
		t.Errorf("past the steps: %v", err)
	}
	s.Limit(game.Unlimited)
	cause := errors.New("enough")
	ended, end := context.WithCancelCause(t.Context())
	end(cause)
	if err := ask(ended, 5000); !errors.Is(err, cause) {
		t.Errorf("past the context: %v", err)
	}
	if err := ask(t.Context(), 5000); err != nil {
		t.Error(err)
	}
}

func TestOutcomeStopsAtTheFirstLosingOption(t *testing.T) {
	endless := &toy{game.Info{Arity: 1, Loopy: true}, func(p game.Part, yield func(game.Option) bool) {
		_ = p[0].Sign() > 0 && yield(heaps(0)) && yield(heaps(p[0].Int64()+1))
	}}
	got, err := New(endless, game.NewEnv(), game.Normal).Evaluate(t.Context(), game.PartOf(5), game.WantOutcome)
	if err != nil || got.Outcome != game.Win || got.Value != nil {
		t.Errorf("got %+v, %v; want a win with no value", got, err)
	}
}

func TestTooManyOptionsAreRefusedBeforeAnyIsStored(t *testing.T) {
	for _, play := range []game.Play{game.Normal, game.Misere} {
		env := game.NewEnv()
		_, err := New(kayles(), env, play).Evaluate(t.Context(), game.PartOf(1e18), game.WantBest)
		if !errors.Is(err, game.ErrOutOfReach) || errors.Is(err, errMemory) || env.Memory.Free() != env.Memory.Limit() {
			t.Errorf("got %v", err)
		}
	}
}

func TestMemoKeepsEveryCellAsItsBoxGrows(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, reach := range []int64{5, 40, 1 << 50} {
		m, want := newMemo(game.NewBudget(1<<30)), map[[3]int64]cell{}
		for i := range int64(20_000) {
			side := 1 + reach*(i/1000)/20
			key, c := [3]int64{rng.Int64N(side), rng.Int64N(3), rng.Int64N(side)}, cell(rng.IntN(9))
			if want[key] = c; m.set(t.Context(), key[:], c) != nil {
				t.Fatal("out of memory")
			}
		}
		for key, c := range want {
			if got := m.get(key[:]); got != c {
				t.Fatalf("%v has cell %d, want %d", key, got, c)
			}
		}
		if reach == 40 && m.hashed > 0 {
			t.Errorf("%d states of a full box are hashed", m.hashed)
		}
	}
}

func TestALargeMemoStopsGrowingWhenTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	budget := game.NewBudget(1 << 30)
	m, key := newMemo(budget), make([]int64, 63)
	var err error
	for ; err == nil && m.count < 1<<17; key[0]++ {
		key[1] = 1 << 50 // outside any box
		err = m.set(ctx, key, valued)
	}
	if !errors.Is(err, context.Canceled) || !errors.Is(err, errMemory) || len(m.entries.chunks) <= fewChunks {
		t.Errorf("after %d states: %v", m.count, err)
	}
	if m.clear(); budget.Free() != budget.Limit() {
		t.Errorf("%d bytes are still held", budget.Limit()-budget.Free())
	}
}
