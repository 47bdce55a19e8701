package python

import (
	"strings"

	"github.com/grundy/grundy/internal/python/syntax"
)

// A code is what all instances of a function share. It has a body or, if it is written in Go, a native.
type code struct {
	module, name string
	params       []param // in the first slots
	positional   int     // how many of them take an argument by its position
	rest, named  int     // the slots of *args and **kwargs, or -1
	// A call with no keywords and from fewest to most arguments only has to put them in the first slots.
	fewest, most int
	slots        int

	native func(t *Thread, args []Value) Value

	syntax    *syntax.Function
	body      stmt
	cells     []int             // the slots of its variables that inner functions use
	free      []*syntax.Binding // the outer variables that it uses, whose cells go in the slots after the parameters
	generator bool
	hasTry    bool
	cost      int // steps of a call, apart from its loops
	weight    int // a bound on the bytes of stack that a call takes
}

type param struct {
	name     string
	kind     syntax.ParamKind
	optional bool
	fallback int // where a function object keeps the default, or 0 to leave the argument absent
}

func (c *code) setParams(params []param) {
	c.params, c.slots, c.rest, c.named = params, len(params), -1, -1
	direct := true
	for i, p := range params {
		switch p.kind {
		case syntax.Rest:
			c.rest, direct = i, false
		case syntax.KeywordRest:
			c.named, direct = i, false
		case syntax.KeywordOnly:
			direct = direct && p.optional && p.fallback == 0
		default:
			if c.positional++; !p.optional || p.fallback > 0 {
				c.fewest = i + 1
			}
		}
	}
	if c.most = c.positional; !direct {
		c.most = -1
	}
}

func (c *code) cellsOf(function *object) []Value {
	return function.elems[len(function.elems)-len(c.free):]
}

// A frame holds the variables of a call. Those of a free frame are all absent.
type frame struct {
	t       *Thread
	locals  []Value
	globals []Value
	result  Value // of a return or a yield

	resuming bool             // a generator is on its way back to its yield
	sink     func(Value) bool // takes what a generator yields, and reports whether it may go on at once
}

// at notes the place of an operation that may fail.
func (fr *frame) at(p place) *Thread {
	fr.t.at = p
	return fr.t
}

// push takes a frame of so many slots.
func (t *Thread) push(slots int) *frame {
	if t.depth == len(t.frames) {
		t.frames = append(t.frames, &frame{t: t})
	}
	fr := t.frames[t.depth]
	if slots > cap(fr.locals) {
		fr.locals = allocateSlice[Value](t, max(slots, 4))
		unbind(fr.locals)
	}
	t.depth++
	fr.locals = fr.locals[:slots]
	return fr
}

func (t *Thread) pop(fr *frame) {
	unbind(fr.locals)
	t.depth--
}

func unbind(slots []Value) {
	for i := range slots {
		slots[i].o = &absentObject
	}
}

// run calls a function whose arguments are in the top frame, and pops that.
func (t *Thread) run(function *object, c *code, fr *frame) Value {
	t.spend(c.cost)
	t.descend(c.weight)
	var result Value
	if c.native != nil {
		result = c.native(t, fr.locals)
	} else {
		fr.globals = function.elems[0].o.elems
		if len(c.free)+len(c.cells) > 0 {
			t.enclose(function, c, fr)
		}
		caller := t.at
		switch {
		case c.generator:
			result = t.newGenerator(c, fr)
		case c.body(fr) == returned:
			result, fr.result.o = fr.result, nil
		default:
			result = None()
		}
		t.at = caller
	}
	t.ascend(c.weight)
	t.pop(fr)
	return result
}

func (t *Thread) enclose(function *object, c *code, fr *frame) {
	copy(fr.locals[len(c.params):], c.cellsOf(function))
	for _, slot := range c.cells {
		fr.locals[slot] = t.cell(fr.locals[slot])
	}
}

func (t *Thread) cell(x Value) Value {
	o := t.object(cellKind)
	o.elems = t.values(1)
	o.elems[0] = x
	return Value{o: o}
}

// A closure is a function that the library makes as a program runs, such as a partial. Its arguments are as for call.
type closure func(t *Thread, args []Value, names []string) Value

func (t *Thread) closure(f closure) Value {
	o := t.object(closureKind)
	o.ext = f
	return Value{o: o}
}

// call calls anything. The last of the arguments are given by keyword, and have these names.
func (t *Thread) call(fn Value, args []Value, names []string) Value {
	switch fn.kind() {
	case functionKind, builtinKind:
		c := fn.o.ext.(*code)
		fr := t.push(c.slots)
		if names == nil && c.fewest <= len(args) && len(args) <= c.most {
			for i, x := range args {
				fr.locals[i] = x
			}
		} else {
			t.bind(fn.o, c, fr.locals, args, names)
		}
		return t.run(fn.o, c, fr)
	case boundKind:
		return t.callMethod(fn.o.elems[0].o, fn.o.elems[1], args, names)
	case cacheKind:
		return t.callCached(fn.o, args, names)
	case recordKind:
		return t.call(fn.o.ext.(*record).construct, args, names)
	case closureKind:
		t.descend(nestingWeight)
		t.spend(10 + len(args))
		held := t.push(len(args)) // so that no caller's arguments escape to the heap
		copy(held.locals, args)
		result := fn.o.ext.(closure)(t, held.locals, names)
		t.pop(held)
		t.ascend(nestingWeight)
		return result
	}
	panic(t.typeError("'%s' object is not callable", fn.Type()))
}

func (t *Thread) callMethod(method *object, of Value, args []Value, names []string) Value {
	c := method.ext.(*code)
	direct := names == nil && c.fewest <= 1+len(args) && len(args) < c.most
	fr := t.push(max(c.slots, 1+len(args)))
	fr.locals[0] = of
	move(fr.locals[1:], args)
	if direct {
		return t.run(method, c, fr)
	}
	result := t.call(Value{o: method}, fr.locals[:1+len(args)], names)
	t.pop(fr)
	return result
}

func (t *Thread) apply(fn Value, args ...Value) Value { return t.call(fn, args, nil) }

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

// A native is a function of the library. Its signature is as for [Func].
type native struct {
	signature string
	run       func(t *Thread, a []Value) Value
}

func (n native) value(module string) Value {
	name, list, _ := strings.Cut(strings.TrimSuffix(n.signature, ")"), "(")
	var params []param
	next := syntax.Plain
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		p := param{name: strings.Trim(word, "*="), kind: next, optional: strings.HasSuffix(word, "=")}
		switch {
		case word == "/":
			for i := range params {
				params[i].kind = syntax.PositionalOnly
			}
			continue
		case strings.HasPrefix(word, "**"):
			p.kind = syntax.KeywordRest
		case strings.HasPrefix(word, "*"):
			p.kind, next = syntax.Rest, syntax.KeywordOnly
		}
		if p.name != "" {
			params = append(params, p)
		}
	}
	c := &code{module: module, name: name, native: n.run, cost: 10, weight: nestingWeight}
	c.setParams(params)
	return Value{o: &object{kind: builtinKind, ext: c}}
}
