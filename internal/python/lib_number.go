package python

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/math/nat"
	"github.com/grundy/grundy/internal/python/rounded"
)

func numberBuiltins() []native {
	inBase := func(verb byte) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			return t.formatNumber(t.whole(a[0]), spec{verb: verb, alternate: true, precision: -1})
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
		{"bin(x)", inBase('b')},
		{"oct(x)", inBase('o')},
		{"hex(x)", inBase('x')},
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
			t.spendBig(500 + 40*productCost(n.words(), n.words()/2+1))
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
	return t.binary(opMul, t.falling(n, k/2), t.falling(t.binary(opSub, n, count(k/2)), k-k/2))
}

// realMath is the rest of the module math.
func realMath() []native {
	of := func(f func(float64) float64) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			x := t.toFloat(a[0])
			return t.real(f(x), x, 0)
		}
	}
	ofTwo := func(f func(x, y float64) float64) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			x, y := t.toFloat(a[0]), t.toFloat(a[1])
			return t.real(f(x, y), x, y)
		}
	}
	is := func(f func(float64) bool) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value { return Bool(f(t.toFloat(a[0]))) }
	}
	return []native{
		{"sqrt(x)", of(math.Sqrt)},
		{"exp(x)", of(rounded.Exp)},
		{"fabs(x)", of(math.Abs)},
		{"sin(x)", of(math.Sin)},
		{"cos(x)", of(math.Cos)},
		{"tan(x)", of(math.Tan)},
		{"asin(x)", of(math.Asin)},
		{"acos(x)", of(math.Acos)},
		{"atan(x)", of(math.Atan)},
		{"degrees(x)", of(func(x float64) float64 { return x * (180 / math.Pi) })},
		{"radians(x)", of(func(x float64) float64 { return x * (math.Pi / 180) })},
		{"atan2(y, x)", ofTwo(math.Atan2)},
		{"hypot(x, y)", ofTwo(rounded.Hypot)},
		{"fmod(x, y)", ofTwo(math.Mod)},
		{"copysign(x, y)", ofTwo(math.Copysign)},
		{"pow(x, y)", ofTwo(func(x, y float64) float64 {
			if x == 0 && y < 0 && isFinite(y) {
				return math.NaN()
			}
			return rounded.Pow(x, y)
		})},
		{"log2(x)", func(t *Thread, a []Value) Value { return float(t.logarithm(rounded.Log2, a[0])) }},
		{"log10(x)", func(t *Thread, a []Value) Value { return float(t.logarithm(rounded.Log10, a[0])) }},
		{"log(x, base=)", func(t *Thread, a []Value) Value {
			if a[1].Missing() {
				return float(t.logarithm(rounded.Log, a[0]))
			}
			return float(t.floatOp(opDiv, t.logarithm(rounded.Log, a[0]), t.logarithm(rounded.Log, a[1])))
		}},
		{"isnan(x)", is(math.IsNaN)},
		{"isfinite(x)", is(isFinite)},
		{"isinf(x)", is(func(x float64) bool { return math.IsInf(x, 0) })},
		{"isclose(a, b, *, rel_tol=, abs_tol=)", func(t *Thread, a []Value) Value {
			x, y := t.toFloat(a[0]), t.toFloat(a[1])
			tolerance := max(t.toFloat(a[2].or(float(1e-9)))*max(math.Abs(x), math.Abs(y)), t.toFloat(a[3].or(Int(0))))
			return Bool(x == y || isFinite(x) && isFinite(y) && math.Abs(x-y) <= tolerance)
		}},
	}
}

// real checks the result of a function of x and y.
func (t *Thread) real(result, x, y float64) Value {
	switch t.fuel -= 40; {
	case math.IsNaN(result) && !math.IsNaN(x) && !math.IsNaN(y):
		panic(t.valueError("math domain error"))
	case math.IsInf(result, 0) && isFinite(x) && isFinite(y):
		panic(t.exception("OverflowError", "math range error"))
	}
	return float(result)
}

func (t *Thread) logarithm(log func(float64) float64, v Value) float64 {
	if t.fuel -= 80; v.is(bigKind) && sign(v) > 0 {
		t.spend(v.words())
		if fraction, exponent := frexp(v); exponent > 1024 {
			return log(fraction) + float64(log(2)*float64(exponent))
		}
	}
	if v.isInt() && sign(v) <= 0 || t.toFloat(v) <= 0 {
		panic(t.valueError("math domain error"))
	}
	return log(t.toFloat(v))
}
