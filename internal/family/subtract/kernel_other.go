//go:build !amd64 || purego

package subtract

func fillLanes(buffer []byte, from, to int64, r *recipe) { fillLanesGo(buffer, from, to, r) }

func countLanes(row []byte, ones uint64) (losing int64, seen uint64) { return countLanesGo(row, ones) }

func orRows(rows []uint64, p []byte, at int64, back []int64) { orRowsGo(rows, p, at, back) }

func strikeRows(free, rows []uint64, shift uint) { strikeRowsGo(free, rows, shift) }
