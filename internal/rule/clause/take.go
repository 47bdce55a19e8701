package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/family/subtract/amounts"
	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

// Takes are the moves of a subtraction game: any amount, or else those of a set.
type Takes struct {
	Any bool
	Set amounts.Set
}

// Takes returns nil unless it can show that the rule is a subtraction game.
func (r *Rule) Takes() *Takes {
	if r.Arity != 1 || r.Splits() {
		return nil
	}
	if r.Legal.Op != expr.True {
		if legal, ok := amountsWhere([]*expr.Expr{r.Legal}); !ok || !legal.covers(0) {
			return nil
		}
	}
	var all spans
	var families []amounts.Family
	size := 0
	for _, c := range r.Moves {
		for _, e := range c.expressions() {
			if size += e.Size; size > 2*expr.Largest {
				return nil
			}
		}
		taken, family, ok := c.takes()
		if !ok {
			return nil
		}
		all, families = append(all, taken...), append(families, family...)
	}
	var ranges []amounts.Range
	for _, s := range all.union() {
		if s.high == nil && nat.Is(s.low, 1) {
			return &Takes{Any: true}
		} else if s.high == nil || s.low.Sign() <= 0 {
			return nil
		}
		ranges = append(ranges, amounts.Range{Low: s.low, High: s.high})
	}
	if len(ranges)+len(families) == 0 {
		return nil
	}
	return &Takes{Set: amounts.Union(ranges, families)}
}

// takes returns the amounts that a clause takes from every heap that is large
// enough, as spans or as an infinite set.
func (c Clause) takes() (taken spans, family []amounts.Family, ok bool) {
	if c.Yield == nil && len(c.Loops) == 0 { // harmless if no heap reaches it
		taken, ok = amountsWhere(c.Guards)
		return nil, nil, ok && len(taken) == 0
	} else if c.Yield == nil || len(c.Loops) > 1 {
		return nil, nil, false
	}
	heap, amount, left := expr.Variable(0), expr.Variable(1), c.Yield.Parts[0][0]
	if len(c.Loops) == 0 && left.Op == expr.Sub && expr.Same(left.Args[0], heap) && left.Args[1].Op == expr.Const && onlyFits(c.Guards, left) {
		return spans{{left.Args[1].Value, left.Args[1].Value}}, nil, true // long lists are of these
	} else if len(c.Loops) == 0 {
		taken, ok = amountsWhere(append(slices.Clone(c.Guards), equal(minus(heap, left), amount)))
		return taken, nil, ok
	}
	loop := c.Loops[0]
	k, over := expr.Variable(loop.Var), loop.Over
	if expr.Same(left, minus(heap, expr.New(expr.Mul, 0, k, k))) {
		root, all := plus(expr.New(expr.Isqrt, 0, heap), expr.Int(1)), plus(heap, expr.Int(1))
		enough := expr.Same(over.To, root) || expr.Same(over.To, all) || expr.Same(over.To, lesser(all, root))
		return nil, []amounts.Family{amounts.Squares()}, over.Kind == Range && over.From.Is(1) && enough && over.Step.Is(1) &&
			!slices.ContainsFunc(c.Guards, func(e *expr.Expr) bool { return !expr.Same(e, not(less(heap, expr.New(expr.Mul, 0, k, k)))) })
	}
	// The loop's variable becomes a function of the heap and the amount.
	slope := left.Slope(loop.Var)
	if slope == nil || slope.BitLen() != 1 {
		return nil, nil, false
	}
	solved := expr.New(expr.Mul, 0, expr.Number(slope), minus(minus(heap, amount), left.Replace(loop.Var, expr.Int(0))))
	conds, least, isAmount := slices.Clone(c.Guards), int64(1), expr.Same(left, minus(heap, k))
	switch most := over.mostFrom(heap); {
	case most != nil && isAmount && onlyFits(c.Guards, left): // a run may meet this under 10^5 params
		return spans{{over.From.Value, most}}, nil, true
	case over.Kind == Range && (over.Step.Is(1) || over.Step.Is(-1)):
		conds = c.Conditions()
	case over.Kind == Range && isAmount && over.From.Op == expr.Const && over.To.Op == expr.Const && over.Step.Op == expr.Const && onlyFits(c.Guards, left):
		err := over.Each(nil, func(n *big.Int) bool {
			taken = append(taken, span{n, n})
			return len(taken) <= longRange
		})
		return taken, nil, err == nil && len(taken) <= longRange
	case over.Kind == Powers && over.Step.Op == expr.Const && !nat.AtMost(over.Step.Value, 1) && isAmount:
		conds, family = append(conds, less(expr.Int(0), k), not(less(over.To, k))), append(family, amounts.Powers(over.Step.Value))
	default:
		return nil, nil, false
	}
	if i := slices.IndexFunc(conds, func(e *expr.Expr) bool { return expr.Same(e, expr.New(expr.IsPrime, 0, k)) }); i >= 0 && family == nil && isAmount {
		conds[i], family, least = less(expr.Int(1), k), append(family, amounts.Primes()), 2
	}
	for i, cond := range conds {
		conds[i] = cond.Replace(loop.Var, solved)
	}
	if taken, ok = amountsWhere(conds); family != nil {
		return nil, family, ok && taken.covers(least)
	}
	return taken, nil, ok
}

