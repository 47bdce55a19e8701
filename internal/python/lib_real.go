package python

import (
	"math"

	"github.com/grundy/grundy/internal/python/rounded"
)

// realMath is the rest of the module math.
func realMath() []native {
	of := func(f func(float64) float64) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			x := t.toFloat(a[0])
			return t.real(f(x), x, 0)
		}
	}
	ofAngle := func(f func(float64) float64) func(*Thread, []Value) Value {
		return func(t *Thread, a []Value) Value {
			x := t.toFloat(a[0])
			if math.Abs(x) > rounded.LargestAngle && isFinite(x) {
				panic(t.refusal("an angle of more than %g is not supported", rounded.LargestAngle))
			}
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
		{"sin(x)", ofAngle(rounded.Sin)},
		{"cos(x)", ofAngle(rounded.Cos)},
		{"tan(x)", ofAngle(rounded.Tan)},
		{"asin(x)", of(rounded.Asin)},
		{"acos(x)", of(rounded.Acos)},
		{"atan(x)", of(func(x float64) float64 { return rounded.Atan2(x, 1) })},
		{"degrees(x)", of(func(x float64) float64 { return x * (180 / math.Pi) })},
		{"radians(x)", of(func(x float64) float64 { return x * (math.Pi / 180) })},
		{"atan2(y, x)", ofTwo(rounded.Atan2)},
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
