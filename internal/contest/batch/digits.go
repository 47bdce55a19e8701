package batch

import (
	"encoding/binary"
	"math/bits"

	"github.com/grundy/grundy/internal/game"
)

// Judge input is mostly digits, so they are converted eight to a machine word.

const (
	everyByte = 0x0101010101010101
	// wordDigits is the most digits that always fit a uint64, and wordReach is
	// how many bytes leadingWord may look at.
	wordDigits = 19
	wordReach  = 24
)

func load(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }

// nonDigits is zero if all eight bytes are digits. Otherwise its lowest set bit
// is in the first byte that is not: a carry only spoils the bytes after that one.
func nonDigits(w uint64) uint64 {
	w ^= '0' * everyByte
	return (w | (w + (0x80-10)*everyByte)) & (0x80 * everyByte)
}

// eightDigits converts eight digits, in which a zero byte counts as 0. Each
// multiplication merges neighbouring groups: pairs, fours, and then all eight.
func eightDigits(w uint64) uint64 {
	w = (w & (0x0f * everyByte)) * (10<<8 + 1) >> 8
	w = (w & 0x00ff00ff00ff00ff) * (100<<16 + 1) >> 16
	return (w & 0x0000ffff0000ffff) * (10000<<32 + 1) >> 32
}

var powersOfTen = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}

// leadingWord converts the digits that text starts with, and says how many there
// are. The value is right if they are at most wordDigits.
func leadingWord(text *[wordReach]byte) (value uint64, length int) {
	for ; length < wordReach; length += 8 {
		w := load(text[length:])
		if stop := nonDigits(w); stop != 0 {
			n := uint(bits.TrailingZeros64(stop)) / 8 % 8
			return value*powersOfTen[n] + eightDigits(w<<8<<(56-8*n)), length + int(n)
		}
		value = value*1e8 + eightDigits(w)
	}
	return 0, length
}

// A folder replaces a long number by a short one that is equal to it in a
// periodic game, without ever building the long one.
type folder struct {
	period, base uint64    // base is a multiple of the period, past the preperiod
	weights      [9]uint64 // 10^(8i) mod period
}

// newFolder needs a period below 2^30, so that a block's sum fits a word.
func newFolder(preperiod, period uint64) *folder {
	f := &folder{period: period, base: (preperiod/period + 1) * period}
	f.weights[0] = 1
	for i := 1; i < len(f.weights); i++ {
		f.weights[i] = f.weights[i-1] * 1e8 % period
	}
	return f
}

// fold reports false unless text is all digits, and a number too long for a word.
func (f *folder) fold(text []byte) (uint64, bool) {
	if len(text) <= wordDigits || len(text) > game.MaxDigits || text[0] == '0' {
		return 0, false
	}
	var residue, stops uint64
	// One division serves 64 digits, whose words do not wait for each other.
	for ; len(text) >= 64; text = text[64:] {
		block, weights := (*[64]byte)(text), &f.weights
		a, b, c, d := load(block[0:]), load(block[8:]), load(block[16:]), load(block[24:])
		stops |= nonDigits(a) | nonDigits(b) | nonDigits(c) | nonDigits(d)
		sum := eightDigits(a)*weights[7] + eightDigits(b)*weights[6] + eightDigits(c)*weights[5] + eightDigits(d)*weights[4]
		a, b, c, d = load(block[32:]), load(block[40:]), load(block[48:]), load(block[56:])
		stops |= nonDigits(a) | nonDigits(b) | nonDigits(c) | nonDigits(d)
		sum += eightDigits(a)*weights[3] + eightDigits(b)*weights[2] + eightDigits(c)*weights[1] + eightDigits(d)
		residue = (residue*weights[8] + sum) % f.period
	}
	for ; len(text) >= 8; text = text[8:] {
		w := load(text)
		stops |= nonDigits(w)
		residue = (residue*1e8 + eightDigits(w)) % f.period
	}
	for _, c := range text {
		if c-'0' > 9 {
			return 0, false
		}
		residue = residue*10 + uint64(c-'0')
	}
	return f.base + residue%f.period, stops == 0
}
