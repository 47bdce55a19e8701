package rounded_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/grundy/grundy/internal/python/rounded"
)

func TestWholePowersAreTheNearestFloats(t *testing.T) {
	for _, x := range []float64{3, 10, 1.1, 0.3, -7, 12345.678} {
		exact := new(big.Rat).SetInt64(1)
		for n := 1.0; n < 60; n++ {
			exact.Mul(exact, new(big.Rat).SetFloat64(x))
			power, _ := exact.Float64()
			inverse, _ := new(big.Rat).Inv(exact).Float64()
			tie := exact.IsInt() && exact.Num().BitLen()-int(exact.Num().TrailingZeroBits()) == 54
			if got := rounded.Pow(x, n); got != power && !tie || rounded.Pow(x, -n) != inverse {
				t.Errorf("%v ** ±%v = %v and %v, want %v and %v", x, n, got, rounded.Pow(x, -n), power, inverse)
			}
		}
	}
}

func TestLogarithmsOfPowersAreWhole(t *testing.T) {
	for n := range 23 {
		if got := rounded.Log10(math.Pow10(n)); got != float64(n) {
			t.Errorf("log10(10^%d) = %v", n, got)
		}
	}
	for n := -1074; n < 1024; n++ {
		if got := rounded.Log2(math.Ldexp(1, n)); got != float64(n) {
			t.Errorf("log2(2^%d) = %v", n, got)
		}
	}
	if rounded.Log(2) != math.Ln2 || rounded.Log(10) != math.Ln10 || rounded.Exp(1) != math.E {
		t.Error(rounded.Log(2), rounded.Log(10), rounded.Exp(1))
	}
}
