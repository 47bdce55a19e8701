package clause

import "slices"

// A generator runs late, and only as far as it is used. The translation runs it at once
// and whole. That comes to the same if it changes nothing, is used once, and finds what
// it reads unchanged until it has been used; its faults are then only possible ones.

// A watch is what an iterator has read.
type watch struct {
	reads map[any]bool // cells and lists
	stale bool         // one of them has changed since
	used  bool
}

// iterator returns the iterator whose members run puts in the list that it is given.
func (t *translator) iterator(run func(into *list)) *list {
	l := t.newList(nil)
	w := &watch{reads: map[any]bool{}}
	older, faults := t.lists, len(t.faults)
	t.running = append(t.running, generating{w, older, l})
	run(l)
	t.running = t.running[:len(t.running)-1]
	t.unsure = t.unsure || len(t.faults) > faults
	l.kind, l.watch = anIterator, w
	t.waiting = append(t.waiting, w)
	return l
}

// generating is an iterator that is being run.
type generating struct {
	*watch
	older int // the lists up to this number were made before it
	into  *list
}

func (t *translator) noteRead(what any) {
	for _, g := range t.running {
		t.spend(1)
		g.reads[what] = true
	}
}

func (t *translator) noteChange(what any) {
	t.spend(len(t.waiting) / 4)
	for _, w := range t.waiting {
		w.stale = w.stale || w.reads[what]
	}
	if l, ok := what.(*list); ok && len(t.running) > 0 {
		if g := t.running[len(t.running)-1]; l.number <= g.older && l != g.into {
			t.outside("a generator that changes a list from outside")
		}
	}
}

// consume notes that an iterator is about to be used.
func (t *translator) consume(l *list) {
	w := l.watch
	if w.used || slices.ContainsFunc(t.since(l), func(s *scope) bool { return s.guard == nil }) {
		t.outside("an iterator that may be used twice")
	}
	if w.used = true; l.busy == 0 {
		t.unwatch(w)
	}
	for _, g := range t.running { // which use it late in their turn
		t.spend(len(w.reads))
		for what := range w.reads {
			g.reads[what] = true
		}
	}
	t.mustBeFresh(w)
}

func (t *translator) unwatch(w *watch) {
	t.waiting = slices.DeleteFunc(t.waiting, func(other *watch) bool { return other == w })
}

func (t *translator) mustBeFresh(w *watch) {
	if w.stale {
		t.outside("a generator that reads what changes before it is used")
	}
}

// using runs code that takes the members of v one at a time, while v may not change.
func (t *translator) using(v value, run func()) {
	var held []*list
	t.spread(v, func(v value) value {
		if l, ok := v.(*list); ok && (!l.frozen || l.watch != nil) {
			l.busy++
			held = append(held, l)
		}
		return none{}
	})
	run()
	for _, l := range held {
		if l.busy--; l.watch != nil {
			t.mustBeFresh(l.watch)
			t.unwatch(l.watch)
		}
	}
}
