package subtract

import (
	"encoding/binary"
	"math/bits"
)

// The inner loops in portable Go. kernel_amd64.s has their twins.

// A recipe says how a lane follows from earlier ones.
type recipe struct {
	back []int64 // the moves, in bytes, ascending
	ones uint64  // the lowest bit of each lane of a word
	keep uint64  // the bits of the result that are wanted
}

// overshoot is how many bytes past their end the kernels of lanes may overwrite.
const overshoot = 128

func load(b []byte, at int64) uint64     { return binary.LittleEndian.Uint64(b[at : at+8]) }
func store(b []byte, at int64, w uint64) { binary.LittleEndian.PutUint64(b[at:at+8], w) }

// fillLanesGo computes the lanes in buffer[from:to], a row at a time. A row is no
// longer than the smallest move. What a word holds past the row's end is wrong,
// and the next row overwrites it.
func fillLanesGo(buffer []byte, from, to int64, r *recipe) {
	ones, keep := r.ones, r.keep
	if r.back[0] <= 8 {
		last := load(buffer, from-r.back[0])
		for at := from; at < to; at += r.back[0] {
			for _, back := range r.back[1:] {
				last |= load(buffer, at-back)
			}
			last = (last + ones) & (keep &^ last)
			store(buffer, at, last)
		}
		return
	}
	for at := from; at < to; at += min(r.back[0], 32) {
		var a, b, c, d uint64
		for _, back := range r.back {
			row := buffer[at-back : at-back+32 : at-back+32]
			a, b, c, d = a|load(row, 0), b|load(row, 8), c|load(row, 16), d|load(row, 24)
		}
		row := buffer[at : at+32 : at+32]
		store(row, 0, (a+ones)&^a&keep)
		store(row, 8, (b+ones)&^b&keep)
		store(row, 16, (c+ones)&^c&keep)
		store(row, 24, (d+ones)&^d&keep)
	}
}

// countLanesGo returns how many lanes have their lowest bit set, and the OR of
// the row's words.
func countLanesGo(row []byte, ones uint64) (losing int64, seen uint64) {
	for ; len(row) >= 8; row = row[8:] {
		word := load(row, 0)
		losing, seen = losing+int64((word&ones)*0x0101010101010101>>56), seen|word
	}
	var tail [8]byte
	copy(tail[:], row)
	word := load(tail[:], 0)
	return losing + int64(bits.OnesCount64(word&ones)), seen | word
}

// orRowsGo ORs into rows, which is whole strips, the bytes of p from each
// distance back before at.
func orRowsGo(rows []uint64, p []byte, at int64, back []int64) {
	for ; len(rows) >= 8; rows, at = rows[8:], at+64 {
		a, b, c, d, e, f, g, h := rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7]
		for _, distance := range back {
			start := at - distance
			row := p[start : start+64 : start+64]
			a, b, c, d = a|load(row, 0), b|load(row, 8), c|load(row, 16), d|load(row, 24)
			e, f, g, h = e|load(row, 32), f|load(row, 40), g|load(row, 48), h|load(row, 56)
		}
		rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7] = a, b, c, d, e, f, g, h
	}
}

// strikeRowsGo clears from free the bits of rows[1:], moved up by shift bits.
func strikeRowsGo(free, rows []uint64, shift uint) {
	before := rows[0]
	for i, word := range rows[1:][:len(free)] {
		free[i] &^= word<<(shift&7) | before>>1>>(63-shift&7)
		before = word
	}
}
