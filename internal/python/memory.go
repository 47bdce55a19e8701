package python

import (
	"runtime"
	"slices"
	"unsafe"
	"weak"
)

// A heap measures the memory that a thread keeps alive. What was allocated is mostly garbage, and what is alive may be
// held by nothing but a half-evaluated expression, so only the garbage collector can tell the two apart. As a heap
// profiler does, the thread keeps a weak pointer to every large allocation, and to one small one in each 32 KiB or so,
// which stands for that much. When the sum outgrows what is reserved, it collects garbage and drops the dead.
type heap struct {
	samples   []sample
	sampled   int64  // the sum of their bytes
	countdown int    // bytes until the next small sample
	random    uint64 // spaces the samples, so that no loop can keep step with them; the same in every run
	reserved  int64  // for the heap
	unchecked bool   // the host is making a value, and can take no error

	stack, stackRoom int // bytes of Go's stack that are in use, by estimate, and that are reserved
}

type sample struct {
	alive func() bool
	bytes int64
}

const (
	longest = 1 << 27 // members or bytes of one value, so that a pass over it takes at most about a second

	sampleEvery   = 32 << 10
	freeMemory    = 32 << 20 // also the least garbage between two collections
	defaultMemory = 1 << 30

	// Go ends the process when a stack passes 1 GB, and two threads may share one.
	maxStack      = 240 << 20
	freeStack     = 2 << 20
	nestingWeight = 640 // of stack, for each level of a nested value or iterator
)

// allocate returns a new T, which is to keep so many more bytes alive.
func allocate[T any](t *Thread, extra int) *T {
	p := new(T)
	bytes := int(unsafe.Sizeof(*p)) + extra
	t.fuel -= 40
	if t.countdown -= bytes; t.countdown < 0 {
		weight := t.smallWeight()
		t.room(weight)
		watch(t, p, weight)
	}
	return p
}

// allocateSlice checks the limits before it allocates.
func allocateSlice[T any](t *Thread, n int) []T {
	if n == 0 {
		return nil
	}
	var element T
	bytes := int64(t.checkLen(float64(n))) * int64(unsafe.Sizeof(element))
	t.fuel -= 30 + bytes/4
	if bytes < sampleEvery {
		if t.countdown -= int(bytes); t.countdown >= 0 {
			return make([]T, n)
		}
		bytes = t.smallWeight()
	}
	t.room(bytes)
	s := make([]T, n)
	watch(t, &s[0], bytes)
	return s
}

// checkLen returns a length that has been computed, if a value can have it.
func (t *Thread) checkLen(n float64) int {
	if n > longest {
		panic(t.limit("a string or a container cannot have more than %d members", longest))
	}
	return int(n)
}

// smallWeight starts the next countdown, and returns how many bytes the allocation that ended this one stands for.
func (t *Thread) smallWeight() (bytes int64) {
	for ; t.countdown < 0; bytes += sampleEvery {
		t.random = t.random*6364136223846793005 + 1442695040888963407
		t.countdown += int(t.random>>33) % (2 * sampleEvery)
	}
	return bytes
}

func watch[T any](t *Thread, p *T, bytes int64) {
	w := weak.Make(p)
	t.samples = append(t.samples, sample{func() bool { return w.Value() != nil }, bytes})
	t.sampled += bytes
}

// Room lets a [Func] ask for memory before it allocates much.
func (t *Thread) Room(bytes int64) error { return t.try(func() { t.room(min(bytes, 1<<60)) }) }

// room makes sure that so many more bytes may be allocated.
func (t *Thread) room(bytes int64) {
	if t.unchecked {
		return
	}
	t.spend(0)
	if t.sampled+bytes <= t.reserved+freeMemory {
		return
	}
	t.collectGarbage()
	// Headroom in proportion keeps the cost of all collections linear. The last eighth is for garbage too.
	need := t.sampled + bytes
	if t.reserve(need+need/2, t.stackRoom) != nil {
		t.must(t.reserve(need+need/8, t.stackRoom))
	}
}

func (t *Thread) collectGarbage() {
	runtime.GC()
	t.samples = slices.DeleteFunc(t.samples, func(s sample) bool {
		dead := !s.alive()
		if dead {
			t.sampled -= s.bytes
		}
		return dead
	})
}

// reserve asks the host for a heap and a stack of these sizes.
func (t *Thread) reserve(heap int64, stack int) error {
	if heap < freeMemory/2 {
		heap = 0
	}
	total := heap
	if stack > freeStack {
		total += 2 * int64(stack) // Go doubles a stack by copying it
	}
	if t.Reserve != nil {
		if err := t.Reserve(total); err != nil {
			return err
		}
	} else if total > defaultMemory {
		return t.limit("the program needs more than a GiB of memory")
	}
	t.reserved, t.stackRoom = heap, stack
	return nil
}

// descend is called before each step of a recursion, with a bound on the stack that the step takes.
func (t *Thread) descend(weight int) {
	if t.stack += weight; t.stack > t.stackRoom {
		t.deepen()
	}
}

func (t *Thread) ascend(weight int) { t.stack -= weight }

func (t *Thread) deepen() {
	switch {
	case t.stack <= freeStack:
		t.stackRoom = freeStack
	case t.stack > maxStack:
		panic(t.limit("calls or values are nested too deeply").hint("check that the recursion ends, or write it as a loop"))
	default:
		t.must(t.reserve(t.reserved, min(t.stack+t.stack/2, maxStack)))
	}
}

// relax gives back what a program that has failed no longer needs.
func (t *Thread) relax() {
	if t.reserved > 0 || t.stackRoom > freeStack {
		t.frames = nil
		t.collectGarbage()
		_ = t.reserve(min(t.reserved, t.sampled), 0) // which is no more than before
	}
}

// Close gives back all the memory that the thread has reserved. Its modules should be dropped.
func (t *Thread) Close() {
	t.samples, t.sampled, t.frames = nil, 0, nil
	_ = t.reserve(0, 0) // nothing cannot be refused
}
