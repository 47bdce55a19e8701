package conjecture

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// This file counts the heaps of each value under a form that reads a heap's digits.

// A reading says what a form can tell of a heap. Heaps that agree in all these traits have
// the same value, and still agree when the same digit is written after each.
type reading struct {
	base   int64
	traits []*expr.Expr
	open   bool // values grow with the heap, so the traits tell only whether one is 0
}

// A class is some heaps that agree, by one of them.
type class struct{ heap, count *big.Int }

// classes sorts the heaps below n into classes, one digit at a time.
func (r reading) classes(ctx context.Context, n *big.Int) ([]class, error) {
	const mostWork = 1 << 23
	var digits []int64
	for rest := n; rest.Sign() > 0; rest = nat.Quo(rest, big.NewInt(r.base)) {
		if digits = append(digits, nat.Mod(rest, r.base)); len(digits)*len(n.Bits()) > mostWork {
			return nil, errManyClasses
		}
	}
	var below []class // the beginnings that are already less than that of n
	prefix, work := new(big.Int), 0
	for _, last := range slices.Backward(digits) {
		var next []class
		places := map[string]int{}
		for i, c := range append(below, class{prefix, big.NewInt(1)}) {
			for digit := int64(0); digit < r.base && (i < len(below) || digit < last); digit++ {
				v := &expr.Scope{Ctx: ctx, Vars: game.Part{nat.Affine(c.heap, r.base, digit)}}
				var key []byte
				for _, trait := range r.traits {
					key = append(v.Number(trait).Append(key, 16), ' ')
				}
				if work += len(r.traits) * (1 + len(prefix.Bits())/4); v.Err != nil || work > mostWork || ctx.Err() != nil {
					return nil, cmp.Or(v.Err, context.Cause(ctx), errManyClasses)
				}
				if at, known := places[string(key)]; known {
					next[at].count = nat.Add(next[at].count, c.count)
				} else {
					places[string(key)], next = len(next), append(next, class{v.Vars[0], c.count})
				}
			}
		}
		below, prefix = next, nat.Affine(prefix, r.base, last)
	}
	return below, nil
}

var errManyClasses = game.Limited(game.SmallerRange, "the pattern tells too many kinds of heap apart to count them")

// readingOf reports false for a form that has no reading.
func readingOf(shape form.Function) (reading, bool) {
	n := expr.Variable(0)
	switch f := shape.(type) {
	case form.Recurrence:
		// With shifts of at most 2, these neighbours' values give those of the next digit.
		r := reading{base: f.Base, traits: []*expr.Expr{n.By(expr.Min, int64(len(f.First))+8)}}
		for shift := int64(-4); shift <= 5; shift++ {
			r.traits = append(r.traits, &expr.Expr{Op: expr.Apply, Args: []*expr.Expr{n.Plus(shift)}, Fn: f})
		}
		return r, !slices.ContainsFunc(f.Digits, func(d form.Digit) bool { return d.Scale > 1 || d.Slope != 0 || d.Shift < -2 || d.Shift > 2 })
	case form.Formula:
		s := survey{modulus: 1, scale: 1}
		for _, c := range f.Cases {
			s.open = s.walk(c.Then) || s.open
			for _, t := range c.When {
				// What grows with the heap may be compared only with a constant.
				left, right := s.walk(t.Left), s.walk(t.Right)
				s.failed = s.failed || left && t.Right.Op != expr.Const || right && t.Left.Op != expr.Const
			}
		}
		return s.reading(), f.Width == 1 && !s.failed
	}
	return reading{}, false
}

// A survey collects what a formula asks of a heap.
type survey struct {
	features       []*expr.Expr // the functions of digits
	low, high      int64        // the least and the most that is added to the heap inside them
	modulus        int64        // every divisor divides it
	largest, scale int64        // constants add up to largest, and quotients divide by scale
	open, failed   bool
}

// walk reports whether an expression grows with the heap, and does not come from its traits.
func (s *survey) walk(e *expr.Expr) (open bool) {
	const mostConstant = 1 << 20
	switch e.Op {
	case expr.Var:
		return true
	case expr.Const:
		s.failed = s.failed || e.Value.CmpAbs(big.NewInt(mostConstant)) > 0
		s.largest += max(e.Value.Int64(), -e.Value.Int64())
		return false
	case expr.Valuation, expr.Strip, expr.Digits, expr.DigitSum:
		shift, ok := shiftOf(e.Args[0])
		s.features, s.low, s.high, s.failed = append(s.features, e), min(s.low, shift), max(s.high, shift), s.failed || !ok
		return e.Op == expr.Strip
	}
	s.failed = s.failed || e.IsList() || len(e.Args) == 0
	for _, arg := range e.Args {
		open = s.walk(arg) || open
	}
	if !open {
		return false
	} else if len(e.Args) != 2 || e.Args[1].Op != expr.Const {
		s.failed = true
		return true
	}
	switch k := e.Args[1].Value.Int64(); {
	case e.Op == expr.Residue && k > 0:
		if s.modulus%k != 0 {
			s.modulus *= k
		}
		open = false
	case e.Op == expr.Quotient && k > 0:
		s.scale *= k
	default:
		s.failed = s.failed || e.Op != expr.Add && e.Op != expr.Sub
	}
	s.failed = s.failed || s.modulus > mostConstant || s.scale > mostConstant
	return open
}

// shiftOf returns c if an expression is n + c.
func shiftOf(e *expr.Expr) (int64, bool) {
	const most = 8
	for shift := int64(-most); shift <= most; shift++ {
		if expr.Same(e, expr.Variable(0).Plus(shift)) {
			return shift, true
		}
	}
	return 0, false
}

// reading needs all the features to be in one base, or in its powers.
func (s *survey) reading() reading {
	r := reading{base: 2, open: s.open}
	if len(s.features) > 0 {
		r.base = slices.MinFunc(s.features, func(a, b *expr.Expr) int { return int(a.N - b.N) }).N
	}
	ops := map[expr.Op]bool{}
	for _, e := range s.features {
		power := e.N
		for power%r.base == 0 {
			power /= r.base
		}
		s.failed = s.failed || power != 1 || e.Op == expr.DigitSum && e.N != r.base
		ops[e.Op] = true
		ops[expr.Valuation] = ops[expr.Valuation] || e.Op == expr.Strip && e.N != r.base
	}
	// Past this, a number is larger than any constant that it meets.
	large := (s.largest + s.high - s.low + 2) * s.scale
	told := func(e *expr.Expr) []*expr.Expr {
		return []*expr.Expr{e.By(expr.Min, large), e.By(expr.Residue, s.modulus*s.scale)}
	}
	r.traits = told(expr.Variable(0))
	for shift := s.low; shift <= s.high; shift++ {
		for _, op := range []expr.Op{expr.Valuation, expr.Strip, expr.Digits, expr.DigitSum} {
			if trait := op.With(r.base, expr.Variable(0).Plus(shift)); ops[op] && op == expr.Strip {
				r.traits = append(r.traits, told(trait)...)
			} else if ops[op] {
				r.traits = append(r.traits, trait)
			}
		}
	}
	return r
}
