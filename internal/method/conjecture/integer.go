package conjecture

import (
	"context"
	"math"
	"math/big"
	words "math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// isqrt returns ⌊√n⌋. A float is exact below 2^52, and far faster.
func isqrt(n *big.Int) *big.Int {
	if n.BitLen() < 52 {
		return big.NewInt(int64(math.Sqrt(float64(n.Int64()))))
	}
	return new(big.Int).Sqrt(n)
}

// valuation returns how often a base divides n > 0, and what is left. It divides
// by the base's square first, so that a high power takes few divisions.
func valuation(n, base *big.Int) (count int64, rest *big.Int) {
	quotient, remainder := new(big.Int).QuoRem(n, base, new(big.Int))
	if remainder.Sign() != 0 {
		return 0, n
	}
	count, rest = valuation(quotient, new(big.Int).Mul(base, base))
	if quotient, remainder = new(big.Int).QuoRem(rest, base, remainder); remainder.Sign() == 0 {
		return 2*count + 2, quotient
	}
	return 2*count + 1, rest
}

// trialLimit is how far trial division goes.
const trialLimit = 1 << 10

// factor returns the primes of n in order, and their exponents. It refuses a
// number that small primes do not bring down to 64 bits or to a prime.
func factor(ctx context.Context, n *big.Int) (primes, exponents []*big.Int, err error) {
	const longestPrime = 1 << 12 // bits; testing is cubic
	add := func(prime *big.Int, exponent int64) {
		primes, exponents = append(primes, prime), append(exponents, big.NewInt(exponent))
	}
	rest := n
	for p := int64(2); p < trialLimit && rest.BitLen() > 64 && ctx.Err() == nil; p++ {
		var count int64
		if count, rest = valuation(rest, big.NewInt(p)); count > 0 {
			add(big.NewInt(p), count)
		}
	}
	switch {
	case n.Sign() <= 0:
	case rest.IsUint64():
		all := factorWord(rest.Uint64())
		for len(all) > 0 {
			count, _ := slices.BinarySearch(all, all[0]+1)
			add(new(big.Int).SetUint64(all[0]), int64(count))
			all = all[count:]
		}
	case rest.BitLen() <= longestPrime && rest.ProbablyPrime(0):
		add(rest, 1)
	default:
		return nil, nil, game.OutOfReach("the pattern needs the prime factors of %s, which is too large to factor", game.Brief(n))
	}
	return primes, exponents, nil
}

// factorWord returns the prime factors of n ≥ 1 in order, with repeats.
func factorWord(n uint64) (primes []uint64) {
	for p := uint64(2); p < trialLimit && p*p <= n; p += 1 + p%2 {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	for pending := []uint64{n}; n > 1 && len(pending) > 0; {
		m := pending[0]
		pending = pending[1:]
		if m < trialLimit*trialLimit || new(big.Int).SetUint64(m).ProbablyPrime(0) { // exact below 2^64
			primes = append(primes, m)
		} else {
			d := divisor(m)
			pending = append(pending, d, m/d)
		}
	}
	slices.Sort(primes)
	return primes
}

// divisor returns a proper divisor of a composite n, by Pollard's rho with
// Brent's cycle search, in about n^¼ steps.
func divisor(n uint64) uint64 {
	times := func(a, b, plus uint64) uint64 {
		hi, lo := words.Mul64(a, b)
		lo, carry := words.Add64(lo, plus, 0)
		return words.Rem64(hi+carry, lo, n)
	}
	// A batch of differences shares one gcd. If it swallows every factor at once,
	// the next try has a smaller one.
	for c, batch := uint64(1), 64; ; c, batch = c+1, max(batch/4, 1) {
		anchor, x, product, d := uint64(2), uint64(2), uint64(1), uint64(1)
		for step := 1; d == 1; step++ {
			x = times(x, x, c)
			if product = times(product, max(x, anchor)-min(x, anchor), 0); step%batch == 0 {
				d = nat.GCD(product, n)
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

// primeRank counts the primes up to n ≥ 1 in about n^¾ steps. It sieves counts,
// not numbers, and only at the quotients n div k, of which there are 2√n.
func primeRank(ctx context.Context, x *big.Int) (*big.Int, error) {
	if x.BitLen() > 36 {
		return nil, game.OutOfReach("the pattern needs the number of primes up to %s, which is too large to count", game.Brief(x))
	}
	n, root := x.Int64(), isqrt(x).Int64()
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
	return big.NewInt(high[1]), context.Cause(ctx)
}
