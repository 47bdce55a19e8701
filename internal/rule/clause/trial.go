package clause

import (
	"math"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// withoutTrial turns a loop that looks for divisors by trial, as "if n % d == 0" does,
// into a loop over them. The clause stays for the states where that would be wrong, because
// the divisor or the number may not be positive, or slower.
func (c Clause) withoutTrial() []Clause {
	const shortest = 64 // turns that cost as much as factoring
	if c.Yield == nil {
		return []Clause{c}
	}
	for i, loop := range c.Loops {
		over, k := loop.Over, expr.Variable(loop.Var)
		if over.Kind != Range || over.Step.Op != expr.Const || over.Step.Is(0) {
			continue
		}
		for j, guard := range c.Guards {
			number, divisor := trialOf(guard, loop.Var)
			if number == nil || slices.ContainsFunc(c.Loops[i+1:], func(inner *For) bool { return guard.Uses(inner.Var) }) {
				continue
			}
			first, last := over.From, minus(over.To, expr.Int(int64(over.Step.Value.Sign())))
			if over.Step.Value.Sign() < 0 {
				first, last = last, first
			}
			suits := and(and(less(plus(first, expr.Int(shortest)), last), and(less(expr.Int(0), number), less(number, expr.Int(math.MaxInt64)))),
				and(less(expr.Int(0), divisor.Replace(loop.Var, first)), less(expr.Int(0), divisor.Replace(loop.Var, last))))

			// The loop's variable now stands for the divisor.
			slope := divisor.Slope(loop.Var)
			solved := expr.New(expr.Mul, over.Line, expr.Number(slope), minus(k, divisor.Replace(loop.Var, expr.Int(0))))
			inRange := []*expr.Expr{not(less(k, first)), not(less(last, k))}
			if over.Step.Value.BitLen() > 1 {
				inRange = append(inRange, equal(expr.New(expr.Mod, over.Line, minus(k, over.From), over.Step), expr.Int(0)))
			}
			fast := c
			fast.Guards = slices.Concat(inRange, c.Guards[:j], c.Guards[j+1:])
			fast = fast.substitute(func(v int) *expr.Expr { return map[int]*expr.Expr{loop.Var: solved}[v] })
			fast.Loops[i].Over = Set{Divisors, expr.Int(1), number, expr.Int(int64(slope.Sign() * over.Step.Value.Sign())), over.Line}

			fast.Guards, c.Guards = append(fast.Guards, suits), append(slices.Clip(c.Guards), not(suits))
			return []Clause{fast, c}
		}
	}
	return []Clause{c}
}

// trialOf returns the operands of a guard number % divisor == 0, if the divisor rises or falls
// by 1 with a variable, and the number is free of that. Otherwise it returns nil.
func trialOf(guard *expr.Expr, variable int) (number, divisor *expr.Expr) {
	if guard.Op != expr.Equal {
		return nil, nil
	}
	rest := guard.Args[0]
	if rest.Is(0) {
		rest = guard.Args[1]
	} else if !guard.Args[1].Is(0) {
		return nil, nil
	}
	if rest.Op != expr.Mod {
		return nil, nil
	}
	number, divisor = rest.Args[0], rest.Args[1]
	if divisor.Op == expr.Var && number.Slope(variable) != nil { // a multiple of the divisor changes nothing
		number = number.Replace(variable, expr.Int(0))
	}
	if slope := divisor.Slope(variable); slope == nil || slope.BitLen() != 1 || number.Uses(variable) {
		return nil, nil
	}
	return number, divisor
}
