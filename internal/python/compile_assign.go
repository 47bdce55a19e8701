package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

func (c *compiler) assign(s *syntax.Assign) stmt {
	targets, isTuple := s.Targets[0].(*syntax.Tuple)
	if values, ok := s.Value.(*syntax.Tuple); ok && isTuple && len(s.Targets) == 1 &&
		len(targets.Elems) == 2 && len(values.Elems) == 2 && !hasStar(targets.Elems) && !hasStar(values.Elems) {
		// a, b = b, a needs no tuple.
		x, y := c.operand(values.Elems[0]), c.operand(values.Elems[1])
		first, second := c.store(targets.Elems[0]), c.store(targets.Elems[1])
		return func(fr *frame) flow {
			a := x.get(fr)
			b := y.get(fr)
			first(fr, a)
			second(fr, b)
			return onward
		}
	}
	value := c.operand(s.Value)
	if len(s.Targets) == 1 {
		return c.assignTo(s.Targets[0], value)
	}
	stores := c.stores(s.Targets)
	return func(fr *frame) flow {
		v := value.get(fr)
		for _, assign := range stores {
			assign(fr, v)
		}
		return onward
	}
}

func (c *compiler) assignTo(target syntax.Expr, value operand) stmt {
	if slot := c.plainSlot(target); slot >= 0 {
		return func(fr *frame) flow {
			fr.locals[slot] = value.get(fr)
			return onward
		}
	}
	assign := c.store(target)
	return func(fr *frame) flow {
		assign(fr, value.get(fr))
		return onward
	}
}

func (c *compiler) stores(targets []syntax.Expr) []store {
	stores := make([]store, len(targets))
	for i, target := range targets {
		stores[i] = c.store(target)
	}
	return stores
}

func (c *compiler) store(target syntax.Expr) store {
	defer c.enter(target)()
	switch x := target.(type) {
	case *syntax.Tuple:
		return c.unpack(placeOf(x), x.Elems)
	case *syntax.List:
		return c.unpack(placeOf(x), x.Elems)
	case *syntax.Starred:
		return c.store(x.X)
	case *syntax.Index:
		if s, ok := x.Index.(*syntax.Slice); ok {
			return storeSlice(placeOf(x), c.operand(x.X), c.bounds(s))
		}
		return storeItem(placeOf(x), c.operand(x.X), c.operand(x.Index))
	}
	c.plainSlot(target)
	return c.write(target.(*syntax.Name))
}

func (c *compiler) unpack(at place, targets []syntax.Expr) store {
	stores := c.stores(targets)
	if star := slices.IndexFunc(targets, func(x syntax.Expr) bool { return hasStar([]syntax.Expr{x}) }); star >= 0 {
		return unpackStarred(at, stores, star)
	}
	held := c.newSlots(len(targets))
	general := func(fr *frame, v Value) {
		members := fr.locals[held : held+len(stores)]
		if v.is(tupleKind) && v.size() == len(stores) {
			members = v.elems()
		} else {
			fr.at(at).unpack(v, members)
		}
		for i, x := range members {
			stores[i](fr, x)
		}
	}
	var slots []int
	for _, target := range targets {
		slots = append(slots, c.plainSlot(target))
	}
	if slices.Contains(slots, -1) {
		return general
	}
	return func(fr *frame, v Value) {
		if !v.is(tupleKind) || v.size() != len(slots) {
			general(fr, v)
			return
		}
		for i, x := range v.elems() {
			fr.locals[slots[i]] = x
		}
	}
}

func unpackStarred(at place, stores []store, star int) store {
	return func(fr *frame, v Value) {
		t := fr.at(at)
		members := t.extend(nil, v)
		extra := len(members) - len(stores) + 1
		if extra < 0 {
			panic(t.valueError("not enough values to unpack (expected at least %d, got %d)", len(stores)-1, len(members)))
		}
		for i, assign := range stores {
			switch {
			case i < star:
				assign(fr, members[i])
			case i == star:
				assign(fr, t.list(members[i:i+extra:i+extra]))
			default:
				assign(fr, members[i+extra-1])
			}
		}
	}
}

func (c *compiler) augAssign(s *syntax.AugAssign) stmt {
	at := placeOf(s)
	change := operation{op: operatorOf(s.Op), inPlace: true, at: at}
	x, isItem := s.Target.(*syntax.Index)
	if !isItem {
		return c.assignTo(s.Target, computed(change.on(c.operand(s.Target), c.operand(s.Value))))
	}
	// The container and the index are evaluated once, into slots.
	var steps []stmt
	rebinds := false
	syntax.Walk(s, func(n syntax.Node) bool {
		_, isWalrus := n.(*syntax.Walrus)
		rebinds = rebinds || isWalrus
		return !rebinds
	})
	once := func(x operand) operand {
		if x.eval == nil && !rebinds || x.fixed != nil {
			return x
		}
		slot := c.newSlots(1)
		steps = append(steps, func(fr *frame) flow {
			fr.locals[slot] = x.get(fr)
			return onward
		})
		return operand{slot: slot}
	}
	of := once(c.operand(x.X))
	var read expr
	var assign store
	if slice, ok := x.Index.(*syntax.Slice); ok {
		b := c.bounds(slice)
		b = bounds{once(b.lo), once(b.hi), once(b.step)}
		read, assign = sliceOf(at, of, b), storeSlice(at, of, b)
	} else {
		index := once(c.operand(x.Index))
		read, assign = itemOf(at, of, index), storeItem(at, of, index)
	}
	value := change.on(computed(read), c.operand(s.Value))
	return sequence(append(steps, func(fr *frame) flow {
		assign(fr, value(fr))
		return onward
	}))
}

func (c *compiler) delete(target syntax.Expr) stmt {
	x, isItem := target.(*syntax.Index)
	if !isItem {
		read := c.operand(target) // which fails if there is no value
		return c.assignTo(target, computed(func(fr *frame) Value {
			read.get(fr)
			return absent()
		}))
	}
	if _, ok := x.Index.(*syntax.Slice); ok {
		return c.assignTo(target, constant(absent()))
	}
	of, index, at := c.operand(x.X), c.operand(x.Index), placeOf(x)
	return func(fr *frame) flow {
		v := of.get(fr)
		key := index.get(fr)
		fr.at(at).deleteItem(v, key)
		return onward
	}
}
