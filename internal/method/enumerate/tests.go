package enumerate

import (
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/math/expr"
)

// A test asks one thing of a term. Its expression is made only when a formula uses it.
type test struct {
	passed  set
	term    *expr.Expr
	cost    int32
	modulus int8 // the test is of the term's residue, unless this is 0
	above   bool // it is that the term exceeds the number, and not that it equals it
	number  int8
	negated bool
}

func (t test) not(all set) test {
	t.passed, t.negated = all.without(t.passed), !t.negated
	return t
}

func (t test) written() form.Test {
	w := form.Test{Left: t.term, Relation: form.Equal, Right: expr.Int(int64(t.number))}
	if t.above {
		w.Relation = form.Above
	}
	switch {
	case t.modulus != 0:
		w.Left = t.term.By(expr.Residue, int64(t.modulus))
	case t.number == 0 && t.term.Op == expr.Sub:
		w.Left, w.Right = t.term.Args[0], t.term.Args[1]
	}
	if t.negated {
		return w.Negated()
	}
	return w
}

// where returns the examples at which f is 1, and not 0.
func where(values []int32, f func(x int32) uint64) (s set) {
	for w := 0; 64*w < len(values); w++ {
		for i, x := range values[64*w : min(64*w+64, len(values))] {
			s[w] |= f(x) << (i & 63)
		}
	}
	return s
}

// addTests adds the tests of a term. A dear term gets only the cheapest.
func (b *Bank) addTests(t term, cost int) {
	const cheap, middling = 4, 6
	add := func(extra int, more test) {
		more.cost = int32(cost + extra)
		if more.term == nil {
			more.term = t.Expr
		}
		b.addTest(more)
	}
	add(1, test{modulus: 2, number: 1, passed: where(t.values, func(x int32) uint64 { return uint64(x & 1) })})
	add(1, test{passed: where(t.values, func(x int32) uint64 { return bit(x == 0) })})
	if t.Op == expr.Sub || cost <= middling {
		add(1, test{above: true, passed: where(t.values, func(x int32) uint64 { return bit(x > 0) })})
	}
	if cost > middling {
		return
	}
	add(2, test{number: 1, passed: where(t.values, func(x int32) uint64 { return bit(x == 1) })})
	add(2, test{above: true, number: 1, passed: where(t.values, func(x int32) uint64 { return bit(x > 1) })})
	for m := int32(3); m <= 4; m++ {
		add(3, test{modulus: int8(m), passed: where(t.values, func(x int32) uint64 { return bit(x%m == 0) })})
		for r := int32(1); r < m && cost <= cheap; r++ {
			add(4, test{modulus: int8(m), number: int8(r), passed: where(t.values, func(x int32) uint64 { return bit(residue(x, m) == r) })})
		}
	}
	for n := 0; n < len(b.examples[0].Lists) && cost <= cheap; n++ {
		member := test{above: true, term: expr.Count.Of(expr.Input.With(int64(n)), t.Expr)}
		for i, e := range b.examples {
			if slices.Contains(e.Lists[n], int64(t.values[i])) {
				member.passed.add(i)
			}
		}
		add(2, member)
	}
}

// oriented returns a set or its complement, whichever lacks the first example.
func (b *Bank) oriented(s set) set {
	if s[0]&1 == 1 {
		return b.all.without(s)
	}
	return s
}

// addTest keeps the cheapest test that divides the examples in one way.
func (b *Bank) addTest(t test) {
	key := b.oriented(t.passed)
	if i, known := b.passed[key]; known && t.cost < b.tests[i].cost {
		b.tests[i] = t
	} else if !known && key != (set{}) {
		b.passed[key], b.tests = len(b.tests), append(b.tests, t)
	}
}

// A leaf is the result of a case: a term, or else 1 or 0 as a test holds.
type leaf struct {
	right set // the examples to which it gives their result
	cost  int
	term  *expr.Expr
	test  *test
}

// addLeaf keeps a term if it is right more often than a term of its cost would be by chance.
func (b *Bank) addLeaf(t term, cost int) {
	l := leaf{cost: cost, term: t.Expr}
	for i, x := range t.values {
		l.right[i/64&3] |= bit(x == b.results[i]) << (i & 63)
	}
	if right := l.right.count(); right > 0 && (cost <= 3 || 32*right >= cost*len(t.values)) {
		b.leaves = append(b.leaves, l)
	}
}
