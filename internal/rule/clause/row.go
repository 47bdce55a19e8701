package clause

import (
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/math/expr"
)

// A rule can also be translated for a row of any length: a tuple of numbers, or a
// string. Variable 0 is then the length, and the row is a list whose one item is a loop
// over its places. This file cuts and indexes lists that have such loops.

// Length is the variable that is the length of a row.
const Length = 0

// Member returns the member of the row at a place. A letter is its code.
func Member(place *expr.Expr) *expr.Expr { return expr.Nth.Of(expr.Variable(Length), place) }

// IsMember reports whether e is a [Member]. Its place is its last argument.
func IsMember(e *expr.Expr) bool { return e.Op == expr.Nth }

// A letter is a string of length 1.
type letter struct{ code *expr.Expr }

// stretch returns the item for the members of the row at from ≤ place < to.
func (t *translator) stretch(from, to *expr.Expr) item {
	k := t.fresh()
	it := looped(k, Set{Range, Affine(from), Affine(to), expr.Int(1), t.line}, t.memberAt(k))
	t.stretches[it.path[0].loop] = true
	return it
}

func (t *translator) memberAt(place *expr.Expr) value {
	if t.letters {
		return letter{Member(Affine(place))}
	}
	return Member(Affine(place))
}

// ends returns the ends of an item that is a stretch, or nil.
func (t *translator) ends(it item) (from, to *expr.Expr) {
	if len(it.path) != 1 || it.path[0].loop == nil || !it.path[0].loop.Over.Step.Is(1) || it.path[0].loop.Over.Kind != Range {
		return nil, nil
	}
	loop := it.path[0].loop
	if e := t.codeOf(it.value); e == nil || !expr.Same(e, Member(expr.Variable(loop.Var))) || !t.stretches[loop] {
		return nil, nil
	}
	return loop.Over.From, loop.Over.To
}

// codeOf returns the number that stands for a value as a member of the row, or nil.
func (t *translator) codeOf(v value) *expr.Expr {
	if text, ok := v.(string); ok && t.letters && len([]rune(text)) == 1 {
		return expr.Int(int64([]rune(text)[0]))
	} else if l, ok := v.(letter); ok {
		return l.code
	} else if e, ok := v.(*expr.Expr); ok && !t.letters {
		return t.integer(e)
	}
	return nil
}

// Affine returns a sum of multiples of variables in one standard form, and any other
// expression as it is.
func Affine(e *expr.Expr) *expr.Expr {
	var variables []int
	if e.Contains(func(e *expr.Expr) bool {
		if e.Op == expr.Var && !slices.Contains(variables, e.Index) {
			variables = append(variables, e.Index)
		}
		return e.Op > expr.Mul || e.IsNonlinear()
	}) {
		return e
	}
	sum := e.Substitute(func(int) *expr.Expr { return expr.Int(0) })
	for _, v := range slices.Sorted(slices.Values(variables)) {
		sum = plus(expr.New(expr.Mul, 0, expr.Number(e.Slope(v)), expr.Variable(v)), sum)
	}
	return sum
}

// Gap returns a − b if that is a constant, or nil.
func Gap(a, b *expr.Expr) *big.Int { return Affine(minus(a, b)).Value }

// rowOf returns the items of a list that has a stretch of the row, or nil.
func (t *translator) rowOf(v value) []item {
	l, ok := v.(*list)
	if !ok || t.stretches == nil || l.kind != aList && l.kind != aTuple && l.kind != aText || isListed(l.items) {
		return nil
	}
	for _, it := range l.items {
		if from, _ := t.ends(it); from == nil && len(it.path) > 0 {
			return nil
		}
	}
	return t.items(l)
}

func (t *translator) lengthOf(row []item) *expr.Expr {
	length := expr.Int(0)
	for _, it := range row {
		if from, to := t.ends(it); from != nil {
			length = plus(length, minus(to, from))
		} else {
			length = plus(length, expr.Int(1))
		}
	}
	return Affine(length)
}

// placeIn reads a negative constant from the end.
func (t *translator) placeIn(row []item, index *expr.Expr) *expr.Expr {
	if index.Op == expr.Const && index.Value.Sign() < 0 {
		return plus(t.lengthOf(row), index)
	}
	return index
}

