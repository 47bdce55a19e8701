package enumerate

import (
	"context"
	"math/bits"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// A unary is an operator on one natural number, in both evaluators.
type unary struct {
	cost  int
	build func(*expr.Expr) *expr.Expr
	apply func(x int64) int64
}

func unaries() []unary {
	const sieved = 1 << 13
	rank := make([]int64, sieved)
	for n := int64(2); n < sieved; n++ {
		rank[n] = rank[n-1] + int64(bit(nat.Prime(n)))
	}
	of := func(op expr.Op, n int64) func(*expr.Expr) *expr.Expr {
		return func(e *expr.Expr) *expr.Expr { return op.With(n, e) }
	}
	return []unary{
		{1, func(e *expr.Expr) *expr.Expr { return e.By(expr.Mul, 2) }, func(x int64) int64 { return 2 * x }},
		{1, func(e *expr.Expr) *expr.Expr { return e.By(expr.Quotient, 2) }, func(x int64) int64 { return x >> 1 }},
		{1, func(e *expr.Expr) *expr.Expr { return expr.Mul.Of(e, e) }, func(x int64) int64 { return x * x }},
		{1, of(expr.Root, 0), nat.SqrtWord},
		{2, of(expr.XorBelow, 0), func(x int64) int64 { return (x-1)*(x&1) ^ x>>1&1 }},
		{2, of(expr.Popcount, 0), func(x int64) int64 { return int64(bits.OnesCount64(uint64(x))) }},
		{2, of(expr.Digits, 2), func(x int64) int64 { return int64(bits.Len64(uint64(x))) }},
		{2, of(expr.Valuation, 2), func(x int64) int64 { return int64(bits.TrailingZeros64(uint64(x)) % 64) }},
		{3, of(expr.PrimeRank, 0), func(x int64) int64 {
			if x >= sieved {
				return Largest
			}
			return rank[x]
		}},
	}
}

// A binary is an operator on two numbers.
type binary struct {
	op       expr.Op
	cost     int
	commutes bool
	steps    float64 // for each example
}

var binaries = [...]binary{
	{expr.Add, 1, true, 1}, {expr.Sub, 1, false, 1}, {expr.Min, 1, true, 1}, {expr.Max, 1, true, 1}, {expr.BitXor, 1, true, 1},
	{expr.Mul, 1, true, 1}, {expr.Quotient, 1, false, 4}, {expr.Residue, 1, false, 4}, {expr.BitAnd, 2, true, 1}, {expr.GCD, 3, true, 16},
}

// addArithmetic adds the terms of one cost that apply an operator to cheaper ones.
func (b *Bank) addArithmetic(ctx context.Context, cost int) {
	more := func() bool { return b.tried < mostTried && b.pay(ctx) == nil }
	b.tried = 0
	for _, u := range unaries() {
		for _, x := range b.terms[max(cost-u.cost, 0)] {
			if b.work += 3 * float64(len(b.column)); b.applyUnary(u, x.values) {
				b.offer(cost, func() *expr.Expr { return u.build(x.Expr) })
			}
		}
	}
	// Operands of like cost come first: there are fewest of those pairs, and they are the likeliest.
	for gap := range cost {
		for _, o := range binaries {
			low := (cost - o.cost - gap) / 2
			if low < 1 || 2*low+gap != cost-o.cost {
				continue
			}
			for i, x := range b.terms[low+gap] {
				if !more() {
					return
				}
				for j, y := range b.terms[low] {
					if gap == 0 && j >= i {
						break
					}
					if b.combine(o, cost, x, y); !o.commutes {
						b.combine(o, cost, y, x)
					}
				}
			}
		}
	}
}

func (b *Bank) applyUnary(u unary, values []int32) bool {
	for i, x := range values {
		if x < 0 {
			return false
		}
		y := u.apply(int64(x))
		if y >= Largest {
			return false
		}
		b.column[i] = int32(y)
	}
	return true
}

func (b *Bank) combine(o binary, cost int, x, y term) {
	if b.work += o.steps * float64(len(b.column)); applyBinary(o.op, b.column, x.values, y.values) {
		b.offer(cost, func() *expr.Expr { return o.op.Of(x.Expr, y.Expr) })
	}
}

// applyBinary reports false if a result is too large, or if it would divide a negative
// number or by one. Each operator has its own loop, for speed.
func applyBinary(op expr.Op, z, x, y []int32) bool {
	x, y = x[:len(z)], y[:len(z)]
	var signs, outside int64
	switch op {
	case expr.Add, expr.Sub:
		sign := 1 - 2*int32(bit(op == expr.Sub))
		for i := range z {
			z[i] = x[i] + sign*y[i]
			outside |= int64(z[i]) + Largest
		}
	case expr.Mul:
		for i := range z {
			product := int64(x[i]) * int64(y[i])
			z[i], outside = int32(product), outside|(product+Largest)
		}
	case expr.Min:
		for i := range z {
			z[i] = min(x[i], y[i])
		}
	case expr.Max:
		for i := range z {
			z[i] = max(x[i], y[i])
		}
	case expr.BitXor:
		for i := range z {
			z[i] = x[i] ^ y[i]
		}
	case expr.BitAnd:
		for i := range z {
			z[i] = x[i] & y[i]
		}
	default:
		for i := 0; i < len(z) && signs >= 0; i++ {
			z[i], signs = divide(op, x[i], y[i]), int64(x[i]|y[i])
		}
	}
	return signs >= 0 && uint64(outside) < 2*Largest
}

func divide(op expr.Op, x, y int32) int32 {
	switch {
	case op == expr.GCD:
		return int32(nat.GCD(uint64(uint32(x)), uint64(uint32(y))))
	case y == 0:
		return 0
	case op == expr.Quotient:
		return int32(uint32(x) / uint32(y))
	}
	return int32(uint32(x) % uint32(y))
}
