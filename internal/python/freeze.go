package python

// thaw says whether globals may be changed from now on, and returns what held before.
func (t *Thread) thaw(thawed bool) (was bool) {
	was, t.thawed = t.thawed, thawed
	if thawed || t.marks == 0 {
		t.end, t.objectEnd, t.letterEnd = 0, 0, 0
	} else {
		t.end, t.objectEnd, t.letterEnd = len(t.store), len(t.objects), cap(t.letters.text)
	}
	return was
}

// mutate is called before any change to an object, and again if the program has run in between.
func (t *Thread) mutate(o *object) {
	if !t.mayChange(o) {
		t.unpin(o)
	}
}

func (t *Thread) unpin(o *object) {
	if !o.watched || !t.thawed {
		t.frozen(Value{o: o})
	}
	o.pinned, o.watched = false, false
	t.changes++
}

// Watch has the next change to v counted, if it is a container that can change. Its members are not watched.
func (v Value) Watch() {
	if k := v.kind(); k >= setKind && k <= dictKind && !v.o.pinned {
		v.o.pinned, v.o.watched = true, true
	}
}

// Changes returns how often [Thread.Main] has changed a watched container.
func (t *Thread) Changes() int { return t.changes }

func (t *Thread) mayChange(o *object) bool { return o.temp || t.thawed && !o.pinned }

// Pin freezes the containers and the variables of closures that v can reach, even for [Thread.Main].
func (v Value) Pin() {
	seen := map[Value]bool{} // or shared tuples would take exponential time
	for rest := []Value{v}; len(rest) > 0; {
		v, rest = rest[len(rest)-1], rest[:len(rest)-1]
		switch k := v.kind(); {
		case k == tupleKind || k == taggedKind:
			if !allWords(v.elems()) && !seen[v] {
				rest, seen[v] = append(rest, v.elems()...), true
			}
		case k < setKind || v.o.pinned:
		case k == dictKind:
			for _, value := range v.table().all {
				rest = append(rest, value)
			}
			v.o.pinned = true
		case k == dequeKind:
			rest, v.o.pinned = append(rest, v.deque().ring...), true
		case k == cacheKind:
			rest = append(rest, v.o.ext.(*cache).function)
		case k == setKind || k == listKind || k == cellKind || k == functionKind || k == boundKind:
			rest, v.o.pinned = append(rest, v.o.elems...), true
		}
	}
}

const frozenHint = "a rule must depend only on its position: to set a constant from outside use param, " +
	"to remember results use @cache, and otherwise change a copy"

func (t *Thread) frozen(v Value) {
	switch {
	case v.IsIterator():
		panic(t.refusal("this %s is global or cached, so the first call would use it up", v.Type()).hint("make it a list"))
	case v.is(cellKind):
		panic(t.refusal("this variable outlives the call, so it is frozen").hint(frozenHint))
	}
	panic(t.refusal("this %s is global or cached, so it is frozen", v.Type()).hint(frozenHint))
}
