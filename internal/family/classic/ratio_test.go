package classic

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/math/schwenk"
)

func TestRatioAgreesWithItsRules(t *testing.T) {
	for _, k := range []string{"1", "2", "3", "5", "10^30"} {
		g := Ratio(number(k))
		checkAgainstRules(t, g, game.Normal, game.WantValue, box(2, 0, 16))
		checkTable(t, g, game.Normal, game.Span{From: 0, To: 70})
		checkTable(t, g, game.Normal, game.Span{From: 13, To: 21})
	}
}

func TestRatioValuesAgreeWithAPlainTable(t *testing.T) {
	const last = 1200
	for _, k := range []int{1, 2, 3, 4, 7, 50} {
		table := newRatioValues(big.NewInt(int64(k)), game.NewEnv())
		plain := make([][]game.Cell, last+1)
		for n := range plain {
			if err := table.extend(t.Context(), big.NewInt(int64(n))); err != nil {
				t.Fatal(err)
			}
			plain[n] = make([]game.Cell, n+1)
			seen, mex := make([]bool, n+2), game.Cell(0)
			for limit := 1; limit <= n; limit++ {
				for seen[plain[n-limit][min(k*limit, n-limit)]] = true; seen[mex]; {
					mex++
				}
				if plain[n][limit] = mex; table.at(int64(n), int64(limit)) != mex {
					t.Fatalf("ratio:%d at %d,%d: got %d, want %d", k, n, limit, table.at(int64(n), int64(limit)), mex)
				}
			}
		}
	}
}

// plainTerms lists the terms up to last, from their definition.
func plainTerms(k, last *big.Int) []*big.Int {
	list := []*big.Int{big.NewInt(1)}
	for step := 0; !nat.Less(last, list[len(list)-1]); {
		for nat.Less(nat.Mul(k, list[step]), list[len(list)-1]) {
			step++
		}
		list = append(list, nat.Add(list[len(list)-1], list[step]))
	}
	return list[:len(list)-1]
}

func randomNumber(random *rand.Rand, bits int) *big.Int {
	n := new(big.Int)
	for bit := range bits {
		n.SetBit(n, bit, random.UintN(2))
	}
	return n
}

func TestEveryMethodFindsTheGreedySum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, small := range []int64{1, 2, 3, 4, 5, 6, 7, 10, 11, 19, 40, 100} {
		k := big.NewInt(small)
		list := plainTerms(k, nat.Pow2(200))
		sequence := schwenk.New(k, game.NewEnv().Memory)
		for range 30 {
			term := list[random.IntN(len(list)-1)+1]
			for _, n := range []*big.Int{nat.Plus(randomNumber(random, random.IntN(200)), 1), term, nat.Plus(term, -1)} {
				var want, got []*big.Int
				rank, rest := 0, n
				for i, term := range slices.Backward(list) {
					if !nat.Less(rest, term) {
						want, rest, rank = slices.Insert(want, 0, term), nat.Sub(rest, term), max(rank, i+1)
					}
				}
				sum := must(sequence.Expand(t.Context(), n))
				err := sum.Ascend(t.Context(), func(term *big.Int) bool {
					got = append(got, new(big.Int).Set(term))
					return true
				})
				if err != nil || !slices.EqualFunc(got, want, nat.Equal) || sum.Count != len(want) ||
					!nat.Equal(sum.Least, want[0]) || !nat.Equal(sum.Greatest, want[len(want)-1]) || !nat.Is(sum.Rank, int64(rank)) {
					t.Fatalf("ratio:%s at %s: got %v (%+v, %v), want %v of rank %d", k, n, got, sum, err, want, rank)
				}
			}
		}
	}
}

func TestWinningTakesFromALongHeapRiseAndLeaveALoss(t *testing.T) {
	for _, k := range []int64{1, 2, 3} {
		s, n := solverOf(t, Ratio(big.NewInt(k)), game.Normal), number("7e100")
		moves, previous := movesTo(t, s, game.Part{n, n}, new(big.Int), 1000), n
		for _, move := range moves {
			left := move.Parts[0]
			if !nat.Less(left[0], previous) || must(s.Evaluate(t.Context(), left, game.WantOutcome)).Outcome != game.Lose {
				t.Fatalf("ratio:%d: the move to %s wins nothing, or is out of order", k, left)
			}
			previous = left[0]
		}
		if len(moves) < 10 || previous.Sign() != 0 {
			t.Errorf("ratio:%d: %d moves, ending at %s", k, len(moves), previous)
		}
	}
}

