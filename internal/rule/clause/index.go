package clause

import "github.com/grundy/grundy/internal/math/expr"

// sequence returns the members of something that can be indexed.
func (t *translator) sequence(v value) []value {
	if t.mayBe(v, aSet, aFrozenSet, anIterator) {
		t.outside("an index into a set or an iterator")
	}
	return t.values(v)
}

// place returns where a constant index points, counting from the end if it is negative.
func (t *translator) place(index value, length int) int {
	i := t.index(index)
	if i < -length || i >= length {
		t.outside("an index out of range")
	}
	return (i + length) % length
}

func (t *translator) element(of value, index *expr.Expr) value {
	const longestTable = 64
	if row := t.rowOf(of); row != nil {
		_, member, _ := t.pick(row, index)
		return member
	}
	values := t.sequence(of)
	length := int64(len(values))
	if index.Op == expr.Const {
		return values[t.place(index, len(values))]
	} else if length == 0 || length > longestTable {
		t.outside("an index that depends on the position, into a long list")
	}
	t.fault(less(index, expr.Int(-length)))
	t.fault(less(expr.Int(length-1), index))
	residue, result := expr.New(expr.Mod, t.line, index, expr.Int(length)), values[length-1]
	for i := length - 2; i >= 0; i-- {
		result = t.merge(equal(residue, expr.Int(i)), values[i], result)
	}
	return result
}

// slice is of[low:high:step]. A nil bound is absent.
func (t *translator) slice(of, low, high, stride value) value {
	if _, isRange := of.(*Set); isRange {
		t.outside("a slice of a range")
	} else if row := t.rowOf(of); row != nil && stride == nil {
		return t.sliceRow(t.kindOf(of), row, low, high)
	}
	values, step := t.sequence(of), 1
	if stride != nil {
		step = t.index(stride)
	}
	first, last := 0, len(values)
	if step < 0 {
		first, last = -1, len(values)-1
	} else if step == 0 {
		t.outside("an error")
	}
	bound := func(v value, atFirst bool) int {
		switch {
		case v == nil && atFirst:
			return first
		case v == nil:
			return last
		case t.index(v) < 0:
			return max(t.index(v)+len(values), first)
		}
		return min(t.index(v), last)
	}
	var result []value
	for i, end := bound(low, step > 0), bound(high, step < 0); step > 0 && i < end || step < 0 && i > end; i += step {
		result = append(result, values[i])
	}
	return t.gather(t.kindOf(of), plain(result))
}
