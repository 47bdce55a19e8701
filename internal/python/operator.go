package python

import (
	"math"
	"math/bits"

	"github.com/grundy/grundy/internal/python/syntax"
)

// An operator is arithmetic or a bitwise operation.
type operator uint8

const (
	opAdd operator = iota
	opSub
	opMul
	opDiv
	opFloorDiv
	opMod
	opPow
	opShl
	opShr
	opAnd
	opOr
	opXor
)

var operatorSigns = [...]syntax.Op{
	syntax.Add, syntax.Sub, syntax.Mul, syntax.Div, syntax.FloorDiv, syntax.Mod, syntax.Pow,
	syntax.Shl, syntax.Shr, syntax.BitAnd, syntax.BitOr, syntax.BitXor,
}

// wordOp applies an operator to two ints, if the result is an int that fits a word too.
func wordOp(op operator, a, b int64) (int64, bool) {
	switch op {
	case opAdd:
		return addWords(a, b)
	case opSub:
		return subWords(a, b)
	case opMul:
		return mulWords(a, b)
	case opFloorDiv, opMod:
		if b == 0 || b == -1 {
			return 0, false
		}
		quotient, remainder := a/b, a%b
		if remainder != 0 && remainder^b < 0 {
			quotient, remainder = quotient-1, remainder+b
		}
		if op == opMod {
			return remainder, true
		}
		return quotient, true
	case opPow:
		return powWords(a, b)
	case opShl:
		return a << uint64(b), b >= 0 && a<<uint64(b)>>uint64(b) == a
	case opShr:
		return a >> uint64(b), b >= 0
	case opAnd:
		return a & b, true
	case opOr:
		return a | b, true
	case opXor:
		return a ^ b, true
	}
	return 0, false
}

func addWords(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum^a)&(sum^b) >= 0
}

func subWords(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

func mulWords(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	signedHigh := int64(high) - a>>63&b - b>>63&a
	return int64(low), signedHigh == int64(low)>>63
}

func powWords(base, exponent int64) (power int64, ok bool) {
	for power, ok = 1, exponent >= 0; ok && exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			power, ok = mulWords(power, base)
		}
		if ok && exponent > 1 {
			base, ok = mulWords(base, base)
		}
	}
	return power, ok
}

// binary applies an operator to any two values.
func (t *Thread) binary(op operator, a, b Value) Value {
	ka, kb := a.kind(), b.kind()
	switch {
	case ka <= boolKind && kb <= boolKind:
		n, ok := wordOp(op, a.n, b.n)
		if !ok {
			return t.intOp(op, a, b)
		} else if op >= opAnd && ka == boolKind && kb == boolKind {
			return Bool(n != 0)
		}
		return Int(n)
	case ka <= bigKind && kb <= bigKind:
		return t.intOp(op, a, b)
	case ka <= floatKind && kb <= floatKind && op <= opPow:
		return float(t.floatOp(op, t.toFloat(a), t.toFloat(b)))
	case op == opAdd && ka == kb && (ka == strKind || ka == bytesKind):
		return t.concatText(a, b)
	case op == opAdd && ka == tupleKind && kb == tupleKind:
		return t.concatTuples(a, b)
	case a.isSet() && b.isSet() && (op == opSub || op >= opAnd):
		return t.setOp(op, a, b)
	}
	return t.otherOp(op, a, b)
}

