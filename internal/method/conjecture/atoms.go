package conjecture

import (
	"context"
	words "math/bits"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/expr"
)

// A set holds some of the positions that a learner is taught, a bit for each.
type set []uint64

func setOf(size int, has func(i int) bool) set {
	s := make(set, (size+63)/64)
	for i := range size {
		if has(i) {
			s[i/64] |= 1 << (i % 64)
		}
	}
	return s
}

func (s set) count() int { return s.common(s) }

func (s set) common(t set) (count int) {
	for i, word := range s {
		count += words.OnesCount64(word & t[i])
	}
	return count
}

func (s set) within(t set) set { return s.without(s.without(t)) }

func (s set) without(t set) set {
	rest := make(set, len(s))
	for i, word := range s {
		rest[i] = word &^ t[i]
	}
	return rest
}

func (s set) hash() (h uint64) {
	for _, word := range s {
		h = words.RotateLeft64(h^word, 29) * 0x9e3779b97f4a7c15
	}
	return h
}

// A column is an expression with its value at each position that is taught.
type column struct {
	*expr.Expr
	values []int64
}

func (c column) derive(e *expr.Expr, from func(int64) int64) column {
	values := make([]int64, len(c.values))
	for i, value := range c.values {
		values[i] = from(value)
	}
	return column{e, values}
}

// A teacher turns a vocabulary into a learner's atoms and leaves.
type teacher struct {
	*learner
	tests   bool
	sample  *sample
	parts   []game.Part
	cells   []int64
	columns map[*expr.Expr]column
}

// newLearner prepares the leaves for the given cells and, if tests is set, the atoms.
func newLearner(ctx context.Context, s *sample, taught []int, v vocabulary, tests bool) *learner {
	t := teacher{tests: tests, learner: &learner{of: s.of}, sample: s, columns: map[*expr.Expr]column{}}
	for _, i := range taught {
		t.parts, t.cells = append(t.parts, s.part(i)), append(t.cells, int64(s.cells[i]))
	}
	t.all = setOf(len(taught), func(int) bool { return true })
	for value := range int64(8) {
		t.addLeaf(expr.Int(value), func(i int) bool { return t.cells[i] == value })
	}
	var seen [][]int64
	for i, e := range slices.Concat(v.terms, v.values) {
		c := t.column(ctx, e)
		if c.values != nil && !slices.ContainsFunc(seen, func(values []int64) bool { return slices.Equal(values, c.values) }) {
			seen = append(seen, c.values)
			t.addTerm(c, i < len(v.terms))
		}
	}
	for i, left := range v.compared {
		for _, right := range v.compared[i+1:] {
			v.pairs = append(v.pairs, [2]*expr.Expr{left, right})
		}
	}
	for _, pair := range v.pairs {
		if a, b := t.column(ctx, pair[0]), t.column(ctx, pair[1]); a.values != nil && b.values != nil {
			t.addAtom(form.Test{Left: a.Expr, Relation: form.Equal, Right: b.Expr}, func(i int) bool { return a.values[i] == b.values[i] })
			t.addAtom(form.Test{Left: a.Expr, Relation: form.AtMost, Right: b.Expr}, func(i int) bool { return a.values[i] <= b.values[i] })
			t.addAtom(form.Test{Left: b.Expr, Relation: form.AtMost, Right: a.Expr}, func(i int) bool { return b.values[i] <= a.values[i] })
		}
	}
	t.atoms = simplest(t.atoms, func(a atom) (int, set) { return a.size, a.passed })
	t.leaves = simplest(t.leaves, func(f leaf) (int, set) { return f.value.Cost(), f.right })
	return t.learner
}

// simplest sorts by size, and keeps the first of those that have the same set.
func simplest[T any](items []T, describe func(T) (int, set)) []T {
	slices.SortStableFunc(items, func(a, b T) int {
		sizeA, _ := describe(a)
		sizeB, _ := describe(b)
		return sizeA - sizeB
	})
	seen := map[uint64]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		_, s := describe(item)
		repeated := seen[s.hash()]
		seen[s.hash()] = true
		return repeated
	})
}

// column evaluates an expression. The values are nil if one is not covered.
func (t *teacher) column(ctx context.Context, e *expr.Expr) column {
	c, known := t.columns[e]
	if known || ctx.Err() != nil {
		return c
	}
	v := expr.Scope{Ctx: ctx}
	c = column{e, make([]int64, len(t.parts))}
	for i, part := range t.parts {
		v.Vars = part
		c.values[i] = v.Number(e).Int64()
	}
	if v.Err != nil {
		c.values = nil
	}
	t.columns[e] = c
	return c
}

// addTerm adds the tests and the values that one expression gives. A threshold
// or a modulus stays within half the range that was seen, so that a term which
// grows slowly, such as the number of prime factors, is not learnt by heart.
func (t *teacher) addTerm(c column, rich bool) {
	const largestThreshold, largestModulus, allResidues = 8, 6, 16
	t.addValues(c)
	if !rich {
		t.addThreshold(c, 0)
		return
	}
	half := max(slices.Max(c.values)/2, 2)
	t.addThreshold(c, 0)
	for _, threshold := range t.sample.moduli(1, largestThreshold) {
		if threshold <= half {
			t.addThreshold(c, threshold)
		}
	}
	for _, m := range t.sample.moduli(2, largestModulus) {
		if m > half {
			continue
		}
		residue := c.derive(c.By(expr.Residue, m), func(x int64) int64 { return (x%m + m) % m })
		for r := range min(m, allResidues) {
			t.addThreshold(residue, r)
		}
		t.addValues(residue)
	}
	t.addValues(c.derive(c.By(expr.Mul, 2), func(x int64) int64 { return 2 * x }))
	t.addValues(c.derive(c.By(expr.Quotient, 2), func(x int64) int64 { return x >> 1 }))
}

func (t *teacher) addThreshold(c column, n int64) {
	t.addAtom(form.Test{Left: c.Expr, Relation: form.Equal, Right: expr.Int(n)}, func(i int) bool { return c.values[i] == n })
	t.addAtom(form.Test{Left: c.Expr, Relation: form.AtMost, Right: expr.Int(n)}, func(i int) bool { return c.values[i] <= n })
}

// addValues adds an expression as a value, raised or lowered a little.
func (t *teacher) addValues(c column) {
	for offset := int64(-2); offset <= 2 && t.of == game.Values; offset++ {
		t.addLeaf(c.Plus(offset), func(i int) bool { return t.cells[i] == c.values[i]+offset })
	}
	if t.of == game.Values {
		t.addLeaf(c.By(expr.BitXor, 1), func(i int) bool { return t.cells[i] == c.values[i]^1 })
	}
}

func (t *teacher) addAtom(test form.Test, passes func(i int) bool) {
	if !t.tests {
		return
	}
	passed := setOf(len(t.cells), passes)
	t.atoms = append(t.atoms, atom{test, test.Cost(), passed}, atom{test.Negated(), test.Cost(), t.all.without(passed)})
}

func (t *teacher) addLeaf(value *expr.Expr, gives func(i int) bool) {
	if right := setOf(len(t.cells), gives); right.count() > 0 {
		t.leaves = append(t.leaves, leaf{value, right})
	}
}
