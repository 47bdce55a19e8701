package conjecture

import "github.com/grundy/grundy/internal/game"

// An Expr is an integer, or a list of integers, that depends on a part.
type Expr struct {
	Op   Op
	Args []*Expr
	N    int64     // the operator's constant
	Form game.Form // a form of one heap, for Apply and LeastTerm
	Says string    // the statement of Form, for Apply
}

// An Op is an operator of an expression. Below, x, y, z and w are its arguments
// in order, and L is a first argument that is a list. Every operator is total.
type Op string

// The operators that give integers.
const (
	Const Op = "const" // N
	Var   Op = "var"   // the part's N-th number, from 0
	Item  Op = "item"  // the item that the enclosing fold has come to

	Add Op = "+"
	Sub Op = "-"
	Mul Op = "*"
	Div Op = "div" // of x ≥ 0 by y ≥ 0, rounded down; 0 if y is 0
	Mod Op = "mod" // by y ≥ 0, never negative; 0 if y is 0
	Xor Op = "xor" // as And and Or, in two's complement
	And Op = "and"
	Or  Op = "or"
	Min Op = "min"
	Max Op = "max"
	Gcd Op = "gcd"
	Abs Op = "abs"

	Isqrt     Op = "isqrt"     // ⌊√x⌋; 0 if x < 0
	Surd      Op = "surd"      // ⌊x·(y+√z)/w⌋ for x ≥ 0, which is (x·y + isqrt(z·x²)) div w
	Digits    Op = "digits"    // how many digits x has in base N; 0 if x ≤ 0
	DigitSum  Op = "digit_sum" // in base N; 0 if x ≤ 0
	Valuation Op = "valuation" // how often N divides x; 0 if x ≤ 0
	Strip     Op = "strip"     // x with every factor N divided out; 0 if x ≤ 0
	PrimeRank Op = "rank"      // how many primes are at most x
	Apply     Op = "apply"     // what Form says of the heap x
	LeastTerm Op = "least"     // the least term in x's greedy sum over the Numeration in Form; x if none fits

	Nth   Op = "nth"   // L's N-th item, from 0; 0 if there is none
	Len   Op = "len"   // how many items L has
	Count Op = "count" // how many items of L equal y
)

// The folds. Each combines y over the items of L, and is 0 on an empty list. No
// y holds another fold.
const (
	XorOf     Op = "xor_of"
	SumOf     Op = "sum_of"
	MinOf     Op = "min_of"
	MaxOf     Op = "max_of"
	ColumnsOf Op = "columns_of" // has bit b set when N does not divide the number of y with bit b set
)

// The operators that give lists.
const (
	Heaps     Op = "heaps"     // the part's numbers
	Sorted    Op = "sorted"    // L in increasing order
	Reversed  Op = "reversed"  // L backwards
	Gaps      Op = "gaps"      // each item of L less N and less the one before, which for the first is y
	Alternate Op = "alternate" // every second item of L, from the N-th
	Primes    Op = "primes"    // the primes that divide x, in increasing order; none if x ≤ 0
	Exponents Op = "exponents" // their exponents in x
)

func constant(n int64) *Expr { return &Expr{Op: Const, N: n} }
func variable(i int) *Expr   { return &Expr{Op: Var, N: int64(i)} }

func (op Op) of(args ...*Expr) *Expr            { return &Expr{Op: op, Args: args} }
func (op Op) with(n int64, args ...*Expr) *Expr { return &Expr{Op: op, Args: args, N: n} }

// over folds the items of a list as they are.
func (op Op) over(list *Expr) *Expr { return op.of(list, Item.of()) }

// by applies a binary operator to a constant.
func (e *Expr) by(op Op, n int64) *Expr { return op.of(e, constant(n)) }

// plus adds a constant of either sign.
func (e *Expr) plus(n int64) *Expr {
	switch {
	case n == 0:
		return e
	case n < 0:
		return e.by(Sub, -n)
	}
	return e.by(Add, n)
}

// size is how hard an expression is to read.
func (e *Expr) size() int {
	size := 1
	switch e.Op {
	case Item, Heaps:
		return 0
	case Surd:
		return 2 + e.Args[0].size()
	case Apply:
		size = 8
	}
	for _, arg := range e.Args {
		size += arg.size()
	}
	return size
}
