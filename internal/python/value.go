// Package python runs a subset of Python 3.11 within limits on steps, memory and depth. Whatever it accepts means what
// it means in CPython, and anything else is an [Error] that names the line. docs/python.md lists the subset.
//
// [Compile] turns a resolved tree into Go closures, once. A [Thread] loads that [Program] as often as needed, each time
// as a new [Module], and calls its functions. Inside the package a fault is a panic with an *Error, which every exported
// method recovers.
//
// The files are in four groups: the values and the thread; compile_*.go; the operations on each type; and lib_*.go,
// which has what a program can call by name.
package python

import (
	"math"
	"math/big"
	"unicode/utf8"
)

// A Value is any Python value. The zero Value is the number 0. Two values are == in Go only if they are the same one.
type Value struct {
	o *object // nil for an int that fits n
	n int64   // a number, the bits of a float or of a set, or the place of a view in o
}

// An object is what a value points to. A string, a tuple and their like are views of a part of one, so that many
// share an object and a slice costs nothing.
type object struct {
	kind kind
	// temp says that the object was made while the globals were frozen, so that no global can reach it. It may be changed
	// then, and it may point into the slab. No other object may do either.
	temp bool
	// pinned says that not even a thawed thread may change it.
	pinned  bool
	watched bool  // it is pinned only so that its next change is counted
	changes uint8 // of a large set, until it gets a table
	elems   []Value
	text    []byte
	ext     any
}

type kind uint8

// The kinds of value, each with what it keeps. The numbers come first, and the views of elems stand together.
const (
	intKind       kind = iota // n
	boolKind                  // n
	bigKind                   // ext is a *big.Int that does not fit n
	floatKind                 // n
	noneKind                  //
	strKind                   // a view of text, in UTF-8
	bytesKind                 // a view of text
	tupleKind                 // a view of elems; ext is the class of a named tuple
	taggedKind                // a view of a tag and the members
	rangeKind                 // a view of start, stop and step
	frozenKind                // a view of the members, in order; see set.go
	bitsKind                  // a frozenset of numbers from 0 to 63, as the bits of n
	setKind                   // see set.go
	listKind                  // elems
	dequeKind                 // ext is a *deque
	dictKind                  // ext is a *table, as for the next three
	keysKind                  //
	valuesKind                //
	itemsKind                 //
	iteratorKind              // ext is an iterator
	generatorKind             // ext is a *generator
	streamKind                // n says which of stdin, stdout and stderr
	functionKind              // ext is a *code, and elems are the module, the defaults and the cells
	builtinKind               // ext is a *code
	boundKind                 // a method; ext is a *method, and elems[0] is its receiver
	closureKind               // ext is a closure
	cacheKind                 // ext is a *cache
	recordKind                // the class of a named tuple; ext is a *record
	sortKeyKind               // what cmp_to_key makes; elems are the function and the value
	moduleKind                // ext is its name
	exceptionKind             // ext is an *Error, and elems are the arguments
	hintKind                  // a type hint, which can only be passed around
	cellKind                  // a variable that an inner function uses, in elems[0]
	countingKind              // a cursor's place in a range; n is the step
	absentKind                // a variable or an argument that has no value
	kinds
)

// The objects of the values that keep everything in n. They are never changed.
var (
	boolObject     = object{kind: boolKind}
	floatObject    = object{kind: floatKind}
	noneObject     = object{kind: noneKind}
	bitsObject     = object{kind: bitsKind}
	streamObject   = object{kind: streamKind}
	hintObject     = object{kind: hintKind}
	countingObject = object{kind: countingKind}
	absentObject   = object{kind: absentKind}
)

// None returns None.
func None() Value { return Value{o: &noneObject} }

// Int returns an int.
func Int(n int64) Value { return Value{n: n} }

// Big returns an int of any size. The caller must not change n afterwards.
func Big(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Value{o: &object{kind: bigKind, ext: n}}
}

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return Value{&boolObject, 1}
	}
	return Value{&boolObject, 0}
}

// Text returns a str. It must be valid UTF-8.
func Text(s string) Value { return constantText(strKind, s) }

