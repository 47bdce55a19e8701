package nat

import "math/big"

// Sqrt returns ⌊√n⌋. It doubles the precision at each Newton step, where
// big.Int.Sqrt takes all of its steps at full length.
func Sqrt(n *big.Int) *big.Int {
	if n.BitLen() < 512 {
		return new(big.Int).Sqrt(n)
	}
	quarter := uint(n.BitLen()/4) - 1
	r := Sqrt(new(big.Int).Rsh(n, 2*quarter))
	r.Lsh(r, quarter)
	r.Rsh(r.Add(r, new(big.Int).Quo(n, r)), 1) // a Newton step never falls short
	for n.Cmp(new(big.Int).Mul(r, r)) < 0 {
		r = Plus(r, -1)
	}
	return r
}
