package extrapolate

import (
	"math/rand/v2"
	"slices"

	"github.com/grundy/grundy/internal/form"
	"github.com/grundy/grundy/internal/game/shape"
)

// A drawer makes positions of one shape. Uniform ones find a formula as well as any,
// but it takes structure to refute one.
type drawer struct {
	*rand.Rand
	*form.Shape
	model shape.Value // the collection of the example
}

func newDrawer(s *form.Shape) *drawer {
	d := &drawer{Rand: rand.New(rand.NewPCG(1, 2)), Shape: s}
	d.model, _ = s.Member(s.Like, s.Path)
	return d
}

// draw returns a position whose collection has so many members, and whose numbers exceed
// their least by at most about reach. The shape may not cover it.
func (d *drawer) draw(length int, reach int64) shape.Value {
	position := d.Like
	numbers := d.row(len(d.Numbers), reach)
	for i, slot := range d.Numbers {
		switch {
		case d.Holds != form.Nothing && d.IntN(3) == 0: // it may be a total, or a length
			numbers[i] = d.Int64N(int64(length)*min(reach, 1<<40) + 1)
		case d.IntN(3) == 0:
			numbers[i] = d.Int64N(min(reach, 2+d.Int64N(16)) + 1)
		}
		position = d.WithNumber(position, i, shape.Int(slot.Least+numbers[i]))
	}
	switch d.Holds {
	case form.Nothing:
		return position
	case form.Tree:
		return d.tree(position, length)
	case form.Graph:
		return d.WithCollection(position, d.graph(length))
	case form.Bag:
		return d.WithCollection(position, d.bag(length))
	case form.Records, form.Grid:
		return d.WithCollection(position, d.table(length, reach))
	}
	return d.WithCollection(position, d.collect(d.model, d.members(length, reach)))
}

// members returns the numbers of a collection, or the indices of its letters.
func (d *drawer) members(length int, reach int64) []int64 {
	if d.Letters != nil {
		return d.letters(length, reach)
	} else if d.Most > 0 {
		reach = min(reach, d.Most-d.Least)
	}
	distinct := d.Distinct || d.Holds == form.Set
	if distinct {
		reach += int64(length) - 1
	}
	row := d.row(length, reach)
	if factor := 2 + d.Int64N(3); d.IntN(8) == 0 && reach >= 2*factor {
		for i := range row {
			row[i] = max(row[i]/factor*factor, d.Least*factor) - d.Least
		}
	}
	d.balance(row, reach)
	for i := range row {
		for distinct && slices.Contains(row[:i], row[i]) {
			row[i] = d.Int64N(reach + 1)
		}
	}
	for i := range row {
		if row[i] += d.Least; d.Most > 0 {
			row[i] = min(row[i], d.Most)
		}
	}
	if d.Order != 0 {
		slices.SortFunc(row, func(a, b int64) int { return d.Order * int(a-b) })
	}
	return row
}

// balance sometimes puts one member near the sum or the XOR of the rest.
func (d *drawer) balance(row []int64, reach int64) {
	const slack = 4
	at, sum, xor := d.IntN(len(row)), int64(0), int64(0)
	for i, n := range row {
		if i != at {
			sum, xor = sum+n+d.Least, xor^(n+d.Least)
		}
	}
	near := [...]int64{sum + d.Int64N(3) - 1, xor, xor ^ 1, -1, -1, -1, -1, -1, -1, -1}[d.IntN(10)] - d.Least
	if near >= 0 && near <= slack*reach {
		row[at] = near
	}
}

// row returns numbers from 0 to reach.
func (d *drawer) row(length int, reach int64) []int64 {
	row, number := make([]int64, length), func() int64 { return d.Int64N(reach + 1) }
	for i := range row {
		row[i] = number()
	}
	few, prefix, shuffled := [...]int64{number(), number(), d.Int64N(2)}, d.IntN(length+1), d.IntN(2) == 0
	switch d.IntN(12) {
	case 0, 1: // pairs
		for i := 1; i < length; i += 2 {
			row[i] = row[i-1]
		}
	case 2: // few different numbers
		for i := range row {
			row[i] = few[d.IntN(len(few))]
		}
	case 3: // a run from the least
		for i := range row[:prefix] {
			row[i] = min(int64(i), reach)
		}
	case 4, 5: // a constant start, or end
		constant := few[1+d.IntN(2)]
		for i := range row[:prefix] {
			row[i] = constant
		}
		if shuffled = false; d.IntN(3) == 0 {
			slices.Reverse(row)
		}
	case 6: // nearly equal
		for i := range row {
			row[i] = max(few[0]-d.Int64N(3), 0)
		}
	case 7: // mostly the least
		for i := range row {
			row[i] *= d.Int64N(4) / 3
		}
	case 8: // a mirror
		for i := range length / 2 {
			row[length-1-i], shuffled = row[i], false
		}
	}
	if shuffled {
		d.Shuffle(length, func(i, j int) { row[i], row[j] = row[j], row[i] })
	}
	return row
}

// letters takes a few letters of a large alphabet, so that they repeat.
func (d *drawer) letters(length int, reach int64) []int64 {
	order := d.Perm(len(d.Letters))
	if d.IntN(2) == 0 {
		slices.Sort(order)
	}
	row := d.row(length, min(reach, int64(len(order)-1)))
	for i, n := range row {
		row[i] = int64(order[min(n, int64(len(order)-1))])
	}
	return row
}

// collect returns a string, a tuple or a set that is like another.
func (d *drawer) collect(like shape.Value, numbers []int64) shape.Value {
	members := make([]shape.Value, len(numbers))
	for i, n := range numbers {
		switch {
		case like.Kind == shape.String:
			members[i] = shape.Text(string(d.Letters[n]))
		case len(like.Members) > 0 && like.Members[0].Kind == shape.Truth:
			members[i] = shape.Bool(n != 0)
		default:
			members[i] = shape.Int(n)
		}
	}
	return form.Holding(like, members)
}

// table returns so many records, or a grid of about so many cells.
func (d *drawer) table(length int, reach int64) shape.Value {
	height, width := length, d.Width
	if d.Holds == form.Grid {
		if height = 1 + d.IntN(length); d.IntN(4) > 0 {
			height = 1 + d.IntN(1+length/3)
		}
		if width = (length + height - 1) / height; d.IntN(2) == 0 {
			height, width = width, height
		}
	}
	var rows []shape.Value
	for row := range slices.Chunk(d.members(height*width, reach), width) {
		rows = append(rows, d.collect(d.model.Members[0], row))
	}
	return form.Holding(d.model, rows)
}

// bag returns some members of the example, in its order. Half the time they are near one another
// in sorted order, and so likelier to interact.
func (d *drawer) bag(length int) shape.Value {
	const mostMembers = 1 << 10
	pool := d.model.Members[:min(len(d.model.Members), mostMembers)]
	order := d.Perm(len(pool))
	if span := 2 * length; d.IntN(2) == 0 && span < len(pool) {
		slices.SortFunc(order, func(i, j int) int { return shape.Compare(pool[i], pool[j]) })
		order = order[d.IntN(len(pool)-span):][:span]
		d.Shuffle(span, func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	var members []shape.Value
	for _, i := range slices.Sorted(slices.Values(order[:min(length, len(order))])) {
		members = append(members, pool[i])
	}
	return form.Holding(d.model, members)
}
