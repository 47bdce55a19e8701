// Package bitboard is Cram on boards that fit a machine word, for package nimber.
package bitboard

import (
	"math/bits"

	"github.com/grundy/grundy/internal/math/nimber"
)

// Key is a connected set of free cells.
type Key = [1]uint64

// A Frame lays out boards row by row, with one spare column, so that a shift never
// carries a cell to the next row and any shift of a board is the same game.
type Frame struct {
	rows, columns int
	stride        uint
	flipped       permutation // top to bottom
	transposed    permutation // of the columns that have a row to go to
	row, column   [64]int8
}

// A permutation moves cells, a byte of them at a time.
type permutation [8][256]uint64

func (p *permutation) of(b uint64) uint64 {
	return p[0][uint8(b)] | p[1][uint8(b>>8)] | p[2][uint8(b>>16)] | p[3][uint8(b>>24)] |
		p[4][uint8(b>>32)] | p[5][uint8(b>>40)] | p[6][uint8(b>>48)] | p[7][b>>56]
}

func (p *permutation) send(from, to int) {
	for b, bit := 0, 1<<(from%8); b < bit; b++ {
		p[from/8][b|bit] = p[from/8][b] | 1<<to
	}
}

func newFrame(rows, columns int) *Frame {
	f := &Frame{rows: rows, columns: columns, stride: uint(columns + 1)}
	for r := range rows {
		for c := range min(columns+1, 64-f.cell(r, 0)) {
			at := f.cell(r, c)
			f.row[at], f.column[at] = int8(r), int8(c)
			f.flipped.send(at, f.cell(rows-1-r, c))
			f.transposed.send(at, f.cell(c, r))
		}
	}
	return f
}

// cell returns the bit of a cell.
func (f *Frame) cell(row, column int) int { return row*int(f.stride) + column }

// shadow returns the columns that have a cell. A frame has at most seven rows.
func (f *Frame) shadow(b uint64) uint64 {
	b |= b >> (4 * f.stride)
	b |= b >> (2 * f.stride)
	return (b | b>>(f.stride&63)) & (1<<(f.stride&63) - 1)
}

// Options implements nimber.Rules.
func (f *Frame) Options(key Key, to *nimber.List[Key]) {
	// A key starts at bit 0, so the cells to the left of its first are a row too early.
	s := f.stride & 63
	b := key[0] << uint(bits.LeadingZeros64(^(f.shadow(key[0]) << (64 - s))))
	height, width := int(f.row[(bits.Len64(b)-1)&63])+1, bits.Len64(f.shadow(b))
	for down, step := range [2]uint{1, s} {
		for starts := b & (b >> step); starts != 0; starts &= starts - 1 {
			at := bits.TrailingZeros64(starts) & 63
			y, x := 2*int(f.row[at])+1+down-height, 2*int(f.column[at])+2-down-width
			to.End(f.split(b&^((1|1<<step)<<at), to), uint32(x*x+y*y)) // the centre first
		}
	}
}

// split adds the pieces of a board, and returns the value of those that are too small to add.
func (f *Frame) split(b uint64, to *nimber.List[Key]) (value uint32) {
	s := f.stride & 63
	b = reduce(b, s)
	// If two opposite corners of a 2×2 block touch nothing outside it, each of the other
	// two can always be covered with one of them. So the block is two upright dominoes.
	north, south, west, east := b<<s, b>>s, b<<1, b>>1
	across, upright := b&(west^east), north^south
	nw, ne := across&upright&south&east, across&upright&south&west
	sw, se := across&upright&north&east, across&upright&north&west
	blocks := nw&(se>>s>>1) | ne>>1&(sw>>s)
	linked := ^(blocks | blocks<<s) // to the east
	for rest := b & (north | south | west | east); rest != 0; {
		piece := rest & -rest
		for before := uint64(0); piece != before; {
			piece = (piece | piece&linked<<1 | piece>>1&linked | piece>>s | piece<<s) & rest
			piece = (piece | piece&linked<<1 | piece>>1&linked | piece>>s | piece<<s) & rest
			before = piece
			piece = (piece | piece&linked<<1 | piece>>1&linked | piece>>s | piece<<s) & rest
		}
		rest ^= piece
		switch cells := uint32(bits.OnesCount64(piece)); {
		case cells <= 3:
			value ^= cells >> 1
		case blocks != 0 && piece != b:
			value ^= f.split(piece, to)
		default:
			to.Add(nimber.Piece[Key]{Key: Key{f.canonical(piece)}, Weight: cells * cells << 12, Most: cells / 2})
		}
	}
	return value
}

// reduce drops cells that make no difference. A leaf has one neighbour, its hub. One
// leaf on a hub is enough, and then so is none of the cells that touch only hubs:
// covering one with a hub does no more than covering the hub with its leaf.
func reduce(b uint64, s uint) uint64 {
	north, south, west, east := b<<s, b>>s, b<<1, b>>1 // the cells that have such a neighbour
	leaves := b & (north ^ south ^ west ^ east) &^ ((north | south) & (west | east))
	hubs := leaves & north >> s
	b &^= hubs & (leaves & south << s) >> s
	hubs |= leaves & south << s
	b &^= hubs & (leaves & west >> 1) << 1
	hubs |= leaves & west >> 1
	b &^= hubs & (leaves & east << 1) >> 1
	hubs |= leaves & east << 1
	plain := b &^ (leaves | hubs)
	return b & (^plain | plain<<s | plain>>s | plain<<1 | plain>>1)
}

// canonical returns one of the eight images of a piece, the same for them all.
func (f *Frame) canonical(b uint64) uint64 {
	least := f.leastMirror(b)
	columns := f.shadow(b)
	if left := uint(bits.TrailingZeros64(columns)) & 63; columns>>left>>(uint(f.rows)&63) == 0 {
		least = min(least, f.leastMirror(f.transposed.of(b>>left)))
	}
	return least
}

func (f *Frame) leastMirror(b uint64) uint64 {
	flipped := f.flipped.of(b)
	return min(lowered(b), lowered(flipped), lowered(bits.Reverse64(b)), lowered(bits.Reverse64(flipped)))
}

func lowered(b uint64) uint64 { return b >> (uint(bits.TrailingZeros64(b)) & 63) }
