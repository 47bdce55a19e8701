//go:build !purego

package subtract

import "golang.org/x/sys/cpu"

// The assembly checks no bounds. The portable twins read the same bytes with
// checks, and the tests run on both.

func fillLanes(buffer []byte, from, to int64, r *recipe) {
	if !cpu.X86.HasAVX2 || r.back[0] <= 8 {
		fillLanesGo(buffer, from, to, r)
		return
	}
	if r.back[0] <= 64 {
		fillShortRowsAVX2(&buffer[from], to-from, r.back, r.ones, r.keep)
	} else {
		fillLongRowsAVX2(&buffer[from], to-from, r.back, r.ones, r.keep, min(r.back[0], 128))
	}
}

func countLanes(row []byte, ones uint64) (losing int64, seen uint64) {
	whole := len(row) &^ 127
	if !cpu.X86.HasAVX2 || whole == 0 {
		return countLanesGo(row, ones)
	}
	var sums, ors [4]uint64
	countLanesAVX2(row[:whole], ones, &sums, &ors)
	losing, seen = countLanesGo(row[whole:], ones)
	return losing + int64(sums[0]+sums[1]+sums[2]+sums[3]), seen | ors[0] | ors[1] | ors[2] | ors[3]
}

func orRows(rows []uint64, p []byte, at int64, back []int64) {
	if !cpu.X86.HasAVX2 {
		orRowsGo(rows, p, at, back)
		return
	}
	orRowsAVX2(rows, &p[at], back)
}

func strikeRows(free, rows []uint64, shift uint) {
	if !cpu.X86.HasAVX2 || len(free) < 4 {
		strikeRowsGo(free, rows, shift)
		return
	}
	strikeRowsAVX2(free, &rows[0], shift)
}

//go:noescape
func strikeRowsAVX2(free []uint64, rows *uint64, shift uint)

//go:noescape
func fillShortRowsAVX2(at *byte, count int64, back []int64, ones, keep uint64)

//go:noescape
func fillLongRowsAVX2(at *byte, count int64, back []int64, ones, keep uint64, row int64)

//go:noescape
func countLanesAVX2(row []byte, ones uint64, sums, ors *[4]uint64)

//go:noescape
func orRowsAVX2(rows []uint64, at *byte, back []int64)
