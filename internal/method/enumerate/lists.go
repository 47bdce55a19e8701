package enumerate

import (
	"context"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
	"github.com/grundy/grundy/internal/math/nat"
)

const (
	longestChain = 3
	mostLists    = 60_000 // of the longest chains, which are folded and not kept
	itemSteps    = 7      // to view an item, or to fold it
)

// A list is an expression with its items at each example.
type list struct {
	*expr.Expr
	items []int32 // of all the examples
	ends  []int32 // where those of each example end
}

func inputs(examples []Example) (all []*list) {
	for n := range examples[0].Lists {
		l := &list{Expr: expr.Input.With(int64(n))}
		for _, e := range examples {
			for _, x := range e.Lists[n] {
				l.items = append(l.items, int32(x))
			}
			l.ends = append(l.ends, int32(len(l.items)))
		}
		all = append(all, l)
	}
	return all
}

// view makes l a view of another list, apart from its expression.
func (l *list) view(v view, from *list, examples []Example) {
	l.items, l.ends = slices.Grow(l.items[:0], len(from.items)), l.ends[:0]
	start := int32(0)
	for i, end := range from.ends {
		if at := len(l.items); end > start {
			kept := v.apply(append(l.items[at:at], from.items[start:end]...), &examples[i])
			l.items = l.items[:at+len(kept)]
		}
		l.ends, start = append(l.ends, int32(len(l.items))), end
	}
}

func (l *list) hash() uint64 { return hash(l.items)*3 + hash(l.ends) }

func (l *list) clone() *list { return &list{l.Expr, slices.Clone(l.items), slices.Clone(l.ends)} }

// extend yields each view of some lists that differs from all that have been seen. The list
// is valid only during the call.
func extend(lists []*list, views []view, examples []Example, seen map[uint64]bool, work *float64, yield func(*list) bool) {
	next := &list{}
	for _, from := range lists {
		for _, v := range views {
			next.view(v, from, examples)
			*work += itemSteps * float64(len(from.items)+len(examples))
			if key := next.hash(); !seen[key] {
				if seen[key], next.Expr = true, v.build(from.Expr); !yield(next) {
					return
				}
			}
		}
	}
}

// addFolds adds the folds that have one cost. An input costs 1, each view 2, and the fold 1.
func (b *Bank) addFolds(ctx context.Context, cost int) {
	chain := cost/2 - 1
	switch {
	case chain > longestChain:
		return
	case chain == 0:
		b.lists = [][]*list{inputs(b.examples)}
		for _, l := range b.lists[0] {
			b.fold(l, cost)
		}
		return
	}
	seen := map[uint64]bool{}
	for _, l := range slices.Concat(b.lists...) {
		seen[l.hash()] = true
	}
	var longer []*list
	extend(b.lists[chain-1], b.views(), b.examples, seen, &b.work, func(l *list) bool {
		if b.fold(l, cost); chain < longestChain {
			longer = append(longer, l.clone())
		}
		return len(seen) < mostLists && b.pay(ctx) == nil
	})
	b.lists = append(b.lists, longer)
}

var folds = [...]expr.Op{expr.Len, expr.SumOf, expr.XorOf, expr.MaxOf, expr.MinOf, expr.Nth, expr.Last, expr.GCDOf, expr.MexOf}

// fold offers each fold of a list.
func (b *Bank) fold(l *list, cost int) {
	var columns [len(folds)][MostExamples]int32
	b.work += itemSteps * float64(len(l.items)+len(l.ends))
	start := int32(0)
	for i, end := range l.ends {
		if end > start {
			for f, value := range foldAll(l.items[start:end]) {
				columns[f][i] = value
			}
		}
		start = end
	}
	for f, op := range folds {
		copy(b.column, columns[f][:])
		b.offer(cost, func() *expr.Expr {
			if op < expr.XorOf {
				return op.Of(l.Expr)
			}
			return op.Over(l.Expr)
		})
	}
}

// foldAll returns the folds of some items, in order. The mex is right up to 64.
func foldAll(items []int32) [len(folds)]int32 {
	var sum, xor int32
	var present uint64
	most, least, gcd := items[0], items[0], int64(0)
	for _, x := range items {
		sum, xor, most, least = sum+x, xor^x, max(most, x), min(least, x)
		if present |= 1 << uint32(x); gcd != 1 {
			gcd = nat.GCD(gcd, int64(max(x, -x)))
		}
	}
	if len(items) == 1 {
		gcd = int64(items[0])
	}
	return [...]int32{int32(len(items)), sum, xor, most, least, items[0], items[len(items)-1], int32(gcd), int32(bits.TrailingZeros64(^present))}
}

// Chains yields the first list of the examples, and then each different chain of up to three
// rearrangements of it, the shortest first. It gives the items at each example, which are
// valid only during the call.
func Chains(examples []Example, yield func(chain *expr.Expr, items [][]int32) bool) {
	items, more, work := make([][]int32, len(examples)), true, 0.0
	give := func(l *list) bool {
		start := int32(0)
		for i, end := range l.ends {
			items[i], start = l.items[start:end], end
		}
		more = yield(l.Expr, items)
		return more
	}
	lists := inputs(examples)[:1]
	seen := map[uint64]bool{lists[0].hash(): true}
	give(lists[0])
	for chain := 1; chain <= longestChain && more; chain++ {
		var longer []*list
		extend(lists, rearrangements(), examples, seen, &work, func(l *list) bool {
			if chain < longestChain {
				longer = append(longer, l.clone())
			}
			return give(l)
		})
		lists = longer
	}
}
