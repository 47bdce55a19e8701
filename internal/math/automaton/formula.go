package automaton

import (
	"math/big"
	"slices"
)

// A Formula is a statement about natural numbers. It is never changed. The
// constructors simplify, so a formula with no variables is plainly true or false.
// A variable that a quantifier binds must occur nowhere outside that quantifier.
type Formula struct {
	kind   kind
	linear Linear
	number *big.Int // a modulus, or the base of powers
	set    *DFA
	vars   []Var // what a set or an atom on digits reads, or what a quantifier binds
	subs   []*Formula
	free   []Var // ascending
}

type kind uint8

const (
	conjunction kind = iota // of subs, for some values of vars
	negation
	zero        // linear = 0
	nonNegative // linear ≥ 0
	multiple    // number divides linear
	power       // vars[0] is a power of number
	xor         // vars[0] ^ vars[1] = vars[2]
	member      // vars is in set
)

// Truth returns the formula that always holds, or never.
func Truth(holds bool) *Formula {
	if holds {
		return &Formula{}
	}
	return Not(&Formula{})
}

func (f *Formula) isTrue() bool { return f.kind == conjunction && len(f.subs) == 0 }

// False reports whether f is plainly false.
func (f *Formula) False() bool { return f.kind == negation && f.subs[0].isTrue() }

// Equal returns a = b.
func Equal(a, b Linear) *Formula {
	l := a.Minus(b)
	if c, constant := l.Constant(); constant {
		return Truth(c.Sign() == 0)
	}
	l, exact := l.reduced()
	if !exact {
		return Truth(false)
	}
	return &Formula{kind: zero, linear: l, free: l.vars()}
}

// AtMost returns a ≤ b.
func AtMost(a, b Linear) *Formula {
	l := b.Minus(a)
	if l.Natural() || Int(-1).Minus(l).Natural() {
		return Truth(l.Natural())
	}
	l, _ = l.reduced()
	return &Formula{kind: nonNegative, linear: l, free: l.vars()}
}

// Less returns a < b.
func Less(a, b Linear) *Formula { return AtMost(a.Plus(Int(1)), b) }

// Divides says that l is a multiple of a positive modulus.
func Divides(modulus *big.Int, l Linear) *Formula {
	half := new(big.Int).Rsh(modulus, 1)
	l = l.apply(func(n *big.Int) *big.Int {
		rest := new(big.Int).Mod(n, modulus)
		if rest.Cmp(half) > 0 {
			rest.Sub(rest, modulus)
		}
		return rest
	})
	if c, constant := l.Constant(); constant {
		return Truth(c.Sign() == 0)
	}
	return &Formula{kind: multiple, linear: l, number: modulus, free: l.vars()}
}

// Power says that v is 1, base, base², …. It compiles in a base of which the
// given one is a power.
func Power(v Var, base *big.Int) *Formula {
	return &Formula{kind: power, number: base, vars: []Var{v}, free: []Var{v}}
}

// Xor says that a XOR b = c. It compiles in the bases that are powers of 2.
func Xor(a, b, c Var) *Formula {
	return &Formula{kind: xor, vars: []Var{a, b, c}, free: union([]Var{a, b, c})}
}

// On says that the variables, one for each track, are in d, which an engine has returned.
func (d *DFA) On(vars ...Var) *Formula {
	if d.Empty() {
		return Truth(false)
	}
	return &Formula{kind: member, set: d, vars: vars, free: union(vars)}
}

// Not returns the negation of f.
func Not(f *Formula) *Formula {
	switch f.kind {
	case negation:
		return f.subs[0]
	case nonNegative:
		return Less(f.linear, Linear{})
	}
	return &Formula{kind: negation, subs: []*Formula{f}, free: f.free}
}

// All returns the conjunction of formulas.
func All(formulas ...*Formula) *Formula {
	all := &Formula{}
	for _, f := range formulas {
		switch {
		case f.False():
			return f
		case f.kind == conjunction && len(f.vars) == 0:
			all.subs = append(all.subs, f.subs...)
		default:
			all.subs = append(all.subs, f)
		}
		all.free = union(all.free, f.free)
	}
	if len(all.subs) == 1 {
		return all.subs[0]
	}
	return all
}

// Any returns the disjunction of formulas.
func Any(formulas ...*Formula) *Formula {
	negated := make([]*Formula, len(formulas))
	for i, f := range formulas {
		negated[i] = Not(f)
	}
	return Not(All(negated...))
}

// Exists says that all the formulas hold for some values of vars. A variable
// that an equation determines is substituted away, which spares a track.
func Exists(vars []Var, formulas ...*Formula) *Formula {
	f := All(formulas...)
	vars = slices.DeleteFunc(slices.Clone(vars), func(v Var) bool { return !slices.Contains(f.free, v) })
	if len(vars) == 0 {
		return f
	}
	subs := []*Formula{f}
	if f.kind == conjunction && len(f.vars) == 0 {
		subs = f.subs
	}
	for _, equation := range subs {
		for _, v := range vars {
			if c := equation.linear.coefficient(v); equation.kind == zero && c.CmpAbs(big.NewInt(1)) == 0 {
				value := v.Linear().Minus(equation.linear.Times(c))
				if rest := f.substitute(v, value); rest != nil {
					return Exists(vars, rest, AtMost(Linear{}, value))
				}
			}
		}
	}
	free := slices.DeleteFunc(slices.Clone(f.free), func(v Var) bool { return slices.Contains(vars, v) })
	return &Formula{vars: vars, subs: subs, free: free}
}

// substitute returns f with value in place of v, or nil if f reads the digits of v.
func (f *Formula) substitute(v Var, value Linear) *Formula {
	if !slices.Contains(f.free, v) {
		return f
	}
	switch f.kind {
	case zero:
		return Equal(f.linear.substitute(v, value), Linear{})
	case nonNegative:
		return AtMost(Linear{}, f.linear.substitute(v, value))
	case multiple:
		return Divides(f.number, f.linear.substitute(v, value))
	case power, xor, member:
		other, plain := value.Var()
		if !plain {
			return nil
		}
		renamed := *f
		renamed.vars = slices.Clone(f.vars)
		for i := range renamed.vars {
			if renamed.vars[i] == v {
				renamed.vars[i] = other
			}
		}
		renamed.free = union(renamed.vars)
		return &renamed
	}
	subs := make([]*Formula, len(f.subs))
	for i, sub := range f.subs {
		if subs[i] = sub.substitute(v, value); subs[i] == nil {
			return nil
		}
	}
	if f.kind == negation {
		return Not(subs[0])
	}
	return Exists(f.vars, subs...)
}

func union(lists ...[]Var) []Var {
	vars := slices.Concat(lists...)
	slices.Sort(vars)
	return slices.Compact(vars)
}
