package nimber

import (
	"math/bits"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/grundy/grundy/internal/game"
)

// A table maps whole keys to facts, by linear probing. Threads read and write it
// without locks, because a key never moves or leaves unless they are all paused.
type table[K Key] struct {
	game.Account
	slots []slot[K]

	// solved has a bit set for each key whose value is known, and by chance for a few
	// others. Unlike the slots it stays in the cache, and most large pieces are not solved.
	solved []uint32

	_     [64]byte // keeps the count, which all threads write, off the line that they read
	count atomic.Int64
}

// A slot's state is 0 while it is empty, claimed while its key is written, and then
// the facts with their effort above them: the logarithm of the work that they took.
type slot[K Key] struct {
	state uint64 // no atomic.Uint64, whose methods are not inlined where a generic type is used
	key   K
}

const (
	effortShift = 56
	claimed     = 1 << effortShift
	fewestSlots = 1 << 10
)

// home returns the first slot for a key, and its bit in solved. Homes
// keep their order when the table grows, so it is copied from front to back.
func (t *table[K]) home(key K) uint64 {
	home, _ := bits.Mul64(hash(key), uint64(len(t.slots)))
	return home
}

// hash has its first step outside the loop, so that a key of one word has no loop.
func hash[K Key](key K) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h := (key[0] ^ key[0]>>29) * odd
	for i := 1; i < len(key); i++ {
		h = (h ^ h>>29 ^ key[i]) * odd
	}
	return h
}

// get returns what is known of a key, given its home.
func (t *table[K]) get(key K, home uint64) facts {
	for at := int(home); ; {
		s := &t.slots[at]
		state := atomic.LoadUint64(&s.state)
		if state == 0 {
			return unknown
		} else if state != claimed && s.key == key {
			return facts(state) & unknown
		}
		if at++; at == len(t.slots) {
			at = 0
		}
	}
}

// put adds to what is known of a key, and reports whether the key is new. Two
// threads may each add the same key, which wastes a slot and no more.
func (t *table[K]) put(key K, f facts, effort uint64) bool {
	home := t.home(key)
	if f.settled() {
		atomic.OrUint32(&t.solved[home/32], 1<<(home%32))
	}
	for at := int(home); ; {
		s := &t.slots[at]
		switch state := atomic.LoadUint64(&s.state); {
		case state == 0:
			if atomic.CompareAndSwapUint64(&s.state, 0, claimed) {
				s.key = key
				atomic.StoreUint64(&s.state, effort<<effortShift|uint64(f))
				return true
			}
		case state != claimed && s.key == key:
			if atomic.CompareAndSwapUint64(&s.state, state, max(effort, state>>effortShift)<<effortShift|state&uint64(f)) {
				return false
			}
		case at+1 == len(t.slots):
			at = 0
		default:
			at++
		}
	}
}

func (*table[K]) slotBytes() int { return int(unsafe.Sizeof(slot[K]{})) + 1 }

// crowded reports whether probing has become slow.
func (t *table[K]) crowded() bool { return t.count.Load() >= int64(len(t.slots))/8*5 }

// grow moves the table to at least so many slots, as far as the memory allows.
func (t *table[K]) grow(least, threads int) error {
	const quickly, largeBytes = 1 << 20, 64 << 20
	size, old := t.slotBytes(), t.slots
	length := 2 * len(old)
	if len(old) < quickly {
		length *= 2
	}
	// The old table and the new are held together, so the last step is a long one. An
	// eighth of the memory is left for the other parts of a sum.
	room := int(t.Budget().Free()-t.Budget().Limit()/8) / size
	if length >= room/4 {
		length = room
	}
	length = max(length, least)
	if err := t.Take(int64(length), int64(size), "the search"); err != nil {
		return err
	}
	t.slots, t.solved = make([]slot[K], length), make([]uint32, length/32+1)
	useHugePages(t.slots)
	var copiers sync.WaitGroup
	if len(old) < 1<<14 {
		threads = 1
	}
	for i := 1; i < threads; i++ {
		copiers.Go(func() { t.copy(old[len(old)*i/threads : len(old)*(i+1)/threads]) })
	}
	t.copy(old[:len(old)/threads])
	copiers.Wait()
	freed := len(old) * size
	if t.Give(int64(freed)); freed >= largeBytes {
		debug.FreeOSMemory()
	}
	return nil
}

func (t *table[K]) copy(from []slot[K]) {
	for i := range from {
		if state := atomic.LoadUint64(&from[i].state); state != 0 {
			t.put(from[i].key, facts(state)&unknown, state>>effortShift)
		}
	}
}

// makeRoom grows a crowded table or, if the memory is used up, thins it.
func (t *table[K]) makeRoom(threads int) {
	size := int64(t.slotBytes())
	spare := (t.Budget().Free() - t.Budget().Limit()/8) / size
	if spare < int64(len(t.slots))/2*3 || t.grow(0, threads) != nil {
		t.thin()
	}
}

// thin forgets the entries that took least work, a third of them or more. That
// costs time, and never an answer.
func (t *table[K]) thin() {
	var byEffort [1 << (64 - effortShift)]int64
	empty := 0
	for i := range t.slots {
		effort := atomic.LoadUint64(&t.slots[i].state) >> effortShift
		if byEffort[effort]++; effort == 0 {
			empty = i
		}
	}
	count, dropped, cheap := int64(len(t.slots))-byEffort[0], int64(0), uint64(0)
	for dropped < count/3 {
		cheap++
		dropped += byEffort[cheap]
	}
	clear(t.solved)
	// No run of slots crosses an empty one, so each entry lands at or before its old place.
	for i := range t.slots {
		s := &t.slots[(empty+i)%len(t.slots)]
		if state := atomic.SwapUint64(&s.state, 0); state>>effortShift > cheap {
			t.put(s.key, facts(state)&unknown, state>>effortShift)
		}
	}
	t.count.Store(count - dropped)
}

func (t *table[K]) clear() {
	t.Close()
	t.slots, t.solved = nil, nil
	t.count.Store(0)
}
