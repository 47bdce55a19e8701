package nat

import (
	"math/big"
	"testing"
)

func TestSqrtIsExactBesideSquares(t *testing.T) {
	for r := big.NewInt(1); r.BitLen() < 3000; r = Plus(new(big.Int).Mul(r, big.NewInt(12345)), 678) {
		if square := new(big.Int).Mul(r, r); Sqrt(square).Cmp(r) != 0 || Sqrt(Plus(square, -1)).Cmp(Plus(r, -1)) != 0 {
			t.Fatalf("wrong root at or below the square of %s", r)
		}
	}
}
