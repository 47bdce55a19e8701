package python

import "math/bits"

// A table is a hash table that keeps its entries in the order of their insertion.
type table struct {
	entries []entry
	index   []int32 // by hash, 1 + the place of an entry; 0 is free and -1 was deleted; nil while a scan is as fast
	live    int
	first   int   // no entry before this one is live
	added   int32 // counts insertions, for a loop to notice
	filled  int   // insertions since the index was built, which has twice as many slots as may be filled

	temp    bool // its rows may be in the slab, as a dict's are if the dict is
	flavor  flavor
	factory Value   // of a defaultdict, or None
	least   []Value // of a set that pop has been called on: a heap of its members, and of some former ones
}

// An entry whose key is absent has been deleted.
type entry struct {
	key, value Value
	hash       uint64
}

const scannedEntries = 8

// find returns the place of a key's entry or -1, and the slot of the index that has it or is free for it.
func (t *Thread) find(tb *table, key Value, hash uint64) (place, slot int) {
	if tb.index == nil {
		for i := range tb.entries {
			if e := &tb.entries[i]; e.hash == hash && (e.key == key || t.equal(e.key, key)) {
				return i, 0
			}
		}
		return -1, 0
	}
	t.fuel -= 10
	for i := hash; ; i++ {
		slot := int(i & uint64(len(tb.index)-1))
		place := int(tb.index[slot]) - 1
		if place == -1 {
			return -1, slot
		} else if place >= 0 {
			if e := &tb.entries[place]; e.hash == hash && (e.key == key || t.equal(e.key, key)) {
				return place, slot
			}
		}
		t.fuel -= 2
	}
}

func (t *Thread) get(tb *table, key Value) (Value, bool) {
	place, _ := t.find(tb, key, t.hash(key))
	if place < 0 {
		return Value{}, false
	}
	return tb.entries[place].value, true
}

func (t *Thread) put(tb *table, key, value Value) { t.entry(tb, key).value = value }

// entry returns the entry of a key, which is good until the next insertion. A new one has the value 0.
func (t *Thread) entry(tb *table, key Value) *entry {
	return t.hashedEntry(tb, key, t.hash(key))
}

func (t *Thread) hashedEntry(tb *table, key Value, hash uint64) *entry {
	place, slot := t.find(tb, key, hash)
	if place >= 0 {
		return &tb.entries[place]
	}
	if tb.filled == cap(tb.entries) {
		t.rebuild(tb, tb.live+tb.live/2+1)
		_, slot = t.find(tb, key, hash)
	}
	place = len(tb.entries)
	tb.entries = tb.entries[:place+1]
	e := &tb.entries[place]
	e.key, e.value, e.hash = key, Value{}, hash
	if tb.index != nil {
		tb.index[slot] = int32(place + 1)
	}
	tb.live++
	tb.added++
	tb.filled++
	return e
}

// rebuild drops the deleted entries, and makes room for at least so many.
func (t *Thread) rebuild(tb *table, room int) {
	entries, index := tb.entries[:0], tb.index
	if room > cap(entries) || room < cap(entries)/8 {
		entries, index = t.rows(tb, room)
	} else { // as in a cache, where one entry leaves for each that comes
		clear(index)
		defer func(old []entry) { clear(old[len(tb.entries):]) }(tb.entries)
	}
	t.refile(tb, tb.entries, entries, index)
}

// rows returns new rows for a table, with room for at least so many entries.
func (t *Thread) rows(tb *table, room int) (entries []entry, index []int32) {
	least := scannedEntries
	if !tb.temp {
		least = 2 // on the heap, size costs more than growing does
	}
	switch room = max(least, 1<<bits.Len(uint(room-1))); {
	case room > scannedEntries && tb.temp:
		return take(t, &t.stocks.entries, room)[:0], take(t, &t.stocks.indexes, 2*room)
	case room > scannedEntries:
		return allocateSlice[entry](t, room)[:0], allocateSlice[int32](t, 2*room)
	case tb.temp:
		return take(t, &t.stocks.entries, room)[:0], nil
	}
	return allocateSlice[entry](t, room)[:0], nil
}

// refile gives a table new rows, with the live ones of some entries.
func (t *Thread) refile(tb *table, from, entries []entry, index []int32) {
	for _, e := range from {
		t.spend(4)
		if e.key.Missing() {
			continue
		}
		entries = append(entries, e)
		for i := e.hash; index != nil; i++ {
			if slot := &index[i&uint64(len(index)-1)]; *slot == 0 {
				*slot = int32(len(entries))
				break
			}
			t.fuel--
		}
	}
	tb.entries, tb.index, tb.first, tb.filled = entries, index, 0, len(entries)
}

// remove deletes a key, and returns its value.
func (t *Thread) remove(tb *table, key Value) (Value, bool) {
	place, slot := t.find(tb, key, t.hash(key))
	if place < 0 {
		return Value{}, false
	}
	value := tb.entries[place].value
	tb.drop(place, slot)
	return value, true
}

// drop deletes the entry that find has found.
func (tb *table) drop(place, slot int) {
	tb.entries[place] = entry{key: absent()}
	if tb.index != nil {
		tb.index[slot] = -1
	}
	tb.live--
	// Both ends stay live, so that either can be popped at once.
	for len(tb.entries) > 0 && tb.entries[len(tb.entries)-1].key.Missing() {
		tb.entries = tb.entries[:len(tb.entries)-1]
	}
	tb.first = min(tb.first, len(tb.entries))
	for tb.first < len(tb.entries) && tb.entries[tb.first].key.Missing() {
		tb.first++
	}
}

// all yields the keys and values.
func (tb *table) all(yield func(key, value Value) bool) {
	for i := tb.first; i < len(tb.entries); i++ {
		if e := &tb.entries[i]; !e.key.Missing() && !yield(e.key, e.value) {
			return
		}
	}
}

func (tb *table) clear() {
	*tb = table{temp: tb.temp, added: tb.added, flavor: tb.flavor, factory: tb.factory}
}
