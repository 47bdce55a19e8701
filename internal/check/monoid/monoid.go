// Package monoid checks a misère quotient from the definition. It shares no code with
// the package that finds quotients.
package monoid

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A Table is a commutative monoid whose elements have misère values. The identity is 0.
type Table struct {
	times   [][]uint16
	values  []uint16
	ceiling uint16 // the value that stands for itself and all above it
	memory  game.Account
}

// Close returns the table's memory.
func (t *Table) Close() { t.memory.Close() }

// Generate returns the monoid in which a generator takes x to action[x]. Each action
// has an entry for every element, and names no other. Of outcomes the values are 0 for a
// loss and 1 for a win.
//
// Maps that commute generate a commutative monoid. If they lead from 0 to every x, it
// has just one member that does so: two such members agree at 0, and so, by commuting,
// everywhere. That member is the row of x.
func Generate(ctx context.Context, memory *game.Budget, actions [][]uint16, of game.Of, values []uint16) (*Table, error) {
	for i, a := range actions {
		for j, b := range actions[:i] {
			for x := range values {
				if a[b[x]] != b[a[x]] {
					return nil, game.Refuted("generators %d and %d do not commute on element %d", j, i, x)
				}
			}
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	t := &Table{make([][]uint16, len(values)), values, 1, memory.Account()}
	if of == game.Values {
		t.ceiling = math.MaxUint16
	}
	if err := t.memory.Take(int64(len(values)), 4*int64(len(values)), "the monoid's table"); err != nil {
		return nil, err
	}
	for x := range values {
		t.times[0] = append(t.times[0], uint16(x))
	}
	for queue := []uint16{0}; len(queue) > 0; queue = queue[1:] {
		for _, action := range actions {
			if x := action[queue[0]]; t.times[x] == nil {
				t.times[x], queue = make([]uint16, len(values)), append(queue, x)
				for y, product := range t.times[queue[0]] {
					t.times[x][y] = action[product]
				}
			}
		}
	}
	if x := slices.IndexFunc(t.times, func(row []uint16) bool { return row == nil }); x >= 0 {
		t.Close()
		return nil, game.Refuted("element %d is no product of generators", x)
	}
	return t, nil
}

// Least checks that no smaller monoid would do: every element is the image of some sum,
// and beside some third element, any two differ in value.
func (t *Table) Least(images []int) error {
	reached := make([]bool, len(t.values))
	reached[0] = true
	distinct := slices.Compact(slices.Sorted(slices.Values(images)))
	for queue := []uint16{0}; len(queue) > 0; queue = queue[1:] {
		for _, image := range distinct {
			if x := t.times[queue[0]][max(image, 0)]; !reached[x] {
				reached[x], queue = true, append(queue, x)
			}
		}
	}
	if x := slices.Index(reached, false); x >= 0 {
		return game.Refuted("element %d is the image of no sum", x)
	}
	alike := map[string]int{}
	for x, row := range t.times {
		beside := make([]byte, 0, 2*len(row))
		for _, product := range row {
			beside = binary.AppendUvarint(beside, uint64(t.values[product]))
		}
		if y, found := alike[string(beside)]; found {
			return game.Refuted("elements %d and %d play alike beside every element, so the monoid is not the least", y, x)
		}
		alike[string(beside)] = x
	}
	return nil
}
