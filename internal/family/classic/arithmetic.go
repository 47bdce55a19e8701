package classic

import (
	"context"
	"iter"
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/math/nat"
)

// These return new numbers, because the numbers of a part are shared.

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func quo(a, b *big.Int) *big.Int { return new(big.Int).Quo(a, b) }
func mod(a, b *big.Int) *big.Int { return new(big.Int).Mod(a, b) }
func xor(a, b *big.Int) *big.Int { return new(big.Int).Xor(a, b) }

func less(a, b *big.Int) bool  { return a.Cmp(b) < 0 }
func equal(a, b *big.Int) bool { return a.Cmp(b) == 0 }

// is reports whether a equals a small number.
func is(a *big.Int, b int64) bool { return a.IsInt64() && a.Int64() == b }

// roughly returns n as a float, for estimates of cost. It may be infinite.
func roughly(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}

// logOf returns the natural logarithm of n, which may be too large for a float.
func logOf(n *big.Int) float64 {
	shift := max(n.BitLen()-64, 0)
	return math.Log(roughly(new(big.Int).Rsh(n, uint(shift)))) + float64(shift)*math.Ln2
}

// upTo yields 1..last, and stops early when ctx is finished.
func upTo(ctx context.Context, last *big.Int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for n := big.NewInt(1); !less(last, n) && ctx.Err() == nil && yield(n); {
			n = nat.Plus(n, 1)
		}
	}
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).SetBit(new(big.Int), exponent, 1) }

// lowestBit returns the largest power of 2 that divides a positive n.
func lowestBit(n *big.Int) *big.Int { return powerOfTwo(int(n.TrailingZeroBits())) }

func onesCount(n *big.Int) (count int) {
	for _, word := range n.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

func sumOf(numbers []*big.Int) *big.Int {
	total := new(big.Int)
	for _, n := range numbers {
		total.Add(total, n)
	}
	return total
}
