package nat

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPrimeAgreesWithTheLibrary(t *testing.T) {
	// Strong pseudoprimes to the first 4, 5 and 9 prime bases, and to 2, 7 and 61.
	numbers := []int64{3215031751, 2152302898747, 3825123056546413051, 4759123141, 1<<61 - 1, 1<<63 - 25}
	rng := rand.New(rand.NewPCG(1, 1))
	for n := int64(-3); n < 5000; n++ {
		numbers = append(numbers, n, rng.Int64()>>rng.IntN(50))
	}
	for _, n := range numbers {
		if Prime(n) != big.NewInt(n).ProbablyPrime(0) {
			t.Errorf("Prime(%d) = %v", n, Prime(n))
		}
	}
}

func TestDivisors(t *testing.T) {
	for _, n := range []int64{1, 2, 36, 97, 509 * 509, 521 * 521, 521 * 523 * 2, 720720} {
		var want []int64
		for d := int64(1); d <= n; d++ {
			if n%d == 0 {
				want = append(want, d)
			}
		}
		if got := AppendDivisors(nil, n); !slices.Equal(got, want) {
			t.Errorf("%d has divisors %d", n, got)
		}
	}
	const p, q = 1_000_000_007, 2_147_483_647
	for n, count := range map[int64]int{p * q: 4, p * p: 3, 1e18: 19 * 19, 521 * 521 * 521 * 523 * 523: 12} {
		if got := AppendDivisors(nil, n); len(got) != count || got[count-1] != n {
			t.Errorf("%d has divisors %d", n, got)
		}
	}
}
