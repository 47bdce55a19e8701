package rule

import (
	"encoding/binary"
	"math/big"

	"go.starlark.net/starlark"

	"github.com/grundy/grundy/internal/game"
)

// The interpreter is asked and answers in bytes, whether or not it is in another
// process. Both ends are the same program, so the form needs no version.
//
// A request is its kind, a limit on steps and a part. A reply is the steps taken,
// and then JSON for a description, a byte for legal, a part for start, or for
// moves each option's count of copies, its number of parts and its parts.
const (
	askDescription byte = iota
	askMoves
	askLegal
	askStart
)

// unlimited is the limit on steps that is none.
const unlimited = 0

func newRequest(ask byte, p game.Part, steps uint64) []byte {
	return appendPart(binary.AppendUvarint(append(make([]byte, 0, 16), ask), steps), p)
}

func appendBytes(data, bytes []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(bytes))), bytes...)
}

// A number below 2^63 is twice itself as a varint. Any other is an odd varint,
// of its length and sign, and then its bytes.
func appendNumber(data []byte, n *big.Int) []byte {
	if n.IsInt64() && n.Sign() >= 0 {
		return binary.AppendUvarint(data, n.Uint64()<<1)
	}
	bytes := n.Bytes()
	return append(binary.AppendUvarint(data, uint64(len(bytes)<<2|n.Sign()&2|1)), bytes...)
}

func appendPart(data []byte, p game.Part) []byte {
	data = binary.AppendUvarint(data, uint64(len(p)))
	for _, n := range p {
		data = appendNumber(data, n)
	}
	return data
}

func appendTuple(data []byte, numbers starlark.Tuple) []byte {
	data = binary.AppendUvarint(data, uint64(len(numbers)))
	for _, v := range numbers {
		if n, ok := v.(starlark.Int).Int64(); ok && n >= 0 {
			data = binary.AppendUvarint(data, uint64(n)<<1)
		} else {
			data = appendNumber(data, v.(starlark.Int).BigInt())
		}
	}
	return data
}

// A reader is the bytes that are still to be read.
type reader []byte

func (r *reader) count() uint64 {
	n, length := binary.Uvarint(*r)
	*r = (*r)[length:]
	return n
}

func (r *reader) bytes() []byte {
	length := r.count()
	bytes := (*r)[:length]
	*r = (*r)[length:]
	return bytes
}

func (r *reader) number() *big.Int {
	head := r.count()
	if head&1 == 0 {
		return big.NewInt(int64(head >> 1))
	}
	n := new(big.Int).SetBytes((*r)[:head>>2])
	if *r = (*r)[head>>2:]; head&2 != 0 {
		n.Neg(n)
	}
	return n
}

func (r *reader) part() game.Part {
	p := make(game.Part, r.count())
	for i := range p {
		p[i] = r.number()
	}
	return p
}
