package python

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/python/rounded"
)

// exactFloats is the size up to which every int is a float.
const exactFloats = 1 << 53

func isExact(v Value) bool { return v.isWord() && -exactFloats <= v.n && v.n <= exactFloats }

func (t *Thread) toFloat(v Value) float64 {
	switch v.kind() {
	case intKind, boolKind:
		return float64(v.n)
	case floatKind:
		return v.float()
	case bigKind:
		t.spend(50 + v.words())
		x, _ := v.big().Float64()
		if math.IsInf(x, 0) {
			panic(t.exception("OverflowError", "int too large to convert to float"))
		}
		return x
	}
	panic(t.typeError("must be real number, not %s", v.Type()))
}

// frexp is math.Frexp for an int of any size.
func frexp(v Value) (fraction float64, exponent int) {
	x := new(big.Float).SetPrec(53).SetInt(v.big())
	exponent = x.MantExp(x)
	fraction, _ = x.Float64()
	return fraction, exponent
}

// truncate is int(x).
func (t *Thread) truncate(x float64) Value {
	switch {
	case math.Abs(x) < 1<<63:
		return Int(int64(x))
	case math.IsNaN(x):
		panic(t.valueError("cannot convert float NaN to integer"))
	case math.IsInf(x, 0):
		panic(t.exception("OverflowError", "cannot convert float infinity to integer"))
	}
	n, _ := big.NewFloat(x).Int(nil)
	return t.integer(n)
}

// compareNumbers compares exactly, so that 2**53 + 1 is not 2.0**53. Nothing is ordered with a NaN.
func compareNumbers(a, b Value) (order int, ordered bool) {
	if a.isInt() && b.isInt() {
		return compareInts(a, b), true
	}
	if a.isInt() {
		order, ordered = compareNumbers(b, a)
		return -order, ordered
	}
	x := a.float()
	switch {
	case math.IsNaN(x):
		return 0, false
	case b.is(floatKind):
		return cmp.Compare(x, b.float()), !math.IsNaN(b.float())
	case isExact(b):
		return cmp.Compare(x, float64(b.n)), true
	case b.words() > 17 && !math.IsInf(x, 0): // beyond every float
		return -sign(b), true
	case math.IsInf(x, 0):
		return cmp.Compare(x, 0), true
	}
	return big.NewFloat(x).Cmp(new(big.Float).SetInt(b.big())), true
}

// divideInts is a / b, rounded once.
func (t *Thread) divideInts(a, b Value) float64 {
	if sign(b) == 0 {
		panic(t.exception("ZeroDivisionError", "division by zero"))
	}
	if isExact(a) && isExact(b) {
		return float64(a.n) / float64(b.n)
	}
	t.spendBig(300 + 10*float64(a.words()+b.words()))
	exact := func(v Value) *big.Float { return new(big.Float).SetInt(v.big()) }
	// With so many bits, a second rounding cannot change the result.
	precision := uint(a.big().BitLen()+b.big().BitLen()) + 128
	t.spendBig(4 * productCost(int(precision/64), b.words()))
	x, _ := new(big.Float).SetPrec(precision).Quo(exact(a), exact(b)).Float64()
	if math.IsInf(x, 0) {
		panic(t.exception("OverflowError", "integer division result too large for a float"))
	}
	return x
}

func (t *Thread) floatOp(op operator, x, y float64) float64 {
	switch op {
	case opAdd:
		return x + y
	case opSub:
		return x - y
	case opMul:
		return x * y
	case opPow:
		return t.floatPower(x, y)
	}
	if y == 0 {
		what := [...]string{opDiv: "float division by zero", opFloorDiv: "float floor division by zero", opMod: "float modulo"}
		panic(t.exception("ZeroDivisionError", "%s", what[op]))
	}
	if op == opDiv {
		return x / y
	}
	t.fuel -= 50
	remainder := math.Mod(x, y)
	quotient := (x - remainder) / y
	if remainder == 0 {
		remainder = math.Copysign(0, y)
	} else if (remainder < 0) != (y < 0) {
		quotient, remainder = quotient-1, remainder+y
	}
	switch {
	case op == opMod:
		return remainder
	case quotient == 0:
		return math.Copysign(0, x/y)
	case quotient-math.Floor(quotient) > 0.5: // it is whole, but for the rounding of the division
		return math.Ceil(quotient)
	}
	return math.Floor(quotient)
}

