package expr

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// factor returns the primes of n in order, and their exponents. It refuses a
// number that small primes do not bring down to 64 bits or to a prime.
func factor(ctx context.Context, n *big.Int) (primes, exponents []*big.Int, err error) {
	const longestPrime = 1 << 12 // bits; testing is cubic
	add := func(prime *big.Int, exponent int64) {
		primes, exponents = append(primes, prime), append(exponents, big.NewInt(exponent))
	}
	rest := n
	for p := int64(2); p < nat.TrialLimit && rest.BitLen() > 64 && ctx.Err() == nil; p++ {
		var count int64
		if count, rest = nat.Valuation(rest, big.NewInt(p)); count > 0 {
			add(big.NewInt(p), count)
		}
	}
	switch {
	case n.Sign() <= 0:
	case rest.IsUint64():
		all := nat.AppendFactors(nil, rest.Uint64())
		for len(all) > 0 {
			count, _ := slices.BinarySearch(all, all[0]+1)
			add(new(big.Int).SetUint64(all[0]), int64(count))
			all = all[count:]
		}
	case rest.BitLen() <= longestPrime && rest.ProbablyPrime(0):
		add(rest, 1)
	default:
		return nil, nil, game.OutOfReach("the pattern needs the prime factors of %s, which is too large to factor", game.Brief(n))
	}
	return primes, exponents, nil
}

func (v *Scope) fold(e *Expr, items []*big.Int) *big.Int {
	switch {
	case e.Op == Len:
		return big.NewInt(int64(len(items)))
	case len(items) <= int(e.N) && e.Op == Nth, len(items) == 0:
		return new(big.Int)
	case e.Op == Nth:
		return items[e.N]
	case e.Op == Last:
		return items[len(items)-1]
	case e.Op == MexOf:
		return mex(items)
	case e.Op == Count:
		wanted := v.Number(e.Args[1])
		return big.NewInt(int64(len(slices.DeleteFunc(slices.Clone(items), func(n *big.Int) bool { return n.Cmp(wanted) != 0 }))))
	}
	values := v.each(e, items)
	op := BitXor
	switch e.Op {
	case ColumnsOf:
		return columns(values, e.N)
	case SumOf:
		op = Add
	case MinOf:
		op = Min
	case MaxOf:
		op = Max
	case GCDOf:
		op = GCD
	}
	total := values[0]
	for _, value := range values[1:] {
		total = v.check(op.binary(total, value))
	}
	return total
}

func mex(items []*big.Int) *big.Int {
	seen := make([]bool, len(items)+1)
	for _, item := range items {
		if item.Sign() >= 0 && nat.AtMost(item, int64(len(items))) {
			seen[item.Int64()] = true
		}
	}
	return big.NewInt(int64(slices.Index(seen, false)))
}

// columns adds in base 2 without carries, and marks the columns whose total the
// modulus does not divide.
func columns(values game.Part, modulus int64) *big.Int {
	marks := new(big.Int)
	for bit := values.Bits() - 1; bit >= 0; bit-- {
		total := int64(0)
		for _, value := range values {
			total += int64(value.Bit(bit))
		}
		if total%modulus != 0 {
			marks.SetBit(marks, bit, 1)
		}
	}
	return marks
}
