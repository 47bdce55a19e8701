package python

import (
	"math"
	"slices"
	"strings"

	"github.com/grundy/grundy/internal/phrase"
)

// The library is lists of natives. A program's names are looked up in them when it is compiled, so nothing is built
// at start-up.

// does makes a native that returns None.
func does(f func(t *Thread, a []Value)) func(*Thread, []Value) Value {
	return func(t *Thread, a []Value) Value {
		f(t, a)
		return None()
	}
}

func (n native) name() string { return n.signature[:strings.IndexByte(n.signature, '(')] }

func lookUp(natives []native, name, module string) (Value, bool) {
	for _, n := range natives {
		if rest, ok := strings.CutPrefix(n.signature, name); ok && strings.HasPrefix(rest, "(") {
			return n.value(module), true
		}
	}
	return Value{}, false
}

func builtins() []native {
	return slices.Concat(typeBuiltins(), numberBuiltins(), loopBuiltins(), streamBuiltins())
}

func builtinNames() (names []string) {
	for _, n := range builtins() {
		names = append(names, n.name())
	}
	return names
}

// Builtin returns a built-in value, such as "len", or a member of a module, such as "math.isqrt".
func Builtin(name string) (Value, bool) {
	if module, rest, dotted := strings.Cut(name, "."); dotted {
		return member(module, rest)
	}
	switch {
	case name == "__name__":
		return Text("__main__"), true
	case name == "__debug__":
		return Bool(true), true
	case parentClass(name) != "":
		return native{name + "(*args)", func(t *Thread, a []Value) Value {
			return t.caught(&Error{Class: name, args: a[0].elems()})
		}}.value(""), true
	}
	return lookUp(builtins(), name, "")
}

// leftOut reports whether CPython has a built-in name that is not here, and what to do without it.
func leftOut(name string) (hint string, known bool) {
	switch name {
	case "bytearray":
		return "use a list", true
	case "object":
		return "use None or a string as a marker", true
	}
	return "", slices.Contains(strings.Fields(`aiter anext breakpoint classmethod compile complex delattr dir eval exec
		getattr globals hasattr hash help id issubclass locals memoryview property setattr slice staticmethod super vars
		NotImplemented Ellipsis IOError UnicodeError __builtins__ __doc__ __file__ __import__`), name)
}

func moduleNames() []string {
	return []string{"bisect", "collections", "functools", "heapq", "itertools", "math", "operator", "string", "sys", "typing"}
}

// withoutModule says what to do without a module that is not here.
func withoutModule(name string) string {
	switch name {
	case "threading", "resource":
		return "recursion needs no larger stack here, so call main() directly"
	case "os", "io", "fileinput":
		return "read the input with input() or sys.stdin"
	case "copy":
		return "copy a list with a[:], and a list of lists with [row[:] for row in a]"
	}
	return "there are " + phrase.List(moduleNames(), "and")
}

func isModule(name string) bool {
	return slices.Contains(moduleNames(), name) || name == "__future__" || name == "collections.abc"
}

func moduleValue(name string) Value { return Value{o: &object{kind: moduleKind, ext: name}} }

// moduleWith returns the first module that has such a member, or "".
func moduleWith(name string) string {
	for _, module := range moduleNames() {
		if _, ok := member(module, name); ok && len(name) > 1 {
			return module
		}
	}
	return ""
}

func member(module, name string) (Value, bool) {
	if v, ok := moduleConstant(module, name); ok {
		return v, true
	}
	var natives []native
	switch module {
	case "bisect":
		natives = bisectModule()
	case "collections":
		natives = collectionsModule()
	case "functools":
		natives = functoolsModule()
	case "heapq":
		natives = heapqModule()
	case "itertools":
		natives = append(itertoolsModule(), combinatorics()...)
	case "math":
		natives = append(wholeMath(), realMath()...)
	case "operator":
		natives = operatorModule()
	case "sys":
		natives = sysModule()
	}
	return lookUp(natives, name, module)
}

func moduleConstant(module, name string) (Value, bool) {
	const (
		lower, upper = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		digits       = "0123456789"
		hints        = ` Any Callable Collection Container Counter DefaultDict Deque Dict Final FrozenSet Generator Hashable Iterable
			Iterator List Literal Mapping MutableMapping MutableSequence MutableSet NoReturn Optional Reversible Sequence Set Sized
			AbstractSet Tuple Type TypeAlias Union `
	)
	switch module {
	case "typing", "collections.abc":
		if name == "Counter" { // which can be called, and which "import *" may put over the real one
			return member("collections", name)
		}
		return hint(), slices.Contains(strings.Fields(hints), name)
	case "__future__":
		return hint(), name == "annotations" || name == "division" || name == "print_function"
	}
	switch module + "." + name {
	case "math.pi":
		return float(math.Pi), true
	case "math.e":
		return float(math.E), true
	case "math.tau":
		return float(2 * math.Pi), true
	case "math.inf":
		return float(math.Inf(1)), true
	case "math.nan":
		return float(math.NaN()), true
	case "string.ascii_lowercase":
		return Text(lower), true
	case "string.ascii_uppercase":
		return Text(upper), true
	case "string.ascii_letters":
		return Text(lower + upper), true
	case "string.digits":
		return Text(digits), true
	case "string.hexdigits":
		return Text(digits + lower[:6] + upper[:6]), true
	case "string.octdigits":
		return Text(digits[:8]), true
	case "string.punctuation":
		return Text("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"), true
	case "string.whitespace":
		return Text(" \t\n\r\v\f"), true
	case "sys.maxsize":
		return Int(math.MaxInt64), true
	case "sys.stdin":
		return Value{&streamObject, stdin}, true
	case "sys.stdout":
		return Value{&streamObject, stdout}, true
	case "sys.stderr":
		return Value{&streamObject, stderr}, true
	}
	return Value{}, false
}
