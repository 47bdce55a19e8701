package clause

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// An Expr is an integer expression or a condition. The two never mix: Not, And,
// Or and the first argument of Choose take conditions, and the rest take integers.
// Expressions are shared, and never changed.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value *big.Int // of a Const
	Index int      // of a Var
	Line  int

	size int // of the tree below, counting what is shared each time
}

// An Op is the operator of an expression. Those with no comment take two arguments.
type Op uint8

// The linear operators. Mul is linear when an argument is a Const, which is then
// the first. Div and Mod are linear when the second is a Const, which is not 0.
// Negation, abs, min, max, and shifts and low masks by constants are written with these.
const (
	Const Op = iota // no arguments
	Var             // no arguments
	Add
	Sub
	Mul
	Div    // rounds down
	Mod    // has the sign of the divisor
	Choose // the second argument if the first holds, or else the third

	True  // no arguments
	False // no arguments
	Equal
	Less
	Not // one argument
	And
	Or
)

// The other operators. The bitwise ones act on two's complement.
const (
	BitAnd Op = Or + 1 + iota
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
	Pow
	GCD
	Isqrt    // one argument
	Popcount // one argument
	IsPrime  // a condition, of one argument
)

func (op Op) String() string {
	return [...]string{"const", "var", "+", "-", "*", "//", "%", "choose", "True", "False", "==", "<",
		"not", "and", "or", "&", "|", "^", "<<", ">>", "pow", "gcd", "isqrt", "popcount", "is_prime"}[op]
}

// Number returns a constant.
func Number(n *big.Int) *Expr { return &Expr{Op: Const, Value: n} }

// Int returns a small constant.
func Int(n int64) *Expr { return Number(big.NewInt(n)) }

// Variable returns a variable.
func Variable(index int) *Expr { return &Expr{Op: Var, Index: index} }

// IsCondition reports whether e is a condition, and not an integer.
func (e *Expr) IsCondition() bool { return e.Op >= True && e.Op <= Or || e.Op == IsPrime }

func (e *Expr) is(n int64) bool { return e.Op == Const && e.Value.IsInt64() && e.Value.Int64() == n }

func (e *Expr) isFixed() bool { return e.Op == Const || e.Op == True || e.Op == False }

// contains reports whether a test holds of e or of anything in it.
func (e *Expr) contains(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.contains(test) })
}

func (e *Expr) uses(variable int) bool {
	return e.contains(func(e *Expr) bool { return e.Op == Var && e.Index == variable })
}

// isNonlinear reports whether the operator of e is outside linear arithmetic.
func (e *Expr) isNonlinear() bool {
	return e.Op >= BitAnd || e.Op == Mul && e.Args[0].Op != Const || (e.Op == Div || e.Op == Mod) && e.Args[1].Op != Const
}

// same reports whether two expressions are written alike. It may miss very large ones.
func same(a, b *Expr) bool {
	return a == b || a.Op == b.Op && a.size == b.size && a.size <= largestExpr && a.Index == b.Index &&
		(a.Op != Const || a.Value.Cmp(b.Value) == 0) && slices.EqualFunc(a.Args, b.Args, same)
}

// substitute replaces each variable for which by does not return nil.
func (e *Expr) substitute(by func(variable int) *Expr) *Expr {
	if e.Op == Var {
		if other := by(e.Index); other != nil {
			return other
		}
	}
	if len(e.Args) == 0 {
		return e
	}
	args := make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.substitute(by)
	}
	if slices.Equal(args, e.Args) {
		return e
	}
	return New(e.Op, e.Line, args...)
}

// with replaces one variable.
func (e *Expr) with(variable int, by *Expr) *Expr {
	return e.substitute(func(i int) *Expr {
		if i == variable {
			return by
		}
		return nil
	})
}

// String writes the expression in prefix form, with variables as x0, x1, ….
func (e *Expr) String() string {
	switch e.Op {
	case Const:
		return e.Value.String()
	case Var:
		return "x" + strconv.Itoa(e.Index)
	case True, False:
		return e.Op.String()
	}
	texts := []string{e.Op.String()}
	for _, arg := range e.Args {
		texts = append(texts, arg.String())
	}
	return "(" + strings.Join(texts, " ") + ")"
}
