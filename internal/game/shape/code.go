package shape

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// A code is a value as bytes, parents before their members. It says where it ends,
// and equal values have one code, except that a truth value is not its number. It
// lives only in memory, so it may change from one release to the next.
//
// The first byte is a tag. A short tag holds the number, or the length, itself.
const (
	tagShortTuple  = 0xb0 // the bytes below it are the numbers from 0
	tagShortString = 0xc0
	tagNone        = 0xf0 + iota - 2
	tagFalse
	tagTrue
	tagInt      // a varint
	tagLong     // a length and the bytes
	tagNegative // likewise
	tagString   // a length and the bytes
	tagTuple    // a count and the members
	tagSet      // likewise
	tagBits     // a set of numbers below 64, as the bits of a uvarint
)

// Append appends the code of v.
func Append(code []byte, v Value) []byte {
	switch v.Kind {
	case None:
		return AppendNone(code)
	case Truth:
		return AppendTruth(code, v.Int != 0)
	case Number:
		if v.Long != nil {
			return AppendBig(code, v.Long)
		}
		return AppendInt(code, v.Int)
	case String:
		return AppendString(code, v.Text)
	case Tuple:
		code = AppendTuple(code, len(v.Members))
	case Set:
		if mask, small := bitsOf(v.Members); small {
			return AppendBits(code, mask)
		}
		code = AppendSet(code, len(v.Members))
	}
	for _, m := range v.Members {
		code = Append(code, m)
	}
	return code
}

func bitsOf(members []Value) (mask uint64, small bool) {
	for _, m := range members {
		if m.Kind != Number || m.Long != nil || uint64(m.Int) >= 64 {
			return 0, false
		}
		mask |= 1 << m.Int
	}
	return mask, true
}

// The functions below serve a caller that has values of its own, and no time to build a tree.

// AppendNone appends None.
func AppendNone(code []byte) []byte { return append(code, tagNone) }

// AppendTruth appends a truth value.
func AppendTruth(code []byte, b bool) []byte {
	if b {
		return append(code, tagTrue)
	}
	return append(code, tagFalse)
}

// AppendInt appends a number.
func AppendInt(code []byte, n int64) []byte {
	if uint64(n) < tagShortTuple {
		return append(code, byte(n))
	}
	return binary.AppendVarint(append(code, tagInt), n)
}

// AppendBig appends a number of any size.
func AppendBig(code []byte, n *big.Int) []byte {
	tag := byte(tagLong)
	if n.IsInt64() {
		return AppendInt(code, n.Int64())
	} else if n.Sign() < 0 {
		tag = tagNegative
	}
	digits := n.Bytes()
	return append(appendCount(code, tag, len(digits)), digits...)
}

// AppendString appends a string.
func AppendString[Text string | []byte](code []byte, s Text) []byte {
	if len(s) < tagNone-tagShortString {
		return append(append(code, tagShortString+byte(len(s))), s...)
	}
	return append(appendCount(code, tagString, len(s)), s...)
}

// AppendTuple begins a tuple. The codes of its members follow.
func AppendTuple(code []byte, members int) []byte {
	if members < tagShortString-tagShortTuple {
		return append(code, tagShortTuple+byte(members))
	}
	return appendCount(code, tagTuple, members)
}

// AppendSet begins a set that [AppendBits] cannot take. The codes of its members
// follow, in the order of [Compare].
func AppendSet(code []byte, members int) []byte { return appendCount(code, tagSet, members) }

// AppendBits appends a set of numbers from 0 to 63, which may be empty.
func AppendBits(code []byte, mask uint64) []byte {
	return binary.AppendUvarint(append(code, tagBits), mask)
}

func appendCount(code []byte, tag byte, count int) []byte {
	return binary.AppendUvarint(append(code, tag), uint64(count))
}

// SmallNumber returns the number that the first byte of a code is, if it is a whole one.
func SmallNumber(first byte) (int64, bool) { return int64(first), first < tagShortTuple }

// A Token is the start of a code: a whole value, or the head of a tuple or a set.
type Token struct {
	Kind  Kind
	Int   int64    // a number, a truth value, or how many members follow
	Long  *big.Int // a number that Int cannot hold
	Bytes []byte   // a string, in the code's own memory
	Bits  uint64   // the members of a set that has none following
}

// Next reads the token with which a code starts, and returns the rest.
func (t *Token) Next(code []byte) (rest []byte) {
	tag, rest := code[0], code[1:]
	switch {
	case tag < tagShortTuple:
		*t = Token{Kind: Number, Int: int64(tag)}
		return rest
	case tag < tagShortString:
		*t = Token{Kind: Tuple, Int: int64(tag - tagShortTuple)}
		return rest
	case tag < tagNone:
		*t = Token{Kind: String, Bytes: rest[:tag-tagShortString]}
		return rest[len(t.Bytes):]
	case tag == tagNone:
		*t = Token{}
		return rest
	case tag <= tagTrue:
		*t = Token{Kind: Truth, Int: int64(tag - tagFalse)}
		return rest
	case tag == tagInt:
		n, size := binary.Varint(rest)
		*t = Token{Kind: Number, Int: n}
		return rest[size:]
	}
	n, size := binary.Uvarint(rest)
	switch rest = rest[size:]; tag {
	case tagBits:
		*t = Token{Kind: Set, Bits: n}
	case tagSet:
		*t = Token{Kind: Set, Int: int64(n)}
	case tagTuple:
		*t = Token{Kind: Tuple, Int: int64(n)}
	case tagString:
		*t, rest = Token{Kind: String, Bytes: rest[:n]}, rest[n:]
	default:
		*t, rest = Token{Kind: Number, Long: new(big.Int).SetBytes(rest[:n])}, rest[n:]
		if tag == tagNegative {
			t.Long.Neg(t.Long)
		}
	}
	return rest
}

// MostInByte bounds the values that one byte of a code stands for, as in a set of small numbers.
const MostInByte = 8

// Count returns how many values a code starts with: the first, its members, and theirs.
func Count(code []byte) (count int64) {
	for pending := int64(1); pending > 0; pending-- {
		var t Token
		if code = t.Next(code); t.Kind >= Tuple {
			pending += t.Int
		}
		count += 1 + int64(bits.OnesCount64(t.Bits))
	}
	return count
}

// Decode returns the value with which a code starts, and the rest.
func Decode(code []byte) (v Value, rest []byte) {
	var t Token
	if rest = t.Next(code); t.Kind < Tuple {
		return Value{Kind: t.Kind, Int: t.Int, Long: t.Long, Text: string(t.Bytes)}, rest
	}
	v = Value{Kind: t.Kind, Members: make([]Value, t.Int, int(t.Int)+bits.OnesCount64(t.Bits))}
	for i := range v.Members {
		v.Members[i], rest = Decode(rest)
	}
	for mask := t.Bits; mask != 0; mask &= mask - 1 {
		v.Members = append(v.Members, Int(int64(bits.TrailingZeros64(mask))))
	}
	return v, rest
}
