package python

// A generator is a call that can be suspended. It needs no goroutine: on the way out from a yield each statement
// notes in the frame how far it has come, and on the way back in it goes straight there.
type generator struct {
	frame
	code                   *code
	started, running, done bool
}

// newGenerator takes the variables of a call that has not begun.
func (t *Thread) newGenerator(c *code, fr *frame) Value {
	o := t.object(generatorKind)
	g := &take(t, &t.stocks.generators, 1)[0]
	g.locals, g.globals, g.code = t.clone(fr.locals), fr.globals, c
	o.ext = g
	return Value{o: o}
}

// resume runs a generator up to its next yield.
func (t *Thread) resume(g *generator) (Value, bool) {
	if g.done {
		return Value{}, false
	}
	if g.running {
		panic(t.refusal("this generator is running, or has failed"))
	}
	t.descend(g.code.weight)
	caller := t.at
	g.t, g.resuming, g.started, g.running = t, g.started, true, true
	t.pulls++
	g.done = g.code.body(&g.frame) != suspended
	t.pulls--
	g.running, t.at = false, caller
	t.ascend(g.code.weight)
	if g.done {
		g.locals = nil
	}
	return g.result, !g.done
}

// pushAll hands each value to yield without suspending the generator, until yield returns false. It declines if the
// generator has a try, which might catch a fault that is not its own.
func (t *Thread) pushAll(g *generator, yield func(Value) bool) (done bool) {
	if g.code.hasTry {
		return false
	}
	g.sink = yield
	t.resume(g)
	g.sink = nil
	return true
}
