package python

import (
	"encoding/binary"
	"math"
	"math/bits"
)

func (t *Thread) unhashable(v Value) *Error {
	e := t.typeError("unhashable type: '%s'", v.Type())
	switch v.kind() {
	case listKind:
		e.Hint = "make it a tuple"
	case setKind:
		e.Hint = "make it a frozenset"
	}
	return e
}

func mix(h, n uint64) uint64 {
	high, low := bits.Mul64(h^n^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	return high ^ low
}

// hash is the same for equal values, and in every run.
func (t *Thread) hash(v Value) uint64 {
	if v.o == nil {
		return mix(0, uint64(v.n))
	}
	switch k := v.o.kind; k {
	case boolKind:
		return t.hash(Int(v.n))
	case floatKind:
		if x := v.float(); math.IsNaN(x) {
			panic(t.refusal("a NaN as a key is not supported"))
		} else if x == math.Floor(x) && isFinite(x) {
			return t.hash(t.truncate(x))
		}
		return mix(1, uint64(v.n))
	case bigKind:
		h := uint64(sign(v))
		for _, word := range v.big().Bits() {
			h = mix(h, uint64(word))
		}
		t.spend(v.words())
		return h
	case strKind, bytesKind:
		t.spend(v.size() >> 2)
		return hashBytes(v.bytes())
	case tupleKind, taggedKind:
		return t.hashRow(v.elems())
	case frozenKind, bitsKind:
		return t.hashRow(t.members(v))
	case rangeKind:
		return t.hashRow(t.rangeKey(v))
	case setKind, listKind, dequeKind, dictKind, keysKind, itemsKind, sortKeyKind:
		panic(t.unhashable(v))
	default:
		return uint64(k)
	}
}

func (t *Thread) hashRow(row []Value) uint64 {
	t.descend(nestingWeight)
	t.spend(4 + 2*len(row))
	h := uint64(len(row))
	for _, x := range row {
		switch x.kind() {
		case intKind:
			h = mix(h, mix(0, uint64(x.n)))
		case tupleKind:
			h = mix(h, t.hashRow(x.elems()))
		default:
			h = mix(h, t.hash(x))
		}
	}
	t.ascend(nestingWeight)
	return h
}

func hashBytes(text []byte) uint64 {
	h := uint64(len(text))
	for ; len(text) >= 8; text = text[8:] {
		h = mix(h, binary.LittleEndian.Uint64(text))
	}
	var last uint64
	for _, c := range text {
		last = last<<8 | uint64(c)
	}
	return mix(h<<8|h>>56, last)
}
