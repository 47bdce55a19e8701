package expr

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/nat"
)

// List returns the value of a list, which must not be changed.
func (v *Scope) List(e *Expr) []*big.Int {
	switch e.Op {
	case Heaps:
		return v.Vars
	case Input:
		return v.Lists[e.N]
	case Primes, Exponents:
		primes, exponents, err := factor(v.Ctx, v.Number(e.Args[0]))
		if v.check(nil, err); e.Op == Primes {
			return primes
		}
		return exponents
	}
	from := v.List(e.Args[0])
	switch {
	case len(from) == 0:
		return nil
	case e.Op >= Map:
		return v.loop(e, from)
	case e.Op == Rest:
		return from[1:]
	case e.Op == Front:
		return from[:len(from)-1]
	case e.Op == Runs:
		return runs(from)
	case e.Op == Conjugate:
		return conjugate(from)
	}
	return v.rearrange(e, slices.Clone(from))
}

// rearrange applies a view to items that it may change.
func (v *Scope) rearrange(e *Expr, items []*big.Int) []*big.Int {
	if e.Op == Sorted || e.Op == Distinct || e.Op == Counts {
		slices.SortFunc(items, (*big.Int).Cmp)
	}
	switch e.Op {
	case Distinct:
		return slices.CompactFunc(items, nat.Equal)
	case Counts:
		return runs(items)
	case Reversed:
		slices.Reverse(items)
	case Gaps:
		before := v.Number(e.Args[1])
		for i, item := range items {
			items[i], before = nat.Sub(item, nat.Plus(before, e.N)), item
		}
	case Totals:
		for i := 1; i < len(items); i++ {
			items[i] = nat.Add(items[i-1], items[i])
		}
	case Alternate:
		kept := items[:0]
		for i := int(e.N); i < len(items); i += 2 {
			kept = append(kept, items[i])
		}
		return kept
	}
	return items
}

// each returns the y of a fold or a loop at each item.
func (v *Scope) each(e *Expr, items []*big.Int) []*big.Int {
	if e.Args[1].Op == Item {
		return items
	}
	if len(e.Args) > 2 {
		v.given = v.Number(e.Args[2])
	}
	values := make([]*big.Int, len(items))
	for v.place, v.item = range items {
		values[v.place] = v.Number(e.Args[1])
	}
	return values
}

func (v *Scope) loop(e *Expr, items []*big.Int) (kept []*big.Int) {
	values := v.each(e, items)
	if e.Op == Map {
		return values
	}
	for i, value := range values {
		switch holds := value.Sign() != 0; {
		case !holds && e.Op == While:
			return kept
		case holds && e.Op == Places:
			kept = append(kept, big.NewInt(int64(i)))
		case holds:
			kept = append(kept, items[i])
		}
	}
	return kept
}

func runs(items []*big.Int) (lengths []*big.Int) {
	start := 0
	for i := range items {
		if i+1 == len(items) || !nat.Equal(items[i], items[i+1]) {
			lengths, start = append(lengths, big.NewInt(int64(i+1-start))), i+1
		}
	}
	return lengths
}

func conjugate(items []*big.Int) []*big.Int {
	ending := make([]int64, len(items)+1) // how many items exceed just the indices below this one
	for _, item := range items {
		if item.Sign() > 0 {
			ending[nat.Min(item, big.NewInt(int64(len(items)))).Int64()]++
		}
	}
	counts, above := make([]*big.Int, len(items)), int64(0)
	for i := range slices.Backward(counts) {
		above += ending[i+1]
		counts[i] = big.NewInt(above)
	}
	return counts
}
