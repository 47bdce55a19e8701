// Package clause is the one translated form of a rule file, for both the
// compiler and the prover.
//
// Translation runs the rule on symbols. Lists, tuples, local names, helper
// functions and parameters all disappear, and what is left is clauses: loops
// and guards over integer expressions. Read as a program, they list the options.
// Read as logic, a loop is ∃ and the list of clauses is ∨.
package clause

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A Rule is a game whose states are Arity numbers. Variables 0..Arity-1 are the
// state, and each loop binds one more, below Vars.
//
// A state is a position when no number is negative and Legal holds. An option
// is a move when each of its parts is a position and Copies is not negative:
// Moves does not repeat these tests.
type Rule struct {
	Name   string // of the file, for messages
	Arity  int
	Vars   int
	Misere bool // the file sets MISERE = True

	Legal *expr.Expr // a condition on the state; True if the file has no legal
	Moves []Clause   // the faults come first

	// Unsure is set if a fault may only mean that the translation does not follow the rule
	// there, as where a float would be inexact. The interpreter then has the last word.
	Unsure bool

	// Start is the first state, as expressions in variables 0..Opening-1. It is
	// nil, and Opening is 0, if the file has no start.
	Start   []*expr.Expr
	Opening int
}

// A Clause says that for all values of its loops' variables at which its guards
// hold, there is an option.
//
// A clause that yields nothing is a fault: there the rule stops with an error,
// as on dividing by zero. A proof must show that no position reaches a fault.
type Clause struct {
	Loops  []*For // outermost first
	Guards []*expr.Expr
	Yield  *Yield
	Line   int
}

// A For runs a variable over a set.
type For struct {
	Var  int
	Over Set
}

// Bounds returns what is known of a loop's variable. For a range with a constant step, that is all.
func (f *For) Bounds() []*expr.Expr {
	k, over := expr.Variable(f.Var), f.Over
	switch {
	case over.Kind != Range:
		return []*expr.Expr{less(expr.Int(0), k), not(less(over.To, k))}
	case over.Step.Op != expr.Const || over.Step.Is(0):
		return nil
	}
	bounds := []*expr.Expr{not(less(k, over.From)), less(k, over.To)}
	if over.Step.Value.Sign() < 0 {
		bounds = []*expr.Expr{not(less(over.From, k)), less(over.To, k)}
	}
	if stride := new(big.Int).Abs(over.Step.Value); stride.BitLen() > 1 {
		bounds = append(bounds, equal(expr.Mod.On(minus(k, over.From), expr.Number(stride)), expr.Int(0)))
	}
	return bounds
}

// Conditions returns the guards of a clause and the bounds of its loops.
func (c Clause) Conditions() []*expr.Expr {
	all := slices.Clone(c.Guards)
	for _, loop := range c.Loops {
		all = append(all, loop.Bounds()...)
	}
	return all
}

// A Yield is one option: independent parts of Arity numbers each.
type Yield struct {
	Parts  [][]*expr.Expr
	Copies *expr.Expr // how many times Parts is repeated; nil means once
	Line   int
}

// A Set is what a loop runs over. A field that its kind does not use is 1.
type Set struct {
	Kind           SetKind
	From, To, Step *expr.Expr
	Line           int
}

// A SetKind says how to read a Set.
type SetKind uint8

// The kinds of set.
const (
	Range    SetKind = iota // From, From+Step, … short of To, upwards or downwards; Step is not 0
	Powers                  // 1, Step, Step², … up to and including To; Step is at least 2
	Divisors                // the positive divisors of To, ascending, or descending if Step is -1; none if To is not positive
)

// Outside is the error for a line that is outside a fragment. The rule may
// still be right, and is then interpreted.
type Outside struct {
	File string
	Line int
	What string // "a while loop"
}

func (e *Outside) Error() string { return fmt.Sprintf("%s:%d has %s", e.File, e.Line, e.What) }

// Splits reports whether an option may be anything but one part.
func (r *Rule) Splits() bool {
	return slices.ContainsFunc(r.Moves, func(c Clause) bool {
		return c.Yield != nil && (len(c.Yield.Parts) != 1 || c.Yield.Copies != nil)
	})
}

// expressions returns all the expressions of a clause but the count of copies.
func (c Clause) expressions() []*expr.Expr {
	all := slices.Clone(c.Guards)
	for _, loop := range c.Loops {
		all = append(all, loop.Over.From, loop.Over.To, loop.Over.Step)
	}
	if c.Yield != nil {
		all = append(all, slices.Concat(c.Yield.Parts...)...)
	}
	return all
}

// substitute returns the clause with some variables replaced.
func (c Clause) substitute(by func(variable int) *expr.Expr) Clause {
	return c.Map(func(e *expr.Expr) *expr.Expr { return e.Substitute(by) })
}

// Map returns a copy of the clause with each of its expressions changed.
func (c Clause) Map(change func(*expr.Expr) *expr.Expr) Clause {
	all := func(expressions ...*expr.Expr) []*expr.Expr {
		result := make([]*expr.Expr, len(expressions))
		for i, e := range expressions {
			result[i] = change(e)
		}
		return result
	}
	result := Clause{Guards: all(c.Guards...), Line: c.Line}
	for _, loop := range c.Loops {
		ends := all(loop.Over.From, loop.Over.To, loop.Over.Step)
		result.Loops = append(result.Loops, &For{loop.Var, Set{loop.Over.Kind, ends[0], ends[1], ends[2], loop.Over.Line}})
	}
	if c.Yield != nil {
		result.Yield = &Yield{Copies: c.Yield.Copies, Line: c.Yield.Line}
		if c.Yield.Copies != nil {
			result.Yield.Copies = change(c.Yield.Copies)
		}
		for _, part := range c.Yield.Parts {
			result.Yield.Parts = append(result.Yield.Parts, all(part...))
		}
	}
	return result
}

// Constants returns the numbers near which play may change: those in the rule,
// scaled up by the divisions and roots through which they are compared. Of a
// count of copies only the parity matters.
func (r *Rule) Constants() []*big.Int {
	var all []*big.Int
	var visit func(e *expr.Expr, scale *big.Int)
	visit = func(e *expr.Expr, scale *big.Int) {
		switch {
		case e.Op == expr.Const:
			all = append(all, new(big.Int).Abs(e.Value))
			return
		case e.Op == expr.Var:
			all = append(all, scale)
		case e.Op == expr.Isqrt && scale.BitLen() < expr.MostBits:
			scale = new(big.Int).Mul(scale, scale)
		case e.Op == expr.Div || e.Op == expr.Less || e.Op == expr.Equal:
			if e.Op != expr.Div {
				scale = big.NewInt(1)
			}
			for _, arg := range e.Args {
				if arg.Op == expr.Const && arg.Value.Sign() != 0 && scale.BitLen() < expr.MostBits {
					scale = new(big.Int).Mul(scale, new(big.Int).Abs(arg.Value))
				}
			}
		}
		for _, arg := range e.Args {
			visit(arg, scale)
		}
	}
	roots := append([]*expr.Expr{r.Legal}, r.Start...)
	for _, c := range r.Moves {
		if c.Yield == nil {
			continue // a fault is no part of play
		}
		roots = append(roots, c.expressions()...)
		if c.Yield.Copies != nil && (r.Misere || c.Yield.Copies.Op != expr.Const) {
			roots = append(roots, c.Yield.Copies)
		}
	}
	for _, e := range roots {
		visit(e, big.NewInt(1))
	}
	return all
}
