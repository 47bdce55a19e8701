//go:build !purego

package bitboard

import (
	"golang.org/x/sys/cpu"

	"github.com/grundy/grundy/internal/math/nimber"
)

func hasVectors() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512DQ && x.HasAVX512VPOPCNTDQ && x.HasAVX512GFNI && x.HasBMI2
}

// splitEight is [Frame.split] on eight boards at a time. It returns how many pieces it has
// written, and how many options it has listed in the queue for an odd number of dominoes.
//
//go:noescape
func splitEight(f *Frame, q *queue, end int, to *nimber.Piece[Key]) (pieces, odd int)
