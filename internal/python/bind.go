package python

import "github.com/grundy/grundy/internal/python/syntax"

// bind puts each argument in the slot of its parameter.
func (t *Thread) bind(function *object, c *code, slots, args []Value, names []string) {
	positional, keywords := args[:len(args)-len(names)], args[len(args)-len(names):]
	n := copy(slots[:c.positional], positional)
	t.spend(len(args) + len(c.params)*(1+len(names)))
	if c.rest >= 0 {
		slots[c.rest] = t.tuple(positional[n:]...)
	} else if n < len(positional) {
		panic(t.misfit(c, "got %d arguments, but takes at most %d", len(positional), c.positional))
	}
	if c.named >= 0 {
		slots[c.named] = t.dict(plainDict)
	}
	for i, name := range names {
		t.bindKeyword(c, slots, name, keywords[i])
	}
	for i := n; i < len(c.params); i++ {
		switch p := &c.params[i]; {
		case !slots[i].Missing():
		case p.fallback > 0:
			slots[i] = function.elems[p.fallback]
		case !p.optional:
			panic(t.misfit(c, "needs the argument %s", p.name))
		}
	}
}

func (t *Thread) bindKeyword(c *code, slots []Value, name string, x Value) {
	for i, p := range c.params {
		if p.name != name || p.kind != syntax.Plain && p.kind != syntax.KeywordOnly {
			continue
		}
		if !slots[i].Missing() {
			panic(t.misfit(c, "got two values for the argument %s", name))
		}
		slots[i] = x
		return
	}
	if c.named < 0 {
		panic(t.misfit(c, "takes no argument named %s", name))
	}
	named := slots[c.named].table()
	before := named.live
	if t.put(named, t.text(name), x); named.live == before {
		panic(t.misfit(c, "got two values for the argument %s", name))
	}
}

// misfit returns the error for wrong arguments. CPython's version of a built-in function may take more than this one.
func (t *Thread) misfit(c *code, format string, args ...any) *Error {
	e := t.typeError(c.name+"() "+format, args...)
	if c.native != nil {
		e.Class = ""
	}
	return e
}
