package bitboard

import (
	"math/bits"
	"unsafe"

	"github.com/grundy/grundy/internal/math/nimber"
)

// A board has fewer than 100 moves and at most 28 pieces. Vectors write 8 more than they mean.
const mostPieces = 100*28 + 8

// A queue holds the boards that are still to be split, with the option that each belongs to.
type queue struct {
	boards, options   [2 * mostPieces]uint64
	pieces, tags, odd [mostPieces]uint64 // for splitEight alone
}

func workIn(l *nimber.List[Key]) *queue {
	if l.Scratch == nil {
		l.Scratch = make([]uint64, unsafe.Sizeof(queue{})/8)
	}
	return (*queue)(unsafe.Pointer(&l.Scratch[0]))
}

// split appends the pieces of so many boards. It takes one piece off each, and queues the rest again.
func (f *Frame) split(q *queue, end int, pieces []nimber.Piece[Key], values []uint64) []nimber.Piece[Key] {
	s := f.stride & 63
	for i := 0; i < end; i++ {
		b, option := reduce(q.boards[i], s), q.options[i]
		lone := dominoes(b, s)
		values[option] ^= uint64(bits.OnesCount64(lone) / 2 % 2)
		b ^= lone
		cut := cuts(b, s)
		piece := firstPiece(b, b&(b>>1)&^cut, s)
		if piece != b {
			q.boards[end], q.options[end] = b^piece, option
			end++
		}
		if piece != b && cut != 0 { // it may have new leaves
			q.boards[end], q.options[end] = piece, option
			end++
		} else if piece != 0 {
			pieces = append(pieces, nimber.Piece[Key]{Key: Key{f.canonical(piece)}, Option: uint32(option), Size: uint32(bits.OnesCount64(piece))})
		}
	}
	return pieces
}

// reduce drops cells that make no difference. A leaf has one neighbour, its hub. One
// leaf on a hub is enough, and then no other cell is needed that touches only hubs:
// to cover it with a hub does no more than to cover the hub with its leaf.
func reduce(b, s uint64) uint64 {
	s &= 63
	north, south, west, east := b<<s, b>>s, b<<1, b>>1 // the cells that have such a neighbour
	leaves := leavesOf(b, s)
	above, below, left, right := (leaves&north)>>s, (leaves&south)<<s, (leaves&west)>>1, (leaves&east)<<1 // their hubs
	b &^= (above&below)>>s | ((above|below)&left)<<1 | ((above|below|left)&right)>>1
	plain := b &^ (leaves | above | below | left | right)
	return b & (^plain | plain<<s | plain>>s | plain<<1 | plain>>1)
}

func leavesOf(b, s uint64) uint64 {
	north, south, west, east := b<<(s&63), b>>(s&63), b<<1, b>>1
	return b & (north ^ south ^ west ^ east) &^ ((north | south) & (west | east))
}

// dominoes returns the pieces of two cells. They are the commonest, and have value 1.
func dominoes(b, s uint64) uint64 {
	leaves := leavesOf(b, s)
	return leaves & (leaves<<(s&63) | leaves>>(s&63) | leaves<<1 | leaves>>1)
}

// cuts returns cells whose link to the east can be ignored. If two opposite corners of a
// 2×2 block touch nothing outside it, each of the other two can always be covered with
// one of them, and with no more effect. So the block is two upright dominoes.
func cuts(b, s uint64) uint64 {
	s &= 63
	north, south, west, east := b<<s, b>>s, b<<1, b>>1
	corners := b & (west ^ east) & (north ^ south)
	upper, lower := corners&south, (corners&north)>>s
	blocks := upper&east&((lower&(west>>s))>>1) | ((upper&west)>>1)&lower&(east>>s)
	return blocks | blocks<<s
}

// firstPiece returns the cells that are joined to the first, given those that are linked to the east.
func firstPiece(b, linked, s uint64) uint64 {
	s &= 63
	for piece := b & -b; ; {
		piece |= (piece&linked + linked) ^ linked // the carry runs to the end of the row
		grown := (piece | (piece>>1)&linked | piece>>s | piece<<s) & b
		if grown == piece || grown == b {
			return grown
		}
		piece = grown
	}
}

// canonical returns one of the eight images of a piece, the same for them all.
func (f *Frame) canonical(b uint64) uint64 {
	least, columns := f.leastMirror(b), f.shadow(b)
	if left := uint(bits.TrailingZeros64(columns)) & 63; columns>>left>>(f.rows&63) == 0 {
		least = min(least, f.leastMirror(swapped(b>>left, f.transpose)))
	}
	return least
}

func (f *Frame) leastMirror(b uint64) uint64 {
	flipped := swapped(b, f.flip)
	return min(lowered(b), lowered(flipped), lowered(bits.Reverse64(b)), lowered(bits.Reverse64(flipped)))
}

func lowered(b uint64) uint64 { return b >> (uint(bits.TrailingZeros64(b)) & 63) }
