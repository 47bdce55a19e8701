package expr

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// ErrUndefined is the error of an expression that has no value, such as a
// division by zero, and of a position that reaches a fault.
var ErrUndefined = errors.New("the rule has no value here")

const (
	MostBits     = 7 * game.MaxDigits // in a result: room for the product of two of the longest numbers
	longestShift = 512                // that is written as a product or a quotient
	longestPrime = 4096               // bits
)

// TooLong is the error of a result that is too long.
func TooLong() error {
	return game.OutOfReach("the rule makes a number of more than %d digits", game.MaxDigits)
}

// Eval returns the value of e, which is 1 or 0 for a condition. The result must
// not be changed. The error is ErrUndefined, or out of reach.
func (e *Expr) Eval(vars []*big.Int) (*big.Int, error) {
	s := Scope{Ctx: context.Background(), Vars: vars}
	return s.Number(e), s.Err
}

// A Scope evaluates expressions on some variables. What fails counts as 0, and the
// first error is kept.
type Scope struct {
	Ctx   context.Context
	Vars  []*big.Int
	Lists [][]*big.Int
	Err   error

	item, given *big.Int
	place       int
}

func (v *Scope) check(n *big.Int, err error) *big.Int {
	if err != nil {
		v.Err, n = cmp.Or(v.Err, err), new(big.Int)
	}
	return n
}

// Number returns the value of an integer or a condition, which must not be changed.
func (v *Scope) Number(e *Expr) *big.Int {
	switch op := e.Op; {
	case op == Const:
		return e.Value
	case op == Var:
		return v.Vars[e.Index]
	case op == True || op == False:
		return bit(op == True)
	case op == Item:
		return v.item
	case op == Place:
		return big.NewInt(int64(v.place))
	case op == Given:
		return v.given
	case op >= Nth:
		return v.fold(e, v.List(e.Args[0]))
	}
	a := v.Number(e.Args[0])
	switch op := e.Op; {
	case op == Choose && a.Sign() == 0:
		return v.Number(e.Args[2])
	case op == And && a.Sign() == 0, op == Or && a.Sign() != 0:
		return a
	case op == Choose, op == And, op == Or:
		return v.Number(e.Args[1])
	case op == Surd:
		root := nat.Sqrt(nat.Mul(nat.Mul(a, a), e.Args[2].Value))
		return nat.Quo(root.Add(root, nat.Mul(a, e.Args[1].Value)), e.Args[3].Value)
	case len(e.Args) == 2:
		return v.check(op.binary(a, v.Number(e.Args[1])))
	case op >= Quotient:
		return v.check(v.total(e, a))
	}
	return v.check(e.Op.unary(a))
}

// total applies a total operator of one argument.
func (v *Scope) total(e *Expr, x *big.Int) (*big.Int, error) {
	switch op := e.Op; {
	case op == Abs:
		return new(big.Int).Abs(x), nil
	case (op == Apply || op == LeastTerm) && x.Sign() >= 0:
		return e.Fn.Value(v.Ctx, game.Part{x})
	case x.Sign() <= 0:
		return new(big.Int), nil
	case op == Root:
		return nat.Sqrt(x), nil
	case op == XorBelow:
		// Each pair 2k, 2k+1 gives 1, and an odd x leaves x-1 over.
		return nat.Xor(nat.Affine(nat.Plus(x, -1), int64(x.Bit(0)), 0), bit(x.Bit(1) == 1)), nil
	case op == PrimeRank && x.BitLen() > 36:
		return nil, game.OutOfReach("the pattern needs the number of primes up to %s, which is too large to count", game.Brief(x))
	case op == PrimeRank:
		rank, err := nat.PrimeRank(v.Ctx, x.Int64())
		return big.NewInt(rank), err
	case op == Valuation, op == Strip:
		count, rest := nat.Valuation(x, big.NewInt(e.N))
		if op == Valuation {
			rest = big.NewInt(count)
		}
		return rest, nil
	}
	digits, total := x.Text(int(e.N)), int64(0)
	if e.Op == Digits {
		return big.NewInt(int64(len(digits))), nil
	}
	for _, d := range digits {
		total += int64(d - '0')
	}
	return big.NewInt(total), nil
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
		return bit(nat.Prime(a.Int64())), nil
	case op == IsPrime && a.BitLen() > longestPrime:
		return nil, game.OutOfReach("is_prime takes numbers of at most %d bits", longestPrime)
	case op == IsPrime:
		return bit(a.ProbablyPrime(8)), nil
	case a.Sign() < 0:
		return nil, ErrUndefined
	case op == Isqrt:
		return nat.Sqrt(a), nil
	}
	return big.NewInt(int64(nat.OnesCount(a))), nil
}

func (op Op) binary(a, b *big.Int) (*big.Int, error) {
	z := new(big.Int)
	switch op {
	case Add:
		return z.Add(a, b), nil
	case Sub:
		return z.Sub(a, b), nil
	case Mul:
		if a.BitLen()+b.BitLen() > MostBits {
			return nil, TooLong()
		}
		return z.Mul(a, b), nil
	case Min:
		return nat.Min(a, b), nil
	case Max:
		return nat.Max(a, b), nil
	case Div, Mod, Quotient, Residue:
		if b.Sign() == 0 && op >= Quotient {
			return z, nil
		} else if b.Sign() == 0 {
			return nil, ErrUndefined
		}
		_, rest := z.QuoRem(a, b, new(big.Int))
		if rest.Sign() == -b.Sign() {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, b)
		}
		if op == Mod || op == Residue {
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
	case b.Sign() < 0:
		return nil, ErrUndefined
	case op == ShiftLeft && a.Sign() == 0:
		return z, nil
	case op == ShiftLeft && !nat.AtMost(b, int64(MostBits-a.BitLen())):
		return nil, TooLong()
	case op == ShiftLeft:
		return z.Lsh(a, uint(b.Int64())), nil
	case op == ShiftRight:
		return z.Rsh(a, uint(nat.Min(b, big.NewInt(int64(a.BitLen()))).Int64())), nil
	case a.BitLen() > 1 && (!b.IsInt64() || b.Int64() > int64(MostBits/(a.BitLen()-1))):
		return nil, TooLong()
	}
	return z.Exp(a, b, nil), nil
}
