package python

import (
	"math/big"
	"strconv"

	"github.com/grundy/grundy/internal/python/syntax"
)

// Type returns the name of v's type, such as "int" or "NoneType". A tagged value gives its tag.
func (v Value) Type() string {
	switch v.kind() {
	case tupleKind:
		if class, named := v.o.ext.(*record); named {
			return class.name
		}
	case taggedKind:
		return string(v.elems()[0].bytes())
	case dictKind:
		return v.table().flavor.String()
	case exceptionKind:
		return v.o.ext.(*Error).Class
	}
	return kindNames[v.kind()]
}

var kindNames = [kinds]string{
	intKind: "int", boolKind: "bool", bigKind: "int", floatKind: "float", noneKind: "NoneType", strKind: "str",
	bytesKind: "bytes", tupleKind: "tuple", rangeKind: "range", frozenKind: "frozenset", bitsKind: "frozenset",
	setKind: "set", listKind: "list", dequeKind: "deque", dictKind: "dict", keysKind: "dict_keys",
	valuesKind: "dict_values", itemsKind: "dict_items", iteratorKind: "iterator", generatorKind: "generator",
	streamKind: "stream", functionKind: "function", builtinKind: "builtin", boundKind: "method", closureKind: "callable",
	cacheKind: "function", recordKind: "type", sortKeyKind: "sort key", moduleKind: "module", hintKind: "type hint",
	absentKind: "missing argument",
}

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.o == &noneObject }

// IsIterator reports whether v is used up by a loop over it.
func (v Value) IsIterator() bool { return v.is(iteratorKind) || v.is(generatorKind) }

// Missing reports whether v stands for an optional argument of a [Func] that was left out.
func (v Value) Missing() bool { return v.o == &absentObject }

// Int returns the number that v is, if it is a bool or an int that fits.
func (v Value) Int() (int64, bool) { return v.n, v.isWord() }

// Big returns the number that v is, if it is a bool or an int. The caller must not change it.
func (v Value) Big() (*big.Int, bool) {
	if !v.isInt() {
		return nil, false
	}
	if v.o != nil && v.o.temp { // the host may keep it, and the slab will be used again
		return new(big.Int).Set(v.big()), true
	}
	return v.big(), true
}

// Words returns the digits of v in base 2^64, the lowest first, if it is a positive int that is too long for
// [Value.Int]. They are good for as long as v is.
func (v Value) Words() ([]big.Word, bool) {
	if !v.is(bigKind) || sign(v) < 0 {
		return nil, false
	}
	return v.big().Bits(), true
}

// Text returns the string that v is, if it is a str.
func (v Value) Text() (string, bool) {
	if !v.is(strKind) {
		return "", false
	}
	return string(v.bytes()), true
}

// Tuple returns the members of v, if it is a tuple. The caller must not change them.
func (v Value) Tuple() ([]Value, bool) {
	if !v.is(tupleKind) {
		return nil, false
	}
	return v.elems(), true
}

// Tagged returns what [Thread.Tagged] made v of, if it did.
func (v Value) Tagged() (tag Value, members []Value, ok bool) {
	if !v.is(taggedKind) {
		return Value{}, nil, false
	}
	return v.elems()[0], v.elems()[1:], true
}

// Range returns the three ints of v, if it is a range.
func (v Value) Range() (start, stop, step Value, ok bool) {
	if !v.is(rangeKind) {
		return start, stop, step, false
	}
	r := v.elems()
	return r[0], r[1], r[2], true
}

// Items returns the entries of v in their order, if it is a dict of any kind.
func (v Value) Items() (keys, values []Value, ok bool) {
	if !v.is(dictKind) {
		return nil, nil, false
	}
	for key, value := range v.table().all {
		keys, values = append(keys, key), append(values, value)
	}
	return keys, values, true
}

// Name returns the full name of a module, or of a function that is built in or the host's: "math", "math.isqrt" or
// "len". For any other value it returns "".
func (v Value) Name() string {
	switch v.kind() {
	case moduleKind:
		return v.o.ext.(string)
	case builtinKind:
		c := v.o.ext.(*code)
		if c.module == "" {
			return c.name
		}
		return c.module + "." + c.name
	}
	return ""
}

// A Function describes a function that a program has defined.
type Function struct {
	Syntax   *syntax.Function
	Defaults map[string]Value          // by the parameter's name
	Captured map[*syntax.Binding]Value // the variables of outer functions that it uses, if they have a value
	Cached   bool                      // whether it is under @cache or @lru_cache
}

// Function describes v, if it is a def or a lambda, perhaps under a cache.
func (v Value) Function() (*Function, bool) {
	f := &Function{Defaults: map[string]Value{}, Captured: map[*syntax.Binding]Value{}}
	for v.is(cacheKind) {
		v, f.Cached = v.o.ext.(*cache).function, true
	}
	if !v.is(functionKind) {
		return nil, false
	}
	c := v.o.ext.(*code)
	f.Syntax = c.syntax
	for _, p := range c.params {
		if p.fallback > 0 {
			f.Defaults[p.name] = v.o.elems[p.fallback]
		}
	}
	for i, cell := range c.cellsOf(v.o) {
		if x := cell.o.elems[0]; !x.Missing() {
			f.Captured[c.free[i]] = x
		}
	}
	return f, true
}

// String returns the start of repr(v), for a message.
func (v Value) String() string {
	if v.o == nil {
		return strconv.FormatInt(v.n, 10)
	}
	p := printer{t: &Thread{}, limit: 200}
	if err := p.t.try(func() { p.repr(v) }); err != nil {
		return "<" + v.Type() + ">"
	}
	return p.brief()
}
