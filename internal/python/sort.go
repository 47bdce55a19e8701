package python

import "slices"

// sort is list.sort: stable, and in reverse too.
func (t *Thread) sort(row []Value, key, reverse Value) {
	descending := reverse.given() && t.whole(reverse).Truth()
	if !key.given() && t.sortWords(row) {
		if descending {
			slices.Reverse(row)
		}
		return
	}
	s := sorter{t: t, keys: row}
	if key.given() {
		s.keys, s.values = t.values(len(row)), row
		for i, x := range row {
			s.keys[i] = t.apply(key, x)
		}
	}
	if len(row) > shortRun && s.keys[0].isSet() {
		panic(t.refusal("sets are ordered only by inclusion, so sorting many is not supported").hint("add key=sorted"))
	}
	if descending {
		s.reverse(0, len(row))
	}
	if len(row) <= fewestRanked || !t.sortRanked(s.keys, row) {
		s.sort(0, len(row))
	}
	if descending {
		s.reverse(0, len(row))
	}
}

// Fewer keys are sorted faster than they are ranked.
const fewestRanked = 6

// A sorter sorts keys, and moves the values with them if there are any.
type sorter struct {
	t                      *Thread
	keys, values           []Value
	spareKeys, spareValues []Value
}

// Up to this length CPython takes the first run and inserts the rest by bisection. To do the same gives its result even
// for keys that have no total order, such as sets.
const shortRun = 63

func (s *sorter) less(a, b Value) bool {
	s.t.spend(6)
	return s.t.less(a, b)
}

func (s *sorter) reverse(from, to int) {
	slices.Reverse(s.keys[from:to])
	if s.values != nil {
		slices.Reverse(s.values[from:to])
	}
}

func (s *sorter) sort(from, to int) {
	if to-from <= shortRun {
		s.insert(from, s.run(from, to), to)
		return
	}
	if s.spareKeys == nil {
		s.spareKeys, s.spareValues = s.t.values(len(s.keys)/2), s.t.values(len(s.values)/2)
	}
	middle := from + (to-from)/2
	s.sort(from, middle)
	s.sort(middle, to)
	if s.less(s.keys[middle], s.keys[middle-1]) {
		s.merge(from, middle, to)
	}
}

// run returns the end of the stretch that is ascending, or that it has reversed because it was strictly descending.
func (s *sorter) run(from, to int) int {
	if to-from < 2 {
		return to
	}
	falling, end := s.less(s.keys[from+1], s.keys[from]), from+2
	for end < to && s.less(s.keys[end], s.keys[end-1]) == falling {
		end++
	}
	if falling {
		s.reverse(from, end)
	}
	return end
}

func (s *sorter) insert(from, sorted, to int) {
	rotate := func(row []Value) {
		last := row[len(row)-1]
		if len(row) > 8 {
			copy(row[1:], row)
		} else {
			for i := len(row) - 1; i > 0; i-- {
				row[i] = row[i-1]
			}
		}
		row[0] = last
	}
	for i := sorted; i < to; i++ {
		low, high := from, i
		for low < high {
			if middle := low + (high-low)/2; s.less(s.keys[i], s.keys[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		rotate(s.keys[low : i+1])
		if s.values != nil {
			rotate(s.values[low : i+1])
		}
	}
}

func (s *sorter) merge(from, middle, to int) {
	left := s.spareKeys[:copy(s.spareKeys, s.keys[from:middle])]
	if s.values != nil {
		copy(s.spareValues, s.values[from:middle])
	}
	for i, j, k := 0, middle, from; i < len(left); k++ {
		keys, values, at := left, s.spareValues, i
		if j < to && s.less(s.keys[j], left[i]) {
			keys, values, at = s.keys, s.values, j
			j++
		} else {
			i++
		}
		if s.keys[k] = keys[at]; s.values != nil {
			s.values[k] = values[at]
		}
	}
}
