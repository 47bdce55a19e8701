package python

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// The limits on ints. One operation of math/big cannot be interrupted, so none may take more than about a second.
const (
	maxBits  = 1 << 22 // some 1,260,000 digits
	maxSteps = 1e9
)

func (v Value) big() *big.Int {
	if v.is(bigKind) {
		return v.o.ext.(*big.Int)
	}
	return big.NewInt(v.n)
}

// words returns the size of an int in machine words.
func (v Value) words() int {
	if v.is(bigKind) {
		return len(v.o.ext.(*big.Int).Bits())
	}
	return 1
}

func sign(v Value) int {
	if v.is(bigKind) {
		return v.big().Sign()
	}
	return cmp.Compare(v.n, 0)
}

func compareInts(a, b Value) int {
	switch {
	case a.isWord() && b.isWord():
		return cmp.Compare(a.n, b.n)
	case a.isWord():
		return -sign(b)
	case b.isWord():
		return sign(a)
	}
	return a.big().Cmp(b.big())
}

func (t *Thread) checkBits(bits float64) {
	if bits > maxBits {
		panic(t.limit("a number has more than a million digits"))
	}
}

// spendBig pays for one operation of math/big.
func (t *Thread) spendBig(steps float64) {
	if steps > maxSteps {
		panic(t.limit("the numbers are too long for this operation"))
	}
	t.spend(60 + int(steps))
}

// productCost is about the steps that Karatsuba's method takes for numbers of so many words.
func productCost(a, b int) float64 {
	long, short := float64(max(a, b)), float64(min(a, b))
	if short <= 40 {
		return long * short
	}
	return long * 5 * math.Pow(short, 0.585)
}

// whole returns v as an int, for a function that takes no float.
func (t *Thread) whole(v Value) Value {
	switch v.kind() {
	case intKind, bigKind:
		return v
	case boolKind:
		return Int(v.n)
	}
	e := t.typeError("'%s' object cannot be interpreted as an integer", v.Type())
	if v.is(floatKind) {
		e.Hint = "/ and 1e9 give floats, where // and 10**9 give ints"
	}
	panic(e)
}

// index returns an int as an index or a count. One that does not fit is beyond any length, so it may be cut.
func (t *Thread) index(v Value) int {
	if v = t.whole(v); v.o != nil {
		return sign(v) * math.MaxInt
	}
	return int(max(v.n, -math.MaxInt))
}

// amount is index where CPython would not cut.
func (t *Thread) amount(v Value) int {
	if v.is(bigKind) {
		panic(t.exception("OverflowError", "Python int too large to convert to C ssize_t"))
	}
	return t.index(v)
}

// intOp applies an operator to two ints for which words do not suffice.
func (t *Thread) intOp(op operator, a, b Value) Value {
	x, z := a.operand(&t.scratch.x), &t.scratch.result
	t.spend(30 + len(x.Bits()) + b.words())
	if op == opShl || op == opShr {
		return t.shift(op, x, t.index(b))
	} else if b.o == nil && b.n > 0 && x.Sign() > 0 { // the low bits of a long number, as in n >> i & 1
		if low := int64(x.Bits()[0]); op == opAnd {
			return Int(low & b.n)
		} else if op == opMod && b.n&(b.n-1) == 0 {
			return Int(low & (b.n - 1))
		}
	}
	y := b.operand(&t.scratch.y)
	switch op {
	case opAdd:
		z.Add(x, y)
	case opSub:
		z.Sub(x, y)
	case opMul:
		t.checkBits(float64(x.BitLen() + y.BitLen() - 1))
		t.spendBig(productCost(a.words(), b.words()))
		z.Mul(x, y)
	case opDiv:
		return float(t.divideInts(a, b))
	case opFloorDiv:
		z, _ = t.divMod(x, y, "integer division or modulo by zero")
	case opMod:
		_, z = t.divMod(x, y, "integer modulo by zero")
	case opPow:
		return t.power(a, b)
	case opAnd:
		if y.Sign() < 0 && x.Sign() >= 0 { // as in n & ~mask, for which And would allocate
			z.AndNot(x, t.scratch.remainder.Not(y))
		} else {
			z.And(x, y)
		}
	case opOr:
		z.Or(x, y)
	case opXor:
		z.Xor(x, y)
	}
	return t.integer(z)
}

// divMod rounds the quotient down. Its results are scratch numbers.
func (t *Thread) divMod(x, y *big.Int, byZero string) (quotient, remainder *big.Int) {
	if y.Sign() == 0 {
		panic(t.exception("ZeroDivisionError", "%s", byZero))
	}
	t.spendBig(4 * productCost(max(1, len(x.Bits())-len(y.Bits())), len(y.Bits())))
	quotient, remainder = t.scratch.result.QuoRem(x, y, &t.scratch.remainder)
	if remainder.Sign() == -y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

func (t *Thread) shift(op operator, x *big.Int, n int) Value {
	switch {
	case n < 0:
		panic(t.valueError("negative shift count"))
	case op == opShr || x.Sign() == 0:
		return t.integer(t.scratch.result.Rsh(x, uint(min(n, maxBits))))
	}
	t.checkBits(float64(x.BitLen()) + float64(n))
	t.spend(n / 32)
	return t.integer(t.scratch.result.Lsh(x, uint(n)))
}

func (t *Thread) power(a, b Value) Value {
	if sign(b) < 0 {
		return float(t.floatOp(opPow, t.toFloat(a), t.toFloat(b)))
	}
	if a.isWord() && -1 <= a.n && a.n <= 1 { // the exponent is long, or wordOp would have answered
		if b.big().Bit(0) == 0 {
			return Int(a.n * a.n)
		}
		return Int(a.n)
	}
	length := log2(t.abs(a)) * float64(t.index(b))
	t.checkBits(length)
	t.spendBig(productCost(int(length/64)+1, int(length/64)+1))
	return t.integer(new(big.Int).Exp(a.big(), b.big(), nil))
}

// log2 returns about the logarithm of a positive int.
func log2(v Value) float64 {
	fraction, exponent := frexp(v)
	return math.Log2(fraction) + float64(exponent)
}

// powerMod is pow with three arguments.
func (t *Thread) powerMod(base, exponent, modulus Value) Value {
	if !base.isInt() || !exponent.isInt() || !modulus.isInt() {
		panic(t.typeError("pow() 3rd argument not allowed unless all arguments are integers"))
	}
	if sign(modulus) == 0 {
		panic(t.valueError("pow() 3rd argument cannot be 0"))
	}
	m := t.abs(modulus)
	base = t.binary(opMod, base, m)
	if sign(exponent) < 0 && m != Int(1) {
		t.spendBig(20 * float64(m.words()) * float64(m.words()))
		inverse := new(big.Int).ModInverse(base.big(), m.big())
		if inverse == nil {
			panic(t.valueError("base is not invertible for the given modulus"))
		}
		base = t.integer(inverse)
	}
	exponent = t.abs(exponent)
	if m.o != nil || exponent.o != nil {
		t.spendBig(3 * float64(exponent.big().BitLen()) * (8 + float64(m.words())*float64(m.words())))
		return t.binary(opMod, t.integer(new(big.Int).Exp(base.big(), exponent.big(), m.big())), modulus)
	}
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, remainder := bits.Div64(high, low, uint64(m.n))
		return remainder
	}
	power := 1 % uint64(m.n)
	for square, e := uint64(base.n), exponent.n; e > 0; square, e = times(square, square), e>>1 {
		if t.fuel -= 10; e&1 != 0 {
			power = times(power, square)
		}
	}
	return t.binary(opMod, Int(int64(power)), modulus)
}
