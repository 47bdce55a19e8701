package bitboard

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/grundy/grundy/internal/math/nimber"
)

func piecesOf(f *Frame, list *nimber.List[Key], boards []uint64) []nimber.Piece[Key] {
	work := workIn(list)
	for i, b := range boards {
		work.boards[i], work.options[i] = b, uint64(i)
	}
	list.Pieces, list.Values = list.Pieces[:0], nil
	f.leave(len(boards), work, list)
	return slices.SortedFunc(slices.Values(list.Pieces), func(p, q nimber.Piece[Key]) int {
		return cmp.Or(cmp.Compare(p.Option, q.Option), cmp.Compare(p.Key[0], q.Key[0]))
	})
}

// eachFrame visits every frame, with some random boards of it.
func eachFrame(visit func(f *Frame, boards []uint64)) {
	r := rand.New(rand.NewPCG(1, 1))
	for rows := 1; rows <= 7; rows++ {
		for columns := rows; columns < 63 && rows*(columns+1)-1 <= 64; columns++ {
			f, boards := newFrame(rows, columns), make([]uint64, 1+r.IntN(99))
			for i := range boards {
				free := 0.4 + r.Float64()*0.7
				for at := range rows * columns {
					if r.Float64() < free {
						boards[i] |= 1 << f.cell(at/columns, at%columns)
					}
				}
			}
			visit(f, boards)
		}
	}
}

func TestVectorsGiveThePortablePieces(t *testing.T) {
	if !hasVectors() {
		t.Skip("this build or processor has no vector kernel")
	}
	var list nimber.List[Key]
	eachFrame(func(f *Frame, boards []uint64) {
		got := piecesOf(f, &list, boards)
		values := list.Values
		if f.vector = false; !slices.Equal(got, piecesOf(f, &list, boards)) || !slices.Equal(values, list.Values) {
			t.Fatalf("%dx%d: the pieces of %x differ", f.rows, f.columns, boards)
		}
	})
}

// valueOf is the definition, on a board that is not reduced or turned.
func valueOf(b, stride uint64, known map[uint64]int) int {
	value, done := known[b]
	if done {
		return value
	}
	var seen [128]bool
	for at := range 64 {
		for _, domino := range []uint64{3 << at, (1 | 1<<stride) << at} {
			if b&domino == domino && domino&(domino-1) != 0 {
				seen[valueOf(b^domino, stride, known)] = true
			}
		}
	}
	known[b] = slices.Index(seen[:], false)
	return known[b]
}

// Each board is cut down to a random window of it, so that brute force can reach it in every frame.
func TestPiecesHaveTheValueOfTheirBoard(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var list nimber.List[Key]
	eachFrame(func(f *Frame, boards []uint64) {
		boards = boards[:min(len(boards), 3*int(f.rows))]
		for i := range boards {
			height := 1 + r.IntN(int(f.rows))
			width := min(f.columns, 12/height)
			top, left, window := r.IntN(int(f.rows)-height+1), r.IntN(f.columns-width+1), uint64(0)
			for row := range height {
				window |= (1<<width - 1) << f.cell(top+row, left)
			}
			boards[i] &= window
		}
		known, pieces := map[uint64]int{}, piecesOf(f, &list, boards)
		values := list.Values
		for _, p := range pieces {
			values[p.Option] ^= uint64(valueOf(f.board(p.Key), f.stride, known))
		}
		for i, b := range boards {
			if want := valueOf(b, f.stride, known); int(values[i]) != want {
				t.Fatalf("%dx%d: the pieces of %b have value %d, want %d", f.rows, f.columns, b, values[i], want)
			}
		}
	})
}