// cut divides a row at a place. Where that is outside the stretch that it should be in,
// the translation is in doubt.
func (t *translator) cut(row []item, place *expr.Expr) (before, after []item) {
	for i, it := range row {
		inside := minus(place, t.lengthOf(row[:i]))
		from, to := t.ends(it)
		if Affine(inside).Is(0) {
			return row[:i:i], row[i:]
		} else if from == nil {
			continue
		} else if past := Gap(plus(from, inside), to); past != nil && past.Sign() >= 0 {
			continue
		}
		middle := plus(from, inside)
		t.doubt(or(less(middle, from), less(to, middle)))
		return append(row[:i:i], t.stretch(from, middle)), slices.Concat([]item{t.stretch(middle, to)}, row[i+1:])
	}
	if !Affine(minus(place, t.lengthOf(row))).Is(0) {
		t.outside("a place that may be outside the row")
	}
	return row, nil
}

// pick returns the member of a row at an index, and what is on either side.
func (t *translator) pick(row []item, index *expr.Expr) (before []item, member value, after []item) {
	before, after = t.cut(row, t.placeIn(row, index))
	if len(after) == 0 {
		t.outside("an index out of range")
	}
	from, to := t.ends(after[0])
	if from == nil {
		return before, after[0].value, after[1:]
	}
	t.doubt(not(less(from, to)))
	return before, t.memberAt(from), slices.Concat([]item{t.stretch(plus(from, expr.Int(1)), to)}, after[1:])
}

// sliceRow is row[low:high]. A nil bound is absent.
func (t *translator) sliceRow(kind kind, row []item, low, high value) value {
	const longestWindow = 64
	from := expr.Int(0)
	if low != nil {
		from = t.placeIn(row, t.integer(low))
	}
	if high == nil {
		_, after := t.cut(row, from)
		return t.gather(kind, after)
	}
	to := t.placeIn(row, t.integer(high))
	if width := Gap(to, from); width != nil && width.Sign() >= 0 && width.Int64() <= longestWindow && width.IsInt64() {
		t.doubt(less(from, expr.Int(0)))
		return t.window(kind, row, from, int(width.Int64()))
	}
	before, _ := t.cut(row, to)
	_, after := t.cut(before, from)
	return t.gather(kind, after)
}

// window returns so many members from a place on, or fewer at the end of the row.
func (t *translator) window(kind kind, row []item, from *expr.Expr, width int) value {
	if width == 0 {
		return t.gather(kind, nil)
	}
	return t.either(less(t.lengthOf(row), plus(from, expr.Int(int64(width)))), func() value { return t.window(kind, row, from, width-1) }, func() value {
		members := make([]value, width)
		for i := range members {
			_, members[i], _ = t.pick(row, plus(from, expr.Int(int64(i))))
		}
		return t.gather(kind, plain(members))
	})
}

// replace changes the items of a list that has a stretch. Two versions of it cannot be
// merged, so after a change under a guard it can be read only under that guard.
func (t *translator) replace(target value, items []item) {
	l, ok := target.(*list)
	if !ok || l.kind != aList {
		t.outside("a change to something that is no list")
	}
	t.touch(l, true)
	t.guards(t.since(l))
	t.replaced = append(t.replaced, version{l, l.items, l.within})
	l.items, l.within = items, t.since(l)
}

// enumerateRow is enumerate on a list that has a stretch.
func (t *translator) enumerateRow(row []item, first *expr.Expr) (items []item) {
	for i, it := range row {
		index := plus(first, t.lengthOf(row[:i]))
		if from, to := t.ends(it); from != nil {
			it = t.stretch(from, to)
			index = plus(index, minus(expr.Variable(it.path[0].loop.Var), from))
		}
		items = append(items, item{it.path, &tuple{[]value{Affine(index), it.value}}})
	}
	return items
}

// endAtFirst goes on after a loop over the row that is left at the first place where
// its flag to stop is set. A new variable says whether there is one.
func (t *translator) endAtFirst(f *frame, loop *scope) {
	stop, found := f.stop, less(expr.Int(0), t.fresh())
	if loop.loop == nil || t.untils[loop.loop] != nil || f.done.Op != expr.False && !expr.Same(f.done, stop) {
		t.outside("a loop that is left in two ways")
	}
	t.untils[loop.loop] = &Until{stop, found}
	if f.result != nil && f.result != (none{}) {
		result := t.newList(nil)
		t.reenter(loop, func() { t.when(stop, func() { t.extend(result, f.result, aList) }) })
		f.result = result
	}
	if f.skip, f.stop = found, found; f.done.Op != expr.False {
		f.done = found
	}
}
