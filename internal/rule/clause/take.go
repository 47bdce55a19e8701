package clause

import (
	"math/big"
	"slices"
	"strings"
)

// Take returns the notation of the subtraction game that has exactly the moves
// of this rule, if it can show that there is one.
func (r *Rule) Take() (string, bool) {
	if r.Arity != 1 || r.Splits() {
		return "", false
	}
	if legal, ok := amountsWhere([]*Expr{r.Legal}); !ok || !legal.covers(0) {
		return "", false
	}
	var all spans
	var names []string
	size := 0
	for _, c := range r.Moves {
		for _, e := range c.expressions() {
			if size += e.size; size > 2*largestExpr {
				return "", false
			}
		}
		amounts, name, ok := c.takes()
		if !ok {
			return "", false
		} else if name != "" {
			names = append(names, name)
		}
		all = append(all, amounts...)
	}
	var texts []string
	for _, s := range all.union() {
		switch {
		case s.low.Sign() <= 0:
			return "", false
		case s.high == nil:
			return "nim", s.low.BitLen() == 1
		case s.low.Cmp(s.high) == 0:
			texts = append(texts, s.low.String())
		default:
			texts = append(texts, s.low.String()+".."+s.high.String())
		}
	}
	slices.Sort(names)
	texts = append(texts, slices.Compact(names)...)
	return "take:" + strings.Join(texts, ","), len(texts) > 0
}

// takes returns the amounts that a clause takes from every heap that is large
// enough, as spans or as the name of an infinite set.
func (c Clause) takes() (amounts spans, name string, ok bool) {
	if c.Yield == nil && len(c.Loops) == 0 { // harmless if no heap reaches it
		amounts, ok = amountsWhere(c.Guards)
		return nil, "", ok && len(amounts) == 0
	} else if c.Yield == nil || len(c.Loops) > 1 {
		return nil, "", false
	}
	heap, amount, left := Variable(0), Variable(1), c.Yield.Parts[0][0]
	if len(c.Loops) == 0 && len(c.Guards) == 0 && left.Op == Sub && same(left.Args[0], heap) && left.Args[1].Op == Const {
		return spans{{left.Args[1].Value, left.Args[1].Value}}, "", true // long lists are of these
	} else if len(c.Loops) == 0 {
		amounts, ok = amountsWhere(append(slices.Clone(c.Guards), equal(minus(heap, left), amount)))
		return amounts, "", ok
	}
	loop := c.Loops[0]
	k, over := Variable(loop.Var), loop.Over
	if same(left, minus(heap, New(Mul, 0, k, k))) {
		root, all := plus(New(Isqrt, 0, heap), Int(1)), plus(heap, Int(1))
		enough := same(over.To, root) || same(over.To, all) || same(over.To, lesser(all, root))
		return nil, "squares", over.Kind == Range && over.From.is(1) && enough && over.Step.is(1) &&
			!slices.ContainsFunc(c.Guards, func(e *Expr) bool { return !same(e, not(less(heap, New(Mul, 0, k, k)))) })
	}
	// The loop's variable becomes a function of the heap and the amount.
	slope := left.slope(loop.Var)
	if slope == nil || slope.BitLen() != 1 {
		return nil, "", false
	}
	solved := New(Mul, 0, Number(slope), minus(minus(heap, amount), left.with(loop.Var, Int(0))))
	conds, least, isAmount := slices.Clone(c.Guards), int64(1), same(left, minus(heap, k))
	switch {
	case over.Kind == Range && over.Step.is(1):
		conds = append(conds, not(less(k, over.From)), less(k, over.To))
	case over.Kind == Range && over.Step.is(-1):
		conds = append(conds, not(less(over.From, k)), less(over.To, k))
	case over.Kind == Powers && over.Step.Op == Const && isAmount:
		conds, name = append(conds, less(Int(0), k), not(less(over.To, k))), "powers-of-"+over.Step.Value.String()
	default:
		return nil, "", false
	}
	if i := slices.IndexFunc(conds, func(e *Expr) bool { return same(e, New(IsPrime, 0, k)) }); i >= 0 && name == "" && isAmount {
		conds[i], name, least = less(Int(1), k), "primes", 2
	}
	for i, cond := range conds {
		conds[i] = cond.with(loop.Var, solved)
	}
	if amounts, ok = amountsWhere(conds); name != "" {
		return nil, name, ok && amounts.covers(least)
	}
	return amounts, "", ok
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
		case last < 0 || merged[last].high != nil && offset(merged[last].high, 1).Cmp(s.low) < 0:
			merged = append(merged, s)
		case merged[last].high != nil && (s.high == nil || s.high.Cmp(merged[last].high) > 0):
			merged[last].high = s.high
		}
	}
	return merged
}

func offset(n *big.Int, by int64) *big.Int { return new(big.Int).Add(n, big.NewInt(by)) }

// amountsWhere returns the amounts t at which conditions on a heap n (variable 0)
// and t (variable 1) all hold. It fails unless that is the same for every n ≥ t, 0.
//
// Each comparison must be of t, of n or of n−t with a constant. For one t the
// truth then changes only at known heaps, whose order changes only at known t.
// So testing on and beside all of those tests everything.
func amountsWhere(conds []*Expr) (spans, bool) {
	const mostTests = 1 << 13
	all := truthOf(true)
	for _, cond := range conds {
		all = and(all, cond)
	}
	cuts := cuts{heaps: []*big.Int{{}}, lefts: []*big.Int{{}}, amounts: []*big.Int{{}}}
	if all.size > largestExpr/4 || !cuts.condition(all) {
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
			found = append(found, span{t, offset(amounts[i+1], -1)})
		case outcomes[1]:
			found = append(found, span{t, nil})
		}
	}
	return found.union(), true
}

// beside returns numbers with their neighbours, sorted and without repeats.
func beside(numbers []*big.Int) (all []*big.Int) {
	for _, n := range numbers {
		all = append(all, offset(n, -1), n, offset(n, 1))
	}
	slices.SortFunc(all, (*big.Int).Cmp)
	return slices.CompactFunc(all, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// cuts are the constants with which n, n−t and t are compared.
type cuts struct{ heaps, lefts, amounts []*big.Int }

func (c *cuts) condition(e *Expr) bool {
	switch e.Op {
	case True, False, Not, And, Or:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !c.condition(arg) })
	case Less, Equal:
		differences, ok := c.cases(minus(e.Args[0], e.Args[1]))
		return ok && !slices.ContainsFunc(differences, func(d *Expr) bool { return !c.cut(d) })
	}
	return false
}

// cases returns sums with no choice in them, one of which e always is.
func (c *cuts) cases(e *Expr) (all []*Expr, ok bool) {
	const mostCases = 64
	switch {
	case e.Op == Const || e.Op == Var:
		return []*Expr{e}, true
	case e.Op != Add && e.Op != Sub && e.Op != Choose && (e.Op != Mul || e.isNonlinear()):
		return nil, false
	}
	as, okA := c.cases(e.Args[len(e.Args)-2])
	bs, okB := c.cases(e.Args[len(e.Args)-1])
	if !okA || !okB || len(as)*len(bs) > mostCases {
		return nil, false
	} else if e.Op == Choose {
		return append(as, bs...), c.condition(e.Args[0])
	}
	for _, a := range as {
		for _, b := range bs {
			all = append(all, New(e.Op, 0, a, b))
		}
	}
	return all, true
}

// cut records where a sum changes sign.
func (c *cuts) cut(sum *Expr) bool {
	ofHeap, ofAmount := sum.slope(0), sum.slope(1)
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
