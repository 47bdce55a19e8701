package clause

import "math/big"

// largestExpr bounds an expression written out as a tree. Local names let a
// short rule share subexpressions exponentially often.
const largestExpr = 1 << 13

// New returns an operator on its arguments, with constants folded, and written
// with linear operators where it can be.
func New(op Op, line int, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args, Line: line}
	fixed := len(args) > 0
	for _, arg := range args {
		e.size = min(e.size+arg.size+1, 2*largestExpr)
		fixed = fixed && arg.isFixed()
	}
	if fixed {
		if value, err := e.Eval(nil); err == nil && e.IsCondition() {
			return truthOf(value.Sign() != 0)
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
	case (op == Add || op == Sub) && b.is(0), (op == Div || op == Pow) && b.is(1), op == Mul && a.is(0):
		return a
	case op == Add && a.is(0), op == Mul && a.is(1):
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
	case cond.Op == True || same(yes, no):
		return yes
	case cond.Op == False:
		return no
	}
	return nil
}

func truthOf(holds bool) *Expr {
	if holds {
		return &Expr{Op: True}
	}
	return &Expr{Op: False}
}

func not(e *Expr) *Expr      { return New(Not, e.Line, e) }
func and(a, b *Expr) *Expr   { return New(And, a.Line, a, b) }
func or(a, b *Expr) *Expr    { return New(Or, a.Line, a, b) }
func less(a, b *Expr) *Expr  { return New(Less, max(a.Line, b.Line), a, b) }
func equal(a, b *Expr) *Expr { return New(Equal, max(a.Line, b.Line), a, b) }
func plus(a, b *Expr) *Expr  { return New(Add, max(a.Line, b.Line), a, b) }
func minus(a, b *Expr) *Expr { return New(Sub, max(a.Line, b.Line), a, b) }

func lesser(a, b *Expr) *Expr  { return choose(less(a, b), a, b) }
func greater(a, b *Expr) *Expr { return choose(less(a, b), b, a) }

// choose is Choose, for two conditions too.
func choose(cond, yes, no *Expr) *Expr {
	switch {
	case !yes.IsCondition():
		return New(Choose, cond.Line, cond, yes, no)
	case same(yes, no):
		return yes
	case yes.Op == True || yes == cond:
		return or(cond, no)
	case no.Op == True:
		return or(not(cond), yes)
	}
	return or(and(cond, yes), and(not(cond), no))
}

// Extreme reports whether e is the lesser or the greater of two expressions,
// which are then the arguments of its first argument.
func (e *Expr) Extreme() (isMin, isMax bool) {
	if e.Op != Choose || e.Args[0].Op != Less {
		return false, false
	}
	a, b := e.Args[0].Args[0], e.Args[0].Args[1]
	return same(a, e.Args[1]) && same(b, e.Args[2]), same(b, e.Args[1]) && same(a, e.Args[2])
}

// conjuncts appends conditions that all hold exactly when e does, in the order
// in which e tests them.
func conjuncts(all []*Expr, e *Expr) []*Expr {
	switch {
	case e.Op == True:
		return all
	case e.Op == And:
		return conjuncts(conjuncts(all, e.Args[0]), e.Args[1])
	case e.Op == Not && e.Args[0].Op == Or:
		return conjuncts(conjuncts(all, not(e.Args[0].Args[0])), not(e.Args[0].Args[1]))
	}
	return append(all, e)
}
