package expr

import (
	"math/big"
	"slices"
)

// Largest bounds an expression written out as a tree. Local names let a short rule
// share subexpressions exponentially often.
const Largest = 1 << 13

// Of applies an operator as it is written, where New would simplify.
func (op Op) Of(args ...*Expr) *Expr { return op.With(0, args...) }

// With is Of for an operator that has a constant.
func (op Op) With(n int64, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args, N: n}
	for _, arg := range args {
		e.Size = min(e.Size+arg.Size+1, 2*Largest)
	}
	return e
}

// Over folds the items of a list as they are.
func (op Op) Over(list *Expr) *Expr { return op.Of(list, Item.Of()) }

// By applies a binary operator to e and a constant.
func (e *Expr) By(op Op, n int64) *Expr { return op.Of(e, Int(n)) }

// Plus adds a constant of either sign.
func (e *Expr) Plus(n int64) *Expr {
	switch {
	case n == 0:
		return e
	case n < 0:
		return e.By(Sub, -n)
	}
	return e.By(Add, n)
}

// Cost is how hard an expression is to read.
func (e *Expr) Cost() int {
	cost := 1
	switch e.Op {
	case Item, Heaps, Input:
		return 0
	case Surd:
		return 2 + e.Args[0].Cost()
	case Apply:
		cost = 8
	}
	for _, arg := range e.Args {
		cost += arg.Cost()
	}
	return cost
}

// New returns an operator on its arguments, with constants folded, and written
// Replace linear operators where it can be.
func New(op Op, line int, args ...*Expr) *Expr {
	e := op.Of(args...)
	e.Line = line
	if len(args) > 0 && !slices.ContainsFunc(args, func(arg *Expr) bool { return !arg.IsFixed() }) {
		if value, err := e.Eval(nil); err == nil && e.IsCondition() {
			return Truth(value.Sign() != 0)
		} else if err == nil {
			return Number(value)
		}
		return e
	}
	if simpler := e.simplify(); simpler != nil {
		return simpler
	}
	return e
}

func (e *Expr) simplify() *Expr {
	if len(e.Args) == 0 {
		return nil
	}
	a, b := e.Args[0], e.Args[len(e.Args)-1]
	switch op := e.Op; {
	case op == Choose:
		return e.simplifyChoice()
	case op == Not && a.Op == Not:
		return a.Args[0]
	case op == And && (a.Op == False || b.Op == True), op == Or && (a.Op == True || b.Op == False):
		return a
	case op == And && (b.Op == False || a.Op == True), op == Or && (b.Op == True || a.Op == False):
		return b
	case (op == Mul || op == BitAnd) && b.Op == Const:
		if op == BitAnd && b.Value.Sign() >= 0 {
			if modulus := new(big.Int).Add(b.Value, big.NewInt(1)); int(modulus.TrailingZeroBits()) == b.Value.BitLen() {
				return New(Mod, e.Line, a, Number(modulus))
			}
		} else if op == Mul {
			return New(Mul, e.Line, b, a)
		}
	case op == BitAnd && a.Op == Const:
		return New(BitAnd, e.Line, b, a)
	case (op == Add || op == Sub) && b.Is(0), (op == Div || op == Pow) && b.Is(1), op == Mul && a.Is(0):
		return a
	case op == Add && a.Is(0), op == Mul && a.Is(1):
		return b
	case (op == ShiftLeft || op == ShiftRight) && b.Op == Const && b.Value.IsUint64() && b.Value.Uint64() < longestShift:
		power := Number(new(big.Int).Lsh(big.NewInt(1), uint(b.Value.Uint64())))
		if op == ShiftLeft {
			return New(Mul, e.Line, power, a)
		}
		return New(Div, e.Line, a, power)
	}
	return nil
}

func (e *Expr) simplifyChoice() *Expr {
	cond, yes, no := e.Args[0], e.Args[1], e.Args[2]
	switch {
	case cond.Op == True || Same(yes, no):
		return yes
	case cond.Op == False:
		return no
	}
	return nil
}

// Truth returns True or False.
func Truth(holds bool) *Expr {
	if holds {
		return &Expr{Op: True}
	}
	return &Expr{Op: False}
}

// Extreme reports whether e is the lesser or the greater of two expressions,
// which are then the arguments of its first argument.
func (e *Expr) Extreme() (isMin, isMax bool) {
	if e.Op != Choose || e.Args[0].Op != Less {
		return false, false
	}
	a, b := e.Args[0].Args[0], e.Args[0].Args[1]
	return Same(a, e.Args[1]) && Same(b, e.Args[2]), Same(b, e.Args[1]) && Same(a, e.Args[2])
}

// Slope returns how much e grows with a variable, or nil if that is no constant.
func (e *Expr) Slope(variable int) *big.Int {
	switch {
	case e.Op == Var:
		return bit(e.Index == variable)
	case e.Op == Mul && e.Args[0].Op == Const:
		if slope := e.Args[1].Slope(variable); slope != nil {
			return slope.Mul(slope, e.Args[0].Value)
		}
	case e.Op == Add || e.Op == Sub:
		if a, b := e.Args[0].Slope(variable), e.Args[1].Slope(variable); a != nil && b != nil {
			sum, _ := e.Op.binary(a, b)
			return sum
		}
	case !e.Uses(variable):
		return new(big.Int)
	}
	return nil
}

// IsAffine reports whether e changes by equal steps as a variable does.
func (e *Expr) IsAffine(variable int) bool {
	switch e.Op {
	case Var:
		return true
	case Add, Sub:
		return e.Args[0].IsAffine(variable) && e.Args[1].IsAffine(variable)
	case Mul:
		a, b := e.Args[0], e.Args[1]
		return !a.Uses(variable) && b.IsAffine(variable) || !b.Uses(variable) && a.IsAffine(variable)
	case Choose:
		return !e.Args[0].Uses(variable) && e.Args[1].IsAffine(variable) && e.Args[2].IsAffine(variable)
	}
	return !e.Uses(variable)
}