// mostFrom returns b if the set is range(a, b + 1) or range(a, min(b, heap) + 1), with constants 0 < a ≤ b.
func (s Set) mostFrom(heap *expr.Expr) *big.Int {
	if s.Kind != Range || !s.Step.Is(1) || s.From.Op != expr.Const || s.From.Value.Sign() <= 0 {
		return nil
	}
	end := s.To.Replace(heap.Index, expr.Number(nat.Pow2(64)))
	if end.Op != expr.Const || !nat.Less(s.From.Value, end.Value) {
		return nil
	}
	most, one := expr.Number(nat.Plus(end.Value, -1)), expr.Int(1)
	if s.To.Op == expr.Const || expr.Same(s.To, plus(lesser(heap, most), one)) || expr.Same(s.To, plus(lesser(most, heap), one)) {
		return most.Value
	}
	return nil
}

// onlyFits reports whether some guards say no more than that a difference is not negative.
func onlyFits(guards []*expr.Expr, left *expr.Expr) bool {
	return !slices.ContainsFunc(guards, func(guard *expr.Expr) bool {
		return !expr.Same(guard, not(less(left.Args[0], left.Args[1]))) && !expr.Same(guard, not(less(left, expr.Int(0))))
	})
}

// A span is the amounts low..high. A nil high is open. So is a negative low,
// which is then only a sample.
type span struct{ low, high *big.Int }

type spans []span

func (all spans) covers(from int64) bool {
	return slices.ContainsFunc(all, func(s span) bool { return s.high == nil && s.low.Cmp(big.NewInt(from)) <= 0 })
}

func (all spans) union() (merged spans) {
	slices.SortFunc(all, func(a, b span) int { return a.low.Cmp(b.low) })
	for _, s := range all {
		last := len(merged) - 1
		switch {
		case last < 0 || merged[last].high != nil && nat.Plus(merged[last].high, 1).Cmp(s.low) < 0:
			merged = append(merged, s)
		case merged[last].high != nil && (s.high == nil || s.high.Cmp(merged[last].high) > 0):
			merged[last].high = s.high
		}
	}
	return merged
}

