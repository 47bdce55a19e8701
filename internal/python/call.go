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
	required     int // one with fewer, down to so many, needs defaults too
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
			if !p.optional {
				c.required = i + 1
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
	if t.depth == len(t.frames) || slots > cap(t.frames[t.depth].locals) {
		t.enlarge(slots)
	}
	fr := t.frames[t.depth]
	t.depth++
	fr.locals = fr.locals[:slots]
	return fr
}

func (t *Thread) enlarge(slots int) {
	if t.depth == len(t.frames) {
		t.frames = append(t.frames, &frame{t: t})
	}
	t.frames[t.depth].locals = allocateSlice[Value](t, max(slots, 4))
	unbind(t.frames[t.depth].locals)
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

// run calls a function of the program's whose arguments are in the top frame, and pops that.
func (t *Thread) run(function *object, c *code, fr *frame) Value {
	t.spend(c.cost)
	t.descend(c.weight)
	fr.globals = function.elems[0].o.elems
	if len(c.free)+len(c.cells) > 0 {
		t.enclose(function, c, fr)
	}
	caller, result := t.at, None()
	if c.generator {
		result = t.newGenerator(c, fr)
	} else if c.body(fr) == returned {
		result, fr.result.o = fr.result, nil
	}
	t.at = caller
	t.ascend(c.weight)
	t.pop(fr)
	return result
}

// runNative is run for a function that is written in Go.
func (t *Thread) runNative(c *code, fr *frame) Value {
	t.spend(c.cost)
	t.descend(nestingWeight)
	result := c.native(t, fr.locals)
	t.ascend(nestingWeight)
	t.pop(fr)
	return result
}

func (t *Thread) enclose(function *object, c *code, fr *frame) {
	move(fr.locals[len(c.params):], c.cellsOf(function))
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
			move(fr.locals, args)
		} else {
			t.bind(fn.o, c, fr.locals, args, names)
		}
		if c.native != nil {
			return t.runNative(c, fr)
		}
		return t.run(fn.o, c, fr)
	case boundKind:
		return t.callMethod((*code)(fn.o.ext.(*method)), fn.o.elems[0], args, names)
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

func (t *Thread) callMethod(c *code, of Value, args []Value, names []string) Value {
	direct := names == nil && c.fewest <= 1+len(args) && len(args) < c.most
	fr := t.push(max(c.slots, 1+len(args)))
	fr.locals[0] = of
	if move(fr.locals[1:], args); direct {
		return t.runNative(c, fr)
	}
	callee := t.push(c.slots)
	t.bind(nil, c, callee.locals, fr.locals[:1+len(args)], names)
	result := t.runNative(c, callee)
	t.pop(fr)
	return result
}

func (t *Thread) apply(fn Value, args ...Value) Value { return t.call(fn, args, nil) }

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
	c := &code{module: module, name: name, native: n.run, cost: 10}
	c.setParams(params)
	return Value{o: &object{kind: builtinKind, ext: c}}
}
