package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"
	"strings"
)

const (
	magic       = "grundy checkpoint\n"
	version     = 1
	headerSize  = 256
	blockLength = 1 << 16 // the most values in a block
)

// Value is a type in which solvers keep their tables.
type Value interface{ uint8 | uint16 | uint32 }

// A header starts the file, little-endian, and is followed by its own CRC-32.
type header struct {
	Magic   [len(magic)]byte
	Version uint16
	Count   int64             // committed values
	Size    int64             // committed bytes after the header
	Sum     uint32            // the CRC-32 of those bytes
	Table   [sha256.Size]byte // the hash of the table's name, which may be long
	Label   [180]byte         // the start of that name, for messages
}

func newHeader(table string) header {
	h := header{Version: version, Table: sha256.Sum256([]byte(table))}
	copy(h.Magic[:], magic)
	copy(h.Label[:], table)
	return h
}

func (h header) label() string { return strings.TrimRight(string(h.Label[:]), "\x00") }

func (h header) bytes() []byte {
	raw, _ := binary.Append(nil, binary.LittleEndian, h) // it has a fixed size, so this cannot fail
	return binary.LittleEndian.AppendUint32(raw, crc32.ChecksumIEEE(raw))
}

// parseHeader's errors complete a sentence that starts with the file's name.
func parseHeader(raw []byte) (header, error) {
	var h header
	_, err := binary.Decode(raw, binary.LittleEndian, &h)
	switch {
	case !bytes.HasPrefix(raw, []byte(magic)):
		return h, errors.New("is not a grundy checkpoint, or is damaged at its start")
	case err != nil:
		return h, damaged("it is cut short")
	case !bytes.Equal(raw, h.bytes()):
		return h, damaged("its header does not match its checksum")
	case h.Version != version:
		return h, fmt.Errorf("has format version %d, and this grundy reads version %d", h.Version, version)
	case h.Size < 0 || h.Count < 0 || h.Count/8 > h.Size:
		return h, damaged("its header counts more values than it can hold")
	}
	return h, nil
}

func damaged(how string) error { return errors.New("is damaged: " + how) }

// appendBlock appends the number of values (4 bytes), the bits that the largest
// needs (1 byte), and the values at that width, lowest bit first.
func appendBlock[T Value](to []byte, values []T) []byte {
	width := max(1, bits.Len32(uint32(slices.Max(values))))
	to = append(binary.LittleEndian.AppendUint32(to, uint32(len(values))), byte(width))
	var word uint64
	filled := 0
	for _, v := range values {
		word |= uint64(v) << filled
		if filled += width; filled >= 32 {
			to = binary.LittleEndian.AppendUint32(to, uint32(word))
			word, filled = word>>32, filled-32
		}
	}
	return binary.LittleEndian.AppendUint32(to, uint32(word))[:len(to)+(filled+7)/8]
}

// A blockReader decodes blocks into one buffer.
type blockReader struct {
	from   io.Reader
	packed []byte
	values []uint32
}

// next returns the next block, which may hold no more than most values.
func (r *blockReader) next(most int64) ([]uint32, error) {
	var start [5]byte
	if _, err := io.ReadFull(r.from, start[:]); err != nil {
		return nil, err
	}
	claimed, width := int64(binary.LittleEndian.Uint32(start[:])), int(start[4])
	if claimed < 1 || claimed > min(most, blockLength) || width < 1 || width > 32 {
		return nil, fmt.Errorf("a block has %d values of %d bits", claimed, width)
	}
	count := int(claimed)
	size := (count*width + 7) / 8
	r.packed = slices.Grow(r.packed[:0], size+8)[:size+8] // room to load a word at any value
	if _, err := io.ReadFull(r.from, r.packed[:size]); err != nil {
		return nil, err
	}
	r.values = slices.Grow(r.values[:0], count)[:count]
	for i := range r.values {
		bit := i * width
		r.values[i] = uint32(binary.LittleEndian.Uint64(r.packed[bit/8:]) >> (bit % 8) & (1<<width - 1))
	}
	return r.values, nil
}
