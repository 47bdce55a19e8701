package python

import "math"

// newRange takes the arguments of range(), of which the last two may be absent.
func (t *Thread) newRange(a, b, c Value) Value {
	start, stop, step := t.rangeArgs(a, b, c)
	r, elems := t.view(rangeKind, 3)
	elems[0], elems[1], elems[2] = start, stop, step
	return r
}

func (t *Thread) rangeArgs(a, b, c Value) (start, stop, step Value) {
	if b.Missing() {
		return Int(0), t.whole(a), Int(1)
	}
	start, stop, step = t.whole(a), t.whole(b), t.whole(c.or(Int(1)))
	if step == Int(0) {
		panic(t.valueError("range() arg 3 must not be zero"))
	}
	return start, stop, step
}

// wordRangeLen returns the length of a range, if it and the range's numbers fit machine words.
func wordRangeLen(start, stop, step Value) (int64, bool) {
	if start.o != nil || stop.o != nil || step.o != nil {
		return 0, false
	}
	from, to, stride := start.n, stop.n, uint64(step.n)
	if step.n < 0 {
		from, to, stride = to, from, -stride
	}
	if from >= to {
		return 0, true
	}
	n := uint64(to - from)
	if stride != 1 {
		n = (n-1)/stride + 1
	}
	return int64(n), n <= math.MaxInt64
}

func (t *Thread) rangeLen(start, stop, step Value) Value {
	if n, ok := wordRangeLen(start, stop, step); ok {
		return Int(n)
	}
	if compareInts(stop, start) != sign(step) {
		return Int(0)
	}
	return t.negate(t.binary(opFloorDiv, t.binary(opSub, start, stop), step)) // the quotient, rounded up
}

func (t *Thread) rangeCursor(start, stop, step Value) cursor {
	if n, ok := wordRangeLen(start, stop, step); ok {
		return cursor{Value{&countingObject, step.n}, start.n, n}
	}
	next := start
	return cursor{seq: t.iterator(func(t *Thread) (Value, bool) {
		x := next
		next = t.binary(opAdd, x, step)
		return x, compareInts(stop, x) == sign(step)
	})}
}

func (t *Thread) lenOfRange(v Value) Value {
	r := v.elems()
	return t.rangeLen(r[0], r[1], r[2])
}

// rangeAt returns start + i*step, whether or not the range reaches so far.
func (t *Thread) rangeAt(v, i Value) Value {
	r := v.elems()
	return t.binary(opAdd, r[0], t.binary(opMul, i, r[2]))
}

func (t *Thread) rangeItem(v, index Value) Value {
	i, n := t.whole(index), t.lenOfRange(v)
	if sign(i) < 0 {
		i = t.binary(opAdd, i, n)
	}
	if sign(i) < 0 || compareInts(i, n) >= 0 {
		panic(t.indexError("range object index out of range"))
	}
	return t.rangeAt(v, i)
}

// rangeIndex returns the place of x in a range, if it is there.
func (t *Thread) rangeIndex(v, x Value) (Value, bool) {
	if x.is(floatKind) && x.float() == math.Floor(x.float()) && !math.IsInf(x.float(), 0) {
		x = t.truncate(x.float())
	}
	r := v.elems()
	if !x.isInt() || compareInts(r[1], x) != sign(r[2]) || compareInts(r[0], x) == sign(r[2]) {
		return Value{}, false
	}
	distance := t.binary(opSub, x, r[0])
	if r[2] == Int(1) {
		return distance, true
	}
	return t.binary(opFloorDiv, distance, r[2]), t.binary(opMod, distance, r[2]) == Int(0)
}

func (t *Thread) rangeSlice(v, lo, hi, step Value) Value {
	n := t.lenOfRange(v)
	if n.o != nil {
		panic(t.limit("a range of more than 2^63 numbers cannot be sliced"))
	}
	from, to, stride := t.sliceBounds(int(n.n), lo, hi, step)
	if !step.given() {
		step = count(stride)
	}
	return t.newRange(t.rangeAt(v, count(from)), t.rangeAt(v, count(to)), t.binary(opMul, v.elems()[2], step))
}

func (t *Thread) reversedRange(v Value) Value {
	last := t.binary(opSub, t.lenOfRange(v), Int(1))
	return t.newRange(t.rangeAt(v, last), t.rangeAt(v, Int(-1)), t.negate(v.elems()[2]))
}

// rangeKey returns what decides whether two ranges are equal: the length, and as far as they matter the start and the step.
func (t *Thread) rangeKey(v Value) []Value {
	n := t.lenOfRange(v)
	key := []Value{n, v.elems()[0], v.elems()[2]}
	if n.o == nil && n.n < 2 {
		return key[:n.n+1]
	}
	return key
}
