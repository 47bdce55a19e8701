package clause

import (
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// Prime reports whether n is prime. The Miller–Rabin test to the first twelve
// primes is exact for every 64-bit number (Jiang and Deng, 2014), and that to 2,
// 7 and 61 below 2^32 (Jaeschke, 1993).
func Prime(n int64) bool {
	bases := []int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	for _, p := range bases {
		if n < p*p {
			return n > 1
		} else if n%p == 0 {
			return false
		}
	}
	if n < 1<<32 {
		bases = []int64{2, 7, 61}
	}
	twos := bits.TrailingZeros64(uint64(n - 1))
	for _, base := range bases {
		x := int64(1)
		for e := (n - 1) >> twos; e > 0; e, base = e>>1, mulMod(base, base, n) {
			if e&1 == 1 {
				x = mulMod(x, base, n)
			}
		}
		passes := x == 1
		for i := 0; i < twos && !passes; i, x = i+1, mulMod(x, x, n) {
			passes = x == n-1
		}
		if !passes {
			return false
		}
	}
	return true
}

func mulMod(a, b, m int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(bits.Rem64(high, low, uint64(m)))
}

// AppendDivisors appends the divisors of a positive number, ascending.
func AppendDivisors(all []int64, n int64) []int64 {
	start := len(all)
	all = append(all, 1)
	for from := int64(2); n > 1; {
		var p int64
		p, from = primeFactor(n, from)
		for count := len(all) - start; n%p == 0; n /= p {
			for _, d := range all[len(all)-count:] {
				all = append(all, d*p)
			}
		}
	}
	slices.Sort(all[start:])
	return all
}

// primeFactor returns a prime factor of n, which has none below from, and where
// trial division stopped. Pollard's rho finds the large ones.
func primeFactor(n, from int64) (p, next int64) {
	const trials = 1 << 9
	for ; from < trials; from += 1 + from&1 {
		if from*from > n {
			return n, from
		} else if n%from == 0 {
			return from, from
		}
	}
	for c := uint64(1); !Prime(n); c++ {
		step := func(x int64) int64 { return int64((uint64(mulMod(x, x, n)) + c) % uint64(n)) }
		divisor := int64(1)
		for slow, fast := int64(2), int64(2); divisor == 1; {
			slow, fast = step(slow), step(step(fast))
			divisor = Gcd(slow-fast, n)
		}
		n = divisor
	}
	return n, from
}

// Gcd returns the greatest common divisor of two numbers above math.MinInt64.
func Gcd(a, b int64) int64 {
	return nat.GCD(max(a, -a), max(b, -b))
}