func TestLosingOpeningsAreListedAndCounted(t *testing.T) {
	for _, small := range []int64{1, 2, 3, 30} {
		k := big.NewInt(small)
		want := []uint64{0}
		for _, term := range plainTerms(k, nat.Plus(nat.Pow2(64), -1)) {
			want = append(want, term.Uint64())
		}
		if got, ok := (ratio{k: k}).claim().Form.(form.Numeration).Terms.Words(1 << 13); !ok || !slices.Equal(got, want) {
			t.Errorf("ratio:%d: got %v, want %v", small, got, want)
		}
		counter := must(solverOf(t, Ratio(k), game.Normal).(game.Finder).Find(t.Context(), game.Outcomes, 0)).(game.Counter)
		for from := range int64(3) {
			want := len(plainTerms(k, number("10^40"))) + 1 - int(from)
			if got := must(counter.Count(t.Context(), game.PartOf(from), game.Part{number("10^40")}, new(big.Int))); !nat.Is(got, int64(want)) {
				t.Errorf("ratio:%d from %d: %s losing openings, want %d", small, from, got, want)
			}
		}
	}
	if _, ok := (ratio{k: number("10^30")}).claim().Form.(form.Numeration).Terms.Words(1 << 13); ok {
		t.Error("every word loses under ratio:10^30, and yet they were listed")
	}
}

func TestAHugeRatioIsSolvedOrRefusedAtOnce(t *testing.T) {
	// The terms are 1..K+1, and then every second number up to 2K+1.
	k := number("10^30")
	s := solverOf(t, Ratio(k), game.Normal)
	for offset, want := range []game.Outcome{game.Lose, game.Lose, game.Win, game.Lose, game.Win} {
		n := nat.Plus(k, int64(offset))
		if got := must(s.Evaluate(t.Context(), game.Part{n, nat.Plus(n, -1)}, game.WantBest)); got.Outcome != want {
			t.Errorf("K+%d: got %s", offset, got.Outcome)
		}
	}
	for _, heap := range []string{"10^50", "10^1000"} {
		if _, err := s.Evaluate(t.Context(), game.Part{number(heap), k}, game.WantOutcome); !errors.Is(err, game.ErrOutOfReach) {
			t.Errorf("heap %s: got %v", heap, err)
		}
	}
}

func TestRatioStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, heap := range []string{"1000", "10^100000"} {
		_, err := solverOf(t, Ratio(big.NewInt(2)), game.Normal).Evaluate(ctx, game.Part{number(heap), number(heap)}, game.WantValue)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("heap %s: got %v", heap, err)
		}
	}
}

func TestNumerationExplains(t *testing.T) {
	fibonacci := Ratio(big.NewInt(2))
	checkExplanation(t, fibonacci, game.PartOf(85, 84), "85 = 55 + 21 + 8 + 1, take 1")
	checkExplanation(t, fibonacci, game.PartOf(89, 88), "induction", "89 = 55 + 34")
	checkExplanation(t, fibonacci, game.PartOf(84, 2), "84 = 55 + 21 + 8", "8 may not be taken")
	checkExplanation(t, fibonacci, game.Part{number("10^100"), number("10^99")}, "more, cut")
	checkExplanation(t, Ratio(big.NewInt(1)), game.PartOf(64, 63), "64 = 32 + 32")
}

func BenchmarkFibonacciNim(b *testing.B) {
	for _, heap := range []string{"7e8", "7e999", "7e99999"} {
		p := game.Part{number(heap), number(heap)}
		b.Run(heap, func(b *testing.B) {
			for b.Loop() {
				movesTo(b, Ratio(big.NewInt(2)).(game.Specialist).Solver(game.NewEnv(), game.Normal), p, new(big.Int), 1)
			}
		})
	}
}

func BenchmarkRatioValues(b *testing.B) {
	for b.Loop() {
		if err := newRatioValues(big.NewInt(2), game.NewEnv()).extend(b.Context(), big.NewInt(1e6)); err != nil {
			b.Fatal(err)
		}
	}
}

func TestLongWorkStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	heap := nat.Pow2(1 << 12)
	wythoff := Wythoff().(game.Specialist).Solver(game.NewEnv(), game.Normal)
	if _, err := wythoff.Evaluate(ctx, game.PartOf(3, 500), game.WantValue); err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := (ratio{k: big.NewInt(2)}).claim().Explain(ctx, game.Part{heap, heap}); !errors.Is(err, context.Canceled) {
		t.Errorf("explaining ratio:2: %v", err)
	}
	if err := wythoff.Moves(ctx, game.PartOf(3, 500), big.NewInt(7), func(game.Option) bool { return true }); !errors.Is(err, context.Canceled) {
		t.Errorf("reading Wythoff's table: %v", err)
	}
}
