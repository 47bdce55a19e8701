// Package nat is arithmetic on big numbers that never changes its arguments,
// because the numbers of a part are shared, and the theory of primes on words.
package nat

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Add, Sub, Mul, Quo, Rem and Xor return new numbers. Quo and Rem are Euclid's
// division, whose remainder is never negative.
func Add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func Sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func Mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func Quo(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }
func Rem(a, b *big.Int) *big.Int { return new(big.Int).Mod(a, b) }
func Xor(a, b *big.Int) *big.Int { return new(big.Int).Xor(a, b) }

// Plus returns n+k.
func Plus(n *big.Int, k int64) *big.Int { return Add(n, big.NewInt(k)) }

// Affine returns times·n + plus.
func Affine(n *big.Int, times, plus int64) *big.Int {
	y := big.NewInt(times)
	return y.Add(y.Mul(y, n), big.NewInt(plus))
}

// Mod returns n modulo p, from 0 up.
func Mod(n *big.Int, p int64) int64 {
	if n.IsInt64() && n.Sign() >= 0 {
		return n.Int64() % p
	}
	return Rem(n, big.NewInt(p)).Int64()
}

// Less and Equal compare two numbers, and Is and AtMost a natural number with a word.
func Less(a, b *big.Int) bool             { return a.Cmp(b) < 0 }
func Equal(a, b *big.Int) bool            { return a.Cmp(b) == 0 }
func Is(n *big.Int, k int64) bool         { return n.IsInt64() && n.Int64() == k }
func AtMost(n *big.Int, limit int64) bool { return n.IsInt64() && n.Int64() <= limit }

// Min returns the smaller of a and b, not a copy.
func Min(a, b *big.Int) *big.Int { return slices.MinFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// Max returns the larger of a and b, not a copy.
func Max(a, b *big.Int) *big.Int { return slices.MaxFunc([]*big.Int{a, b}, (*big.Int).Cmp) }

// Sum adds numbers up.
func Sum(numbers []*big.Int) *big.Int {
	total := new(big.Int)
	for _, n := range numbers {
		total.Add(total, n)
	}
	return total
}

// Pow2 returns 2^k, and Pow10 returns 10^k.
func Pow2(k int) *big.Int  { return new(big.Int).SetBit(new(big.Int), k, 1) }
func Pow10(k int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(k)), nil) }

// LowestBit returns the largest power of 2 that divides a positive n.
func LowestBit(n *big.Int) *big.Int { return Pow2(int(n.TrailingZeroBits())) }

// OnesCount returns how many ones n has in binary.
func OnesCount(n *big.Int) (count int) {
	for _, word := range n.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

// Float returns n for estimates of cost. It may be infinite.
func Float(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}

// Log returns the natural logarithm of n, which may be too large for a float.
func Log(n *big.Int) float64 {
	shift := max(n.BitLen()-64, 0)
	return math.Log(Float(new(big.Int).Rsh(n, uint(shift)))) + float64(shift)*math.Ln2
}

// SqrtWord returns ⌊√n⌋ for n ≥ 0.
func SqrtWord(n int64) int64 {
	root := uint64(math.Sqrt(float64(n))) + 1 // rounding is off by less than one
	for root*root > uint64(n) {
		root--
	}
	return int64(root)
}

// Sqrt returns ⌊√n⌋ for n ≥ 0. It doubles the precision at each Newton step, where
// big.Int.Sqrt takes all of its steps at full length.
func Sqrt(n *big.Int) *big.Int {
	if n.IsInt64() {
		return big.NewInt(SqrtWord(n.Int64()))
	}
	quarter := uint(n.BitLen()/4) - 1
	r := Sqrt(new(big.Int).Rsh(n, 2*quarter))
	r.Lsh(r, quarter)
	r.Rsh(r.Add(r, Quo(n, r)), 1) // a Newton step never falls short
	for Less(n, Mul(r, r)) {
		r = Plus(r, -1)
	}
	return r
}

// Bytes bounds the memory of a number no larger than n.
func Bytes(n *big.Int) float64 { return 80 + float64(n.BitLen())/8 }
