package table

import (
	"sync"
	"sync/atomic"
)

// mostThreads is as many as ever have a piece of work.
const mostThreads = 2 * pieces

// A valueSet has a 1 at each value that is in it.
type valueSet [1 << 16]byte

// A thread is the scratch space of one goroutine at a time.
type thread struct {
	verifier
	seen    *valueSet
	scratch *scratch
}

func (t *thread) values() *valueSet {
	if t.seen == nil {
		t.seen = new(valueSet)
	}
	return t.seen
}

// share does count pieces of work on all the threads, and own work on the first.
// That thread then takes whatever pieces are left, so it never waits for one
// that has found no core.
func share(threads []thread, count int, own func(), do func(t *thread, piece int)) {
	var taken atomic.Int32
	var done sync.WaitGroup
	done.Add(count)
	work := func(t *thread) {
		for piece := int(taken.Add(1)); piece <= count; piece = int(taken.Add(1)) {
			do(t, piece-1)
			done.Done()
		}
	}
	for i := 1; i < len(threads); i++ {
		go work(&threads[i])
	}
	own()
	work(&threads[0])
	done.Wait()
}