func constantText(k kind, s string) Value {
	text := []byte(s)
	return textView(&object{kind: k, text: text[:len(s):len(s)]}, 0, len(s), k == strKind && !isASCII(text))
}

func count(n int) Value       { return Value{n: int64(n)} }
func float(x float64) Value   { return Value{&floatObject, int64(math.Float64bits(x))} }
func bitSet(set uint64) Value { return Value{&bitsObject, int64(set)} }
func absent() Value           { return Value{o: &absentObject} }
func hint() Value             { return Value{o: &hintObject} }

func (v Value) kind() kind {
	if v.o == nil {
		return intKind
	}
	return v.o.kind
}

func (v Value) is(k kind) bool { return v.o != nil && v.o.kind == k }
func (v Value) isWord() bool   { return v.o == nil || v.o == &boolObject }
func (v Value) isInt() bool    { return v.kind() <= bigKind }
func (v Value) isNumber() bool { return v.kind() <= floatKind }
func (v Value) isSet() bool    { return v.is(frozenKind) || v.is(bitsKind) || v.is(setKind) }
func (v Value) isText() bool   { return v.is(strKind) || v.is(bytesKind) }
func (v Value) float() float64 { return math.Float64frombits(uint64(v.n)) }
func (v Value) table() *table  { return v.o.ext.(*table) }

// isPair reports whether v is a tuple of two words.
func (v Value) isPair() bool {
	return v.o != nil && v.o.kind == tupleKind && int32(v.n) == 2 && v.o.elems[v.n>>32].o == nil && v.o.elems[v.n>>32+1].o == nil
}

// given reports whether an optional argument is there and is not None.
func (v Value) given() bool { return v.o != &absentObject && v.o != &noneObject }

// or returns v, or the default if v is an argument that was left out.
func (v Value) or(otherwise Value) Value {
	if v.Missing() {
		return otherwise
	}
	return v
}

// A view has its offset in the high half of n and its length in the low half. The top bit of that half is set in
// a str that may have characters beyond ASCII, where bytes and characters must be counted apart.
const (
	wideBit = 1 << 31
	maxLen  = wideBit - 1
)

func view(o *object, offset, length int) Value { return Value{o, int64(offset)<<32 | int64(length)} }

func textView(o *object, offset, length int, wide bool) Value {
	v := view(o, offset, length)
	if wide {
		v.n |= wideBit
	}
	return v
}

func (v Value) offset() int { return int(v.n >> 32) }
func (v Value) size() int   { return int(v.n & maxLen) }
func (v Value) wide() bool  { return v.n&wideBit != 0 }

func (v Value) elems() []Value { return v.o.elems[v.offset() : v.offset()+v.size()] }
func (v Value) bytes() []byte  { return v.o.text[v.offset() : v.offset()+v.size()] }

// part returns the view of v from one element or byte up to another.
func (v Value) part(from, to int) Value {
	return Value{v.o, int64(v.offset()+from)<<32 | v.n&wideBit | int64(to-from)}
}

func isASCII(text []byte) bool {
	var all byte
	for _, c := range text {
		all |= c
	}
	return all < utf8.RuneSelf
}

// Truth returns what bool(v) does.
func (v Value) Truth() bool {
	if v.o == nil || v.o == &boolObject {
		return v.n != 0
	}
	return v.objectTruth()
}

func (v Value) objectTruth() bool {
	switch v.o.kind {
	case noneKind:
		return false
	case floatKind:
		return v.float() != 0
	case strKind:
		return v.size() > 0
	case rangeKind:
		r := v.elems()
		return compareInts(r[1], r[0]) == sign(r[2])
	}
	n, sized := v.length()
	return n > 0 || !sized
}

// length returns what len(v) does, for anything but a str or a range, whose lengths take work.
func (v Value) length() (n int, sized bool) {
	switch v.kind() {
	case tupleKind, bytesKind:
		return v.size(), true
	case taggedKind:
		return v.size() - 1, true
	case listKind:
		return len(v.o.elems), true
	case frozenKind, bitsKind, setKind:
		return v.setSize(), true
	case dictKind, keysKind, valuesKind, itemsKind:
		return v.table().live, true
	case dequeKind:
		return v.deque().size, true
	}
	return 0, false
}
