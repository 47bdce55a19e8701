package python

import "slices"

// combinatorics is the part of itertools that chooses members. Each iterator keeps the indexes of its last choice, and
// steps them to the next in lexicographic order.
func combinatorics() []native {
	return []native{
		{"product(*iterables, repeat=)", product},
		{"permutations(iterable, r=)", permutations},
		{"combinations(iterable, r)", func(t *Thread, a []Value) Value { return t.combinations(a[0], a[1], 1) }},
		{"combinations_with_replacement(iterable, r)", func(t *Thread, a []Value) Value { return t.combinations(a[0], a[1], 0) }},
	}
}

// choices yields, for the indexes as they are and then after each step, the tuple with those members of the pools.
// The pools repeat if they are fewer than the indexes.
func (t *Thread) choices(pools [][]Value, indexes []int, step func() bool) Value {
	started := false
	return t.iterator(func(t *Thread) (Value, bool) {
		if t.spend(2 * cap(indexes)); started && !step() {
			return Value{}, false
		}
		started = true
		v, members := t.view(tupleKind, len(indexes))
		pool := 0
		for i, index := range indexes {
			members[i] = pools[pool][index]
			if pool++; pool == len(pools) {
				pool = 0
			}
		}
		return v, true
	})
}

func product(t *Thread, a []Value) Value {
	pools := allocateSlice[[]Value](t, a[0].size())
	for i, iterable := range a[0].elems() {
		pools[i] = t.tupleOf(iterable).elems()
	}
	times := t.amount(t.natural(a[1].or(Int(1)), "repeat argument cannot be negative"))
	if times > 0 && slices.ContainsFunc(pools, func(pool []Value) bool { return len(pool) == 0 }) {
		return t.iter(bitSet(0))
	}
	indexes := allocateSlice[int](t, t.checkLen(float64(len(pools))*float64(times)))
	return t.choices(pools, indexes, func() bool {
		for i := len(indexes) - 1; i >= 0; i-- {
			if indexes[i]++; indexes[i] < len(pools[i%len(pools)]) {
				return true
			}
			indexes[i] = 0
		}
		return false
	})
}

// combinations chooses indexes of which each is at least gap above the one before.
func (t *Thread) combinations(iterable, size Value, gap int) Value {
	pool, r := t.tupleOf(iterable).elems(), t.amount(t.natural(size, "r must be non-negative"))
	if r > 0 && gap*(r-1) >= len(pool) {
		return t.iter(bitSet(0))
	}
	indexes := allocateSlice[int](t, r)
	for i := range indexes {
		indexes[i] = gap * i
	}
	return t.choices([][]Value{pool}, indexes, func() bool {
		i := r - 1
		for i >= 0 && indexes[i] == len(pool)-1-gap*(r-1-i) {
			i--
		}
		if i < 0 {
			return false
		}
		for indexes[i]++; i+1 < r; i++ {
			indexes[i+1] = indexes[i] + gap
		}
		return true
	})
}

// permutations keeps all the indexes, with the unused ones ascending after the first r. To reverse those makes the
// last arrangement that starts so, and the usual step to the next permutation does the rest.
func permutations(t *Thread, a []Value) Value {
	pool := t.tupleOf(a[0]).elems()
	r := len(pool)
	if a[1].given() {
		r = t.amount(t.natural(a[1], "r must be non-negative"))
	}
	if r > len(pool) {
		return t.iter(bitSet(0))
	}
	all := allocateSlice[int](t, len(pool))
	for i := range all {
		all[i] = i
	}
	return t.choices([][]Value{pool}, all[:r], func() bool {
		slices.Reverse(all[r:])
		i := len(all) - 2
		for i >= 0 && all[i] > all[i+1] {
			i--
		}
		if i < 0 {
			return false
		}
		j := len(all) - 1
		for all[j] < all[i] {
			j--
		}
		all[i], all[j] = all[j], all[i]
		slices.Reverse(all[i+1:])
		return true
	})
}
