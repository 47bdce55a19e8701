package rounded

import "math"

// LargestAngle is the most that [Sin], [Cos] and [Tan] reduce without loss.
const LargestAngle = 1e9

// π/2 in three floats.
const (
	quarterHigh   = 0x1.921fb54442d18p0
	quarterMiddle = 0x1.1a62633145c07p-54
	quarterLow    = math.Pi/2 - quarterHigh - quarterMiddle
)

var (
	evenFactorials = inverses(1, 2, 24, 720, 40320, 3628800, 479001600, 87178291200, 20922789888000, 6402373705728000, 2432902008176640000)
	oddFactorials  = inverses(1, 6, 120, 5040, 362880, 39916800, 6227020800, 1307674368000, 355687428096000, 121645100408832000, 51090942171709440000)
)

func (p pair) negated() pair { return pair{-p.high, -p.low} }

// sinCos splits x into k π/2 + r with r near 0, and sums Taylor's series for r.
func sinCos(x float64) (sin, cos pair) {
	k := math.Round(x / quarterHigh)
	r := pair{x, 0}
	for _, part := range [...]float64{quarterHigh, quarterMiddle, quarterLow} {
		product := pair{part, 0}.times(pair{-k, 0})
		r = r.plus(pair{product.high, 0}).plus(pair{product.low, 0})
	}
	square := r.times(r).negated()
	sin, cos = series(square, oddFactorials).times(r), series(square, evenFactorials)
	for range int64(k) & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

func reducible(x float64) bool { return x != 0 && math.Abs(x) <= LargestAngle }

// Sin returns the sine.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	sin, _ := sinCos(x)
	return sin.high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	_, cos := sinCos(x)
	return cos.high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	quotient := sin.high / cos.high
	return quotient + sin.plus(cos.times(pair{-quotient, 0})).high/cos.high
}

// refine improves a guess at the angle of the vector (x, y), by the small angle that is left once it is turned back.
func refine(guess float64, y, x pair) float64 {
	if length := math.Hypot(x.high, y.high); !reducible(guess) || !(1e-100 < length && length < 1e100) {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess + y.times(cos).plus(x.times(sin).negated()).high/(x.high*cos.high+y.high*sin.high)
}

// Atan2 returns the angle of the vector (x, y).
func Atan2(y, x float64) float64 { return refine(math.Atan2(y, x), pair{y, 0}, pair{x, 0}) }

// otherSide returns √(1 - x²).
func otherSide(x float64) pair {
	square := sum(1, x).times(sum(1, -x))
	root := math.Sqrt(square.high)
	if root == 0 {
		return pair{}
	}
	return pair{root, (math.FMA(-root, root, square.high) + square.low) / (2 * root)}
}

// Asin returns the angle that has this sine.
func Asin(x float64) float64 { return refine(math.Asin(x), pair{x, 0}, otherSide(x)) }

// Acos returns the angle that has this cosine.
func Acos(x float64) float64 { return refine(math.Acos(x), otherSide(x), pair{x, 0}) }
