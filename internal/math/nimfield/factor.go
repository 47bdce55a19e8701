package nimfield

import (
	"math/big"
	"math/rand"

	"github.com/grundy/grundy/internal/math/nat"
)

// Below returns a < x and b < y for which a⊗b ⊕ a⊗y ⊕ x⊗b is a given number less
// than x⊗y. There are some, since the product is the mex of such sums.
//
// With u = x⊕a and w = y⊕b, that asks for u⊗w = x⊗y ⊕ value, where the top bit of u
// is a bit of x, and that of w a bit of y.
func (f *Field) Below(x, y, value *big.Int) (a, b *big.Int) {
	d := nat.Xor(f.Mul(x, y), value)
	// The product has the top bit of d, and so by linearity has that of one bit of each.
	i := oneBit(x, func(some *big.Int) bool { return f.Mul(some, y).Bit(d.BitLen()-1) == 1 })
	j := oneBit(y, func(some *big.Int) bool { return f.Mul(nat.Pow2(i), some).Bit(d.BitLen()-1) == 1 })
	u, w := f.factor(d, i, j)
	return nat.Xor(x, u), nat.Xor(y, w)
}

// oneBit finds a bit of n that passes a linear test, as n does.
func oneBit(n *big.Int, passes func(*big.Int) bool) int {
	for low := int(n.TrailingZeroBits()); low+1 < n.BitLen(); low = int(n.TrailingZeroBits()) {
		_, lower := halves(n, (low+n.BitLen())/2)
		if n = nat.Xor(n, lower); passes(lower) {
			n = lower
		}
	}
	return n.BitLen() - 1
}

// factor returns u and w with top bits i and j and with product d, whose top bit
// must be in 2^i ⊗ 2^j.
func (f *Field) factor(d *big.Int, i, j int) (u, w *big.Int) {
	if i < j {
		w, u = f.factor(d, j, i)
		return u, w
	} else if i == 0 || f.ctx.Err() != nil {
		return d, d
	}
	h := halfWidth(i + 1)
	d1, d0 := halves(d, h)
	if j < h {
		u1, w := f.factor(d1, i-h, j)
		return join(u1, f.Div(d0, w), h), w
	}
	// Write u = u1(F ⊕ α) and w = w1(F ⊕ β), and p = u1w1. Then d1 = p(1 ⊕ α ⊕ β), and
	// d0 = p(αβ ⊕ H).
	var u1, w1, alpha, beta *big.Int
	if d1.Sign() != 0 {
		u1, w1 = f.factor(d1, i-h, j-h)
		alpha = f.sqrt(nat.Xor(f.Div(d0, d1), nat.Pow2(h-1)))
		beta = alpha
	} else {
		// Now β = α ⊕ 1, so α² ⊕ α = d0/p ⊕ H. That has a root for about half of all p.
		random, quotient := rand.New(rand.NewSource(1)), new(big.Int)
		withTop := func(top int) *big.Int { return nat.Add(nat.Pow2(top), new(big.Int).Rand(random, nat.Pow2(top))) }
		for quotient.Bit(h-1) == 0 {
			if f.ctx.Err() != nil {
				return d, d
			}
			u1, w1 = withTop(i-h), withTop(j-h)
			quotient = f.Div(d0, f.Mul(u1, w1))
		}
		alpha = f.root(nat.Xor(quotient, nat.Pow2(h-1)), h)
		beta = nat.Xor(alpha, big.NewInt(1))
	}
	return join(u1, f.Mul(u1, alpha), h), join(w1, f.Mul(w1, beta), h)
}
