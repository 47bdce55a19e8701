// Package nimfield is Conway's field of the natural numbers, in which XOR adds.
//
// The numbers below 2^w are a field whenever w is a power of two. With F = 2^(w/2)
// and H = F/2, it extends the field of half the width by F⊗F = F ⊕ H, and F⊗x is
// the ordinary product for x below F. So everything here halves its numbers.
package nimfield

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/math/nat"
)

// A Field does arithmetic until its context ends. After that its results mean nothing.
type Field struct {
	ctx context.Context

	// The field of bytes, by logarithms. That of 0 leads to the zeros at the end of powers.
	logarithm [256]uint16
	powers    [1024]uint8
}

// New returns a field that has no context yet.
func New() *Field {
	const generator = 18 // of the bytes other than 0
	f := &Field{}
	power := uint64(1)
	for i := range 255 {
		f.logarithm[power], f.powers[i], f.powers[i+255] = uint16(i), uint8(power), uint8(power)
		power = f.word(power, generator, 8, 1)
	}
	f.logarithm[0] = 511
	return f
}

// Within sets the context.
func (f *Field) Within(ctx context.Context) *Field {
	f.ctx = ctx
	return f
}

// word multiplies in a field of at most 64 bits, halving down to a width of 1 or 8.
func (f *Field) word(a, b uint64, width, least int) uint64 {
	if width == 1 {
		return a & b
	} else if width == least || a|b < 256 && least == 8 {
		return uint64(f.powers[f.logarithm[a]+f.logarithm[b]])
	}
	h := width / 2
	a1, a0, b1, b0 := a>>h, a&(1<<h-1), b>>h, b&(1<<h-1)
	low := f.word(a0, b0, h, least)
	return (f.word(a0^a1, b0^b1, h, least)^low)<<h | low ^ f.wordByHalf(f.word(a1, b1, h, least), h, least)
}

// wordByHalf multiplies by the top bit of the width.
func (f *Field) wordByHalf(a uint64, width, least int) uint64 {
	if width == least {
		return f.word(a, 1<<(width-1), width, least)
	}
	h := width / 2
	a1, a0 := a>>h, a&(1<<h-1)
	return f.wordByHalf(a1^a0, h, least)<<h | f.wordByHalf(f.wordByHalf(a1, h, least), h, least)
}

// halfWidth returns half the width of the least field that holds a number of so many bits.
func halfWidth(length int) int { return 1 << bits.Len(uint(max(length, 1)-1)) / 2 }

func halves(a *big.Int, h int) (high, low *big.Int) {
	high = new(big.Int).Rsh(a, uint(h))
	return high, nat.Xor(a, join(high, new(big.Int), h))
}

func join(high, low *big.Int, h int) *big.Int {
	n := new(big.Int).Lsh(high, uint(h))
	return n.Xor(n, low)
}

// Mul returns the nim-product, by Karatsuba's three products of halves.
func (f *Field) Mul(a, b *big.Int) *big.Int {
	h := halfWidth(max(a.BitLen(), b.BitLen()))
	switch {
	case h <= 32:
		return new(big.Int).SetUint64(f.word(a.Uint64(), b.Uint64(), max(2*h, 8), 8))
	case a.Sign() == 0 || b.Sign() == 0 || h > 1024 && f.ctx.Err() != nil:
		return new(big.Int)
	}
	a1, a0 := halves(a, h)
	b1, b0 := halves(b, h)
	low := f.Mul(a0, b0)
	return join(nat.Xor(f.Mul(nat.Xor(a0, a1), nat.Xor(b0, b1)), low), nat.Xor(low, f.byHalf(f.Mul(a1, b1), h)), h)
}

// byHalf multiplies by the top bit of the width.
func (f *Field) byHalf(a *big.Int, width int) *big.Int {
	switch {
	case width < 8:
		return f.Mul(a, nat.Pow2(width-1))
	case width <= 64:
		return new(big.Int).SetUint64(f.wordByHalf(a.Uint64(), width, 8))
	case a.Sign() == 0 || width > 1024 && f.ctx.Err() != nil:
		return new(big.Int)
	}
	h := width / 2
	a1, a0 := halves(a, h)
	return join(f.byHalf(nat.Xor(a1, a0), h), f.byHalf(f.byHalf(a1, h), h), h)
}

// Div returns a/b. It multiplies both by the conjugate of b, which leaves below the
// line its norm, a number of half the width. It returns a if b is 0.
func (f *Field) Div(a, b *big.Int) *big.Int {
	h := halfWidth(b.BitLen())
	if h == 0 || h > 1024 && f.ctx.Err() != nil {
		return a
	}
	conjugate := nat.Xor(b, new(big.Int).Rsh(b, uint(h)))
	return f.Div(f.Mul(a, conjugate), f.Mul(b, conjugate))
}

// sqrt solves x² = c.
func (f *Field) sqrt(c *big.Int) *big.Int {
	h := halfWidth(c.BitLen())
	if h == 0 || h > 1024 && f.ctx.Err() != nil {
		return c
	}
	c1, c0 := halves(c, h)
	return join(f.sqrt(c1), f.sqrt(nat.Xor(c0, f.byHalf(c1, h))), h)
}

// root solves x² ⊕ x = c in a field whose top bit c lacks. The roots are x and x ⊕ 1.
func (f *Field) root(c *big.Int, width int) *big.Int {
	if c.Sign() == 0 || width == 1 || width > 1024 && f.ctx.Err() != nil {
		return c
	}
	h := width / 2
	c1, c0 := halves(c, h)
	x1 := f.root(c1, h)
	rest := nat.Xor(c0, f.byHalf(nat.Xor(c1, x1), h)) // x1² is c1 ⊕ x1
	if rest.Bit(h-1) == 1 {
		x1, rest = nat.Xor(x1, big.NewInt(1)), nat.Xor(rest, nat.Pow2(h-1))
	}
	return join(x1, f.root(rest, h), h)
}
