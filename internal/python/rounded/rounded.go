// Package rounded has powers, logarithms and functions of angles that are rounded once, from about 70 bits.
//
// CPython calls the C library, whose results are the nearest floats in all but rare cases. Go's may be a bit or two
// off, and that changes int(math.log10(1000)) or int(27 ** (1/3)), and with it a winner.
package rounded

import "math"

// A pair is the exact sum of a float and a much smaller one.
type pair struct{ high, low float64 }

// Each constant is split into its nearest float and the rest, in Go's exact arithmetic of constants.
const (
	ln2High, ln2Low     = 0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1
	log2High, log2Low   = 0x1.71547652b82fep0, math.Log2E - 0x1.71547652b82fep0
	log10High, log10Low = 0x1.bcb7b1526e50ep-2, math.Log10E - 0x1.bcb7b1526e50ep-2
)

// sum returns a + b exactly (Knuth's two-sum).
func sum(a, b float64) pair {
	s := a + b
	v := s - a
	return pair{s, (a - (s - v)) + (b - v)}
}

func (p pair) plus(q pair) pair {
	s := sum(p.high, q.high)
	return sum(s.high, s.low+p.low+q.low)
}

func (p pair) times(q pair) pair {
	high := float64(p.high * q.high) // the conversion keeps the product from being fused
	return sum(high, math.FMA(p.high, q.high, -high)+p.high*q.low+p.low*q.high)
}

// inverses returns 1/n for each n.
func inverses(divisors ...float64) (pairs []pair) {
	for _, n := range divisors {
		pairs = append(pairs, pair{1 / n, math.FMA(-n, 1/n, 1) / n})
	}
	return pairs
}

// series returns the sum of coefficients[i] × x^i. Only the first few terms need pairs.
func series(x pair, coefficients []pair) pair {
	const precise = 5
	tail := 0.0
	for i := len(coefficients) - 1; i >= precise; i-- {
		tail = tail*x.high + coefficients[i].high
	}
	total := pair{tail, 0}
	for i := precise - 1; i >= 0; i-- {
		// Horner's rule in floats, with the error of each step carried beside it.
		product := float64(total.high * x.high)
		next := sum(product, coefficients[i].high)
		next.low += math.FMA(total.high, x.high, -product) + total.high*x.low + coefficients[i].low + total.low*x.high
		total = next
	}
	return sum(total.high, total.low)
}

var (
	odds       = inverses(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
	factorials = inverses(
		1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600, 6227020800, 87178291200,
		1307674368000, 20922789888000, 355687428096000,
	)
)

// log splits a positive x into m × 2^k with m near 1, and sums ln m = 2 artanh s, where s = (m-1)/(m+1).
func log(x float64) pair {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = 2*m, k-1
	}
	divisor := sum(m, 1)
	high := (m - 1) / divisor.high
	s := pair{high, (math.FMA(-high, divisor.high, m-1) - high*divisor.low) / divisor.high}
	artanh := series(s.times(s), odds).times(s)
	return pair{ln2High, ln2Low}.times(pair{float64(k), 0}).plus(pair{2 * artanh.high, 2 * artanh.low})
}

// exp splits x into k ln 2 + r with r near 0, and sums Taylor's series for e^r.
func exp(x pair) float64 {
	if math.Abs(x.high) > 750 {
		return math.Exp(x.high)
	}
	k := math.Round(x.high * math.Log2E)
	r := x.plus(pair{ln2High, ln2Low}.times(pair{-k, 0}))
	return math.Ldexp(series(r, factorials).high, int(k))
}

func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return log(x).high
}

// Log2 returns the binary logarithm.
func Log2(x float64) float64 {
	if !ordinary(x) {
		return math.Log2(x)
	}
	return log(x).times(pair{log2High, log2Low}).high
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if !ordinary(x) {
		return math.Log10(x)
	}
	return log(x).times(pair{log10High, log10Low}).high
}

// Exp returns e^x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(pair{x, 0})
}

// Pow returns x^y, with the special cases of math.Pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case y == 0.5 || !ordinary(math.Abs(x)) || !(math.Abs(y) < 1e300) || x < 0 && y != math.Floor(y):
		return math.Pow(x, y)
	}
	power := exp(log(math.Abs(x)).times(pair{y, 0}))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -power
	}
	return power
}

// Hypot returns the length of the vector (x, y).
func Hypot(x, y float64) float64 {
	h := math.Hypot(x, y)
	if !(1e-100 < h && h < 1e100) {
		return h
	}
	// One step of Newton's method, on the exact excess of the squares.
	square := func(x float64) pair { return pair{x, 0}.times(pair{x, 0}) }
	excess := square(x).plus(square(y)).plus(pair{-h, 0}.times(pair{h, 0}))
	return h + excess.high/(2*h)
}
