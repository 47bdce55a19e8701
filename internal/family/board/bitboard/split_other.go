//go:build !amd64 || purego

package bitboard

import "github.com/grundy/grundy/internal/math/nimber"

func hasVectors() bool { return false }

func splitEight(*Frame, *queue, int, *nimber.Piece[Key]) (pieces, odd int) { return 0, 0 }