func isFinite(x float64) bool { return x-x == 0 }

func (t *Thread) floatPower(x, y float64) float64 {
	finite := isFinite(x) && isFinite(y)
	switch {
	case finite && x == 0 && y < 0:
		panic(t.exception("ZeroDivisionError", "0.0 cannot be raised to a negative power"))
	case finite && x < 0 && y != math.Floor(y):
		panic(t.refusal("a fractional power of a negative number is complex, which is not supported"))
	}
	t.fuel -= 80
	z := rounded.Pow(x, y)
	if finite && math.IsInf(z, 0) {
		panic(t.exception("OverflowError", "(34, 'Numerical result out of range')"))
	}
	return z
}

// appendFloat appends repr(x).
func appendFloat(text []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(text, "nan"...)
	case math.IsInf(x, 1):
		return append(text, "inf"...)
	case math.IsInf(x, -1):
		return append(text, "-inf"...)
	case size >= 1e16 || size < 1e-4 && size > 0:
		return strconv.AppendFloat(text, x, 'e', -1, 64)
	case x == math.Floor(x):
		return strconv.AppendFloat(text, x, 'f', 1, 64)
	}
	return strconv.AppendFloat(text, x, 'f', -1, 64)
}

func (t *Thread) parseFloat(text Value) float64 {
	t.spend(50 + 10*text.size())
	digits := strings.ToLower(strings.TrimFunc(string(text.bytes()), isSpace))
	if digits == "+nan" || digits == "-nan" {
		return math.NaN()
	}
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.Contains(digits, "x") {
		panic(t.valueError("could not convert string to float: %s", text))
	}
	return x
}

// round is the built-in function, which rounds a half to the even side.
func (t *Thread) round(x, places Value) Value {
	switch {
	case !x.isNumber():
		panic(t.typeError("type %s doesn't define __round__ method", x.Type()))
	case x.isInt() && (!places.given() || t.index(places) >= 0):
		return t.whole(x)
	case x.isInt():
		unit := t.binary(opPow, Int(10), t.negate(places))
		return t.binary(opMul, t.nearestQuotient(x, unit), unit)
	case !places.given():
		return t.truncate(math.RoundToEven(x.float()))
	}
	n := min(max(t.index(places), -400), 400)
	if !isFinite(x.float()) {
		return x
	}
	t.spend(300 + 10*max(n, -n))
	if n >= 0 {
		y, _ := strconv.ParseFloat(strconv.FormatFloat(x.float(), 'f', n, 64), 64)
		return float(y)
	}
	exact := new(big.Rat).SetFloat64(x.float())
	unit := t.binary(opPow, Int(10), count(-n))
	units := t.nearestQuotient(t.integer(exact.Num()), t.binary(opMul, unit, t.integer(exact.Denom())))
	return float(math.Copysign(t.toFloat(t.binary(opMul, units, unit)), x.float()))
}

// nearestQuotient divides an int by a positive one, and rounds a half to the even side.
func (t *Thread) nearestQuotient(a, b Value) Value {
	quotient := t.binary(opFloorDiv, a, b)
	order := compareInts(t.binary(opMul, t.binary(opMod, a, b), Int(2)), b)
	if order > 0 || order == 0 && t.binary(opAnd, quotient, Int(1)).Truth() {
		return t.binary(opAdd, quotient, Int(1))
	}
	return quotient
}
