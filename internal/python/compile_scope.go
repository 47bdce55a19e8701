package python

import (
	"slices"

	"github.com/grundy/grundy/internal/python/syntax"
)

// The scopes of a file say which variables need cells. A function has a frame of its own, and so does a generator
// expression that outlives its place. Any other comprehension keeps its variables in the frame around it.
type scopes struct {
	captured map[*syntax.Binding]bool          // an inner frame uses it
	deleted  map[*syntax.Binding]bool          // it can lose its value
	free     map[syntax.Node][]*syntax.Binding // of each frame, the outer variables that it or its inner frames use
	inline   map[*syntax.Comprehension]bool    // the generator expressions that have no frame
}

func findScopes(file *syntax.File, inlines func(*syntax.Call) *syntax.Comprehension) *scopes {
	s := &scopes{
		captured: map[*syntax.Binding]bool{}, deleted: map[*syntax.Binding]bool{},
		free: map[syntax.Node][]*syntax.Binding{}, inline: map[*syntax.Comprehension]bool{},
	}
	var frames []syntax.Node
	level := map[syntax.Node]int{} // of each owner of variables, how many frames stand around its body
	var visit func(n syntax.Node)
	framed := func(n syntax.Node, body func()) {
		frames = append(frames, n)
		level[n] = len(frames)
		body()
		frames = frames[:len(frames)-1]
	}
	visit = func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Name:
			if b := n.Binding; b.Owner != nil {
				s.capture(b, frames[level[b.Owner]:])
			}
		case *syntax.Function:
			framed(n, func() { syntax.Children(n, visit) })
			return
		case *syntax.Comprehension:
			if level[n] = len(frames); n.Kind == syntax.Generator && !s.inline[n] {
				visit(n.Clauses[0].Iter)
				framed(n, func() { visitInside(n, visit) })
				return
			}
		case *syntax.Call:
			s.inline[inlines(n)] = true
		case *syntax.Del:
			for _, target := range n.Targets {
				s.deleted[syntax.BindingOf(target)] = true
			}
		case *syntax.Handler:
			if n.Name != nil {
				s.deleted[n.Name.Binding] = true
			}
		}
		syntax.Children(n, visit)
	}
	visit(file)
	return s
}

// visitInside visits all of a comprehension but its first iterable.
func visitInside(n *syntax.Comprehension, visit func(syntax.Node)) {
	for i, clause := range n.Clauses {
		syntax.Children(clause, func(child syntax.Node) {
			if i > 0 || child != clause.Iter {
				visit(child)
			}
		})
	}
	visit(n.Elem)
}

// capture notes that a variable is used from inside these frames.
func (s *scopes) capture(b *syntax.Binding, frames []syntax.Node) {
	for _, frame := range frames {
		if s.captured[b] = true; !slices.Contains(s.free[frame], b) {
			s.free[frame] = append(s.free[frame], b)
		}
	}
}

// slot returns the slot of a local variable, or of its cell.
func (c *compiler) slot(b *syntax.Binding) int {
	slot, ok := c.unit.slotOf[b]
	if !ok {
		slot = c.newSlots(1)
		c.unit.slotOf[b] = slot
		if c.captured[b] {
			c.unit.cells = append(c.unit.cells, slot)
		}
	}
	return slot
}

// plainSlot returns the slot of a target that is a local variable with no cell, which is about to be bound, or else -1.
func (c *compiler) plainSlot(target syntax.Expr) int {
	b := syntax.BindingOf(target)
	if b == nil || b.Owner == nil || c.captured[b] {
		return -1
	}
	if !c.deleted[b] && !c.unit.bound[b] {
		c.unit.bound[b], c.unit.binding = true, append(c.unit.binding, b)
	}
	return c.slot(b)
}

// maybe is called before code that may be skipped, and returns the function that forgets what that code binds.
func (c *compiler) maybe() (forget func()) {
	u, n := c.unit, len(c.unit.binding)
	return func() {
		for _, b := range u.binding[n:] {
			delete(u.bound, b)
		}
		u.binding = u.binding[:n]
	}
}