// amountsWhere returns the amounts t at which conditions on a heap n (variable 0)
// and t (variable 1) all hold. It fails unless that is the same for every n ≥ t, 0.
//
// Each comparison must be of t, of n or of n−t with a constant. For one t the
// truth then changes only at known heaps, whose order changes only at known t.
// So testing on and beside all of those tests everything.
func amountsWhere(conds []*expr.Expr) (spans, bool) {
	const mostTests = 1 << 13
	all := expr.Truth(true)
	for _, cond := range conds {
		all = and(all, cond)
	}
	cuts := cuts{heaps: []*big.Int{{}}, lefts: []*big.Int{{}}, amounts: []*big.Int{{}}}
	if all.Size > expr.Largest/4 || !cuts.condition(all) {
		return nil, false
	}
	heaps, lefts := beside(cuts.heaps), beside(cuts.lefts)
	if len(heaps)*len(lefts) > mostTests {
		return nil, false
	}
	for _, n := range heaps {
		for _, left := range lefts {
			cuts.amounts = append(cuts.amounts, new(big.Int).Sub(n, left))
		}
	}
	amounts := beside(cuts.amounts)
	if len(amounts)*(len(heaps)+len(lefts)) > mostTests {
		return nil, false
	}
	var found spans
	for i, t := range amounts {
		tests := slices.Clone(heaps)
		for _, left := range lefts {
			tests = append(tests, new(big.Int).Add(t, left))
		}
		var outcomes [2]bool
		for _, n := range tests {
			if n.Sign() >= 0 && n.Cmp(t) >= 0 {
				holds, err := all.Eval([]*big.Int{n, t})
				if err != nil {
					return nil, false
				}
				outcomes[holds.Sign()] = true
			}
		}
		switch {
		case outcomes[0] && outcomes[1]:
			return nil, false
		case outcomes[1] && i+1 < len(amounts):
			found = append(found, span{t, nat.Plus(amounts[i+1], -1)})
		case outcomes[1]:
			found = append(found, span{t, nil})
		}
	}
	return found.union(), true
}

// beside returns numbers with their neighbours, sorted and without repeats.
func beside(numbers []*big.Int) (all []*big.Int) {
	for _, n := range numbers {
		all = append(all, nat.Plus(n, -1), n, nat.Plus(n, 1))
	}
	slices.SortFunc(all, (*big.Int).Cmp)
	return slices.CompactFunc(all, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// cuts are the constants with which n, n−t and t are compared.
type cuts struct{ heaps, lefts, amounts []*big.Int }

func (c *cuts) condition(e *expr.Expr) bool {
	switch e.Op {
	case expr.True, expr.False, expr.Not, expr.And, expr.Or:
		return !slices.ContainsFunc(e.Args, func(arg *expr.Expr) bool { return !c.condition(arg) })
	case expr.Less, expr.Equal:
		differences, ok := c.cases(minus(e.Args[0], e.Args[1]))
		return ok && !slices.ContainsFunc(differences, func(d *expr.Expr) bool { return !c.cut(d) })
	}
	return false
}

// cases returns sums with no choice in them, one of which e always is.
func (c *cuts) cases(e *expr.Expr) (all []*expr.Expr, ok bool) {
	const mostCases = 64
	switch {
	case e.Op == expr.Const || e.Op == expr.Var:
		return []*expr.Expr{e}, true
	case e.Op != expr.Add && e.Op != expr.Sub && e.Op != expr.Choose && (e.Op != expr.Mul || e.IsNonlinear()):
		return nil, false
	}
	as, okA := c.cases(e.Args[len(e.Args)-2])
	bs, okB := c.cases(e.Args[len(e.Args)-1])
	if !okA || !okB || len(as)*len(bs) > mostCases {
		return nil, false
	} else if e.Op == expr.Choose {
		return append(as, bs...), c.condition(e.Args[0])
	}
	for _, a := range as {
		for _, b := range bs {
			all = append(all, expr.New(e.Op, 0, a, b))
		}
	}
	return all, true
}

// cut records where a sum changes sign.
func (c *cuts) cut(sum *expr.Expr) bool {
	ofHeap, ofAmount := sum.Slope(0), sum.Slope(1)
	atZero, err := sum.Eval([]*big.Int{{}, {}})
	if err != nil || ofHeap == nil || ofAmount == nil {
		return false
	}
	root := func(slope *big.Int) *big.Int { return new(big.Int).Quo(new(big.Int).Neg(atZero), slope) }
	switch {
	case ofHeap.Sign() == 0 && ofAmount.Sign() == 0:
	case ofHeap.Sign() == 0:
		c.amounts = append(c.amounts, root(ofAmount))
	case ofAmount.Sign() == 0:
		c.heaps = append(c.heaps, root(ofHeap))
	case ofHeap.CmpAbs(ofAmount) == 0 && ofHeap.Sign() != ofAmount.Sign():
		c.lefts = append(c.lefts, root(ofHeap))
	default:
		return false
	}
	return true
}
