package python

import (
	"github.com/grundy/grundy/internal/game/shape"
)

// AppendCode appends the code of package shape for a value, with a list or a range as a tuple and a set as a frozenset.
// If foldTruth is set, True and False are 1 and 0, so that equal values have one code.
func (t *Thread) AppendCode(code []byte, v Value, foldTruth bool) (_ []byte, err error) {
	defer t.guard(&err, t.checkpoint())
	return t.appendCode(code, v, foldTruth, 0), nil
}

// The longest code. Shared members make a small value as large a tree as it likes.
const maxCode = longest

func (t *Thread) appendCode(code []byte, v Value, foldTruth bool, depth int) []byte {
	var members []Value
	switch v.kind() {
	case intKind:
		return shape.AppendInt(code, v.n)
	case boolKind:
		if foldTruth {
			return shape.AppendInt(code, v.n)
		}
		return shape.AppendTruth(code, v.n != 0)
	case noneKind:
		return shape.AppendNone(code)
	case bigKind:
		return shape.AppendBig(t.codeRoom(code, 8*v.words()), v.big())
	case strKind:
		return shape.AppendString(t.codeRoom(code, v.size()), v.bytes())
	case bitsKind:
		return shape.AppendBits(code, uint64(v.n))
	case tupleKind:
		members = v.elems()
		code = shape.AppendTuple(code, len(members))
	case listKind, rangeKind:
		members = t.elements(v)
		code = shape.AppendTuple(code, len(members))
	case frozenKind, setKind:
		members = t.members(v)
		if set, small := bitsOfNumbers(members, foldTruth); small {
			return shape.AppendBits(code, set)
		}
		code = shape.AppendSet(code, len(members))
	default:
		panic(t.notAPosition(v))
	}
	if depth >= shape.MaxDepth {
		panic(t.limit("a position nests more than %d deep", shape.MaxDepth))
	}
	code = t.codeRoom(code, 11*len(members))
	for _, x := range members {
		switch {
		case x.o == nil:
			code = shape.AppendInt(code, x.n)
		case x.isPair() && cap(code)-len(code) > 32 && depth < shape.MaxDepth-1:
			pair := x.elems()
			code = shape.AppendInt(shape.AppendInt(shape.AppendTuple(code, 2), pair[0].n), pair[1].n)
		default:
			code = t.appendCode(code, x, foldTruth, depth+1)
		}
	}
	return code
}

func bitsOfNumbers(members []Value, foldTruth bool) (set uint64, small bool) {
	for _, x := range members {
		if x.o != nil && (!foldTruth || x.o != &boolObject) || uint64(x.n) >= 64 {
			return 0, false
		}
		set |= 1 << x.n
	}
	return set, true
}

// codeRoom pays for n more bytes of a code.
func (t *Thread) codeRoom(code []byte, n int) []byte {
	if t.spend(4 + n>>2); len(code)+n > cap(code) {
		return t.growCode(code, n)
	}
	return code
}

func (t *Thread) growCode(code []byte, n int) []byte {
	if len(code)+n > maxCode {
		panic(t.limit("a position takes more than %d MiB", maxCode>>20))
	}
	return append(allocateSlice[byte](t, min(2*len(code)+n+16, maxCode))[:0], code...)
}

func (t *Thread) notAPosition(v Value) *Error {
	e := t.refusal("a %s cannot be a position, or a part of one", v.Type())
	switch {
	case v.is(floatKind):
		e.Hint = "/ gives a float, where // gives an int"
	case v.is(bytesKind):
		e.Hint = "decode() it"
	case v.is(dictKind):
		e.Hint = "make it frozenset(d.items())"
	case v.IsIterator() || v.is(dequeKind):
		e.Hint = "make it a tuple"
	}
	return e
}

// Decode returns the value with which a code starts, and the rest.
func (t *Thread) Decode(code []byte) (_ Value, rest []byte, err error) {
	defer t.guard(&err, t.checkpoint())
	v, rest := t.decodeValue(code)
	t.spend(2 * (len(code) - len(rest)))
	return v, rest, nil
}

func (t *Thread) decodeValue(code []byte) (Value, []byte) {
	var token shape.Token
	code = token.Next(code)
	k := tupleKind
	switch token.Kind {
	case shape.None:
		return None(), code
	case shape.Truth:
		return Bool(token.Int != 0), code
	case shape.Number:
		if token.Long != nil {
			return t.integer(token.Long), code
		}
		return Int(token.Int), code
	case shape.String:
		return t.textOf(strKind, token.Bytes), code
	case shape.Set:
		if k = frozenKind; token.Int == 0 {
			return bitSet(token.Bits), code
		}
	}
	v, members := t.view(k, int(token.Int))
	for i := range members {
		if n, small := shape.SmallNumber(code[0]); small {
			members[i], code = Int(n), code[1:]
		} else {
			members[i], code = t.decodeValue(code)
		}
	}
	return v, code
}