func (c *compiler) read(name *syntax.Name) operand {
	b, at := name.Binding, placeOf(name)
	switch {
	case b.Owner == nil:
		return c.readGlobal(name)
	case c.unit.bound[b]:
		return operand{slot: c.slot(b)}
	}
	slot := c.slot(b)
	unbound := func(fr *frame) *Error {
		e := fr.at(at).exception("UnboundLocalError", "the variable %s has no value yet", b.Name)
		if global := c.file.Globals[b.Name]; global != nil && len(global.Writes) > 0 {
			e.Hint = "a function that assigns to a name has a variable of its own, unless it declares the name global"
		}
		return e
	}
	if c.captured[b] {
		return computed(func(fr *frame) Value {
			v := fr.locals[slot].o.elems[0]
			if v.Missing() {
				panic(unbound(fr))
			}
			return v
		})
	}
	return computed(func(fr *frame) Value {
		v := fr.locals[slot]
		if v.Missing() {
			panic(unbound(fr))
		}
		return v
	})
}

func (c *compiler) readGlobal(name *syntax.Name) operand {
	slot, at := c.slots[name.ID], placeOf(name)
	if c.isFixed(name.Binding) {
		if v := c.initial[slot]; !v.Missing() {
			return constant(v)
		}
		c.undefined(name)
	}
	return computed(func(fr *frame) Value {
		v := fr.globals[slot]
		if v.Missing() {
			panic(fr.at(at).exception("NameError", "name '%s' is not defined", name.ID))
		}
		return v
	})
}

func (c *compiler) write(name *syntax.Name) store {
	b, at := name.Binding, placeOf(name)
	if b.Owner == nil {
		slot := c.slots[name.ID]
		builtin := c.initial[slot] // which shows again when the global is deleted
		return func(fr *frame, x Value) {
			if !fr.t.thawed {
				panic(fr.at(at).refusal("the global %s is frozen", name.ID).hint(frozenHint))
			}
			fr.globals[slot] = x.or(builtin)
		}
	}
	slot := c.slot(b)
	if !c.captured[b] {
		return func(fr *frame, x Value) { fr.locals[slot] = x }
	}
	return func(fr *frame, x Value) {
		cell := fr.locals[slot].o
		fr.at(at).mutate(cell)
		cell.elems[0] = x
	}
}

// function compiles a def or a lambda to the expression that makes it.
func (c *compiler) function(fn *syntax.Function) expr {
	var params []param
	var defaults []operand
	for _, p := range fn.Params {
		params = append(params, param{name: p.Name.ID, kind: p.Kind, optional: p.Default != nil})
		if p.Default != nil {
			defaults = append(defaults, c.operand(p.Default))
			params[len(params)-1].fallback = len(defaults)
		}
	}
	inner := &code{name: fn.Name, syntax: fn, generator: fn.Generator}
	inner.setParams(params)
	return c.enclosed(fn, inner, defaults, func() stmt {
		for slot, p := range fn.Params {
			c.unit.slotOf[p.Name.Binding] = slot
			if c.plainSlot(p.Name) < 0 {
				inner.cells = append(inner.cells, slot)
			}
		}
		return c.block(fn.Body)
	})
}

// enclosed compiles the body of an inner frame, and returns the expression that makes a function of it.
func (c *compiler) enclosed(frameNode syntax.Node, inner *code, defaults []operand, body func() stmt) expr {
	inner.free = c.free[frameNode]
	kept := defaults
	for _, b := range inner.free {
		kept = append(kept, operand{slot: c.slot(b)})
	}
	c.within(inner, func() stmt {
		for _, b := range inner.free {
			c.unit.slotOf[b] = c.newSlots(1)
		}
		return body()
	})
	return func(fr *frame) Value {
		elems := fr.t.values(1 + len(kept))
		elems[0] = fr.globals[len(fr.globals)-1]
		for i, x := range kept {
			elems[1+i] = x.get(fr)
		}
		o := fr.t.object(functionKind)
		o.elems, o.ext = elems, inner
		return Value{o: o}
	}
}
