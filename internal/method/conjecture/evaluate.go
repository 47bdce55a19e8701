package conjecture

import (
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// An evaluation computes expressions at one part, and keeps the first error.
// Results may be shared, and are never changed.
type evaluation struct {
	ctx   context.Context
	known memo
	part  game.Part
	item  *big.Int
	err   error
}

func (v *evaluation) check(n *big.Int, err error) *big.Int {
	if err != nil {
		v.err = err
		return new(big.Int)
	}
	return n
}

func (v *evaluation) number(e *Expr) *big.Int {
	switch e.Op {
	case Const:
		return big.NewInt(e.N)
	case Var:
		return v.part[e.N]
	case Item:
		return v.item
	case Nth, Len, Count, XorOf, SumOf, MinOf, MaxOf, ColumnsOf:
		return v.fold(e, v.list(e.Args[0]))
	}
	x := v.number(e.Args[0])
	switch len(e.Args) {
	case 1:
		return v.unary(e, x)
	case 2:
		return binary(e.Op, x, v.number(e.Args[1]))
	}
	root := affine(new(big.Int).Mul(x, x), e.Args[2].N, 0)
	root.Add(isqrt(root), affine(x, e.Args[1].N, 0))
	return root.Div(root, big.NewInt(e.Args[3].N))
}

func binary(op Op, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch {
	case op == Add:
		z.Add(x, y)
	case op == Sub:
		z.Sub(x, y)
	case op == Mul:
		z.Mul(x, y)
	case op == Div && y.Sign() != 0:
		z.Div(x, y)
	case op == Mod && y.Sign() != 0:
		z.Mod(x, y)
	case op == Xor:
		z.Xor(x, y)
	case op == And:
		z.And(x, y)
	case op == Or:
		z.Or(x, y)
	case op == Gcd:
		z.GCD(nil, nil, x, y)
	case op == Min && x.Cmp(y) <= 0, op == Max && x.Cmp(y) >= 0:
		return x
	case op == Min, op == Max:
		return y
	}
	return z
}

func (v *evaluation) unary(e *Expr, x *big.Int) *big.Int {
	switch {
	case e.Op == Abs:
		return new(big.Int).Abs(x)
	case e.Op == Apply && x.Sign() >= 0:
		return v.check(v.known.at(v.ctx, e.Form, game.Part{x}))
	case x.Sign() <= 0:
		return new(big.Int)
	case e.Op == Isqrt:
		return isqrt(x)
	case e.Op == PrimeRank:
		return v.check(primeRank(v.ctx, x))
	case e.Op == LeastTerm:
		terms, err := v.known.greedy(v.ctx, e.Form.(Numeration).Terms, x)
		return v.check(slices.MinFunc(append(terms, x), (*big.Int).Cmp), err)
	case e.Op == Valuation, e.Op == Strip:
		count, rest := valuation(x, big.NewInt(e.N))
		if e.Op == Strip {
			return rest
		}
		return big.NewInt(count)
	}
	digits, total := x.Text(int(e.N)), int64(0)
	if e.Op == Digits {
		return big.NewInt(int64(len(digits)))
	}
	for _, d := range digits {
		total += int64(d - '0')
	}
	return big.NewInt(total)
}

func (v *evaluation) list(e *Expr) []*big.Int {
	switch e.Op {
	case Heaps:
		return v.part
	case Primes, Exponents:
		primes, exponents, err := factor(v.ctx, v.number(e.Args[0]))
		if v.check(nil, err); e.Op == Primes {
			return primes
		}
		return exponents
	}
	from := v.list(e.Args[0])
	items := slices.Clone(from)
	switch e.Op {
	case Sorted:
		slices.SortFunc(items, (*big.Int).Cmp)
	case Reversed:
		slices.Reverse(items)
	case Gaps:
		before := v.number(e.Args[1])
		for i, item := range from {
			items[i], before = binary(Sub, item, affine(before, 1, e.N)), item
		}
	case Alternate:
		items = items[:0]
		for i := int(e.N); i < len(from); i += 2 {
			items = append(items, from[i])
		}
	}
	return items
}

func (v *evaluation) fold(e *Expr, items []*big.Int) *big.Int {
	switch {
	case e.Op == Len:
		return big.NewInt(int64(len(items)))
	case len(items) <= int(e.N) && e.Op == Nth, len(items) == 0:
		return new(big.Int)
	case e.Op == Nth:
		return items[e.N]
	case e.Op == Count:
		wanted := v.number(e.Args[1])
		return big.NewInt(int64(len(slices.DeleteFunc(slices.Clone(items), func(n *big.Int) bool { return n.Cmp(wanted) != 0 }))))
	}
	values := make(game.Part, len(items))
	for i, item := range items {
		v.item = item
		values[i] = v.number(e.Args[1])
	}
	op := Xor
	switch e.Op {
	case ColumnsOf:
		return columns(values, e.N)
	case SumOf:
		op = Add
	case MinOf:
		op = Min
	case MaxOf:
		op = Max
	}
	total := values[0]
	for _, value := range values[1:] {
		total = binary(op, total, value)
	}
	return total
}

// columns adds in base 2 without carries, and marks the columns whose total the
// modulus does not divide.
func columns(values game.Part, modulus int64) *big.Int {
	marks := new(big.Int)
	for bit := bits(values) - 1; bit >= 0; bit-- {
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
