package python

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A set is iterated in ascending order, so its members are kept in a sorted row: a view for a frozenset, and elems for
// a set. Most are small, and are searched by bisection and combined by merging, with no hashing.
//
// A large one also gets a *table in ext, when it has been changed a few times or if it outlives the call. A change then
// empties the row, which is sorted again when it is next needed.
const smallSet, changesInRow = 32, 32

func (v Value) setSize() int {
	switch {
	case v.o.kind == frozenKind:
		return v.size()
	case v.o.kind == bitsKind:
		return bits.OnesCount64(uint64(v.n))
	case v.o.ext != nil:
		return v.table().live
	}
	return len(v.o.elems)
}

// members returns the members of a set or a frozenset, in order.
func (t *Thread) members(v Value) []Value {
	switch {
	case v.o.kind == frozenKind:
		return v.elems()
	case v.o.kind == bitsKind:
		row := t.values(v.setSize())
		for i, set := 0, uint64(v.n); set != 0; i, set = i+1, set&(set-1) {
			row[i].n = int64(bits.TrailingZeros64(set))
		}
		return row
	case len(v.o.elems) < v.setSize():
		row := t.keysOf(v.table())
		t.sortMembers(row)
		v.o.elems = row
	}
	return v.o.elems
}

// keysOf returns the keys in a row that is not in the slab, so that a frozen set may keep it.
func (t *Thread) keysOf(tb *table) []Value {
	row := allocateSlice[Value](t, tb.live)[:0]
	for key := range tb.all {
		row = append(row, key)
	}
	return row
}

// nthMember finds the least member without sorting, so that taking one member at a time is not quadratic.
func (t *Thread) nthMember(set Value, n int) Value {
	if n > 0 || len(set.o.elems) > 0 {
		return t.members(set)[n]
	}
	tb := set.table()
	if tb.least == nil {
		tb.least = t.keysOf(tb)
		t.heapify(tb.least, t.precedes)
	}
	for {
		if place, _ := t.find(tb, tb.least[0], t.hash(tb.least[0])); place >= 0 {
			return tb.entries[place].key
		}
		tb.least = t.heapPop(tb.least, t.precedes)
	}
}

func (t *Thread) precedes(a, b Value) bool { return t.order(a, b) < 0 }

func (t *Thread) sortMembers(row []Value) {
	if !t.sortWords(row) && (len(row) <= fewestRanked || !t.sortRanked(row, row)) {
		slices.SortStableFunc(row, func(a, b Value) int {
			t.spend(8)
			return t.order(a, b)
		})
	}
}

// checkMember fails unless a set can hold x.
func (t *Thread) checkMember(x Value) {
	switch k := x.kind(); {
	case x.isPair():
	case k == tupleKind || k == taggedKind:
		t.spend(x.size())
		for _, member := range x.elems() {
			if member.o != nil {
				t.descend(nestingWeight)
				t.checkMember(member)
				t.ascend(nestingWeight)
			}
		}
	case k > bitsKind || k == floatKind && math.IsNaN(x.float()):
		t.hash(x) // which fails if CPython would
		panic(t.refusal("a set cannot hold a %s, since its members must have an order", x.Type()))
	}
}

// search returns the place in a sorted row that has x, or where it belongs.
func (t *Thread) search(row []Value, x Value) (int, bool) {
	low, high := 0, len(row)
	for x.o == nil && low < high && row[low].o == nil && high <= 16 { // a scan mispredicts only once
		if row[low].n >= x.n {
			return low, row[low].n == x.n
		}
		low++
	}
	for low < high {
		middle := int(uint(low+high) >> 1)
		y := row[middle]
		order, quick := cmp.Compare(y.n, x.n), x.o == nil && y.o == nil
		if !quick {
			if order, quick = quickOrder(y, x); !quick {
				order = t.order(y, x)
			}
		}
		if t.fuel -= 3; order == 0 {
			return middle, true
		} else if order < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, false
}

// indexSet gives a set its table.
func (t *Thread) indexSet(set Value) {
	tb := allocate[table](t, 0)
	tb.temp = set.o.temp
	t.rebuild(tb, set.setSize()+1)
	for _, x := range t.members(set) {
		t.entry(tb, x)
	}
	set.o.ext = tb
}

// has is the operator "in".
func (t *Thread) has(set, x Value) bool {
	if x.o == nil && set.o.kind == bitsKind {
		return uint64(set.n)>>uint64(x.n)&1 != 0
	} else if x.o != nil {
		x = t.asMember(x)
	}
	if set.o.ext == nil && !set.o.temp && set.o.kind != bitsKind && set.setSize() > smallSet {
		t.indexSet(set)
	}
	if tb, indexed := set.o.ext.(*table); indexed {
		_, found := t.get(tb, x)
		return found
	}
	_, found := t.search(t.members(set), x)
	return found
}

// asMember checks a value that is to be looked up, where a set stands for its frozenset.
func (t *Thread) asMember(x Value) Value {
	if x.is(setKind) {
		return t.newSet(frozenKind, x)
	}
	t.checkMember(x)
	return x
}

// changing prepares a change to a set, and returns its table if the change is to be made there.
func (t *Thread) changing(set Value) *table {
	t.mutate(set.o)
	if set.o.ext != nil {
		return set.table()
	}
	if n := len(set.o.elems); n <= smallSet {
		return nil
	} else if set.o.changes++; set.o.changes <= changesInRow {
		t.spend(n / 2)
		return nil
	}
	t.indexSet(set)
	return set.table()
}

func (t *Thread) addMember(set, x Value) {
	if x.o != nil {
		t.checkMember(x)
	}
	tb := t.changing(set)
	if tb == nil {
		if i, found := t.search(set.o.elems, x); !found {
			if set.o.push(t, x); i < len(set.o.elems)-1 {
				copy(set.o.elems[i+1:], set.o.elems[i:])
				set.o.elems[i] = x
			}
		}
		return
	}
	before := tb.live
	if t.entry(tb, x); tb.live == before {
		return
	}
	set.o.elems = nil
	if len(tb.least) > 2*tb.live {
		tb.least = nil
	} else if tb.least != nil {
		tb.least = t.add(tb.least, x)
		t.siftUp(tb.least, 0, len(tb.least)-1, t.precedes)
	}
}

func (t *Thread) removeMember(set, x Value) (found bool) {
	x = t.asMember(x)
	if tb := t.changing(set); tb != nil {
		if _, found = t.remove(tb, x); found {
			set.o.elems = nil
		}
		return found
	}
	i, found := t.search(set.o.elems, x)
	if found {
		set.o.elems = slices.Delete(set.o.elems, i, i+1)
	}
	return found
}
