// Package expr is the one tree of expressions on integers and lists of them. Rule
// files are translated into it, and formulas are guessed in it.
//
// A rule's operators fail where Python's do. A guess must have a value everywhere,
// so division and the square root have total twins. Whoever reads a tree refuses
// the operators that it does not know.
package expr

import (
	"context"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/nat"
)

// An Expr is an integer, a list or a condition. They never mix: Not, And, Or and
// the first argument of Choose take conditions, and only where L is said is a list taken.
// Expressions are shared, and never changed.
type Expr struct {
	Op    Op
	Args  []*Expr
	Value *big.Int // of a Const
	Index int      // of a Var
	N     int64    // the operator's own constant
	Fn    Function // of Apply and LeastTerm
	Says  string   // the statement of Fn, for Apply
	Line  int      // in a rule file
	Size  int      // of the tree below, counting what is shared each time
}

// A Function is defined outside the tree, as the form of a pattern is.
type Function interface {
	Value(ctx context.Context, p game.Part) (*big.Int, error)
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

// The other operators of a rule. The bitwise ones act on two's complement.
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

// The total operators. Below, x, y, z and w are the arguments in order, and L is a
// first argument that is a list.
const (
	Quotient Op = IsPrime + 1 + iota // Div, but 0 if y is 0
	Residue                          // Mod, but 0 if y is 0
	Min
	Max
	Abs
	Root      // ⌊√x⌋; 0 if x < 0
	Surd      // ⌊x·(y+√z)/w⌋ for x ≥ 0, which is (x·y + isqrt(z·x²)) div w
	Digits    // how many digits x has in base N; 0 if x ≤ 0
	DigitSum  // in base N; 0 if x ≤ 0
	Valuation // how often N divides x; 0 if x ≤ 0
	Strip     // x with every factor N divided out; 0 if x ≤ 0
	PrimeRank // how many primes are at most x
	XorBelow  // 0 xor 1 xor … xor x-1; 0 if x ≤ 0
	Apply     // what Fn says of the heap x; 0 if x < 0
	LeastTerm // Apply, where Fn is the least term of a greedy sum
	Item      // the item that the enclosing fold or loop has come to
	Place     // its index, from 0
	Given     // the enclosing loop's z

	Nth   // L's N-th item, from 0; 0 if there is none
	Last  // L's last item; 0 if there is none
	Len   // how many items L has
	Count // how many items of L equal y
	MexOf // the least natural number that is not in L

	// A fold combines y over the items of L, and is 0 on an empty list. No y holds another fold.
	XorOf
	SumOf
	MinOf
	MaxOf
	GCDOf
	ColumnsOf // has bit b set when N does not divide the number of y with bit b set

	// These give lists.
	Heaps     // all the variables
	Sorted    // L in increasing order
	Reversed  // L backwards
	Gaps      // each item of L less N and less the one before, which for the first is y
	Alternate // every second item of L, from the N-th
	Primes    // the primes that divide x, in increasing order; none if x ≤ 0
	Exponents // their exponents in x
	Input     // the N-th list of the scope; no arguments
	Distinct  // the different items of L, in increasing order
	Counts    // how often L has each of them
	Runs      // the lengths of L's runs of equal items
	Totals    // the sums of L's first item, of its first two, and so on
	Rest      // L without its first item
	Front     // L without its last item
	Conjugate // for each index i of L, how many items exceed i

	// A loop evaluates y at each item of L. A third argument z is evaluated once, before
	// that. No y holds a fold or a loop.
	Map    // the values of y
	Filter // the items at which the condition y holds
	Places // their indices
	While  // the items before the first at which it does not
)

func (op Op) String() string {
	return strings.Fields(`const var + - * // % choose True False == < not and or & | ^ << >> pow gcd isqrt popcount is_prime
		div mod min max abs root surd digits digit_sum valuation strip rank xor_below apply least item place given
		nth last len count mex xor sum min max gcd columns heaps sorted reversed gaps alternate primes exponents
		input distinct counts runs totals rest front conjugate map filter places while`)[op]
}

// Number returns a constant.
func Number(n *big.Int) *Expr { return &Expr{Op: Const, Value: n} }

// Int returns a small constant.
func Int(n int64) *Expr { return Number(big.NewInt(n)) }

// Variable returns a variable.
func Variable(index int) *Expr { return &Expr{Op: Var, Index: index} }

// IsCondition reports whether e is a condition, and not an integer.
func (e *Expr) IsCondition() bool { return e.Op >= True && e.Op <= Or || e.Op == IsPrime }

// IsList reports whether e is a list.
func (e *Expr) IsList() bool { return e.Op >= Heaps && e.Op <= While }

// Is reports whether e is the constant n.
func (e *Expr) Is(n int64) bool { return e.Op == Const && nat.Is(e.Value, n) }

// IsFixed reports whether e is a constant, True or False.
func (e *Expr) IsFixed() bool { return e.Op == Const || e.Op == True || e.Op == False }

// Contains reports whether a test holds of e or of anything in it.
func (e *Expr) Contains(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Contains(test) })
}

// Uses reports whether a variable is in e.
func (e *Expr) Uses(variable int) bool {
	return e.Contains(func(e *Expr) bool { return e.Op == Var && e.Index == variable })
}

// IsNonlinear reports whether the operator of e is outside linear arithmetic.
func (e *Expr) IsNonlinear() bool {
	return e.Op >= BitAnd || e.Op == Mul && e.Args[0].Op != Const || (e.Op == Div || e.Op == Mod) && e.Args[1].Op != Const
}

// Same reports whether two expressions are written alike. It may miss very large ones.
func Same(a, b *Expr) bool {
	return a == b || a.Op == b.Op && a.Size == b.Size && a.Size <= Largest && a.Index == b.Index && a.N == b.N &&
		(a.Op != Const || a.Value.Cmp(b.Value) == 0) && slices.EqualFunc(a.Args, b.Args, Same)
}

// Substitute replaces each variable for which by does not return nil.
func (e *Expr) Substitute(by func(variable int) *Expr) *Expr {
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
		args[i] = arg.Substitute(by)
	}
	if slices.Equal(args, e.Args) {
		return e
	}
	return New(e.Op, e.Line, args...)
}

// Replace replaces one variable.
func (e *Expr) Replace(variable int, by *Expr) *Expr {
	return e.Substitute(func(i int) *Expr {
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
