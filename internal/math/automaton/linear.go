package automaton

import (
	"math/big"
	"slices"
)

// A Var names a natural number in a formula.
type Var int

// Vars returns the variables 0..n-1.
func Vars(n int) []Var { return VarsFrom(0, n) }

// VarsFrom returns n consecutive variables.
func VarsFrom(first Var, n int) []Var {
	vars := make([]Var, n)
	for i := range vars {
		vars[i] = first + Var(i)
	}
	return vars
}

// A Linear is a constant plus integer multiples of variables. The zero value is 0.
type Linear struct {
	terms    []term // by variable; none is 0
	constant *big.Int
}

type term struct {
	v           Var
	coefficient *big.Int
}

// Linear returns the expression that is v alone.
func (v Var) Linear() Linear { return Linear{terms: []term{{v, big.NewInt(1)}}} }

// Number returns a constant expression.
func Number(n *big.Int) Linear { return Linear{constant: n} }

// Int returns a small constant expression.
func Int(n int) Linear { return Number(big.NewInt(int64(n))) }

// Sum returns the sum of weights[i]·vars[i].
func Sum(weights []int, vars []Var) Linear {
	var sum Linear
	for i, w := range weights {
		sum = sum.Plus(vars[i].Linear().Times(big.NewInt(int64(w))))
	}
	return sum
}

// Constant returns the constant term of l, and whether l has no other.
func (l Linear) Constant() (*big.Int, bool) {
	if l.constant == nil {
		return new(big.Int), len(l.terms) == 0
	}
	return l.constant, len(l.terms) == 0
}

// Var returns the variable that l is, if it is one alone.
func (l Linear) Var() (Var, bool) {
	if c, _ := l.Constant(); c.Sign() != 0 || len(l.terms) != 1 || l.terms[0].coefficient.Cmp(big.NewInt(1)) != 0 {
		return 0, false
	}
	return l.terms[0].v, true
}

// Natural reports whether nothing in l is negative, so that its value never is.
func (l Linear) Natural() bool {
	c, _ := l.Constant()
	return c.Sign() >= 0 && !slices.ContainsFunc(l.terms, func(t term) bool { return t.coefficient.Sign() < 0 })
}

// Plus returns l+m.
func (l Linear) Plus(m Linear) Linear {
	a, _ := l.Constant()
	b, _ := m.Constant()
	sum := Linear{slices.Clone(l.terms), new(big.Int).Add(a, b)}
	for _, t := range m.terms {
		i, found := slices.BinarySearchFunc(sum.terms, t.v, func(t term, v Var) int { return int(t.v - v) })
		if found {
			sum.terms[i].coefficient = new(big.Int).Add(sum.terms[i].coefficient, t.coefficient)
		} else {
			sum.terms = slices.Insert(sum.terms, i, t)
		}
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.coefficient.Sign() == 0 })
	return sum
}

// Minus returns l−m.
func (l Linear) Minus(m Linear) Linear { return l.Plus(m.Times(big.NewInt(-1))) }

// Times returns k·l.
func (l Linear) Times(k *big.Int) Linear {
	return l.apply(func(n *big.Int) *big.Int { return new(big.Int).Mul(n, k) })
}

// apply changes every coefficient and the constant.
func (l Linear) apply(change func(*big.Int) *big.Int) Linear {
	c, _ := l.Constant()
	result := Linear{constant: change(c)}
	for _, t := range l.terms {
		if coefficient := change(t.coefficient); coefficient.Sign() != 0 {
			result.terms = append(result.terms, term{t.v, coefficient})
		}
	}
	return result
}

// coefficient returns the multiple of v in l.
func (l Linear) coefficient(v Var) *big.Int {
	for _, t := range l.terms {
		if t.v == v {
			return t.coefficient
		}
	}
	return new(big.Int)
}

// substitute returns l with value in place of v.
func (l Linear) substitute(v Var, value Linear) Linear {
	return l.Plus(value.Minus(v.Linear()).Times(l.coefficient(v)))
}

// reduced divides l by the greatest common divisor of its coefficients, rounding
// the constant down, and reports whether that was exact.
func (l Linear) reduced() (Linear, bool) {
	gcd := new(big.Int)
	for _, t := range l.terms {
		gcd.GCD(nil, nil, gcd, t.coefficient)
	}
	c, _ := l.Constant()
	return l.apply(func(n *big.Int) *big.Int { return new(big.Int).Div(n, gcd) }), new(big.Int).Mod(c, gcd).Sign() == 0
}

func (l Linear) vars() []Var {
	vars := make([]Var, len(l.terms))
	for i, t := range l.terms {
		vars[i] = t.v
	}
	return vars
}
