package phrase

import (
	"slices"
	"strings"
)

// Nearest returns the known name that takes the fewest edits to reach from a mistyped
// one, among those that contain it if any do. There must be at least one.
func Nearest(name string, known []string) string {
	const longest = 64 // bounds the work; no known name is as long
	name = name[:min(len(name), longest)]
	if whole := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !strings.Contains(k, name) }); len(whole) > 0 {
		known = whole
	}
	return slices.MinFunc(known, func(a, b string) int { return Edits(name, a) - Edits(name, b) })
}

// Edits is the Levenshtein distance, with a changed letter counted as two edits
// so that the beginning of a long name is nearer to it than to a short one.
func Edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			best := min(row[j], row[j+1]) + 1
			if a[i] == b[j] {
				best = min(best, diagonal)
			}
			diagonal, row[j+1] = row[j+1], best
		}
	}
	return row[len(b)]
}
