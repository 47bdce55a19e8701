package python

import (
	"bufio"
	"errors"
	"io"
	"math/big"
)

// A Thread runs programs, on one goroutine at a time. A hook or a [Func] may call back into it. The zero Thread has no
// limit on steps, a GiB of memory and no input, and discards its output.
type Thread struct {
	// Check is called every 65,536 steps or so, and before any one piece of work that takes more. An error ends the program.
	Check func() error
	// Reserve is told how many bytes the thread needs in all, whenever that changes much. An error ends the program.
	// The first 32 MiB are not asked for.
	Reserve func(bytes int64) error

	Stdin          io.Reader
	Stdout, Stderr io.Writer // flushed on request, if they have a Flush method

	// Lenient lets a tuple be compared with a list for equality. That is always false, and so most likely a slip.
	Lenient bool

	fuel, issued int64 // the steps that are left until the next check, and all that were ever handed out
	at           place
	thawed       bool // whether globals may be changed
	changes      int  // of watched containers
	tries        int  // how many try statements are under way
	pulls        int  // and how many steps of generators and iterators

	frames []*frame // those from depth on are free
	depth  int

	slab
	heap
	chunks  chunks
	scratch scratch

	input   *bufio.Reader
	buffers [][]byte         // for printers
	key     object           // a cache's arguments as a tuple, while they are looked up
	classes map[string]Value // what type() has returned
}

const checkEvery = 1 << 16

// Steps returns how much work the thread has done. A step takes about a nanosecond.
func (t *Thread) Steps() int64 { return t.issued - t.fuel }

// Spend lets a [Func] pay for its own work before it does it.
func (t *Thread) Spend(steps int64) error { return t.try(func() { t.spend(int(min(steps, 1<<50))) }) }

func (t *Thread) spend(steps int) {
	if t.fuel -= int64(steps); t.fuel < 0 {
		t.refuel()
	}
}

func (t *Thread) refuel() {
	t.issued += checkEvery - t.fuel
	t.fuel = checkEvery
	if t.Check != nil {
		t.must(t.Check())
	}
}

// A Module is the globals of one run of a program. It may pass from one thread to another.
type Module struct {
	program *Program
	globals []Value
}

// Load runs the top level of a program. The host gives a value for each name that it promised to [Compile].
func (t *Thread) Load(p *Program, host map[string]Value) (_ *Module, err error) {
	defer t.guard(&err, t.checkpoint())
	was := t.thaw(true)
	module := t.object(moduleKind)
	module.elems = t.values(len(p.initial) + 1)
	module.elems[copy(module.elems, p.initial)] = Value{o: module} // for each function that is made to keep
	for name, slot := range p.hosted {
		if v, ok := host[name]; ok {
			module.elems[slot] = t.adopt(v)
		}
	}
	top := t.object(functionKind)
	top.elems = []Value{{o: module}}
	t.run(top, p.top, t.push(p.top.slots))
	t.thaw(was)
	return &Module{p, module.elems}, nil
}

// Global returns the value of a global that the program mentions, if it has one. It may be built in, or the host's.
func (m *Module) Global(name string) (Value, bool) {
	slot, ok := m.program.slots[name]
	if !ok || m.globals[slot].Missing() {
		return Value{}, false
	}
	return m.globals[slot], true
}

// Call calls a function with the globals frozen, so that its result depends only on its arguments. To change anything
// that a global can reach is an error, except inside a global function that is under @cache.
func (t *Thread) Call(fn Value, args ...Value) (_ Value, err error) {
	defer t.guard(&err, t.checkpoint())
	was := t.thaw(false)
	result := t.call(fn, args, nil)
	t.thaw(was)
	return result, nil
}

// Main calls a function of no arguments, which may change the globals. It may end with exit().
func (t *Thread) Main(fn Value) error {
	err := t.try(func() {
		was := t.thaw(true)
		t.call(fn, nil, nil)
		t.thaw(was)
	})
	if Exited(err) {
		return nil
	}
	return err
}

// Exited reports whether a program has ended itself with exit(), exit(0) or the like.
func Exited(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Class == "SystemExit" && (e.Msg == "" || e.Msg == "0" || e.Msg == "None")
}

// Each yields the members of any iterable, until yield returns false.
func (t *Thread) Each(v Value, yield func(Value) bool) (err error) {
	defer t.guard(&err, t.checkpoint())
	c := t.cursor(v)
	if v.is(generatorKind) && t.pushAll(v.o.ext.(*generator), yield) {
		return nil
	}
	for {
		if x, ok := t.next(&c); !ok || !yield(x) {
			return nil
		}
	}
}

// Members returns the members of any iterable. The caller must not change them.
func (t *Thread) Members(v Value) (_ []Value, err error) {
	defer t.guard(&err, t.checkpoint())
	return t.elements(v), nil
}

// Func returns a function that is written in Go. The signature is as in a def, but with nothing after the = of an
// optional parameter: "f(a, b=, /, *rest, key=, **named)". The function gets one argument for each parameter: a tuple
// for *rest, a dict for **named, and one that is [Value.Missing] if it was left out. It must not keep the slice.
func Func(signature string, f func(t *Thread, args []Value) (Value, error)) Value {
	return native{signature, func(t *Thread, args []Value) Value {
		v, err := f(t, args)
		if e, ours := err.(*Error); ours { //nolint:errorlint // a wrapped one is the host's, with the host's words
			panic(e)
		}
		t.must(err)
		return t.adopt(v)
	}}.value("")
}

// adopt takes in a value of the host's, which must not lead into a slab if a global may come to hold it.
func (t *Thread) adopt(v Value) Value {
	if t.thawed && v.o != nil && v.o.temp {
		return t.copy(v)
	}
	return v
}

// Tuple returns a tuple.
func (t *Thread) Tuple(members ...Value) Value {
	t.unchecked = true
	v := t.tuple(members...)
	t.unchecked = false
	return v
}

// List returns a list.
func (t *Thread) List(members ...Value) Value {
	t.unchecked = true
	v := t.list(t.clone(members))
	t.unchecked = false
	return v
}

// Long is the inverse of [Value.Words], for words as a search keeps them.
func (t *Thread) Long(words []int64) Value {
	digits := t.scratch.result.Bits()[:0]
	for _, word := range words {
		digits = append(digits, big.Word(word))
	}
	t.unchecked = true
	v := t.integer(t.scratch.result.SetBits(digits))
	t.unchecked = false
	return v
}

// Tagged returns a value of a type of the host's, which a str names. It is like a tuple, but equals none.
func (t *Thread) Tagged(tag Value, members ...Value) Value {
	t.unchecked = true
	v, elems := t.view(taggedKind, 1+len(members))
	t.unchecked = false
	elems[0] = tag
	copy(elems[1:], members)
	return v
}

// Dict returns a dict.
func (t *Thread) Dict(keys, values []Value) (d Value, err error) {
	defer t.guard(&err, t.checkpoint())
	d = t.dict(plainDict)
	for i, key := range keys {
		t.put(d.table(), key, values[i])
	}
	return d, nil
}

// Copy returns a deep copy of plain data, which may be another thread's. It outlives any [Mark].
func (t *Thread) Copy(v Value) (_ Value, err error) {
	defer t.guard(&err, t.checkpoint())
	was := t.thaw(true)
	v = t.copy(v)
	t.thaw(was)
	return v, nil
}
