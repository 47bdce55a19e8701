package search

import (
	"context"
	"math/bits"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A memo maps keys to cells. The states inside a box at the origin are in an
// array, and the others in a hash table. The box grows over the others whenever
// it would still be an eighth full, so a state costs at most 32 bytes in the
// array, and in the table its key, 8 bytes and at most 22 for its slot.
type memo struct {
	game.Account
	count int // of the states that have a cell

	sides   []int64 // of the box
	strides []int64
	array   []cell
	bounds  []int64 // the sides that would hold every state; nil if no box can

	entries pile     // for each state, its length<<32 | its cell, and then its key
	slots   []uint64 // the top of the hash, over 1 + the entry's place in the pile
	hashed  int
}

const (
	placeBits = 44
	freeBox   = 1 << 10 // a box this small is allowed however empty
	sparsity  = 8
)

func newMemo(budget *game.Budget) memo {
	return memo{Account: budget.Account(), entries: pile{Account: budget.Account()}}
}

func (m *memo) clear() {
	m.Close()
	m.entries.clear()
	*m = newMemo(m.Budget())
}

// offset returns the place of a key in the array, or -1.
func (m *memo) offset(key []int64) int64 {
	if len(key) != len(m.sides) || len(key) == 0 {
		return -1
	}
	var at int64
	for i, n := range key {
		if uint64(n) >= uint64(m.sides[i]) {
			return -1
		}
		at += n * m.strides[i]
	}
	return at
}

func (m *memo) get(key []int64) cell {
	if at := m.offset(key); at >= 0 {
		return m.array[at]
	}
	if m.hashed > 0 {
		if entry, _ := m.find(key, hash(key)); entry != nil {
			return cell(entry[0])
		}
	}
	return 0
}

// set fails only for a key that is new, with errMemory. The memo must then be cleared.
func (m *memo) set(ctx context.Context, key []int64, c cell) error {
	if at := m.offset(key); at >= 0 {
		if m.array[at] == 0 {
			m.count++
		}
		if m.array[at] = c; c == 0 {
			m.count--
		}
		return nil
	}
	h := hash(key)
	entry, slot := m.find(key, h)
	if entry == nil {
		covered, err := m.cover(ctx, key)
		if err != nil {
			return err
		} else if covered {
			return m.set(ctx, key, c)
		}
		if entry, err = m.insert(ctx, key, h, slot); err != nil {
			return err
		}
	}
	entry[0] = int64(len(key))<<32 | int64(c)
	return nil
}

func hash(key []int64) uint64 {
	h := uint64(len(key))
	for ; len(key) >= 8; key = key[4:] { // only the last mix waits for the words before
		h = mix(h, mix(mix(0x243f6a8885a308d3, uint64(key[0])), uint64(key[1]))+mix(mix(0x13198a2e03707344, uint64(key[2])), uint64(key[3])))
	}
	for _, n := range key {
		h = mix(h, uint64(n))
	}
	return h
}

func mix(h, word uint64) uint64 {
	high, low := bits.Mul64(h^word^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	return high ^ low
}

// find returns the entry of a key, or else the free slot where it belongs.
func (m *memo) find(key []int64, h uint64) (entry []int64, free *uint64) {
	if len(m.slots) == 0 {
		return nil, nil
	}
	for i := h; ; i++ {
		slot := &m.slots[i&uint64(len(m.slots)-1)]
		if *slot == 0 {
			return nil, slot
		}
		if (*slot^h)>>placeBits == 0 {
			place := *slot&(1<<placeBits-1) - 1
			entry = m.entries.chunks[place>>chunkBits][place&(1<<chunkBits-1):]
			if slices.Equal(entry[1:1+entry[0]>>32], key) {
				return entry, nil
			}
		}
	}
}

func slotFor(h uint64, chunk, offset int) uint64 {
	return h>>placeBits<<placeBits | (uint64(chunk)<<chunkBits + uint64(offset) + 1)
}

func (m *memo) insert(ctx context.Context, key []int64, h uint64, slot *uint64) ([]int64, error) {
	if 4*(m.hashed+1) > 3*len(m.slots) {
		if err := m.rehash(ctx, max(64, 2*len(m.slots))); err != nil {
			return nil, err
		}
		_, slot = m.find(key, h)
	}
	entry, err := m.entries.extend(1 + len(key))
	if err != nil {
		return nil, err
	}
	copy(entry[1:], key)
	last := len(m.entries.chunks) - 1
	*slot = slotFor(h, last, len(m.entries.chunks[last])-len(entry))
	m.hashed++
	m.count++
	return entry, nil
}

func (m *memo) rehash(ctx context.Context, size int) error {
	if err := reserve(&m.Account, sizeOf[uint64](size-len(m.slots))); err != nil {
		return err
	}
	m.slots = nil // the entries say all that it did, so the collector may have it first
	m.slots = make([]uint64, size)
	return m.eachEntry(ctx, func(key []int64, _ cell, chunk, offset int) {
		h := hash(key)
		i := h
		for m.slots[i&uint64(size-1)] != 0 {
			i++
		}
		m.slots[i&uint64(size-1)] = slotFor(h, chunk, offset)
	})
}

// eachEntry visits the hashed states. That takes seconds in a large table, so it
// gives up when the context ends; a small table is worth finishing and keeping.
func (m *memo) eachEntry(ctx context.Context, visit func(key []int64, c cell, chunk, offset int)) error {
	for i, chunk := range m.entries.chunks {
		if len(m.entries.chunks)-i > fewChunks && ctx.Err() != nil {
			return memoryError{context.Cause(ctx)}
		}
		for at := 0; at < len(chunk); {
			end := at + 1 + int(chunk[at]>>32)
			visit(chunk[at+1:end], cell(chunk[at]), i, at)
			at = end
		}
	}
	return nil
}

// cover grows the box over a new key and the whole hash table, if that pays. A
// side grows by a half at least, so the copying is linear over time.
func (m *memo) cover(ctx context.Context, key []int64) (bool, error) {
	const longestSide = 1 << 40
	if m.count == 0 && m.array == nil {
		m.bounds = make([]int64, len(key))
	}
	if len(key) != len(m.bounds) || len(key) == 0 {
		m.bounds = nil
		return false, nil
	}
	volume := 1.0
	for i, n := range key {
		if uint64(n) >= longestSide {
			m.bounds = nil
			return false, nil
		}
		if n >= m.bounds[i] {
			m.bounds[i] = n + 1
			if m.sides != nil {
				m.bounds[i] = max(n+1, m.sides[i]+m.sides[i]/2)
			}
		}
		volume *= float64(m.bounds[i])
	}
	if affordable := volume <= float64(freeBox+sparsity*m.count) && reserve(&m.Account, sizeOf[cell](int(volume))) == nil; !affordable {
		return false, nil
	}
	return true, m.moveIn(ctx, int(volume))
}

// moveIn makes the bounds the box, and empties the hash table into it.
func (m *memo) moveIn(ctx context.Context, volume int) error {
	old := *m
	m.sides, m.strides, m.array = slices.Clone(m.bounds), make([]int64, len(m.bounds)), make([]cell, volume)
	last, stride := len(m.sides)-1, int64(1)
	for i := last; i >= 0; i-- {
		m.strides[i], stride = stride, stride*m.sides[i]
	}
	corner := make([]int64, len(m.sides))
	for at := int64(0); at < int64(len(old.array)); at += old.sides[last] {
		for i := range corner {
			corner[i] = at / old.strides[i] % old.sides[i]
		}
		copy(m.array[m.offset(corner):], old.array[at:at+old.sides[last]])
	}
	err := m.eachEntry(ctx, func(key []int64, c cell, _, _ int) {
		if m.array[m.offset(key)] = c; c == 0 {
			m.count--
		}
	})
	m.Give(sizeOf[cell](len(old.array)) + sizeOf[uint64](len(old.slots)))
	m.entries.clear()
	m.slots, m.hashed = nil, 0
	return err
}
