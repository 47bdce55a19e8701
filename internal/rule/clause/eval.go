package clause

import (
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// ErrUndefined is the error of an expression that has no value, such as a
// division by zero, and of a position that reaches a fault.
var ErrUndefined = errors.New("the rule has no value here")

const (
	mostBits     = 7 * game.MaxDigits // room for the product of two of the longest numbers
	longestShift = 512                // Starlark refuses a left shift this long
	longestPrime = 4096               // bits
)

func tooLong() error {
	return game.OutOfReach("the rule makes a number of more than %d digits", game.MaxDigits)
}

// Eval returns the value of e, which is 1 or 0 for a condition. The result must
// not be changed. The error is ErrUndefined, or out of reach.
func (e *Expr) Eval(vars []*big.Int) (*big.Int, error) {
	switch e.Op {
	case Const:
		return e.Value, nil
	case Var:
		return vars[e.Index], nil
	case True, False:
		return bit(e.Op == True), nil
	}
	a, err := e.Args[0].Eval(vars)
	switch {
	case err != nil:
		return nil, err
	case e.Op == Choose && a.Sign() == 0:
		return e.Args[2].Eval(vars)
	case e.Op == And && a.Sign() == 0, e.Op == Or && a.Sign() != 0:
		return a, nil
	case e.Op == Choose, e.Op == And, e.Op == Or:
		return e.Args[1].Eval(vars)
	case len(e.Args) == 1:
		return e.Op.unary(a)
	}
	b, err := e.Args[1].Eval(vars)
	if err != nil {
		return nil, err
	}
	return e.Op.binary(a, b)
}

func bit(set bool) *big.Int {
	if set {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func (op Op) unary(a *big.Int) (*big.Int, error) {
	switch {
	case op == Not:
		return bit(a.Sign() == 0), nil
	case op == IsPrime && a.IsInt64():
		return bit(Prime(a.Int64())), nil
	case op == IsPrime && a.BitLen() > longestPrime:
		return nil, game.OutOfReach("is_prime takes numbers of at most %d bits", longestPrime)
	case op == IsPrime:
		return bit(a.ProbablyPrime(8)), nil
	case a.Sign() < 0:
		return nil, ErrUndefined
	case op == Isqrt:
		return nat.Sqrt(a), nil
	}
	count := 0
	for _, word := range a.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return big.NewInt(int64(count)), nil
}

func (op Op) binary(a, b *big.Int) (*big.Int, error) {
	z := new(big.Int)
	switch op {
	case Add:
		return z.Add(a, b), nil
	case Sub:
		return z.Sub(a, b), nil
	case Mul:
		if a.BitLen()+b.BitLen() > mostBits {
			return nil, tooLong()
		}
		return z.Mul(a, b), nil
	case Div, Mod:
		if b.Sign() == 0 {
			return nil, ErrUndefined
		}
		_, rest := z.QuoRem(a, b, new(big.Int))
		if rest.Sign() == -b.Sign() {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, b)
		}
		if op == Mod {
			return rest, nil
		}
		return z, nil
	case Equal:
		return bit(a.Cmp(b) == 0), nil
	case Less:
		return bit(a.Cmp(b) < 0), nil
	case BitAnd:
		return z.And(a, b), nil
	case BitOr:
		return z.Or(a, b), nil
	case BitXor:
		return z.Xor(a, b), nil
	case GCD:
		return z.GCD(nil, nil, a, b), nil
	}
	switch {
	case b.Sign() < 0, op != Pow && b.Cmp(big.NewInt(op.mostShift())) > 0:
		return nil, ErrUndefined
	case op == ShiftLeft:
		return z.Lsh(a, uint(b.Int64())), nil
	case op == ShiftRight:
		return z.Rsh(a, uint(b.Int64())), nil
	case a.BitLen() > 1 && (!b.IsInt64() || b.Int64() > int64(mostBits/(a.BitLen()-1))):
		return nil, tooLong()
	}
	return z.Exp(a, b, nil), nil
}

func (op Op) mostShift() int64 {
	if op == ShiftLeft {
		return longestShift - 1
	}
	return math.MaxInt32
}

// Each visits the members of a set in order, until visit returns false.
func (s Set) Each(vars []*big.Int, visit func(*big.Int) bool) error {
	from, errFrom := s.From.Eval(vars)
	to, errTo := s.To.Eval(vars)
	step, errStep := s.Step.Eval(vars)
	if err := errors.Join(errFrom, errTo, errStep); err != nil {
		return err
	}
	switch {
	case s.Kind == Range && step.Sign() == 0, s.Kind == Powers && step.Cmp(big.NewInt(2)) < 0:
		return ErrUndefined
	case s.Kind == Range:
		for n := from; to.Cmp(n) == step.Sign() && visit(n); {
			n = new(big.Int).Add(n, step)
		}
	case s.Kind == Powers:
		for n := big.NewInt(1); n.Cmp(to) <= 0 && visit(n); {
			n = new(big.Int).Mul(n, step)
		}
	case to.Sign() > 0 && !to.IsInt64():
		return game.OutOfReach("divisors takes numbers below 2^63")
	case to.Sign() > 0:
		for _, d := range AppendDivisors(nil, to.Int64()) {
			if !visit(big.NewInt(d)) {
				break
			}
		}
	}
	return nil
}
