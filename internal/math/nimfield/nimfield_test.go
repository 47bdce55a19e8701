package nimfield

import (
	"math/big"
	"math/rand"
	"testing"

	"github.com/grundy/grundy/internal/math/nat"
)

func TestProductsAreTheMexOfTheDefinition(t *testing.T) {
	const side = 40
	f := New().Within(t.Context())
	var table [side][side]int64
	for x := range side {
		for y := range side {
			var seen [256]bool
			for a := range x {
				for b := range y {
					seen[table[a][b]^table[a][y]^table[x][b]] = true
				}
			}
			for seen[table[x][y]] {
				table[x][y]++
			}
			if got := f.Mul(big.NewInt(int64(x)), big.NewInt(int64(y))); !nat.Is(got, table[x][y]) {
				t.Fatalf("%d ⊗ %d = %v, want %d", x, y, got, table[x][y])
			}
		}
	}
}

func randomNumber(r *rand.Rand) *big.Int {
	return nat.Plus(new(big.Int).Rand(r, nat.Pow2(1+r.Intn(4<<r.Intn(8)))), 1)
}

// The laws of a field and the rules for Fermat powers of two determine the product.
func TestLargeNumbersObeyTheLawsOfTheField(t *testing.T) {
	f, r := New().Within(t.Context()), rand.New(rand.NewSource(1))
	for range 200 {
		a, b, c := randomNumber(r), randomNumber(r), randomNumber(r)
		fermat := nat.Pow2(2 * max(halfWidth(a.BitLen()), 1))
		for law, sides := range map[string][2]*big.Int{
			"associates":  {f.Mul(f.Mul(a, b), c), f.Mul(f.Mul(c, b), a)},
			"distributes": {f.Mul(a, nat.Xor(b, c)), nat.Xor(f.Mul(a, b), f.Mul(c, a))},
			"divides":     {f.Mul(f.Div(a, b), b), a},
			"shifts":      {f.Mul(fermat, a), nat.Mul(fermat, a)},
			"squares":     {f.Mul(fermat, fermat), nat.Add(fermat, new(big.Int).Rsh(fermat, 1))},
		} {
			if !nat.Equal(sides[0], sides[1]) {
				t.Fatalf("%s fails for %v, %v, %v", law, a, b, c)
			}
		}
	}
}

func TestEverySmallerValueIsReached(t *testing.T) {
	f, r := New().Within(t.Context()), rand.New(rand.NewSource(1))
	check := func(x, y, value *big.Int) {
		a, b := f.Below(x, y, value)
		if got := nat.Xor(f.Mul(a, nat.Xor(b, y)), f.Mul(x, b)); !nat.Less(a, x) || !nat.Less(b, y) || !nat.Equal(got, value) {
			t.Fatalf("from %v,%v to value %v: corner %v,%v has value %v", x, y, value, a, b, got)
		}
	}
	for i := range 18 * 18 {
		x, y := big.NewInt(int64(i/18)), big.NewInt(int64(i%18))
		for value := range f.Mul(x, y).Int64() {
			check(x, y, big.NewInt(value))
		}
	}
	for range 300 {
		x, y := randomNumber(r), randomNumber(r)
		product := f.Mul(x, y)
		check(x, y, nat.Plus(product, -1))
		check(x, y, new(big.Int).Rand(r, product))
	}
}
