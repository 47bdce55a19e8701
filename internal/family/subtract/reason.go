package subtract

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/grundy/grundy/internal/game"
	"github.com/grundy/grundy/internal/math/period"
	"github.com/grundy/grundy/internal/phrase"
)

// reason says why a period that tryCells found holds for ever.
func (q *sequence) reason(fit period.Fit, size int64) string {
	const shortList = 8
	switch largest := game.Brief(q.rules.set.Largest()); {
	case q.rules.except && q.of == game.Outcomes:
		return fmt.Sprintf("Every amount above %s can be taken, so every heap that is further than that above a losing one wins.", largest)
	case q.rules.except:
		return fmt.Sprintf("Every amount above %[1]s can be taken, so a value follows from the last %[1]s values and the largest before them. By heap %[2]d all of those have recurred %[3]d heaps later, raised by %[4]d.",
			largest, size-1, fit.Period, fit.Saltus)
	}
	short, long, _ := q.rules.set.Residues(size-int64(fit.Preperiod), fit.Period)
	var residues []string
	for _, residue := range slices.Compact(slices.Sorted(slices.Values(append(short, long...)))) {
		residues = append(residues, strconv.Itoa(residue))
	}
	text := "Only the residue of an amount modulo " + strconv.Itoa(fit.Period) + " matters."
	if len(residues) <= shortList {
		text = fmt.Sprintf("Every amount is %s modulo %d.", phrase.List(residues, "or"), fit.Period)
	}
	rule := "No such move joins two heaps of one value, and the amounts up to %d already reach every smaller value"
	if q.of == game.Outcomes {
		rule = "No such move joins two losing heaps, and the amounts up to %d already take every other heap to a losing one"
	}
	return text + " " + fmt.Sprintf(rule, q.rules.lastNewResidue(fit.Period, len(short))) + ", so by induction the period holds for ever."
}

// lastNewResidue returns the amount that brings the residues up to a count that
// they are known to reach.
func (r rules) lastNewResidue(modulus, count int) int64 {
	seen := map[int64]bool{}
	for span := range r.runs(unlimited) {
		for amount := span.low; amount <= span.high; amount++ {
			if seen[amount%int64(modulus)] = true; len(seen) == count {
				return amount
			}
		}
	}
	return 0
}
