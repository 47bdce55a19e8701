package python

import "slices"

func allWords(row []Value) bool {
	for _, x := range row {
		if x.o != nil {
			return false
		}
	}
	return true
}

// sortWords sorts a row of ints that fit words, and reports whether it is one.
func (t *Thread) sortWords(row []Value) bool {
	const few, some = 24, 256
	switch {
	case !allWords(row):
		return false
	case len(row) <= few:
		t.spend(len(row) * len(row) / 2)
		for i := 1; i < len(row); i++ {
			n, j := row[i].n, i
			for ; j > 0 && row[j-1].n > n; j-- {
				row[j].n = row[j-1].n
			}
			row[j].n = n
		}
	case len(row) <= some:
		t.spend(24 * len(row))
		var words [some]int64
		for i, x := range row {
			words[i] = x.n
		}
		slices.Sort(words[:len(row)])
		for i := range row {
			row[i].n = words[i]
		}
	default:
		t.radixSort(row, nil)
	}
	return true
}

// radixSort is a stable sort of words, which moves the values with them if there are any. It pays as it goes, so
// that a deadline can end it.
func (t *Thread) radixSort(keys, values []Value) {
	const digitBits, digits = 10, 1 << 10
	least, most := keys[0].n, keys[0].n
	for _, x := range keys {
		least, most = min(least, x.n), max(most, x.n)
	}
	from, fromValues, to, toValues := keys, values, t.values(len(keys)), t.values(len(values))
	places := take(t, &t.stocks.indexes, digits)
	for shift := 0; uint64(most-least)>>shift != 0; shift += digitBits {
		clear(places)
		for _, x := range from {
			places[uint64(x.n-least)>>shift%digits]++
		}
		var sum int32
		for digit, n := range places {
			places[digit], sum = sum, sum+n
		}
		for i, x := range from {
			t.spend(6)
			place := &places[uint64(x.n-least)>>shift%digits]
			if to[*place].n = x.n; values != nil {
				toValues[*place] = fromValues[i]
			}
			*place++
		}
		from, fromValues, to, toValues = to, toValues, from, fromValues
	}
	copy(keys, from)
	copy(values, fromValues)
}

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
	if len(row) > 4*shortRun && allWords(s.keys) {
		t.radixSort(s.keys, s.values)
	} else {
		s.sort(0, len(row))
	}
	if descending {
		s.reverse(0, len(row))
	}
}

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
