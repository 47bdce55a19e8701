package conjecture

import (
	"math/big"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// preimages returns heaps up to about n at which an expression of one heap may have a
// value. It undoes the outermost operator, and keeps the largest few where many would do.
func preimages(e *expr.Expr, value, n *big.Int) (heaps []*big.Int) {
	const mostTried = 64
	switch {
	case e.Op == expr.Var:
		return []*big.Int{value}
	case len(e.Args) == 0 || value.BitLen() > n.BitLen()+8:
		return nil
	}
	inner, k := e.Args[0], big.NewInt(e.N)
	switch {
	case len(e.Args) != 2:
	case e.Args[1].Op == expr.Const:
		k = e.Args[1].Value
	case inner.Op == expr.Const && e.Op != expr.Sub && e.Op != expr.Quotient:
		inner, k = e.Args[1], inner.Value
	default:
		return nil
	}
	// A small power of the base; a larger one is past n.
	power := func(exponent *big.Int) *big.Int {
		return new(big.Int).Exp(k, nat.Min(exponent, big.NewInt(int64(n.BitLen()+1))), nil)
	}
	var values []*big.Int
	switch {
	case e.Op == expr.Add:
		values = append(values, nat.Sub(value, k))
	case e.Op == expr.Sub:
		values = append(values, nat.Add(value, k))
	case e.Op == expr.Root:
		values = append(values, nat.Mul(value, value), nat.Mul(value, nat.Plus(value, 2)))
	case k.Sign() <= 0 || value.Sign() < 0:
	case e.Op == expr.Mul:
		values = append(values, nat.Quo(value, k))
	case e.Op == expr.Quotient:
		for r := range min(nat.Min(k, big.NewInt(mostTried)).Int64(), mostTried) {
			values = append(values, nat.Plus(nat.Mul(value, k), r))
		}
	case e.Op == expr.Digits:
		values = append(values, power(nat.Plus(value, -1)), nat.Plus(power(value), -1))
	case e.Op == expr.Valuation:
		step := power(value)
		for i := range int64(3) {
			values = append(values, nat.Mul(step, nat.Plus(nat.Quo(n, step), -i)), nat.Affine(step, i+1, 0))
		}
	case e.Op == expr.Strip && value.Sign() > 0:
		top := int64((nat.Log(nat.Plus(n, 1)) - nat.Log(value)) / nat.Log(k))
		for exponent := max(0, top-mostTried); exponent <= top+1; exponent++ {
			values = append(values, nat.Mul(value, power(big.NewInt(exponent))))
		}
	}
	for _, v := range values {
		heaps = append(heaps, preimages(inner, v, n)...)
	}
	return heaps
}

// solving returns heaps up to about n that a formula of one heap may give a value: those
// at which a case's value is that, or at which the two sides of a test are equal.
func solving(f form.Formula, n, value *big.Int) (heaps []*big.Int) {
	for _, c := range f.Cases {
		heaps = append(heaps, preimages(c.Then, value, n)...)
		for _, t := range c.When {
			if t.Right.Op == expr.Const {
				heaps = append(heaps, preimages(t.Left, t.Right.Value, n)...)
			}
		}
	}
	return heaps
}
