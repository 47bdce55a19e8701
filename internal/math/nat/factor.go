package nat

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// Valuation returns how often a base divides n > 0, and what is left. It divides
// by the base's square first, so that a high power takes few divisions.
func Valuation(n, base *big.Int) (count int64, rest *big.Int) {
	quotient, remainder := new(big.Int).QuoRem(n, base, new(big.Int))
	if remainder.Sign() != 0 {
		return 0, n
	}
	count, rest = Valuation(quotient, new(big.Int).Mul(base, base))
	if quotient, remainder = new(big.Int).QuoRem(rest, base, remainder); remainder.Sign() == 0 {
		return 2*count + 2, quotient
	}
	return 2*count + 1, rest
}

// TrialLimit is how far trial division goes.
const TrialLimit = 1 << 10

// AppendFactors appends the prime factors of n ≥ 1 in order, with repeats.
func AppendFactors(primes []uint64, n uint64) []uint64 {
	start := len(primes)
	for p := uint64(2); p < TrialLimit && p*p <= n; p += 1 + p%2 {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	for pending := []uint64{n}; n > 1 && len(pending) > 0; {
		m := pending[0]
		pending = pending[1:]
		if m < TrialLimit*TrialLimit || Prime(m) {
			primes = append(primes, m)
		} else {
			d := divisor(m)
			pending = append(pending, d, m/d)
		}
	}
	slices.Sort(primes[start:])
	return primes
}

// AppendDivisors appends the divisors of a positive number, ascending.
func AppendDivisors(all []int64, n int64) []int64 {
	start, count, last := len(all), 0, uint64(0)
	all = append(all, 1)
	for _, p := range AppendFactors(make([]uint64, 0, 64), uint64(n)) {
		if p != last {
			count, last = len(all)-start, p
		}
		for _, d := range all[len(all)-count:] {
			all = append(all, d*int64(p))
		}
	}
	slices.Sort(all[start:])
	return all
}

// GCD returns the greatest common divisor. Neither number may be math.MinInt64.
func GCD[N int64 | uint64](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	if a < 0 {
		return -a
	}
	return a
}

// divisor returns a proper divisor of a composite n, by Pollard's rho with
// Brent's cycle search, in about n^¼ steps.
func divisor(n uint64) uint64 {
	// A batch of differences shares one gcd. If it swallows every factor at once,
	// the next try has a smaller one.
	for c, batch := uint64(1), 64; ; c, batch = c+1, max(batch/4, 1) {
		anchor, x, product, d := uint64(2), uint64(2), uint64(1), uint64(1)
		for step := 1; d == 1; step++ {
			x = mulMod(x, x, c, n)
			if product = mulMod(product, max(x, anchor)-min(x, anchor), 0, n); step%batch == 0 {
				d = GCD(product, n)
			}
			if step&(step-1) == 0 {
				anchor = x
			}
		}
		if d != n {
			return d
		}
	}
}

// PrimeRank counts the primes up to n ≥ 1 in about n^¾ steps. It sieves counts,
// not numbers, and only at the quotients n div k, of which there are 2√n.
func PrimeRank(ctx context.Context, n int64) (int64, error) {
	root := SqrtWord(n)
	low, high := make([]int64, root+1), make([]int64, root+1) // survivors in 2..k and in 2..n div k
	for k := int64(1); k <= root; k++ {
		low[k], high[k] = k-1, n/k-1
	}
	for p := int64(2); p <= root && ctx.Err() == nil; p++ {
		below := low[p-1]
		if low[p] == below {
			continue
		}
		for k := int64(1); k <= min(root, n/(p*p)); k++ {
			if k*p <= root {
				high[k] -= high[k*p] - below
			} else {
				high[k] -= low[n/(k*p)] - below
			}
		}
		for k := root; k >= p*p; k-- {
			low[k] -= low[k/p] - below
		}
	}
	return high[1], context.Cause(ctx)
}

// Prime reports whether n is prime. The Miller–Rabin test to the first twelve
// primes is exact for every 64-bit number (Jiang and Deng, 2014), and that to 2,
// 7 and 61 below 2^32 (Jaeschke, 1993).
func Prime[N int64 | uint64](number N) bool {
	n, bases := uint64(max(number, 0)), []uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	for _, p := range bases {
		if n < p*p {
			return n > 1
		} else if n%p == 0 {
			return false
		}
	}
	if n < 1<<32 {
		bases = []uint64{2, 7, 61}
	}
	twos := bits.TrailingZeros64(n - 1)
	for _, base := range bases {
		x := uint64(1)
		for e := (n - 1) >> twos; e > 0; e, base = e>>1, mulMod(base, base, 0, n) {
			if e&1 == 1 {
				x = mulMod(x, base, 0, n)
			}
		}
		passes := x == 1
		for i := 0; i < twos && !passes; i, x = i+1, mulMod(x, x, 0, n) {
			passes = x == n-1
		}
		if !passes {
			return false
		}
	}
	return true
}

// mulMod returns (a·b + plus) mod m.
func mulMod(a, b, plus, m uint64) uint64 {
	high, low := bits.Mul64(a, b)
	low, carry := bits.Add64(low, plus, 0)
	return bits.Rem64(high+carry, low, m)
}
