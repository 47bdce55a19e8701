package shape

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// Part returns v as a game.Part. A natural number is itself, and so are the members
// of a tuple of them, unless it has just one. Any other value is packed: its code is
// in one negative number, which no other part has.
func (v Value) Part() []*big.Int {
	natural := func(m Value) bool { return m.Kind == Number && !m.below0() }
	if natural(v) {
		return []*big.Int{v.Number()}
	}
	if v.Kind != Tuple || len(v.Members) == 1 || slices.ContainsFunc(v.Members, func(m Value) bool { return !natural(m) }) {
		return Pack(Append(Begin(nil), v))
	}
	numbers := make([]*big.Int, len(v.Members))
	for i, m := range v.Members {
		numbers[i] = m.Number()
	}
	return numbers
}

// Of is the inverse of [Value.Part].
func Of(part []*big.Int) Value {
	if IsPacked(part) {
		v, _ := Decode(Unpack(part)[1:])
		return v
	} else if len(part) == 1 {
		return Big(part[0])
	}
	members := make([]Value, len(part))
	for i, n := range part {
		members[i] = Big(n)
	}
	return TupleOf(members...)
}

// IsPacked reports whether a part holds a code, and not numbers.
func IsPacked(part []*big.Int) bool { return len(part) == 1 && part[0].Sign() < 0 }

// A packet is the byte mark and then a code, and perhaps some zeros. In words, the
// high byte first, it is the key of a packed part in a search: no key of numbers
// starts with such a word.
const mark = 0x80

// Begin starts a packet in a buffer. The code of one value is to follow.
func Begin(buffer []byte) []byte { return append(buffer[:0], mark) }

// Pack returns the part that holds a packet.
func Pack(packet []byte) []*big.Int {
	padded := make([]byte, (len(packet)+7)&^7)
	copy(padded, packet)
	n := new(big.Int).SetBytes(padded)
	return []*big.Int{n.Neg(n)}
}

// Unpack returns the packet of a packed part.
func Unpack(part []*big.Int) []byte { return part[0].Bytes() }

// IsKey reports whether a search's key is that of a packed part.
func IsKey(key []int64) bool { return len(key) > 0 && uint64(key[0])>>56 == mark }

// AppendKey appends the key of a packet.
func AppendKey(key []int64, packet []byte) []int64 {
	for ; len(packet) >= 8; packet = packet[8:] {
		key = append(key, int64(binary.BigEndian.Uint64(packet)))
	}
	if len(packet) == 0 {
		return key
	}
	var last uint64
	for i, b := range packet {
		last |= uint64(b) << (56 - 8*i)
	}
	return append(key, int64(last))
}

// PacketOf is the inverse of [AppendKey]. It writes over the buffer.
func PacketOf(buffer []byte, key []int64) []byte {
	buffer = buffer[:0]
	for _, word := range key {
		buffer = binary.BigEndian.AppendUint64(buffer, uint64(word))
	}
	return buffer
}
