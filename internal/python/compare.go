package python

import (
	"bytes"
	"cmp"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A relation is the set of orders for which a comparison holds.
type relation uint8

const (
	lt relation = 1 << iota
	eq
	gt
	le = lt | eq
	ge = gt | eq
	ne = lt | gt
)

var relationSigns = [...]syntax.Op{lt: syntax.Lt, eq: syntax.Eq, gt: syntax.Gt, le: syntax.Le, ge: syntax.Ge, ne: syntax.Ne}

func (r relation) holds(a, b int64) bool {
	found := eq
	if a < b {
		found = lt
	}
	if a > b {
		found = gt
	}
	return r&found != 0
}

func (r relation) of(order int) bool { return r.holds(int64(order), 0) }

// equal is == as containers use it. In CPython a NaN equals itself there only if it is the same object.
func (t *Thread) equal(a, b Value) bool {
	if a.o == nil && b.o == nil {
		return a.n == b.n
	}
	return t.equalObjects(a, b)
}

func (t *Thread) equalObjects(a, b Value) bool {
	ka, kb := a.kind(), b.kind()
	if ka <= floatKind && kb <= floatKind {
		t.fuel -= int64(a.words())
		order, ordered := compareNumbers(a, b)
		if !ordered && a == b {
			panic(t.refusal("comparing containers that hold a NaN is not supported"))
		}
		return ordered && order == 0
	}
	if a == b {
		return true
	} else if order, ok := quickOrder(a, b); ok {
		return order == 0
	}
	if ka != kb || ka >= frozenKind && ka != listKind {
		return t.equalOthers(a, b)
	}
	switch ka {
	case strKind, bytesKind:
		if a.size() != b.size() {
			return false
		}
		t.fuel -= int64(a.size() >> 4)
		return bytes.Equal(a.bytes(), b.bytes())
	case tupleKind, taggedKind:
		return t.equalRows(a.elems(), b.elems())
	case listKind:
		return t.equalRows(a.o.elems, b.o.elems)
	case rangeKind:
		return t.equalRows(t.rangeKey(a), t.rangeKey(b))
	}
	return ka == noneKind
}

func (t *Thread) equalRows(a, b []Value) bool {
	return len(a) == len(b) && t.mismatch(a, b) == len(a)
}

// mismatch returns the first place at which two rows differ, or the length of the shorter.
func (t *Thread) mismatch(a, b []Value) (i int) {
	t.descend(nestingWeight)
	for i < len(a) && i < len(b) && t.equal(a[i], b[i]) {
		i++
	}
	t.ascend(nestingWeight)
	t.spend(4 + i)
	return i
}

func isSetLike(v Value) bool { return v.isSet() || v.is(keysKind) || v.is(itemsKind) }

func (t *Thread) equalOthers(a, b Value) bool {
	switch ka, kb := a.kind(), b.kind(); {
	case ka == bitsKind && kb == bitsKind:
		return a.n == b.n
	case isSetLike(a) && isSetLike(b):
		return t.compareSets(eq, a, b)
	case (ka == tupleKind && kb == listKind || ka == listKind && kb == tupleKind) && !t.Lenient:
		panic(t.refusal("a tuple never equals a list").hint("convert one side with list(…) or tuple(…)"))
	case ka == hintKind || kb == hintKind:
		panic(t.refusal("comparing type hints is not supported"))
	case ka != kb:
		return false
	case ka == dictKind:
		return t.equalDicts(a.table(), b.table())
	case ka == dequeKind:
		return t.equalRows(t.elements(a), t.elements(b))
	case ka == builtinKind || ka == moduleKind:
		return a.Name() == b.Name()
	case ka == sortKeyKind:
		return t.compareKeys(eq, a, b)
	}
	return false
}

// compare is any of the six comparisons.
func (t *Thread) compare(r relation, a, b Value) bool {
	ka, kb := a.kind(), b.kind()
	switch {
	case ka <= floatKind && kb <= floatKind:
		t.fuel -= int64(a.words())
		order, ordered := compareNumbers(a, b)
		return ordered && r.of(order) || !ordered && r == ne
	case r == eq || r == ne:
		return t.equalObjects(a, b) == (r == eq)
	case isSetLike(a) && isSetLike(b):
		return t.compareSets(r, a, b)
	case ka != kb:
	case ka == strKind || ka == bytesKind:
		t.fuel -= int64(min(a.size(), b.size()) >> 4)
		return r.of(bytes.Compare(a.bytes(), b.bytes()))
	case ka == tupleKind || ka == taggedKind:
		return t.compareRows(r, a.elems(), b.elems())
	case ka == listKind || ka == dequeKind:
		return t.compareRows(r, t.elements(a), t.elements(b))
	case ka == sortKeyKind:
		return t.compareKeys(r, a, b)
	case ka == dictKind && a.table().flavor == counterDict && b.table().flavor == counterDict:
		return t.compareCounts(r, a.table(), b.table())
	}
	panic(t.typeError("'%s' not supported between instances of '%s' and '%s'", relationSigns[r], a.Type(), b.Type()))
}

func (t *Thread) compareRows(r relation, a, b []Value) bool {
	i := t.mismatch(a, b)
	if i >= len(a) || i >= len(b) {
		return r.of(len(a) - len(b))
	}
	if a[i].o == nil && b[i].o == nil {
		return r.holds(a[i].n, b[i].n)
	}
	t.descend(nestingWeight)
	result := t.compare(r, a[i], b[i])
	t.ascend(nestingWeight)
	return result
}

func (t *Thread) compareKeys(r relation, a, b Value) bool {
	return t.compare(r, t.apply(a.o.elems[0], a.o.elems[1], b.o.elems[1]), Int(0))
}

func (t *Thread) less(a, b Value) bool {
	if a.o == nil && b.o == nil {
		return a.n < b.n
	}
	if order, ok := quickOrder(a, b); ok {
		return order < 0
	}
	return t.compare(lt, a, b)
}

// quickOrder compares two short strings, or two short tuples if it meets only words in them. Most keys and members are such.
func quickOrder(a, b Value) (order int, ok bool) {
	switch {
	case a.o == nil || !b.is(a.o.kind) || a.size() > 8:
		return 0, false
	case a.o.kind == strKind:
		x, y := a.bytes(), b.bytes()
		for i := range min(len(x), len(y)) {
			if x[i] != y[i] {
				return int(x[i]) - int(y[i]), true
			}
		}
		return len(x) - len(y), true
	case a.o.kind != tupleKind:
		return 0, false
	}
	x, y := a.elems(), b.elems()
	for i := range min(len(x), len(y)) {
		if x[i].o != nil || y[i].o != nil {
			return 0, false
		} else if x[i].n != y[i].n {
			return cmp.Compare(x[i].n, y[i].n), true
		}
	}
	return len(x) - len(y), true
}

// identical is the operator "is". Whether two equal numbers, strings or tuples are one object is CPython's own
// business, except for the small ints.
func (t *Thread) identical(a, b Value) bool {
	switch k := a.kind(); {
	case k == builtinKind || k == moduleKind:
		return t.equal(a, b)
	case k == noneKind || k == boolKind || k >= setKind || a.Type() != b.Type():
		return a == b
	case k == intKind && -5 <= a.n && a.n <= 256, k >= strKind && a == b && k != bitsKind:
		return a == b
	case !t.equal(a, b):
		return false
	}
	panic(t.refusal("whether one %s is another that equals it depends on the interpreter", a.Type()).hint("write =="))
}

// order is a total order on what a set can hold. It agrees with < wherever that holds, and with shape.Compare.
func (t *Thread) order(a, b Value) int {
	if a.o == nil && b.o == nil {
		return cmp.Compare(a.n, b.n)
	}
	if order, ok := quickOrder(a, b); ok {
		return order
	}
	ka, kb := a.kind(), b.kind()
	switch {
	case ka == tupleKind && kb == tupleKind:
		return t.orderRows(a.elems(), b.elems())
	case ka <= floatKind && kb <= floatKind:
		t.fuel -= int64(a.words())
		order, _ := compareNumbers(a, b)
		return order
	case a.isSet() && b.isSet():
		if a.setSize() != b.setSize() {
			return cmp.Compare(a.setSize(), b.setSize())
		}
		return t.orderRows(t.members(a), t.members(b))
	case ka != kb || ka == noneKind:
		return cmp.Compare(ka, kb)
	case ka == taggedKind:
		return t.orderRows(a.elems(), b.elems())
	case ka == rangeKind:
		return t.orderRows(t.rangeKey(a), t.rangeKey(b))
	}
	t.fuel -= int64(4 + min(a.size(), b.size())>>4)
	return bytes.Compare(a.bytes(), b.bytes())
}

func (t *Thread) orderRows(a, b []Value) int {
	for i, x := range a {
		if i == len(b) {
			return 1
		}
		t.fuel--
		if y := b[i]; x.o != nil || y.o != nil {
			t.descend(nestingWeight)
			t.spend(4)
			order := t.order(x, y)
			if t.ascend(nestingWeight); order != 0 {
				return order
			}
		} else if x.n != y.n {
			return cmp.Compare(x.n, y.n)
		}
	}
	return cmp.Compare(len(a), len(b))
}
