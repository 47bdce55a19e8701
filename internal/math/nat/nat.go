// Package nat is arithmetic on big numbers that never changes its arguments,
// because the numbers of a part are shared.
package nat

import "math/big"

// Plus returns n+k.
func Plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

// Minus returns a-b.
func Minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// Mod returns n modulo p, from 0 up.
func Mod(n *big.Int, p int64) int64 {
	if n.IsInt64() && n.Sign() >= 0 {
		return n.Int64() % p
	}
	return new(big.Int).Mod(n, big.NewInt(p)).Int64()
}

// AtMost reports whether the natural number n is at most limit.
func AtMost(n *big.Int, limit int64) bool { return n.IsInt64() && n.Int64() <= limit }

// Min returns the smaller of a and b, not a copy.
func Min(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

// Max returns the larger of a and b, not a copy.
func Max(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

// GCD returns the greatest common divisor of two natural numbers that fit a word.
func GCD[N int64 | uint64](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
