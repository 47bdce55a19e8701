package python

import (
	"cmp"
	"slices"
)

// Most of what programs sort is words, or can be ranked by words, and then needs no comparison of values.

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
	switch {
	case !allWords(row):
		return false
	case len(row) <= fewWords:
		t.spend(len(row) * len(row) / 2)
		for i := 1; i < len(row); i++ {
			n, j := row[i].n, i
			for ; j > 0 && row[j-1].n > n; j-- {
				row[j].n = row[j-1].n
			}
			row[j].n = n
		}
	case slices.IsSortedFunc(row, func(a, b Value) int { return cmp.Compare(a.n, b.n) }):
		t.spend(2 * len(row))
	case len(row) <= someWords:
		t.spend(24 * len(row))
		var words [someWords]int64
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

// Up to so many words are sorted by insertion, and up to so many on the stack.
const fewWords, someWords = 24, 256

// sortRanked is a stable sort of values by their keys, which it may leave as they were. It declines unless they have ranks.
func (t *Thread) sortRanked(keys, values []Value) (done bool) {
	if len(keys) > someWords {
		ranks := t.values(len(keys))
		if done = t.rank(keys, ranks); done {
			t.radixSort(ranks, values)
		}
		return done
	}
	held := t.push(2 * len(keys))
	ranks, before := held.locals[:len(keys)], held.locals[len(keys):]
	if done = t.rank(keys, ranks); done {
		for i := range ranks {
			ranks[i].n = ranks[i].n*someWords + int64(i)
		}
		t.sortWords(ranks)
		copy(before, values)
		for i, rank := range ranks {
			values[i] = before[rank.n%someWords]
		}
	}
	t.pop(held)
	return done
}

// mostRanks leaves room in a word for a place among someWords.
const mostRanks = 1 << 55

// rank gives each key a natural number in the same order, if all are words, short strings or tuples of as many words.
func (t *Thread) rank(keys, ranks []Value) bool {
	clear(ranks)
	if keys[0].is(strKind) {
		const letters = 6 // of 9 bits, since a string that has ended comes before any letter
		for i, key := range keys {
			if t.spend(10); !key.is(strKind) || key.size() > letters {
				return false
			}
			for j, c := range key.bytes() {
				ranks[i].n |= (int64(c) + 1) << (9 * (letters - 1 - j))
			}
		}
		return true
	}
	width := 1
	column := func(key Value, _ int) Value { return key }
	if keys[0].is(tupleKind) {
		width = keys[0].size()
		column = func(key Value, j int) Value {
			if !key.is(tupleKind) || key.size() != width {
				return None()
			}
			return key.o.elems[key.offset()+j]
		}
	}
	// Each column is a digit, in a base as large as its range.
	possible := uint64(1)
	for j := range width {
		t.spend(6 * len(keys))
		least, most := column(keys[0], j).n, column(keys[0], j).n
		for _, key := range keys {
			x := column(key, j)
			if x.o != nil {
				return false
			}
			least, most = min(least, x.n), max(most, x.n)
		}
		if uint64(most-least) >= mostRanks/possible {
			return false
		}
		base := most - least + 1
		possible *= uint64(base)
		for i, key := range keys {
			ranks[i].n = ranks[i].n*base + column(key, j).n - least
		}
	}
	return width > 0
}
