package python

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/math/nat"
)

func numberBuiltins() []native {
	inBase := func(prefix string, base int) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			if a[0].o == nil && a[0].n >= 0 {
				return t.wordText(prefix, a[0].n, base)
			}
			return t.formatNumber(t.whole(a[0]), spec{verb: prefix[1], alternate: true, precision: -1})
		}
	}
	return []native{
		{"abs(x)", func(t *Thread, a []Value) Value { return t.abs(a[0]) }},
		{"divmod(x, y)", func(t *Thread, a []Value) Value {
			return t.pair(t.binary(opFloorDiv, a[0], a[1]), t.binary(opMod, a[0], a[1]))
		}},
		{"pow(base, exp, mod=)", func(t *Thread, a []Value) Value {
			if a[2].given() {
				return t.powerMod(a[0], a[1], a[2])
			}
			return t.binary(opPow, a[0], a[1])
		}},
		{"round(number, ndigits=)", func(t *Thread, a []Value) Value { return t.round(a[0], a[1]) }},
		{"bin(x)", inBase("0b", 2)},
		{"oct(x)", inBase("0o", 8)},
		{"hex(x)", inBase("0x", 16)},
	}
}

func intMethods() []native {
	return []native{
		{"bit_length(n)", func(t *Thread, a []Value) Value {
			if n := t.abs(a[0]); n.o == nil {
				return count(bits.Len64(uint64(n.n)))
			}
			return count(a[0].big().BitLen())
		}},
		{"bit_count(n)", func(t *Thread, a []Value) Value {
			n := t.abs(a[0])
			if n.o == nil {
				return count(bits.OnesCount64(uint64(n.n)))
			}
			t.spend(n.words())
			return count(nat.OnesCount(n.big()))
		}},
	}
}

func floatMethods() []native {
	return []native{{"is_integer(x)", func(_ *Thread, a []Value) Value {
		return Bool(isFinite(a[0].float()) && a[0].float() == math.Floor(a[0].float()))
	}}}
}

// wholeMath is the part of the module math that gives ints.
func wholeMath() []native {
	rounding := func(f func(float64) float64) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			if a[0].isInt() {
				return t.whole(a[0])
			}
			return t.truncate(f(t.toFloat(a[0])))
		}
	}
	return []native{
		{"floor(x)", rounding(math.Floor)},
		{"ceil(x)", rounding(math.Ceil)},
		{"trunc(x)", rounding(math.Trunc)},
		{"isqrt(n)", func(t *Thread, a []Value) Value {
			n := t.natural(a[0], "isqrt() argument must be nonnegative")
			if n.o == nil {
				return Int(nat.SqrtWord(n.n))
			}
			t.spendBig(500 + 6*productCost(n.words(), n.words()/2+1))
			return t.integer(nat.Sqrt(n.big()))
		}},
		{"gcd(*integers)", func(t *Thread, a []Value) (divisor Value) {
			for _, n := range a[0].elems() {
				divisor = t.gcd(divisor, n)
			}
			return divisor
		}},
		{"lcm(*integers)", func(t *Thread, a []Value) Value {
			multiple := Int(1)
			for _, n := range a[0].elems() {
				if divisor := t.gcd(multiple, n); divisor != Int(0) {
					multiple = t.abs(t.binary(opMul, t.binary(opFloorDiv, multiple, divisor), n))
				}
			}
			return multiple
		}},
		{"factorial(n)", func(t *Thread, a []Value) Value {
			n := t.natural(a[0], "factorial() not defined for negative values")
			return t.falling(n, t.index(n))
		}},
		{"perm(n, k=)", func(t *Thread, a []Value) Value {
			if !a[1].given() {
				a[1] = a[0]
			}
			n, k := t.natural(a[0], "n must be a non-negative integer"), t.natural(a[1], "k must be a non-negative integer")
			if t.less(n, k) {
				return Int(0)
			}
			return t.falling(n, t.index(k))
		}},
		{"comb(n, k)", func(t *Thread, a []Value) Value {
			n, k := t.natural(a[0], "n must be a non-negative integer"), t.natural(a[1], "k must be a non-negative integer")
			if t.less(n, k) {
				return Int(0)
			}
			fewer := min(t.index(k), t.index(t.binary(opSub, n, k)))
			return t.binary(opFloorDiv, t.falling(n, fewer), t.falling(count(fewer), fewer))
		}},
		{"prod(iterable, /, *, start=)", func(t *Thread, a []Value) Value { return t.fold(opMul, a[1].or(Int(1)), a[0]) }},
	}
}

func (t *Thread) natural(v Value, negative string) Value {
	if v = t.whole(v); sign(v) < 0 {
		panic(t.valueError("%s", negative))
	}
	return v
}

func (t *Thread) gcd(a, b Value) Value {
	a, b = t.abs(t.whole(a)), t.abs(t.whole(b))
	if a.o == nil && b.o == nil {
		t.spend(30)
		return Int(nat.GCD(a.n, b.n))
	}
	t.spendBig(200 + 8*float64(a.words())*float64(b.words()))
	return t.integer(new(big.Int).GCD(nil, nil, a.big(), b.big()))
}

// falling returns n (n-1) … (n-k+1), for k ≤ n. It multiplies halves, which keeps the factors of one size.
func (t *Thread) falling(n Value, k int) Value {
	t.checkBits(float64(k)) // since k! > 2^k
	if t.spend(10); k <= 1 {
		return t.binary(opPow, n, count(k))
	}
	if product, fits := int64(1), n.o == nil && k <= 20; fits {
		for i := 0; i < k && fits; i++ {
			product, fits = mulWords(product, n.n-int64(i))
		}
		if fits {
			return Int(product)
		}
	}
	return t.binary(opMul, t.falling(n, k/2), t.falling(t.binary(opSub, n, count(k/2)), k-k/2))
}
