package nimber

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/grundy/grundy/internal/game"
)

// Every thread searches the whole question. Near the root each marks the option that
// it is at, and the others put that off while they have something else to do. The
// first option is never put off, since it most often makes the rest needless
// (Weill's ABDADA).
const (
	mostThreads = 64
	sharedDepth = 8
	markCount   = 1 << 12
	pollEvery   = 64      // entries that a thread stores between two looks at the others
	aloneFor    = 1 << 10 // visits, so that a small question starts no thread
)

// A crew is what the threads share besides the table.
type crew struct {
	running sync.RWMutex // is read-locked by each thread, and locked to pause them all
	pausing atomic.Bool
	marks   *[markCount]atomic.Uint32 // how many threads are at the questions that hash here
	startAt int64                     // the first thread's visits at which the others join it
}

// run puts a question to the first worker, and to others if it takes long.
func (s *Search[K]) run(ctx context.Context, sum func(*List[K]), question func(*worker[K], option) uint32) (uint32, error) {
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	} else if s.table.slots == nil {
		if err := s.table.grow(fewestSlots, 1); err != nil {
			return 0, err
		}
	}
	var answer atomic.Uint32
	var answered atomic.Bool
	s.ask = func(w *worker[K]) {
		s.crew.running.RLock()
		defer s.crew.running.RUnlock()
		w.list.clear()
		sum(&w.list)
		w.links, w.options, w.unwind = w.links[:0], w.options[:0], keepOn
		w.gather()
		if result := question(w, w.options[0]); !w.cutShort() {
			answer.Store(result)
			answered.Store(true)
		}
		s.over.Store(true)
		w.report()
	}
	s.ctx, s.crew.startAt, s.first.shares = ctx, s.first.visits+aloneFor, false
	s.over.Store(false)
	s.ask(&s.first)
	s.helpers.Wait()
	if s.table.crowded() {
		s.table.makeRoom(s.threads)
	}
	if !answered.Load() {
		return 0, cmp.Or(s.first.list.Err, context.Cause(ctx))
	}
	return answer.Load(), nil
}

// poll keeps a thread in touch with the table, the context and the other threads.
func (w *worker[K]) poll() {
	w.untilPoll = pollEvery
	if w.report(); w.table.crowded() || w.crew.pausing.Load() {
		w.pause()
	}
	if w.limit != 0 && w.cells > w.limit {
		w.list.Err = game.ErrSteps
	}
	if w.over.Load() || w.ctx.Err() != nil || w.list.Err != nil {
		w.unwind = -1
		return
	}
	if !w.shares {
		w.recruit()
		return
	}
	for depth, q := range w.path[:min(len(w.path), sharedDepth)] {
		if f := w.known(q.key); f.decides(q.n) {
			w.unwind = depth
			return
		}
	}
}

func (w *worker[K]) report() {
	const every = 1 << 16
	w.table.count.Add(w.added)
	more := w.visits - w.reported
	if all := w.visited.Add(more); all/every != (all-more)/every {
		w.env.Report("positions", all, 0)
	}
	w.added, w.reported = 0, w.visits
}

// pause makes room in the table, or waits for the thread that does.
func (w *worker[K]) pause() {
	c := &w.crew
	c.running.RUnlock()
	defer c.running.RLock()
	if c.pausing.CompareAndSwap(false, true) {
		c.running.Lock()
		defer c.running.Unlock()
		if w.table.crowded() {
			w.table.makeRoom(w.threads)
		}
		c.pausing.Store(false)
	}
}

// recruit starts the other threads once the question has proved long, and the table
// has room for all that they may add before it is next counted.
func (w *worker[K]) recruit() {
	s := w.Search
	others := min(s.threads, len(s.table.slots)/(8*pollEvery)) - 1
	if others < 1 || s.limit != 0 || w.visits < s.crew.startAt || others < s.threads-1 && w.visits < s.crew.startAt+32*aloneFor {
		return
	}
	if w.shares = true; s.crew.marks == nil {
		s.crew.marks = new([markCount]atomic.Uint32)
	}
	for range others {
		s.helpers.Go(func() { s.ask(&worker[K]{Search: s, shares: true}) })
	}
}

// hasUnlessTaken is has for an option that other threads may be at. Marks only
// change the order of the work, so it does no harm that two questions may share one.
func (w *worker[K]) hasUnlessTaken(o *option, v uint32, mayWait bool) (found, taken bool) {
	if o.first == none {
		return w.has(o, v), false
	}
	mark := &w.crew.marks[(uint32(hash(w.links[o.first].key)>>32)+v^o.heap)%markCount]
	if mayWait && mark.Load() != 0 {
		return false, true
	}
	mark.Add(1)
	found = w.has(o, v)
	mark.Add(^uint32(0))
	return found, false
}