func (t *Thread) otherOp(op operator, a, b Value) Value {
	ka, kb := a.kind(), b.kind()
	isSequence := func(v Value) bool { return v.isText() || v.is(tupleKind) || v.is(listKind) }
	isSetView := func(v Value) bool { return v.is(keysKind) || v.is(itemsKind) }
	isType := func(v Value) bool { return v.is(hintKind) || isClass(v) }
	switch {
	case op == opAdd && ka == listKind && kb == listKind:
		t.spend(len(a.o.elems) + len(b.o.elems))
		list, elems := t.newList(len(a.o.elems) + len(b.o.elems))
		move(elems, a.o.elems)
		move(elems[len(a.o.elems):], b.o.elems)
		return list
	case op == opAdd && ka == dequeKind && kb == dequeKind:
		return t.inPlace(op, t.newDeque(a, a.deque().most), b)
	case op == opMul && isSequence(a) && b.isInt():
		return t.repeat(a, b)
	case op == opMul && a.isInt() && isSequence(b):
		return t.repeat(b, a)
	case op == opMod && ka == strKind:
		return t.interpolate(a, b)
	case (op == opSub || op >= opAnd) && (isSetView(a) || isSetView(b)):
		return t.setOp(op, t.newSet(setKind, a), t.newSet(setKind, b))
	case ka == dictKind && kb == dictKind:
		if result, ok := t.dictOp(op, a, b); ok {
			return result
		}
	case op == opOr && (isType(a) && (isType(b) || b.IsNone()) || a.IsNone() && isType(b)):
		return hint()
	}
	e := t.typeError("unsupported operand type(s) for %s: '%s' and '%s'", operatorSigns[op], a.Type(), b.Type())
	switch {
	case ka == dequeKind || kb == dequeKind || ka == bytesKind && op == opMod:
		e.Class = "" // CPython may have this operation
	case op == opAdd && (ka == tupleKind && kb == listKind || ka == listKind && kb == tupleKind):
		e.Hint = "a position arrives as a tuple, so convert one side with list(…) or tuple(…)"
	}
	panic(e)
}

// inPlace is binary for an augmented assignment, which changes a mutable object itself.
func (t *Thread) inPlace(op operator, a, b Value) Value {
	switch k := a.kind(); {
	case k < setKind:
		return t.binary(op, a, b)
	case k == listKind && op == opAdd:
		t.extendList(a.o, b)
	case k == listKind && op == opMul && b.isInt():
		t.mutate(a.o)
		a.o.elems = t.repeat(a, b).o.elems
	case k == setKind && b.isSet() && (op == opSub || op >= opAnd):
		t.updateSet(op, a, b)
	case k == dequeKind && op == opAdd:
		t.extendDeque(a, b, false)
	case k == dictKind && a.table().flavor == counterDict:
		if !b.is(dictKind) {
			panic(t.typeError("a Counter cannot be combined with a %s", b.Type()))
		}
		t.mutate(a.o)
		t.combineCounts(op, a.table(), b.table())
	case k == dictKind && op == opOr:
		t.updateDict(a, b)
	default:
		return t.binary(op, a, b)
	}
	return a
}

func (t *Thread) unary(op syntax.Op, x Value) Value {
	switch {
	case x.o == nil && op == syntax.Invert:
		return Int(^x.n)
	case x.is(bigKind) && op == syntax.Invert:
		t.spend(30 + x.words())
		return t.integer(t.scratch.result.Not(x.big()))
	case x.isNumber() && op == syntax.Sub:
		return t.negate(x)
	case x.is(floatKind) && op == syntax.Add:
		return x
	case x.isInt() && op == syntax.Add:
		return t.whole(x)
	case x.isInt():
		return t.binary(opSub, Int(-1), x)
	case x.is(dictKind) && x.table().flavor == counterDict && op != syntax.Invert:
		counts := t.dict(counterDict)
		if op == syntax.Add {
			return t.inPlace(opAdd, counts, x)
		}
		return t.inPlace(opSub, counts, x)
	}
	panic(t.typeError("bad operand type for unary %s: '%s'", op, x.Type()))
}

func (t *Thread) negate(x Value) Value {
	if x.is(floatKind) {
		return float(-x.float())
	} else if x.is(bigKind) {
		t.spend(30 + x.words())
		return t.integer(t.scratch.result.Neg(x.big()))
	}
	return t.binary(opSub, Int(0), x)
}

func (t *Thread) abs(x Value) Value {
	switch {
	case x.is(floatKind):
		return float(math.Abs(x.float()))
	case !x.isInt():
		panic(t.typeError("bad operand type for abs(): '%s'", x.Type()))
	case sign(x) < 0:
		return t.negate(x)
	}
	return t.whole(x)
}
