package rule

import (
	"math"
	"math/bits"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// leaf returns where the value of a variable or a small constant is, or nil.
// Reading it there saves a call.
func (m *machine) leaf(e *expr.Expr) *int64 {
	switch {
	case e.Op == expr.Var:
		return &m.vars[e.Index]
	case e.Op == expr.Const && e.Value.IsInt64():
		return new(e.Value.Int64())
	}
	return nil
}

func isLong(e *expr.Expr) bool { return e.Op == expr.Const && !e.Value.IsInt64() }

func (m *machine) integer(e *expr.Expr) func() int64 {
	if x := m.leaf(e); x != nil {
		return func() int64 { return *x }
	}
	switch e.Op {
	case expr.Const:
		return m.fail
	case expr.Choose:
		return m.choice(e)
	case expr.Isqrt, expr.Popcount:
		a := m.integer(e.Args[0])
		return func() int64 { return m.unary(e.Op, a()) }
	}
	a, b := m.integer(e.Args[0]), m.integer(e.Args[1])
	x, y := m.leaf(e.Args[0]), m.leaf(e.Args[1])
	switch op := e.Op; {
	case op == expr.Add && x != nil && y != nil:
		return func() int64 { return m.add(*x, *y) }
	case op == expr.Add:
		return func() int64 { return m.add(a(), b()) }
	case op == expr.Sub && x != nil && y != nil:
		return func() int64 { return m.sub(*x, *y) }
	case op == expr.Sub:
		return func() int64 { return m.sub(a(), b()) }
	case op == expr.Mul:
		return func() int64 { return m.mul(a(), b()) }
	case (op == expr.Div || op == expr.Mod) && e.Args[1].Op == expr.Const && y != nil && *y > 0 && *y&(*y-1) == 0:
		shift, mask := bits.TrailingZeros64(uint64(*y)), *y-1
		if op == expr.Div {
			return func() int64 { return a() >> shift }
		}
		return func() int64 { return a() & mask }
	case op == expr.Div:
		return func() int64 { quotient, _ := m.divide(a(), b()); return quotient }
	case op == expr.Mod:
		return func() int64 { _, rest := m.divide(a(), b()); return rest }
	case op == expr.BitAnd:
		return func() int64 { return a() & b() }
	case op == expr.BitOr:
		return func() int64 { return a() | b() }
	case op == expr.BitXor:
		return func() int64 { return a() ^ b() }
	}
	return func() int64 { return m.binary(e.Op, a(), b()) }
}

func (m *machine) choice(e *expr.Expr) func() int64 {
	a, b := m.integer(e.Args[1]), m.integer(e.Args[2])
	switch isMin, isMax := e.Extreme(); {
	case isLong(e.Args[1]) || isLong(e.Args[2]): // it fails only if it is chosen
	case isMin:
		return func() int64 { return min(a(), b()) }
	case isMax:
		return func() int64 { return max(a(), b()) }
	}
	holds := m.condition(e.Args[0])
	return func() int64 {
		if holds() {
			return a()
		}
		return b()
	}
}

func (m *machine) condition(e *expr.Expr) func() bool {
	switch e.Op {
	case expr.True, expr.False:
		return func() bool { return e.Op == expr.True }
	case expr.Not:
		a := m.condition(e.Args[0])
		return func() bool { return !a() }
	case expr.And:
		a, b := m.condition(e.Args[0]), m.condition(e.Args[1])
		return func() bool { return a() && b() }
	case expr.Or:
		a, b := m.condition(e.Args[0]), m.condition(e.Args[1])
		return func() bool { return a() || b() }
	case expr.IsPrime:
		a := m.integer(e.Args[0])
		return func() bool { return nat.Prime(a()) }
	}
	return m.comparison(e.Op == expr.Less, e.Args[0], e.Args[1])
}

func (m *machine) comparison(less bool, left, right *expr.Expr) func() bool {
	a, b := m.integer(left), m.integer(right)
	x, y := m.leaf(left), m.leaf(right)
	switch {
	case isLong(left): // the other side is a word, or else it fails
		return func() bool { b(); return less && left.Value.Sign() < 0 }
	case isLong(right):
		return func() bool { a(); return less && right.Value.Sign() > 0 }
	case less && x != nil && y != nil:
		return func() bool { return *x < *y }
	case less:
		return func() bool { return a() < b() }
	case y != nil:
		return func() bool { return a() == *y }
	}
	return func() bool { return a() == b() }
}

func (m *machine) add(a, b int64) int64 {
	sum := a + b
	if (sum^a)&(sum^b) < 0 {
		m.failed = true
	}
	return sum
}

func (m *machine) sub(a, b int64) int64 {
	difference := a - b
	if (a^b)&(a^difference) < 0 {
		m.failed = true
	}
	return difference
}

func (m *machine) mul(a, b int64) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	// The signed product fits when its high word only repeats the sign of the low.
	if int64(high)-a>>63&b-b>>63&a != int64(low)>>63 {
		m.failed = true
	}
	return int64(low)
}

func (m *machine) divide(a, b int64) (quotient, rest int64) {
	if b == 0 || a == math.MinInt64 {
		return m.fail(), 0
	}
	if quotient, rest = a/b, a%b; rest != 0 && rest^b < 0 {
		return quotient - 1, rest + b
	}
	return quotient, rest
}

func (m *machine) unary(op expr.Op, a int64) int64 {
	switch {
	case a < 0:
		return m.fail()
	case op == expr.Popcount:
		return int64(bits.OnesCount64(uint64(a)))
	}
	return nat.SqrtWord(a)
}

func (m *machine) binary(op expr.Op, a, b int64) int64 {
	switch {
	case op == expr.GCD && min(a, b) > math.MinInt64:
		return nat.GCD(a, b)
	case op == expr.ShiftRight && b >= 0 && b <= math.MaxInt32:
		return a >> b
	case op == expr.ShiftLeft && b >= 0 && b < 64 && a<<b>>b == a:
		return a << b
	case op == expr.Pow && b >= 0:
		power := int64(1)
		for ; b > 0; b >>= 1 {
			if b&1 == 1 {
				power = m.mul(power, a)
			}
			if b > 1 {
				a = m.mul(a, a)
			}
		}
		return power
	}
	return m.fail()
}
